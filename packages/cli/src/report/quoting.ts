import { fields, string } from "@se/clients/fields";
import type { Call } from "@se/compact";
import { maskField } from "@se/store/plumbing";
import { counted } from "../format.ts";
import { argumentsOf } from "../replay/blocks.ts";
import { label, presentable } from "../terminal.ts";

/** Enough for any receipt. */
const SHOWN_CHARS = 16_500;

/** A session's text for the page. It is masked before it is cut, since a cut could split a secret. */
export function quoted(original: string, most = SHOWN_CHARS): string {
  const text = presentable(original);
  if (text.length <= most) return text;
  const gap = `[${counted(text.length - most, "character")} are left out of this page]`;
  return `${text.slice(0, most / 2)}\n\n${gap}\n\n${text.slice(-most / 2)}`.toWellFormed();
}

/** What a call is about: its command, its file, or else its first argument. */
export function subjectOf(call: Pick<Call, "input"> | undefined): { subject: string; file?: string } {
  const { path, file_path, filePath, command } = fields(call?.input);
  const file = string(path) ?? string(file_path) ?? string(filePath);
  const [name, first = ""] = argumentsOf(call?.input)[0] ?? [];
  return { file, subject: string(command) ?? file ?? maskField(first, name) };
}

/** A subject as one line, without the project's folder. */
export const subjectLine = (subject: string, cwd: string | undefined): string =>
  label(cwd && cwd.length > 1 ? subject.replaceAll(`${cwd}/`, "") : subject, 160);
