import type { Step } from "./recording.ts";

/** Claude Code records a press of Escape as a message that starts like this. */
const INTERRUPTION = "[Request interrupted by user";
const OPENING_TAG = /^\s*<([a-z][\w-]*)(?: [^>\n]*)?>/;

const promptIn = (step: Step): string | undefined =>
  step.kind === "message" && step.message.role === "user" ? (step.original ?? step.message).text : undefined;

const startsWith = (step: Step, start: string): boolean =>
  step.kind === "message" && step.message.role !== "tool" && step.message.text.startsWith(start);

export const isInterruption = (step: Step): boolean => startsWith(step, INTERRUPTION);

/** Hosts put slash commands, their output, skills and the editor's state in tags before what the user typed. */
function untagged(prompt: string): { tags: Map<string, string>; typed: string } {
  const tags = new Map<string, string>();
  let rest = prompt;
  for (let opening = OPENING_TAG.exec(rest); opening; opening = OPENING_TAG.exec(rest)) {
    const [start, name = ""] = opening;
    const end = rest.indexOf(`</${name}>`);
    if (end === -1) break;
    tags.set(name, rest.slice(start.length, end).trim());
    rest = rest.slice(end + `</${name}>`.length);
  }
  return { tags, typed: rest.trim() };
}

/** The first thing that the user asked of the model. A command such as /clear, which no request follows, is not that. */
export function firstPrompt(steps: readonly Step[]): string | undefined {
  let command: string | undefined;
  for (const step of steps) {
    if (step.kind === "request" && command) return command;
    // The client answered the command itself.
    if (startsWith(step, "<local-command-stdout>")) command = undefined;
    const prompt = promptIn(step);
    if (prompt === undefined || isInterruption(step)) continue;
    const { tags, typed } = untagged(prompt);
    if (typed) return typed;
    const name = tags.get("command-name");
    if (name) command = `${name} ${tags.get("command-args") ?? ""}`;
  }
  return undefined;
}
