// An answer holds tones and no escape codes, so that a host can clean all of its text for a terminal and then colour it.
import type { CommandHost } from "./host.ts";

export type Tone = "text" | "muted" | "dim" | "accent" | "success" | "warning";

export interface Span {
  text: string;
  tone?: Tone;
}

export type Line = Span[];

/** Nothing if the host has shown the answer already, or the user has cancelled. */
export type Answer = string | Line[] | undefined;

export const span = (tone: Tone, text: string): Span => ({ tone, text });

export const linesOf = (text: string, tone?: Tone): Line[] => text.split("\n").map((line) => [{ text: line, tone }]);

const wayToFile = (path: string): string => `All of it is in ${path}`;

/** Shows a text of any length: in the host's pager, or else in its file, or else as the answer itself. */
export async function present(
  host: CommandHost,
  long: { title: string; summary: string; text: string },
): Promise<Answer> {
  if (host.page) {
    await host.page(long.title, long.text);
    return undefined;
  }
  return host.file ? `${long.summary}\n${wayToFile(host.file.save(long.text))}` : long.text;
}

/** Cuts an answer that the host has no room for, and puts the whole of it in the host's file. */
export function fitted(lines: Line[], { file }: CommandHost): Line[] {
  if (!file || lines.length <= file.maxLines) return lines;
  const whole = lines.map((line) => line.map(({ text }) => text).join("")).join("\n");
  return [...lines.slice(0, file.maxLines - 1), ...linesOf(`… ${wayToFile(file.save(whole))}`)];
}
