// Chooses which of a host's built-in tools to put behind its tool search, from the tools that the user's sessions called.
import type { Dialect, ToolKind } from "../dialects/dialect.ts";

/** The tools that a session keeps out of its prompt. It is chosen before the first request, and is a stored format. */
export interface Deferral {
  tools: string[];
  /** The host's estimate of how much smaller that makes a request. */
  tokens: number;
  /** How many earlier sessions called none of them. */
  sessions: number;
}

/** With fewer sessions than this, it may be chance that a tool was not called. */
const LEAST_SESSIONS = 20;
/** Bounds the search for sessions that called a tool. */
const MOST_SESSIONS = 200;
/** Any task may need these at once, whatever the last ones needed. */
const WORKING_KINDS: readonly (ToolKind | undefined)[] = ["shell", "reader", "editor", "search"];

export interface ToolsAtStart {
  /** The built-in tools that the host would put in the prompt. */
  inPrompt: readonly string[];
  /** Tools that the host's own loop depends on, such as the tool search. */
  required: readonly string[];
  dialect: Dialect;
}

/**
 * `history` yields the tools that each earlier session called, newest first. A session that called none, such as a
 * script's single question, says little about the user's habits, so the search goes further back for each of those.
 */
export async function unusedTools(
  { inPrompt, required, dialect }: ToolsAtStart,
  history: AsyncIterable<readonly string[]> | Iterable<readonly string[]>,
): Promise<Omit<Deferral, "tokens">> {
  const called = new Set<string>();
  let sessions = 0;
  let sessionsWithCalls = 0;
  for await (const tools of history) {
    for (const tool of tools) called.add(tool);
    sessions++;
    if (tools.length > 0) sessionsWithCalls++;
    if (sessionsWithCalls === LEAST_SESSIONS || sessions === MOST_SESSIONS) break;
  }
  const stays = (tool: string): boolean =>
    called.has(tool) || required.includes(tool) || WORKING_KINDS.includes(dialect.tools?.[tool]);
  return { tools: sessions < LEAST_SESSIONS ? [] : inPrompt.filter((tool) => !stays(tool)).sort(), sessions };
}
