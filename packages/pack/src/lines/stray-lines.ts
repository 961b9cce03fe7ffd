import { counted, isAlarming } from "@se/text";
import { rowsThatFit } from "../budget.ts";
import { roundRobin } from "../collections.ts";
import { lineRange } from "../wording.ts";
import { shorten } from "./shorten.ts";

/** Stray lines may be the only sign that a command failed, but they are not what the excerpt is of. */
const STRAY_SHARE = 0.3;
const MAX_LINE_CHARS = 200;

/** Quotes the lines that are no part of a format, such as a warning above JSON or an error among search hits. */
export function strayLines(lines: string[], indexes: number[], budget: number): string[] {
  const strays = indexes.filter((index) => lines[index]?.trim());
  const first = strays[0];
  const last = strays.at(-1);
  if (first === undefined || last === undefined) return [];
  const room = budget * STRAY_SHARE;
  const rest = (amount: number): string =>
    `[… ${counted(amount, "other line")} within ${lineRange(first + 1, last + 1)}]`;
  const quote = (index: number): string =>
    `${index + 1}: ${shorten(lines[index] ?? "", Math.floor(Math.max(40, Math.min(MAX_LINE_CHARS, room - 50))))}`;
  const byWorth = [
    ...new Set([last, ...roundRobin([strays.filter((index) => isAlarming(lines[index] ?? "")), strays])]),
  ];
  const fitting = rowsThatFit(byWorth.slice(0, budget).map(quote), room - rest(strays.length).length).length;
  const rows = byWorth
    .slice(0, fitting)
    .sort((a, b) => a - b)
    .map(quote);
  return fitting < strays.length ? [...rows, rest(strays.length - fitting)] : rows;
}
