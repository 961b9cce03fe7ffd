// Reads from our own text what a result now says in a field. It serves sessions that earlier releases stored, and
// programs that keep only a result's text.
import type { Message, Shortened } from "@se/compact";
import { thenRunOutput, thenRunReport } from "./then-run.ts";

/** A receipt, an excerpt and a pointer all name their handle early in a first line that opens with a bracket. */
const FIRST_LINE = /^\[(?<lead>[^\n]{0,60}?)(?<handle>se:\/\/[0-9a-f]{12})/;
const POINTER_LEADS = ["Same output", "An earlier read"];

function shortenedFrom(text: string): Shortened | undefined {
  const { lead, handle } = FIRST_LINE.exec(text)?.groups ?? {};
  if (lead === undefined || !handle) return undefined;
  if (POINTER_LEADS.some((start) => lead.startsWith(start))) return { kind: "pointer", handle };
  return { kind: lead === "" ? "excerpt" : "receipt", handle };
}

/** The output of an edit's `then_run`. After more than one line, its heading may be part of a file that was read. */
function commandOutputIn(text: string, failed: boolean): string {
  const output = thenRunOutput(text, failed);
  if (output === undefined) return "";
  const answer = text.slice(0, -thenRunReport(output, failed).length);
  return answer.trim().includes("\n") ? "" : output;
}

/** Fills a result's `shortened` from its text, if it is absent. Any other message is returned as it is. */
export function withShortened<Own extends Message>(message: Own): Own {
  if (message.role !== "tool" || message.shortened !== undefined) return message;
  const shortened = shortenedFrom(message.text) ?? shortenedFrom(commandOutputIn(message.text, !!message.failed));
  return shortened ? { ...message, shortened } : message;
}

/** The message with another text. What its `shortened` said of the old text does not hold for the new one. */
export function withText<Own extends Message>(message: Own, text: string): Own {
  if (message.role !== "tool" || message.text === text) return { ...message, text };
  return withShortened({ ...message, text, shortened: undefined });
}
