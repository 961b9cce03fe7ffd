import { countedUngrouped } from "@se/text";
import { indented, inline, section } from "../markup.ts";
import type { Memory } from "../memory/memory.ts";
import type { Todo } from "../message.ts";
import { totalTokens, within } from "../tokens.ts";
import { cite } from "../transcript.ts";

/** Finished items only tell the model not to do them again, so they get little room. */
const CLOSED_TOKENS = 250;

function titleOf({ id, title }: Todo): string {
  const hasId = id === undefined || title.split(/[^\w.-]+/).includes(id);
  return hasId ? title : `#${id} ${title}`;
}

const headOf = (todo: Todo): string => inline(`- [${todo.status ?? (todo.closed ? "done" : "open")}] ${titleOf(todo)}`);

export const shownTodos = ({ agenda }: Memory, lines: string[]): number =>
  agenda.filter((todo) => !todo.closed && lines.some((line) => line.startsWith(headOf(todo)))).length;

/** Every open item by its title before any has its detail, and the details of the next ones first. */
export function todoLines({ agenda, agendaPlace }: Memory, tokens: number): string[] {
  const open = agenda.filter(({ closed }) => !closed);
  const heads = within(open.map(headOf), tokens);
  const details = within(
    // Indented, or a list inside a detail would read as more to-dos.
    open.map(({ detail = "" }) => detail && indented(detail)),
    tokens - totalTokens(heads),
  );
  const lines = heads.map((head, index) => (details[index] ? `${head}\n${details[index]}` : head));
  const isCut = heads.length < open.length || open.slice(details.length).some(({ detail }) => detail);
  if (isCut && agendaPlace) {
    lines.push(
      `[… ${countedUngrouped(open.length - heads.length, "more item")}, and details, up to ${cite(agendaPlace)}]`,
    );
  }
  const closed = agenda.filter((todo) => todo.closed).map(headOf);
  const done = within(closed.toReversed(), Math.min(CLOSED_TOKENS, tokens - totalTokens(lines))).reverse();
  const earlier = done.length < closed.length ? ["[… earlier items that are closed]"] : [];
  return section("Your to-do list:", [...earlier, ...done, ...lines]);
}
