import type { Effect } from "@se/compact";
import { type Answer, effectsOf } from "./effects.ts";
import { rulesIn } from "./readers.ts";
import { fieldsOf, type NamedCall, roleOf } from "./roles.ts";
import { scriptOf } from "./scripts.ts";
import { holdsTodos, todoChange } from "./todos.ts";

/** An argument this long is a text in itself, such as a plan. */
const LEAST_TEXT_CHARS = 200;

/** A plan is in the call that proposes it, unless the approval quotes it. A skill is in the answer. */
function keptWhole(call: NamedCall, { text }: Answer): Effect[] {
  const isQuoted = Object.values(fieldsOf(call.input)).some(
    (value) => typeof value === "string" && value.length >= LEAST_TEXT_CHARS && text.includes(value.trim()),
  );
  return [{ kind: "whole", call: !isQuoted }];
}

/** What a call did to the project, and how a fold is to record it. The kind of tool decides what stays, never its standing. */
export function threadEffects(call: NamedCall, answer: Answer, root?: string): Effect[] | undefined {
  const [only, second] = scriptOf(call)?.calls ?? [];
  if (only && !second && !answer.failed && ["todo", "question", "report"].includes(roleOf(only)))
    return threadEffects(only, answer, root);
  const role = roleOf(call);
  if (role === "harness") return /recall$|state$/.test(call.name) ? [{ kind: "look" }] : [];
  if (role === "report") return [{ kind: "whole" }];
  if (role === "question" || role === "instructions") return keptWhole(call, answer);
  if (role === "todo" || (role !== "shell" && holdsTodos(call))) {
    const change = answer.failed || /^\W*error\b/i.test(answer.text) ? undefined : todoChange(call, answer.text);
    return change ? [change] : keptWhole(call, answer);
  }
  const effects = effectsOf(call, answer, root);
  const rules = role === "reader" ? rulesIn(call, answer.text) : undefined;
  return effects && rules ? [...effects, { kind: "attachment", text: rules }] : effects;
}
