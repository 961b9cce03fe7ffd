import { fields, textOf } from "@se/clients/fields";
import {
  distinct,
  eventsOf,
  idOf,
  isReply,
  isSummary,
  keptBy,
  outputOf,
  partsOf,
  type Stored,
} from "@se/clients/opencode";
import type { SessionRows } from "@se/clients/opencode-database";
import type { Message } from "@se/compact";
import { addedBy, stepsOfReply, type Turn } from "./opencode-turns.ts";
import type { Step } from "./recording.ts";

/** OpenCode marks an old result when it clears it. The times are dropped, so that each result is as it was first sent. */
function storedOf({ id, info, parts }: SessionRows["messages"][number]): Stored {
  const asSent = parts.map((part) => ({ ...part, state: { ...fields(part.state), time: undefined } }));
  // The converter checks each field that it reads.
  return { info: { ...info, id }, parts: asSent } as unknown as Stored;
}

function compactionOf(summary: Stored, rows: Stored[]): Step {
  const kept = keptBy(summary, rows).flatMap((row) => eventsOf(row).map(({ message }) => message.id));
  const message: Message = { role: "notice", id: idOf(summary), text: textOf(summary.parts) };
  return { kind: "compaction", summary: message, kept: new Set(kept) };
}

function stepsOf(row: Stored, rows: Stored[]): Step[] {
  if (isSummary(row)) return [compactionOf(row, rows)];
  // What is left of the assistant's is a summary that failed.
  if (!isReply(row)) return row.info.role === "assistant" ? [] : addedBy(eventsOf(row));
  return stepsOfReply({
    key: idOf(row),
    info: row.info,
    provider: row.info.providerID,
    model: row.info.modelID,
    events: eventsOf(row),
    outputs: partsOf(row, "tool").map((part) => (part.state.status === "completed" ? outputOf(part) : undefined)),
    // A command that the user ran is stored as a reply, for which no request was made.
    isAsked: partsOf(row, "step-start").length > 0,
  });
}

export function turnsOfVersion1(messages: SessionRows["messages"]): Turn[] {
  const rows = distinct(messages.map(storedOf));
  return rows.map((row) => ({ key: idOf(row), steps: stepsOf(row, rows) }));
}
