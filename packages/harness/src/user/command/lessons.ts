import type { Lesson } from "@se/bpe";
import { counted } from "@se/text";
import { singleLine } from "../wording.ts";
import { type Answer, type Line, span } from "./answer.ts";
import type { Asked, Completion, Typing } from "./host.ts";

function rowsOf({ id, text, uses, sources: [source] }: Lesson): Line[] {
  const origin = source ? `; from session ${source.session}, ${source.at.slice(0, 10)}` : "";
  return [
    [span("accent", `${singleLine(id)}  `), span("text", singleLine(text))],
    [span("dim", `        ${counted(uses, "use")}${singleLine(origin)}`)],
  ];
}

export async function lessons({ argument, conversation }: Asked): Promise<Answer> {
  const all = await conversation.lessons.list();
  if (!argument) return all.length > 0 ? all.flatMap(rowsOf) : "This project has no lessons yet.";

  const known = all.map(({ id }) => id);
  const [action, ...named] = argument.split(" ");
  const unknown = named.find((id) => !known.includes(id));
  if (unknown) throw new Error(`No lesson has the id "${unknown}". /evolve lessons lists them.`);
  const ids = new Set(action === "clear" ? known : named);
  for (const id of ids) await conversation.lessons.remove(id);
  return `Removed ${counted(ids.size, "lesson")}.`;
}

export async function completeLessons({ argument, conversation }: Typing): Promise<Completion[]> {
  if (!argument.startsWith("remove "))
    return ["remove", "clear"].map((value) => ({ value, label: `lessons ${value}` }));
  const all = await conversation.lessons.list();
  return all.map(({ id, text }) => ({ value: `remove ${id}`, label: id, description: text }));
}
