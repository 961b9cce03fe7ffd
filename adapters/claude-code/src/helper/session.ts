import { join } from "node:path";
import { createConversation, type RequestFacts } from "@se/harness";
import { CLAUDE_CODE } from "@se/harness/internal";
import { CLAUDE_CODE_FILES, type Hosted, hostConversation, openProject, optionsIn, type Project } from "@se/node";
import { type Facts, type Filters, type Input, TOOL_PREFIX } from "../protocol.ts";
import { createHistory, type History } from "./history/history.ts";
import { openJournal } from "./history/journal.ts";
import { storesCheckpoints } from "./history/transcript.ts";
import { requestOf } from "./model.ts";
import { filteringOf } from "./results/filtering.ts";
import { originalsIn } from "./results/output.ts";
import { createSpool, type Spool } from "./results/spool.ts";
import { createWatch, type Watch } from "./watch.ts";

/** The main conversation, or a subagent's. */
export interface Loop extends Hosted {
  history: History;
  watch: Watch;
  tools: Set<string>;
  model?: string;
}

export interface Session {
  id: string;
  /** The client's folder for this session. Our files that quote the transcript lie there, and go when it does. */
  folder: string;
  transcript: string;
  hadCheckpoints: boolean;
  project: Project;
  spool: Spool;
  main: Loop;
  facts: Facts;
  filters: Filters;
  /** Takes up the counters and checks the archive, once. Call it when the client's rows are known, since they say which branch this is. */
  takeUp(): Promise<void>;
  loop(agentId?: string): Loop;
  requestOf(agentId?: string): RequestFacts;
  /** Records what the loop has done, and forgets a subagent. */
  endRun(agentId?: string): Promise<void>;
  close(): Promise<void>;
}

export function openSession({ id, cwd, transcript }: Input<"open">, report: (problem: string) => void): Session {
  const project = openProject({ cwd, recallTool: `${TOOL_PREFIX}harness_recall`, report });
  const folder = transcript.replace(/\.jsonl$/, "") || project.folder;
  const { maskSecrets } = project.config;
  const journal = openJournal(report, { path: join(folder, CLAUDE_CODE_FILES.log), transcript, maskSecrets });
  const spool = createSpool(transcript, id);
  const subagents = new Map<string, Loop>();

  const filtering = (tool?: string) => filteringOf(session.filters, tool);
  let checked: Promise<void> | undefined;

  function openLoop(own = openJournal(report)): Loop {
    const tools = new Set<string>();
    const options = { session: id, tools: () => [...tools], filtering, report, wording: CLAUDE_CODE };
    const conversation = createConversation({ ...optionsIn(project, options), log: own.log });
    const history = createHistory(conversation, own, own === journal ? transcript : undefined);
    // A hook of the user's may have sent the reader elsewhere, such as to a redacted copy.
    const read = (path: string) => (history.wasOnDisk(cwd, path) ? project.options.readFile?.(path) : undefined);
    const watch = createWatch({ ...own, read, mayQuote: () => filtering("Read") === "none" });
    return { ...hostConversation(project, conversation, options), tools, history, watch };
  }

  const main = openLoop(journal);

  function loop(agentId?: string): Loop {
    if (!agentId) return main;
    const found = subagents.get(agentId) ?? openLoop();
    subagents.set(agentId, found);
    if (found.conversation.isOn() !== main.conversation.isOn()) found.conversation.turn(main.conversation.isOn());
    return found;
  }

  async function endRun(agentId?: string): Promise<void> {
    const { record, model } = loop(agentId);
    if (agentId) subagents.delete(agentId);
    const run = await record(model && `anthropic/${model}`);
    if (run && agentId) main.conversation.include(run);
  }

  async function takeUp(): Promise<void> {
    const { paths, lastRequestAt } = main.history.unwatched();
    main.watch.resume(paths, lastRequestAt);
    await main.resume(journal.saved());
    await main.checkArchive(() => originalsIn(transcript));
  }

  const session: Session = {
    id,
    folder,
    transcript,
    hadCheckpoints: storesCheckpoints(transcript),
    project,
    spool,
    main,
    loop,
    endRun,
    requestOf(agentId) {
      const { facts } = session;
      const model = loop(agentId).model ?? facts.model;
      // The client's figures for the window are those of the main conversation's model.
      const limits = !agentId || model === main.model ? {} : { window: 0, summarisesAt: undefined };
      return requestOf({ ...facts, ...limits, model, measuredTokens: agentId ? undefined : facts.measuredTokens });
    },
    filters: { matchers: [""], modFollows: false },
    takeUp() {
      checked ??= takeUp();
      return checked;
    },
    facts: { model: "", window: 0, fixedTokens: 0, cachesForAnHour: false },
    async close() {
      for (const agentId of [...subagents.keys(), undefined]) await endRun(agentId);
      journal.close();
      spool.close();
      await project.close();
    },
  };
  return session;
}
