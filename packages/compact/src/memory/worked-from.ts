// Which of the files that the model has read it works from. This decides what stays whole, and gives none any authority.
import { estimateTokens } from "../tokens.ts";
import { baseName, isDocument, type KnownFile, textOf } from "./files.ts";
import { isTask, type Span } from "./spans.ts";

/** The names under which coding agents look for a project's rules. */
const RULE_FILE = /^(?:AGENTS?|CLAUDE|GEMINI|QWEN)(?:\.\w+)?\.md$|^CONTRIBUTING\b|^\.\w*rules$|\.mdc$/;
const OUTSIDE = /^(?:[a-z]:)?[/~]|^\.\.\//i;
const DEPENDENCY = /(?:^|\/)(?:node_modules|vendor|site-packages)\//;
/** After this many new tasks the work has moved on, and a document larger than `ALWAYS_TOKENS` is a file like any other. */
const KEPT_FOR_TASKS = 5;
const ALWAYS_TOKENS = 1500;

export const lastSeenOf = ({ fragments }: KnownFile): number =>
  fragments.reduce((last, { lines }) => lines.reduce((later, { turn }) => Math.max(later, turn), last), 0);

/** Whether a document is small, or the model has seen it or a prompt has named it within the last few tasks. */
export function isCurrent(file: KnownFile, spans: readonly Span[]): boolean {
  const since = spans.filter(isTask).at(-KEPT_FOR_TASKS)?.startTurn ?? 0;
  if (lastSeenOf(file) > since || estimateTokens(textOf(file.fragments)) <= ALWAYS_TOKENS) return true;
  return spans.some(({ startTurn, prompt }) => startTurn >= since && prompt.text.includes(baseName(file.path)));
}

/** A dependency's document, or another project's rule file. A folder in which the model edits counts as the project. */
export function isForeign({ path }: KnownFile, files: readonly KnownFile[]): boolean {
  const name = baseName(path);
  if (DEPENDENCY.test(path)) return true;
  const folder = path.slice(0, -name.length);
  return (
    RULE_FILE.test(name) && OUTSIDE.test(path) && !files.some((file) => file.edited && file.path.startsWith(folder))
  );
}

/** The skills, this project's rule files, the documents that a prompt names, and those that such a document names. */
export function workedFrom(files: readonly KnownFile[], spans: readonly Span[]): KnownFile[] {
  const documents = files.filter(({ path, removed }) => isDocument(path) && !removed);
  const prompts = spans.map(({ prompt }) => prompt.text);
  function isNamedIn(texts: readonly string[], file: KnownFile): boolean {
    // A bare name stands for a file of the project, so a foreign one must be named with its folder.
    const name = file.path
      .split("/")
      .slice(isForeign(file, files) ? -2 : -1)
      .join("/");
    return texts.some((text) => text.includes(name));
  }
  const named = documents.filter(
    (file) => baseName(file.path) === "SKILL.md" || (isNamedIn(prompts, file) && isCurrent(file, spans)),
  );
  const texts = named.map(({ fragments }) => textOf(fragments));
  const isRules = (file: KnownFile): boolean => RULE_FILE.test(baseName(file.path)) && !isForeign(file, files);
  return documents.filter(
    (file) => named.includes(file) || isRules(file) || (isNamedIn(texts, file) && isCurrent(file, spans)),
  );
}
