// Gives each session its deferred tools: those that it had, or for a new one those that the core chooses.
import { dirname, join } from "node:path";
import { CLAUDE_CODE, type Deferral, unusedTools } from "@se/harness/internal";
import { claudeCodeFolder } from "@se/node";
import type { Block, Facts, Input, Output } from "../../protocol.ts";
import type { Session } from "../session.ts";
import { type CallIndex, OverBudget, openCallIndex, START_BYTES } from "./call-index.ts";

/** The client's tool search, and the tools by which a run is ended. A run may offer one that no earlier run did. */
const REQUIRED = ["ToolSearch", "StructuredOutput", "EndConversation"];
const INDEX_FILE = "claude-code-calls.json";
const NONE: Deferral = { tools: [], tokens: 0, sessions: 0 };

export interface Deferring {
  choose(now: Input<"chooseDeferred">): Promise<Output<"chooseDeferred">>;
  /** Records a new choice, once the client has said how much it saves. */
  record(size: Input<"deferred">): Output<"deferred">;
  /** Tells the conversation of the tools that this result loaded. */
  afterCall(result: Block, agentId?: string): void;
  close(): void;
}

export function createDeferring(session: () => Session): Deferring {
  /** That of the session that this process had last. `/clear` starts a session with the same tools. */
  let last: Deferral | undefined;
  /** The facts from before a new choice took effect, until the client has said how much it saves. */
  let before: Facts | undefined;
  let index: CallIndex | undefined;

  async function fromHistory(inPrompt: string[]): Promise<Deferral> {
    const { project, main } = session();
    const calls = openCallIndex(claudeCodeFolder(), join(dirname(dirname(project.folder)), INDEX_FILE));
    index = calls;
    const choose = (budget: number) =>
      unusedTools({ inPrompt, required: REQUIRED, dialect: CLAUDE_CODE }, calls.sessions(budget)).finally(calls.save);
    try {
      return { ...(await choose(START_BYTES)), tokens: 0 };
    } catch (error) {
      if (!(error instanceof OverBudget)) throw error;
      // The unread part may call any tool. It is read in the background, for the next session.
      void main.conversation.guard("read which tools earlier sessions called", () => choose(Number.POSITIVE_INFINITY));
      return NONE;
    }
  }

  function keep(deferral: Deferral): string[] {
    last = deferral;
    if (deferral.tools.length > 0) session().main.conversation.add({ type: "deferred", deferral });
    return deferral.tools;
  }

  return {
    async choose({ inPrompt, hasReplies }) {
      const { main, facts } = session();
      const recorded = main.conversation.deferral();
      const isOn = main.conversation.settings.deferTools !== false && facts.hasToolSearch;
      if (recorded || hasReplies || !isOn) {
        last = recorded ?? NONE;
        before = undefined;
      } else if (!last) {
        last = await fromHistory(inPrompt);
        before = last.tools.length > 0 ? { ...facts } : undefined;
      } else if (!before) keep(last);
      return { tools: last.tools, isUnmeasured: !!before };
    },
    record({ builtInTokens }) {
      const { facts } = session();
      const tokens = (before?.builtInTokens ?? 0) - builtInTokens;
      // Another model's tools have other descriptions, so after a change of model the difference says nothing.
      const isComparable = before?.model === facts.model;
      before = undefined;
      facts.fixedTokens += builtInTokens - (facts.builtInTokens ?? builtInTokens);
      facts.builtInTokens = builtInTokens;
      // The client does not move the tools of a conversation that has already sent them.
      if (!last || (isComparable && tokens <= 0)) return keep(NONE);
      return keep({ ...last, tokens: isComparable ? tokens : 0 });
    },
    afterCall({ content }, agentId) {
      const loaded = Array.isArray(content) ? content.flatMap(({ tool_name: name }) => name ?? []) : [];
      if (loaded.length === 0 || !last) return;
      const { conversation } = session().loop(agentId);
      // The client does not say how large a subagent's tools are, so a subagent counts only what loading them costs.
      if (agentId) conversation.add({ type: "deferred", deferral: { ...last, tokens: 0 } });
      conversation.toolsLoaded(loaded);
    },
    close: () => index?.close(),
  };
}
