// Takes off what a reading tool puts around a file's text.

import type { Effect } from "@se/compact";
import type { ReaderForm } from "../dialects/dialect.ts";
import { CLAUDE_CODE, type Dialect, OPENCODE, PI } from "../dialects/index.ts";
import { readEffect, withoutNumbers } from "./file-text.ts";
import { fieldsOf, type NamedCall, rangeOf } from "./roles.ts";

/** Apps and extensions copy these agents' readers, so a reader that looks just like one is read in the same way. */
const KNOWN: readonly Dialect[] = [OPENCODE, CLAUDE_CODE, PI];

const candidatesFor = ({ wording }: NamedCall): readonly Dialect[] => (wording ? [wording, ...KNOWN] : KNOWN);

function resembles({ tool, pathArgument, frame }: ReaderForm, call: NamedCall, answer: string): boolean {
  return frame ? frame.opening.test(answer) : call.name === tool && pathArgument in fieldsOf(call.input);
}

const dialectOf = (call: NamedCall, answer: string): Dialect | undefined =>
  candidatesFor(call).find(({ reader }) => reader && resembles(reader, call, answer));

/** Splits off the reminders that the agent added. Only in a numbered text is it sure that they are not the file's own. */
function splitReminders(call: NamedCall, answer: string, form?: ReaderForm): { text: string; reminders: string } {
  const unsplit = { text: answer, reminders: "" };
  if (!form?.reminder || !(form.pathArgument in fieldsOf(call.input))) return unsplit;
  const isNumbered = form.frame !== undefined || form.lineNumber?.test(answer);
  if (!isNumbered || !answer.trimEnd().endsWith(form.reminder.closing)) return unsplit;
  const at = answer.indexOf(`\n${form.reminder.opening}`);
  return at === -1 ? unsplit : { text: answer.slice(0, at).replace(/\n$/, ""), reminders: answer.slice(at + 1) };
}

/** An agent may add the rule files of a folder to the first read there. Returns that addition. */
export function rulesIn(call: NamedCall, answer: string): string | undefined {
  const form = dialectOf(call, answer)?.reader;
  const { reminders } = splitReminders(call, answer, form);
  return form?.reminder?.rules.test(reminders) ? reminders : undefined;
}

/** What a call of a reading tool showed of the file at `path`. */
export function readerEffect(call: NamedCall, path: string, answer: string): Effect {
  const withNoText: Effect = { kind: "read", path };
  if (candidatesFor(call).some(({ reader }) => reader?.remark?.test(answer))) return withNoText;
  const dialect = dialectOf(call, answer);
  const { text } = splitReminders(call, answer, dialect?.reader);
  const { frame, lineNumber, mostLines = Number.POSITIVE_INFINITY } = dialect?.reader ?? {};
  if (frame) {
    const closing = frame.closing.exec(text);
    const inside = closing && text.slice(0, closing.index).replace(frame.opening, "");
    const part = inside && lineNumber ? withoutNumbers(inside, lineNumber) : undefined;
    if (!part) return withNoText;
    return { kind: "read", path, text: part.text, line: part.line, whole: part.line === 1 && !!closing?.groups?.end };
  }
  const asked = rangeOf(call);
  const part = lineNumber && withoutNumbers(text, lineNumber);
  if (!part) return readEffect(path, text, asked, call.wording ?? dialect);
  return { kind: "read", path, text: part.text, line: part.line, whole: asked.whole && part.count < mostLines };
}
