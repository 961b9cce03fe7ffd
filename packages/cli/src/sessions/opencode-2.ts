import { fields } from "@se/clients/fields";
import {
  callsIn,
  eventsOf,
  isReply,
  isSummary,
  offerIn,
  outputOf,
  type Row,
  rowsOfStored,
} from "@se/clients/opencode-2";
import type { SessionRows } from "@se/clients/opencode-database";
import { addedBy, stepsOfReply, type Turn } from "./opencode-turns.ts";
import type { Step } from "./recording.ts";

/** OpenCode quotes the turns from `keepID` on after its summary. */
function compactionOf(summary: Row, rows: Row[]): Step[] {
  const from = rows.findIndex(({ id }) => id === fields(summary.metadata).keepID);
  const quoted = from === -1 ? [] : rows.slice(from, rows.indexOf(summary));
  const kept = new Set(quoted.flatMap((row) => eventsOf(row)).map(({ message }) => message.id));
  const text = eventsOf(summary)[0]?.message.text ?? "";
  return [{ kind: "compaction", summary: { role: "notice", id: summary.key, text }, kept }];
}

function stepsOf(row: Row, rows: Row[]): Step[] {
  if (isSummary(row)) return compactionOf(row, rows);
  // Plain OpenCode would not have sent what the plugin offered with a prompt.
  if (!isReply(row)) return addedBy(eventsOf(offerIn(row) ? { ...row, metadata: undefined } : row));
  const { providerID, id } = fields(row.model);
  const outputs = callsIn(row).map(outputOf);
  return stepsOfReply({
    key: row.key,
    info: row,
    provider: providerID,
    model: id,
    events: eventsOf(row),
    outputs,
    isAsked: true,
  });
}

export function turnsOfVersion2(messages: SessionRows["messages"]): Turn[] {
  const rows = rowsOfStored(messages);
  return rows.map((row) => ({ key: row.key, steps: stepsOf(row, rows) }));
}
