import { join } from "node:path";
import { type ExtensionAPI, type ExtensionContext, getAgentDir } from "@earendil-works/pi-coding-agent";
import { estimateTokens } from "@se/compact";
import { type Conversation, createConversation, type RequestFacts } from "@se/harness";
import { openProject, type Project, reporter } from "@se/node";
import { type SessionLog, sessionLog } from "./history/log.ts";
import { cacheFacts, fixedText, modelFacts, type Reply } from "./model.ts";
import { neighboursOf } from "./results/neighbours.ts";
import { WORDING } from "./results/shell-output.ts";
import { tell } from "./ui/text.ts";

export interface Session {
  conversation: Conversation;
  project: Project;
  log: SessionLog;
  /** What pi knows of the next request. */
  request(ctx: ExtensionContext, lastReply?: Reply): RequestFacts;
  /** Tells the user of a problem, once. */
  report(problem: string): void;
  /** Set at shutdown, after which work still under way must not touch pi. */
  closed: boolean;
  /** Called when the settings, the switch or the counters may have changed. */
  onConfigure: (() => void)[];
}

export type SessionOf = (ctx: ExtensionContext) => Session;

function open(pi: ExtensionAPI, ctx: ExtensionContext, fixedTokens: (ctx: ExtensionContext) => number): Session {
  const { cwd, sessionManager } = ctx;
  let session: Session | undefined;
  const report = reporter((problem) => {
    if (!session?.closed) tell(ctx, `self-evolve: ${problem}`, "warning");
  });

  const log = sessionLog(pi, sessionManager, () => session as Session);
  const project = openProject({
    cwd,
    userFolder: join(getAgentDir(), "self-evolve"),
    earlierKeys: () => log.projects,
    report,
  });
  const conversation = createConversation({
    ...project.options,
    log,
    wording: WORDING,
    filtering: (tool) => neighboursOf(ctx).filtering(tool),
    tools: () => pi.getActiveTools(),
    session: sessionManager.getSessionId(),
    onFault: (fault) => report(`${fault}. The agent goes on without it.`),
  });
  const request: Session["request"] = (now, reply) => ({
    model: modelFacts(pi, now, reply),
    fixedTokens: fixedTokens(now),
    ...cacheFacts(pi, now),
  });
  session = { conversation, project, log, request, report, closed: false, onConfigure: [] };
  return session;
}

/** Opens the session's conversation when it is first needed; pi's factory must start nothing. */
export function trackSession(pi: ExtensionAPI): SessionOf {
  let session: Session | undefined;
  let measured: number | undefined;
  function fixedTokens(ctx: ExtensionContext): number {
    measured ??= estimateTokens(Object.values(fixedText(pi, ctx)).join(""));
    return measured;
  }
  pi.on("agent_start", () => {
    measured = undefined;
  });
  pi.on("session_start", (_event, ctx) => {
    session = open(pi, ctx, fixedTokens);
  });
  pi.on("session_shutdown", () => {
    if (session) session.closed = true;
  });
  return (ctx) => {
    session ??= open(pi, ctx, fixedTokens);
    return session;
  };
}
