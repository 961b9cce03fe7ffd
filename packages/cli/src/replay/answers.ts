import type { Block } from "./blocks.ts";

/** A shorter line, such as "Done.", says little and turns up by chance. */
export const LEAST_LINE_CHARS = 20;

/** The lines of an answer, which is a reply that calls no tool. */
function linesOf({ message }: Block): string[] {
  if (message.role !== "assistant" || message.calls.length > 0) return [];
  return message.text
    .split("\n")
    .map((line) => line.trim())
    .filter(({ length }) => length >= LEAST_LINE_CHARS);
}

/** How many lines of the model's answers in the plain context are in an arm's too, word for word. */
export function answerLinesIn(plain: readonly Block[], arm: readonly Block[]): number {
  const unchanged = new Set(arm);
  const isShown = (line: string): boolean => arm.some(({ text }) => text.includes(line));
  return plain.reduce(
    (sum, block) => sum + linesOf(block).filter((line) => unchanged.has(block) || isShown(line)).length,
    0,
  );
}
