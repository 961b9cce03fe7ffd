import type { Effect, Result } from "@se/compact";
import { parseCommand, type ShellCommand } from "@se/reducer";
import type { HostWording } from "../dialects/index.ts";
import { hitsEffect, readEffect } from "./file-text.ts";
import { projectPath } from "./paths.ts";

const PRINTS_A_FILE = /^(?:cat|nl|head|tail|sed|bat|type|get-content)$/i;
const LOOKS_AROUND =
  /^(?:grep|egrep|rg|ag|find|fd|ls|tree|wc|which|stat|pwd|git (?:diff|show|log|status|grep|blame|ls-files))(?: |$)/;
const SAYS_NOTHING = /^(?:cd|echo|printf|true|set|export|mkdir|sleep|test|\[\[?)$/;
const CHANGES_OPERANDS =
  /^(?:(?:g?sed|perl)(?: \S+)*? (?:-[a-zA-Z\d]*i|--in-place)|(?:rm|mv|tee|truncate|git (?:rm|mv)) )/;
const CHANGES_THE_TREE =
  /^(?:patch|apply_patch|git (?:-C \S+ )?(?:apply|am|pull|merge|rebase|cherry-pick|revert|reset .*--hard|stash(?! list| show)|(?:checkout|switch)(?! -[bc] \S+$)|restore(?! --staged)))(?: |$)/;

/** Programs that only pass on or sift what they are given. */
const SIFTS = /^(?:cd|echo|printf|true|sort|uniq|cut|tr|jq|column)$/;
/** Options and syntax by which a program that only looks can do more. */
const DOES_MORE = /\$\(|`|[<>]\(| -(?:delete|exec\w*|ok\w*|fprint\w*|[xX])\b| --(?:exec|output|pre)\b|\bsort -o\b/;
/** What such a file holds is a program's output, which a second read may not give again. */
const LOG_FILE = /\.(?:log|out|output)$|^\/tmp\/[^/]+$/;

/** A path that only the shell can work out. */
const EXPANDS = /[$`*]/;
/** What follows one of these may not have run. */
const CONDITIONAL = /\|\||(?:^|[\s;(])(?:if|case|while|test|\[\[?) /;
/** A pipe hides the exit status of a viewer that could not open its file, so its complaint is all there is to see. */
const CANNOT_OPEN =
  /^(?:cat|nl|head|tail|sed|bat|grep|rg): .*(?:No such file|Is a directory|Permission denied|can't read|cannot open)/m;

/** A longer script is taken to have changed anything. Following it would take time with the square of its length. */
const MOST_COMMANDS = 500;

/** Only a command's start says what it is, and the rest can be a whole script. */
const headOf = ({ words }: ShellCommand): string => words.join(" ").slice(0, 400);
const isPath = (word: string): boolean => /^[^-\s$`][^\n,;$*?{}]*$/.test(word) && !/^\+?\d+p?$|^s\/.*\/.*\//.test(word);
const operandsOf = ({ words }: ShellCommand): string[] => words.slice(words[0] === "git" ? 2 : 1).filter(isPath);

/** The line from which a chain of `cat`, `head` and `sed -n` prints; NaN if unknown; nothing if it alters the text. */
function firstLineOf(pipeline: ShellCommand[]): number | undefined {
  let line = 1;
  for (const stage of pipeline) {
    const head = headOf(stage);
    const range = /^sed -n (\d+)(?:,\+?(?:\d+|\$))?p(?: [^-].*)?$/.exec(head) ?? /^tail (?:-n )?\+(\d+)/.exec(head);
    if (range) line += Number(range[1]) - 1;
    else if (/^tail (?!.*-[cf])|^tail$/.test(head)) line = Number.NaN;
    else if (!/^(?:cat(?: -n)?(?: [^-].*)?|nl -ba(?: [^-].*)?|head(?! .*-c).*)$/.test(head)) return undefined;
  }
  return line;
}

/** `isFirst` says that no program ran before it, which could have failed and so kept it from running. */
function changesOf(
  stage: ShellCommand,
  command: string,
  isFirst: boolean,
  resolve: (path: string) => string,
): Effect[] {
  const head = headOf(stage);
  const [target] = stage.writes;
  // A shell expands $ and ` in a here-document unless its delimiter is quoted.
  const verbatim = stage.stdin !== undefined && (/<<\s*['"]/.test(command) || !/[$`\\]/.test(stage.stdin));
  if (stage.writes.some((path) => EXPANDS.test(path))) return [{ kind: "change" }];
  const mayNotRun = CONDITIONAL.test(command.replaceAll(stage.stdin || "\0", ""));
  if (head === "cat" && target && verbatim && !command.includes(">>") && !mayNotRun && isFirst) {
    return [{ kind: "write", path: resolve(target), text: stage.stdin ?? "" }];
  }
  const effects: Effect[] = [];
  let paths = stage.writes;
  if (CHANGES_OPERANDS.test(head)) {
    paths = [...paths, ...operandsOf(stage).filter((word) => !/^(?:g?sed|perl) /.test(head) || /\.\w+$/.test(word))];
    if (paths.length === 0 || /[*?$]/.test(stage.words.at(-1) ?? "")) effects.push({ kind: "change" });
  } else if (/^cp /.test(head)) paths = [...paths, ...operandsOf(stage).slice(-1)];
  else if (CHANGES_THE_TREE.test(head)) {
    const named = /^git (?:checkout|restore) /.test(head)
      ? operandsOf(stage).filter((word) => /\.[a-z]+$/.test(word))
      : [];
    paths = [...paths, ...named];
    if (named.length === 0) effects.push({ kind: "change" });
  } else if (/^(?:find|xargs)(?: .*)? (?:sed|perl) .*-[a-z]*i/.test(head)) effects.push({ kind: "change" });
  const operands = operandsOf(stage);
  const gone =
    mayNotRun || head.includes("--cached")
      ? []
      : /^(?:git )?rm /.test(head)
        ? operands
        : /^(?:git )?mv /.test(head)
          ? operands.slice(0, -1)
          : [];
  return [
    ...effects,
    ...paths.map(
      (path): Effect => ({ kind: "change", path: resolve(path), ...(gone.includes(path) && { removed: true }) }),
    ),
  ];
}

/** A fold may leave a look out and still say that it lists all else, so any doubt makes a command more than a look. */
function onlyLooks(stages: ShellCommand[], command: string): boolean {
  const looks = (stage: ShellCommand): boolean => {
    const program = stage.words[0] ?? "";
    const prints = PRINTS_A_FILE.test(program) && (program !== "sed" || firstLineOf([stage]) !== undefined);
    if (stage.writes.length > 0 || operandsOf(stage).some((path) => LOG_FILE.test(path))) return false;
    return prints || SIFTS.test(program) || LOOKS_AROUND.test(headOf(stage));
  };
  return stages.every(looks) && !DOES_MORE.test(command);
}

interface ShellOptions {
  root?: string;
  /** The line as the model wrote it, if `command` is a translation. */
  typed?: string;
  wording?: HostWording;
}

/** What a command line read, changed and ran, as far as its words show. */
export function shellEffects(
  command: string,
  { text: output, failed, shortened }: Pick<Result, "text" | "failed" | "shortened">,
  { root, typed = command, wording }: ShellOptions = {},
): Effect[] {
  const pipelines = parseCommand(command);
  if (pipelines.flat().length > MOST_COMMANDS) return [{ kind: "change" }, { kind: "run", command: typed }];
  const isAlone = pipelines.filter(([first]) => first?.words[0] !== "cd").length === 1;
  const effects: Effect[] = [];
  const unread = failed || CANNOT_OPEN.test(output.slice(0, 1000));
  let folder = ".";
  let runs = false;
  const resolve = (path: string): string => projectPath(path, root, folder);

  for (const pipeline of pipelines) {
    const [first] = pipeline;
    if (!first) continue;
    const [program = "", argument = "."] = first.words;
    if (program === "cd") folder = resolve(argument);
    const changes = pipeline.flatMap((stage) => changesOf(stage, command, !runs, resolve));
    effects.push(...changes);
    if (SAYS_NOTHING.test(program) || CHANGES_OPERANDS.test(headOf(first))) continue;
    if (LOOKS_AROUND.test(headOf(first))) {
      const file = /grep|^rg$/.test(program) && operandsOf(first).length > 0 ? (first.words.at(-1) ?? "") : "";
      if (!unread && isPath(file) && /\w\.[a-z]+$/.test(file) && file !== argument)
        effects.push(hitsEffect(resolve(file), isAlone ? output : ""));
    } else if (!PRINTS_A_FILE.test(program)) {
      runs = true;
    } else if (changes.length === 0 && !unread) {
      const files = operandsOf(first)
        .filter((word) => program !== "sed" || word === first.words.at(-1))
        .map(resolve);
      const line = isAlone && files.length === 1 && !shortened ? firstLineOf(pipeline) : undefined;
      // A shell that cuts a long output keeps its end, whose place in the file is then unknown.
      const cut = wording?.cutNotice?.test(output);
      const asked = { line: (!cut && line) || undefined, whole: pipeline.length === 1 && /^(?:cat|nl)$/.test(program) };
      effects.push(
        ...files.map(
          (path): Effect => (line === undefined ? { kind: "read", path } : readEffect(path, output, asked, wording)),
        ),
      );
    }
  }
  if (runs) effects.push({ kind: "run", command: typed });
  else if (onlyLooks(pipelines.flat(), command)) effects.push({ kind: "look" });
  return failed ? effects.map(doubted) : effects;
}

/** A command line that failed may have stopped before the write. */
const doubted = (effect: Effect): Effect =>
  effect.kind === "write" || (effect.kind === "change" && effect.removed)
    ? { kind: "change", path: effect.path }
    : effect;
