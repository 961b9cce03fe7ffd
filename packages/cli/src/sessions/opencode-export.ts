import { fields, isFields } from "@se/clients/fields";
import type { SessionRows } from "@se/clients/opencode-database";

/** What OpenCode's `export` printed, in the form of the database's rows. Nothing if the text is something else. */
export function exportedSession(text: string): SessionRows | undefined {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    return undefined;
  }
  const { info, messages } = fields(data);
  if (!isFields(info) || typeof info.id !== "string" || !Array.isArray(messages)) return undefined;
  const rows = messages.map(fields);
  const version = rows.some(({ type }) => typeof type === "string") ? 2 : 1;
  const whole = rows.flatMap((row) => {
    if (version === 2) return typeof row.type === "string" ? [{ id: String(row.id), info: row, parts: [] }] : [];
    const { info, parts } = row;
    return isFields(info) && Array.isArray(parts) ? [{ id: String(info.id), info, parts: parts.filter(isFields) }] : [];
  });
  const session = { directory: fields(info.location).directory, ...info, time_created: fields(info.time).created };
  return { version, session, messages: whole, damaged: messages.length - whole.length };
}
