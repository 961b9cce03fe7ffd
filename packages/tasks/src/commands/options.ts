import { statSync } from "node:fs";
import { resolve } from "node:path";
import { InvalidArgumentError, Option } from "commander";
import { PROFILES, THINKING } from "../run/arm.ts";

/** What a command needs of the process that runs it. */
export interface Context {
  signal: AbortSignal;
  exitWith(code: number): void;
}

function positive(what: string, pattern: RegExp, most: number): (text: string) => number {
  return (text) => {
    if (pattern.test(text) && Number(text) > 0 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give ${what}, above 0 and at most ${most}.`);
  };
}

const DECIMAL = /^(\d+\.?\d*|\.\d+)$/;
export const usd = positive("dollars as a number such as 2.50", DECIMAL, 100_000);
export const count = positive("a whole number", /^\d+$/, 1_000_000);

export const jobs = positive("a whole number", /^\d+$/, 64);
export const points = positive("points of the solve rate, such as 10", DECIMAL, 50);

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function folder(path: string, earlier?: string[]): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new InvalidArgumentError("It is not a folder.");
  return collect(resolve(path), earlier);
}

/** A value is JSON if it can be read as JSON, and else a word. */
function setting(text: string, earlier: Record<string, unknown> = {}): Record<string, unknown> {
  const [, key, value] = /^(\w+)=(.+)$/s.exec(text) ?? [];
  if (!key || !value) throw new InvalidArgumentError("Give a key and a value, as in compact=false.");
  try {
    return { ...earlier, [key]: JSON.parse(value) };
  } catch {
    return { ...earlier, [key]: value };
  }
}

/** Those that more than one command has. */
export const OPTIONS = {
  json: () => new Option("--json", "print JSON"),
  model: () => new Option("--model <provider/id>", "a model of pi's catalogue"),
  profile: () => new Option("--profile <name>", "the harness's profile").choices(PROFILES),
  thinking: () => new Option("--thinking <level>", "pi's thinking level").choices(THINKING),
  set: () =>
    new Option("--set <key=value>", "one of the harness's settings, as in compact=false; repeatable").argParser(
      setting,
    ),
  extension: () => new Option("--extension <harness|path>", "the harness, or another pi extension"),
  mount: () =>
    new Option(
      "--mount <folder>",
      "a toolchain, a virtual environment, a node_modules or a module cache to show read-only in the sandbox; repeatable",
    ).argParser(folder),
  timeLimit: (help = "for each prompt of a run, added up, and for each check") =>
    new Option("--time-limit <seconds>", help).argParser(positive("seconds", DECIMAL, 86_400)).default(900),
};

export const example = (...lines: string[]): string => `\nExample:\n${lines.map((line) => `  ${line}`).join("\n")}`;

/** A file name or a tool's error can hold terminal controls. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");

export function print(json: boolean | undefined, data: unknown, text: string): void {
  console.log(json ? JSON.stringify(data, null, 2) : printable(text));
}

export const given = <Fields extends object>(fields: Fields): Partial<Fields> =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<Fields>;
