// `/evolve`. What it answers is for the user alone, and goes in no request.
import type { Conversation } from "../../conversation/conversation.ts";
import { type Answer, fitted, type Line, linesOf } from "./answer.ts";
import type { CommandHost, Completion, Typing } from "./host.ts";
import { help, WORDS, type Word, wordsFor } from "./words.ts";

function split(typed: string): { name: string; rest: string } {
  const [, name = "", rest = ""] = /^\s*(\S*)\s*(.*)$/s.exec(typed) ?? [];
  return { name, rest };
}

function accepts({ argument: expected }: Word, argument: string): boolean {
  if (!argument) return true;
  if (!expected) return false;
  return expected.choices?.includes(argument) ?? expected.pattern?.test(argument) ?? true;
}

function misuse({ name, argument }: Word): Error {
  const usage = argument?.choices?.join("|") ?? argument?.usage ?? argument?.label;
  return new Error(usage ? `Use /evolve ${name} ${usage}` : `Use /evolve ${name}`);
}

async function run(typed: string, conversation: Conversation, host: CommandHost): Promise<Answer> {
  const { name, rest } = split(typed.trim() || "status");
  const word = WORDS.find((known) => known.name === name.toLowerCase());
  if (!word) throw new Error(`"${name}" is not a command. These are:\n${help(host.can)}`);
  if (word.needs && !host.can.includes(word.needs.ability)) throw new Error(`${host.name} ${word.needs.otherwise}`);
  const argument = word.argument?.isVerbatim ? rest : rest.toLowerCase().replace(/\s+/g, " ");
  if (!accepts(word, argument)) throw misuse(word);
  return word.answer({ argument, conversation, host });
}

/**
 * Answers what was typed after `/evolve`, with no lines if there is nothing more to show. The text may quote a tool or the
 * model, so the host must clean it for a terminal.
 */
export async function answerCommand(
  typed: string,
  conversation: Conversation,
  host: CommandHost,
): Promise<{ lines: Line[]; failed: boolean }> {
  try {
    const answer = (await run(typed, conversation, host)) ?? [];
    return { lines: fitted(typeof answer === "string" ? linesOf(answer) : answer, host), failed: false };
  } catch (error) {
    return { lines: linesOf(error instanceof Error ? error.message : String(error)), failed: true };
  }
}

async function candidates(typed: string, conversation: Conversation, host: Typing["host"]): Promise<Completion[]> {
  const words = wordsFor(host.can);
  if (!typed.includes(" ")) return words.map(({ name, about }) => ({ value: name, label: name, description: about }));
  const { name, rest } = split(typed);
  const { choices = [], complete } = words.find((word) => word.name === name)?.argument ?? {};
  const endings = complete
    ? await complete({ argument: rest, conversation, host })
    : choices.map((value) => ({ value, label: `${name} ${value}` }));
  return endings.map((ending) => ({ ...ending, value: `${name} ${ending.value}` }));
}

/** The ways to go on from what has been typed after `/evolve`. There are none once that is complete, so that Enter runs it. */
export async function completeCommand(
  prefix: string,
  conversation: Conversation,
  host: Typing["host"],
): Promise<Completion[]> {
  const typed = prefix.trimStart().replace(/\s+/g, " ");
  const matching = (await candidates(typed, conversation, host)).filter(({ value }) => value.startsWith(typed));
  return matching.some(({ value }) => value === typed) ? [] : matching;
}

/** The words that a host has, for its menu of commands. */
export function commandHint(can: CommandHost["can"]): string {
  const names = wordsFor(can).map(({ name }) => name);
  return `[${names.join("|")}]`;
}
