import { type Command, parse, type Redirection, type SyntaxNode } from "unbash";
import { programName, unwrap } from "./wrappers.ts";

export interface ShellCommand {
  /** The program and its arguments: unquoted, not expanded, without leading assignments and wrappers. */
  words: string[];
  /** The files that its output is redirected to. */
  writes: string[];
  /** The body of its heredoc or here-string. */
  stdin?: string;
}

export interface Script {
  pipelines: ShellCommand[][];
  /** Whether a later command can replace a failing exit code with its own, as after `|`, `||` or `;`. */
  hidesExit: boolean;
}

/** How many levels of `bash -c` are opened. */
const MAX_SHELLS = 8;
const MAX_HEREDOCS = 1000;

const SHELL = /^(?:ba|z|da|k)?sh$/;
const NOT_A_FILE = /^\/dev\/(?:null|stdout|stderr|tty|fd\/\d+)$|^>\(/;

/**
 * The pipelines of a command line, in order. Groups, loops and `bash -c` are flattened, and a pipe or a redirection
 * after one goes to its last command. Never throws: a malformed line is read as far as it makes sense,
 * and one that is nested or repeated beyond reason counts as a single unknown program.
 */
export function parseCommand(command: string): ShellCommand[][] {
  return readScript(command).pipelines;
}

export function readScript(source: string): Script {
  const script: Script = { pipelines: [], hidesExit: false };
  const { pipelines } = script;
  let shells = 0;
  /** The next command reads from the one before it. */
  let piped = false;

  function add(command: ShellCommand): void {
    if (piped && pipelines.length > 0) pipelines.at(-1)?.push(command);
    else pipelines.push([command]);
    piped = false;
  }

  function addCommand({ name, args, redirects }: Command): void {
    const typed = name ? [name, ...args].map((word) => (word.type === "Word" ? word.value : word.text)) : [];
    const command = redirected({ words: unwrap(typed), writes: [] }, redirects);
    const inner = shells < MAX_SHELLS ? scriptGivenTo(command.words) : undefined;
    if (inner) {
      shells++;
      visit(parse(inner));
      shells--;
      redirectLast(redirects);
    } else if (command.words.length > 0 || command.writes.length > 0) add(command);
  }

  function redirectLast(redirects: readonly Redirection[]): void {
    const last = pipelines.at(-1)?.at(-1);
    if (last) for (const file of redirected({ words: [], writes: [] }, redirects).writes) last.writes.push(file);
  }

  function visit(node: SyntaxNode | undefined): void {
    if (!node) return;
    script.hidesExit ||= hidesExit(node);
    if (node.type === "Command") addCommand(node);
    else if (node.type === "TestCommand") add({ words: ["[[", "]]"], writes: [] });
    for (const [position, child] of commandsIn(node).entries()) {
      if (node.type === "Pipeline" && position > 0) piped = true;
      visit(child);
    }
    if (node.type === "Pipeline") piped = false;
    if (node.type === "Redirected") redirectLast(node.redirects);
  }

  try {
    if (!hasTooManyHeredocs(source)) {
      visit(parse(source));
      return script;
    }
  } catch (error) {
    // Thousands of nested function definitions overflow the parser's stack. Any other error is a fault to report.
    if (!(error instanceof RangeError)) throw error;
  }
  return { pipelines: [[{ words: [source], writes: [] }]], hidesExit: true };
}

/** The parser's time grows with the square of the number of heredocs that one line opens. */
function hasTooManyHeredocs(source: string): boolean {
  return source.split("\n").some((line) => line.split("<<", MAX_HEREDOCS).length === MAX_HEREDOCS);
}

/** Those inside a word, such as `$(date)`, are left out: what they print does not reach the reader. */
function commandsIn(node: SyntaxNode): readonly (SyntaxNode | undefined)[] {
  switch (node.type) {
    case "Script":
    case "CompoundList":
    case "AndOr":
    case "Pipeline":
      return node.commands;
    case "Statement":
    case "Redirected":
      return [node.command];
    case "If":
      return [node.clause, node.then, ...node.elif, node.else];
    case "Elif":
      return [node.clause, node.then];
    case "While":
      return [node.clause, node.body];
    case "Case":
      return node.items.map(({ body }) => body);
    case "For":
    case "ArithmeticFor":
    case "Select":
    case "Subshell":
    case "BraceGroup":
    case "Function":
    case "Coproc":
      return [node.body];
    default:
      return [];
  }
}

function hidesExit(node: SyntaxNode): boolean {
  if (node.type === "AndOr") return node.operators.includes("||");
  if (node.type === "Statement") return node.background === true;
  const isList = node.type === "Script" || node.type === "CompoundList" || node.type === "Pipeline";
  return isList ? node.commands.length > 1 : ["If", "While", "For", "ArithmeticFor"].includes(node.type);
}

function redirected(command: ShellCommand, redirects: readonly Redirection[]): ShellCommand {
  for (const redirect of redirects) {
    if (redirect.type === "HereDoc") {
      command.stdin = redirect.operator === "<<-" ? redirect.body.text.replace(/^\t+/gm, "") : redirect.body.text;
      continue;
    }
    const target = redirect.target?.value;
    if (target === undefined) continue;
    const isDescriptor = redirect.operator === ">&" && /^\d*-?$/.test(target);
    if (redirect.type === "HereString") command.stdin = `${target}\n`;
    else if (!redirect.operator.startsWith("<") && !isDescriptor && !NOT_A_FILE.test(target))
      command.writes.push(target);
  }
  return command;
}

/** The script in `bash -c SCRIPT`. */
function scriptGivenTo(words: readonly string[]): string | undefined {
  if (!SHELL.test(programName(words[0] ?? ""))) return undefined;
  const flag = words.findIndex((word) => /^-[a-z]{0,4}c[a-z]{0,4}$/.test(word));
  return flag > 0 ? words[flag + 1] : undefined;
}
