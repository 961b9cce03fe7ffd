import { fields, isFields } from "@se/clients/fields";
import type { SessionRows } from "./opencode-database.ts";

/** What `opencode export` printed, in the form of the database's rows. Nothing if the text is something else. */
export function exportedSession(text: string): SessionRows | undefined {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    return undefined;
  }
  const { info, messages } = fields(data);
  if (!isFields(info) || typeof info.id !== "string" || !Array.isArray(messages)) return undefined;
  const whole = messages.map(fields).flatMap(({ info, parts }) => {
    const isWhole = isFields(info) && Array.isArray(parts);
    return isWhole ? [{ id: String(info.id), info, parts: parts.filter(isFields) }] : [];
  });
  const session = { ...info, time_created: fields(info.time).created };
  return { session, messages: whole, damaged: messages.length - whole.length };
}
