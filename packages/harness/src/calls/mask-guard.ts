import { parseCommand, type ShellCommand } from "@se/reducer";
import { masksAsValues } from "./mask-uses.ts";
import { commandOf, type NamedCall, pathOf, posixCommandOf, roleOf, stringArgument, wordsIn } from "./roles.ts";
import { scriptOf, sourceOf } from "./scripts.ts";
import { shellEffects } from "./shell-effects.ts";

const REFUSAL =
  "This would write an [se:masked …] marker into a file. It stands for a secret and is not its value: leave that line as it is, or read the file for the real text.";

/** A model that copies archived text into a file would overwrite a real secret with its mask. */
export function maskRefusal(call: NamedCall): string | undefined {
  return JSON.stringify(call.input)?.includes("[se:masked ") && writesMask(call) ? REFUSAL : undefined;
}

/** A tool of no known kind is an editor if its name has one word of each list, as `append_file` has. */
const CHANGES = ["write", "save", "append", "insert", "create", "update", "replace", "edit", "push", "apply", "patch"];
const FILES = ["file", "files", "notebook", "patch", "diff"];

function writesMask(call: NamedCall): boolean {
  const role = roleOf(call);
  if (role === "shell") return commandWritesMask(commandOf(call), posixCommandOf(call));
  if (role === "input") return typedWritesMask(stringArgument(call.input, "chars") ?? "");
  const script = scriptOf(call);
  if (script) return script.calls ? script.calls.some(writesMask) : stringsWriteMask(sourceOf(call), script.strings);
  if (role !== "editor" && role !== "other" && role !== "search") return false;
  const words = wordsIn(call.name);
  if (role !== "editor" && ![CHANGES, FILES].every((list) => words.some((word) => list.includes(word)))) {
    const code = stringArgument(call.input, "code") ?? "";
    return scriptWrites(code) && masksAsValues(code, filesIn(code)) > 0;
  }
  const thenRun = stringArgument(call.input, "then_run") ?? "";
  return editWritesMask(call.input, pathOf(call)) || commandWritesMask(thenRun, thenRun);
}

const typedWritesMask = (line: string): boolean => commandWritesMask(line, line);

/** A script whose calls are not known may pass any of its strings, or several joined, to a tool that it names. */
function stringsWriteMask(source: string, strings: readonly string[]): boolean {
  if (/\btools\.\w*patch/.test(source) && editWritesMask(strings.join("\n"), undefined)) return true;
  const commands = strings.filter((text) => !PATCH.test(text));
  return /\btools\b(?!\.\w*patch)/.test(source) && [...commands, commands.join(" ")].some(typedWritesMask);
}

/** Editors name their arguments in many ways, so every text counts as new unless its name says that it is searched for. */
const OLD_TEXT = /^(?:old|search|find)/i;
const NOT_WRITTEN = ["then_run", "description", "explanation", "instructions"];
const PATCH = /^(?:\*\*\* (?:Begin Patch|Update File|Add File)|@@)/m;
const PATCHED_FILE = /^(?:\*\*\* \w+ File:|\+\+\+) (\S+)/gm;

/** An edit may keep or remove a mask that the file already has, but not add one. */
function editWritesMask(input: unknown, path: string | undefined): boolean {
  if (typeof input === "string") return masksAdded(input, path) > 0;
  if (!input || typeof input !== "object") return false;
  const file = pathOf({ input }) ?? path;
  let added = 0;
  for (const [name, value] of Object.entries(input)) {
    if (NOT_WRITTEN.includes(name)) continue;
    if (typeof value === "string")
      added += OLD_TEXT.test(name) ? -masksAsValues(value, [file]) : masksAdded(value, file);
    else if (editWritesMask(value, file)) return true;
  }
  return added > 0;
}

function masksAdded(text: string, path: string | undefined): number {
  if (!PATCH.test(text)) return masksAsValues(text, [path]);
  const paths = path ? [path] : Array.from(text.matchAll(PATCHED_FILE), ([, file]) => file);
  const signed = (lines: RegExp): number => masksAsValues((text.match(lines) ?? []).join("\n"), paths);
  return signed(/(?<=^\+).*|^[^-+ @*\n].*/gm) - signed(/(?<=^-).*/gm);
}

const SEARCHES = ["grep", "egrep", "fgrep", "rg", "ag"];
const INTERPRETER = /(?:^|\/)(?:python[\d.]*|node|tsx|deno|bun|ruby|perl|php|lua|Rscript|pwsh|(?:ba|z|da)?sh|g?awk)$/;
/** Parts of the calls by which a script writes a file, in lower case. */
const WRITING_CALLS = ["write", "append", "dump(", "put_contents", "set_key", "file=", "inplace", "-content", "save"];
const REDIRECTION = /(?<![=>-])>{1,2} ?["'$a-z_./~]/;
/** Programs that keep nothing of what they are given. Any other may store it, as `npm config set` and `dd` do. */
const ONLY_SHOW = [
  ...["", "echo", "printf", "cat", "head", "tail", "wc", "sort", "uniq", "cut", "tr", "diff", "ls", "jq", "sed"],
  ...["cd", "export", "test", "[", "[[", "true", "curl", ...SEARCHES],
];
/** Subcommands of `git`, `gh` and their like whose arguments are a message or a search. */
const TAKE_TEXT = ["commit", "tag", "stash", "log", "grep", "search", "pr", "mr", "issue"];
const QUOTED_FILE = /["'`]([\w./~-]{0,200}\.[A-Za-z]{1,8})["'`]/g;

function filesIn(script: string): (string | undefined)[] {
  const files = Array.from(script.matchAll(QUOTED_FILE), ([, file]) => file);
  return files.length > 0 ? files : [undefined];
}

function scriptWrites(source: string): boolean {
  const script = source.toLowerCase().replace(/std(?:out|err)\.write/g, "");
  return WRITING_CALLS.some((name) => script.includes(name)) || REDIRECTION.test(script);
}

const textOf = ({ words, stdin = "" }: ShellCommand): string => `${words.join(" ")}\n${stdin}`;
const searches = ({ words }: ShellCommand): boolean => words.slice(0, 2).some((word) => SEARCHES.includes(word));

/** Whether a stage of the pipeline may store what it is given, or what an earlier stage prints. */
function storesItsInput(pipeline: readonly ShellCommand[]): boolean {
  if (pipeline.some(({ words }) => INTERPRETER.test(words[0] ?? "")) && scriptWrites(pipeline.map(textOf).join("\n")))
    return true;
  const given = pipeline.findIndex((stage) => !searches(stage) && textOf(stage).includes("[se:masked "));
  return pipeline.slice(given < 0 ? pipeline.length : given).some((stage) => {
    const [program = "", ...rest] = stage.words;
    const takesText =
      ["git", "gh", "glab"].includes(program) && rest.slice(0, 3).some((word) => TAKE_TEXT.includes(word));
    // What `tee` writes is known from its arguments.
    return (
      !ONLY_SHOW.includes(program) && program !== "tee" && !INTERPRETER.test(program) && !takesText && !searches(stage)
    );
  });
}

/** A mask can reach a file through a variable or a pipe, so any write counts against any mask that is not searched for. */
function commandWritesMask(typed: string, command: string): boolean {
  const pipelines = parseCommand(command);
  const changed = shellEffects(command, { text: "" }).flatMap((effect) =>
    effect.kind === "write" || effect.kind === "change" ? [effect.path] : [],
  );
  const storing = pipelines.filter(
    (pipeline) => storesItsInput(pipeline) || pipeline.some(({ words }) => isSetter(words)),
  );
  if (changed.length === 0 && storing.length === 0) return false;
  const paths = [...changed, ...storing.flatMap((pipeline) => filesIn(pipeline.map(textOf).join("\n")))];
  const searched = pipelines.flat().filter(searches);
  return masksAsValues(typed, paths) > masksAsValues(searched.map(({ words }) => words.join("\n")).join("\n"), paths);
}

/** Subcommands and options by which a tool stores a value, which may reach it through a variable. */
const SETS = ["config", "configure", "set", "setx", "-i", "--inplace"];

const isSetter = ([program = "", ...rest]: readonly string[]): boolean =>
  program !== "curl" && !SEARCHES.includes(program) && rest.slice(0, 3).some((word) => SETS.includes(word));
