import type { Effect, Result } from "@se/compact";
import { effectsOf } from "./effects.ts";
import { splitReminders } from "./readers.ts";
import { fieldsOf, type NamedCall, roleOf } from "./roles.ts";
import { holdsTodos, todoChange } from "./todos.ts";

type Answer = Pick<Result, "text" | "details" | "failed">;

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
  const role = roleOf(call);
  if (role === "harness") return /recall$|state$/.test(call.name) ? [{ kind: "look" }] : [];
  if (role === "report") return [{ kind: "whole" }];
  if (role === "question" || role === "instructions") return keptWhole(call, answer);
  if (role === "todo" || (role !== "shell" && holdsTodos(call))) {
    const change = answer.failed || /^\W*error\b/i.test(answer.text) ? undefined : todoChange(call, answer.text);
    return change ? [change] : keptWhole(call, answer);
  }
  const effects = effectsOf(call, answer, root);
  // A client may add the rule files of a file's folder to the first read there.
  const reminders = role === "reader" ? splitReminders(call, answer.text).reminders : "";
  const hasRules = /^(?:Instructions from:|Contents of) /m.test(reminders);
  return effects && hasRules ? [...effects, { kind: "attachment", text: reminders }] : effects;
}
