// What a branch's events say of the files that the client keeps track of.
import { fileOf } from "@se/clients/claude-code";
import type { Call } from "@se/compact";
import type { Decision } from "@se/harness/internal";

const READER = "Read";
const EDITORS = ["Edit", "MultiEdit", "Write", "NotebookEdit"];
/** A subagent's edits are not in this history. */
const DELEGATING = ["Agent", "Task", "Workflow"];

const callsIn = (events: readonly Decision[]): Call[] =>
  events.flatMap((event) =>
    event.type === "message" && event.message.role === "assistant" ? event.message.calls : [],
  );

function filesIn(events: readonly Decision[]): Set<string> {
  const answered = new Set(
    events.flatMap((event) => {
      const message = event.type === "message" ? event.message : undefined;
      return message?.role === "tool" && !message.failed ? message.callId : [];
    }),
  );
  const calls = callsIn(events).filter(({ id, name }) => answered.has(id) && [READER, ...EDITORS].includes(name));
  return new Set(calls.flatMap((call) => fileOf(call) ?? []));
}

/** The index of the first event after the last fold or restoring. Only a restoring writes `reasoning-refused` here. */
export const afterRebuildIn = (events: readonly Decision[]): number =>
  events.findLastIndex(({ type }) => type === "fold" || type === "reasoning-refused") + 1;

/** The files that were used before the last fold and not since. The plain client also forgets them at its summary. */
export function unwatchedIn(events: readonly Decision[]): { paths: string[]; lastRequestAt?: number } {
  const recent = events.slice(events.findLastIndex(({ type }) => type === "summary") + 1);
  const foldAt = afterRebuildIn(recent);
  const since = filesIn(recent.slice(foldAt));
  return {
    paths: [...filesIn(recent.slice(0, foldAt))].filter((path) => !since.has(path)),
    lastRequestAt: recent.findLast((event) => event.type === "counted")?.counted.at,
  };
}

export const mayHaveEditedIn = (events: readonly Decision[]): boolean =>
  callsIn(events).some(({ name }) => EDITORS.includes(name) || DELEGATING.includes(name));
