import type { Call } from "@se/compact";
import { type Dialect, kindIn, type ToolKind } from "../dialects/dialect.ts";
import { asPosix } from "./powershell.ts";

export type NamedCall = Omit<Call, "id"> & { wording?: Dialect };

/** What kind of tool a call is for. */
export type Role = ToolKind | "harness" | "other";

/** The kinds that a setting can give a tool. */
export const TOOL_KINDS = [
  "shell",
  "reader",
  "editor",
  "search",
  "question",
  "instructions",
  "todo",
  "report",
] as const;

/** A client may put its own prefix before our tools' names, as in `mcp__se__harness_recall` or `se_harness_recall`. */
const OWN_TOOL = /^harness_|[_.:/-]harness_(?:recall|commit|track|note|state)$/;

/** For a tool that no dialect names, such as an app's, an extension's or an MCP server's. */
const NAMES: [Role, RegExp][] = [
  // Match `kill_shell` first, so that it is not classed as a shell.
  ["other", /(?:^|_)(?:kill|stop)_(?:bash|shell|terminal)$/],
  [
    "shell",
    /^(?:sh|run|exec)$|(?:^|_)(?:bash|shell|powershell|pwsh|terminal|(?:run|exec|execute|shell|terminal)_(?:command|cmd)|run_tests?)$/,
  ],
  ["reader", /^(?:read|view|cat)$|(?:^|_)(?:(?:read|view|open)_(?:text_)?files?|get_file_contents?|file_read)$/],
  [
    "editor",
    /^(?:edit|write|multi_?edit)$|(?:^|_)(?:(?:edit|write|create|replace_in)_file|file_(?:edit|write)|str_replace(?:_editor|_based_edit_tool)?|text_editor|apply_patch)$/,
  ],
  ["search", /^list$|(?:^|_)(?:grep|rg|find|glob|ls|diff|list_(?:dir|directory|files)|search_(?:files|code))$/],
  ["todo", /(?:^|_)(?:to_?dos?|checklist|todo_?(?:write|read|list))(?:_|$)|(?:^|_)task_(?:create|update|list|get)$/],
  ["todo", /^(?:(?:update|write|set|manage)_)?(?:plan|tasks)$|__update_plan$|^(?:create|add|update|complete)_task$/],
  [
    "instructions",
    /(?:^|_)(?:skills?|instructions|(?:fetch|load|read)_rules?|(?:exit|submit|propose|create)_plan)(?:_|$)/,
  ],
  [
    "question",
    /(?:^|_)(?:ask_(?:user|human|followup|question)|questions?|questionnaire|clarify|interview|user_input)(?:_|$)|^ask$/,
  ],
  ["report", /^task(?:_output)?$|(?:^|_)(?:(?:sub_?)?agents?|delegate|oracle)(?:_|$)/],
];

/** The words of a name in any case style. */
export const wordsIn = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .toLowerCase()
    .split(/[_-]/);

const matches = (pattern: string, name: string): boolean =>
  pattern.endsWith("*") ? name.startsWith(pattern.slice(0, -1)) : name === pattern;

/** A final `*` in a pattern matches any ending. */
export const isNamedIn = (patterns: readonly string[], name: string): boolean =>
  patterns.some((pattern) => matches(pattern, name));

/** The call with the kind that the settings give its tool. The longest pattern wins. */
export function withKind<T extends NamedCall>(call: T, kinds: Readonly<Record<string, Call["role"]>> = {}): T {
  const patterns = Object.keys(kinds).filter((pattern) => matches(pattern, call.name));
  const pattern = patterns.includes(call.name) ? call.name : patterns.sort((a, b) => b.length - a.length)[0];
  return pattern === undefined || OWN_TOOL.test(call.name) ? call : { ...call, role: kinds[pattern] };
}

/** Unless the call or its dialect says, the kind is guessed from the name, in any case style and behind any MCP prefix. */
export function roleOf({ name, input, role, wording = {} }: NamedCall): Role {
  if (OWN_TOOL.test(name)) return "harness";
  const words = wordsIn(name).join("_");
  const named = role ?? kindIn(wording, name) ?? NAMES.find(([, pattern]) => pattern.test(words))?.[0] ?? "other";
  // Anthropic's editor is its reader too.
  return named === "editor" && fieldsOf(input).command === "view" ? "reader" : named;
}

export const fieldsOf = (value: unknown): Record<string, unknown> =>
  value && typeof value === "object" ? (value as Record<string, unknown>) : {};

/** The first of these arguments that is a string. */
export function stringArgument(input: unknown, ...names: string[]): string | undefined {
  return names.map((name) => fieldsOf(input)[name]).find((value) => typeof value === "string");
}

export const quoted = (word: unknown): string =>
  /^[\w./=:@-]+$/.test(String(word)) ? String(word) : `'${String(word).replaceAll("'", "'\\''")}'`;

/** A shell takes a line, a program with its arguments, or, as OpenAI's does, an action that holds either. */
export function commandOf({ input }: Pick<Call, "input">): string {
  const { action } = fieldsOf(input);
  const fields = fieldsOf(typeof action === "object" ? action : input);
  const { command = fields.cmd ?? fields.script, commands, args } = fields;
  if (Array.isArray(commands)) return commands.join("\n");
  if (Array.isArray(command)) return command.map(quoted).join(" ");
  return typeof command === "string" ? [command, ...(Array.isArray(args) ? args.map(quoted) : [])].join(" ") : "";
}

/** The command as a POSIX shell would have it, since that is the only syntax that we parse. */
export const posixCommandOf = (call: NamedCall): string =>
  /powershell|pwsh/i.test(call.name) ? asPosix(commandOf(call)) : commandOf(call);

const PATH_ARGUMENTS = ["path", "file_path", "filePath", "file", "filename", "fileName", "target_file"];

export const pathOf = ({ input }: Pick<Call, "input">): string | undefined =>
  stringArgument(input, ...PATH_ARGUMENTS) ?? stringArgument(fieldsOf(input).operation, "path");

/** Where a reader was asked to start. An argument that is not understood may narrow the read, so it is then not whole. */
export function rangeOf({ input }: Pick<Call, "input">): { line?: number; whole: boolean } {
  const { offset, startLine, start_line, view_range, ...others } = fieldsOf(input);
  const start = offset ?? startLine ?? start_line ?? (Array.isArray(view_range) ? view_range[0] : undefined);
  const line = Math.max(1, Number(start) || 1);
  const narrowing = Object.keys(others).filter((key) => others[key] && typeof others[key] !== "string");
  const known = start !== undefined || narrowing.every((key) => key === "limit");
  return { line: known ? line : undefined, whole: line === 1 && !view_range && narrowing.length === 0 };
}
