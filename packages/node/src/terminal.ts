import { stripVTControlCharacters } from "node:util";
import { maskSecrets } from "@se/store";

/** What is left once escape sequences are gone: other controls, and the marks that reorder text. */
const CONTROLS = /[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Text from a tool, a file or the model, made safe for a terminal. It keeps its number of lines. */
export const printable = (text: string): string =>
  text
    .split("\n")
    .map((line) =>
      stripVTControlCharacters(line)
        .replaceAll("\t", "   ")
        .replace(/\r(?=.)/g, " ")
        .replace(CONTROLS, ""),
    )
    .join("\n");

/** For a command: a shell runs what a terminal would take for an escape sequence, so nothing may be dropped. */
export const spelledOut = (text: string): string =>
  text.replaceAll("\t", "   ").replace(CONTROLS, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);

export const oneLine = (text: string): string => printable(text).replace(/\s+/g, " ").trim();

/** Passes each kind of problem to `tell` once, as one line with no secrets. */
export function reporter(tell: (problem: string) => void): (problem: string, kind?: string) => void {
  const reported = new Set<string>();
  return (problem, kind = problem) => {
    if (reported.has(kind)) return;
    reported.add(kind);
    tell(maskSecrets(oneLine(problem)));
  };
}
