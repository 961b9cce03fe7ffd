import type { Call, Reply } from "@se/compact";
import { type Dialect, kindIn } from "@se/harness/internal";
import type { Rates } from "./billing/prices.ts";
import { argumentsOf, type Block } from "./blocks.ts";

/** What a miss is taken to cost: one more request, whose result then stays in the context for a while. */
const RECALL = { callTokens: 100, resultTokens: 1000, requests: 10 };

/** Shorter strings than these turn up by chance. */
const LEAST_CHARS = { name: 10, line: 12 };
const REPLACED_TEXT = ["oldText", "old_string", "old_str", "oldString"];
/** The lines that a patch removes or stands between. They too must be right to the letter. */
const PATCHED_LINE = /(?<=^[- ]).+/gm;
const WORD = /[\w$]+(?:[./-]+[\w$]+)*/g;
const NOT_PROSE = /[\d_./]|[a-z][A-Z]/;

/** A name after one of these is the project's own. Go puts a method's receiver between the two. */
const DECLARING_WORDS = ["class", "const", "def", "enum", "fn", "func", "function", "interface", "struct", "type"];
const DECLARED = new RegExp(`\\b(?:${DECLARING_WORDS.join("|")}) (?:\\([^()\\n]*\\) )?([\\w$]+)`, "g");
const FILE_TYPES = new Set([
  ...["c", "cpp", "cs", "go", "h", "java", "kt", "php", "py", "rb", "rs", "sh", "swift"],
  ...["cjs", "css", "html", "js", "jsx", "mjs", "ts", "tsx", "json", "md", "toml", "yaml", "yml"],
]);

const isFile = (name: string): boolean => name.includes(".") && FILE_TYPES.has(name.slice(name.lastIndexOf(".") + 1));

/** The names whose declarations stand in these texts. */
export const declaredIn = (texts: readonly string[]): Set<string> =>
  new Set(texts.flatMap((text) => Array.from(text.matchAll(DECLARED), ([, name = ""]) => name)));

/** Something in a call that the model may have copied from its context. */
export interface Quote {
  text: string;
  /** A line that an edit replaces, which must be right to the letter. */
  replaced: boolean;
}

/**
 * A name counts only if it is a file or is `declared` in the session, since a model knows a library's names anyway.
 * The system prompt names the project's folder, so of a path inside it only the rest has to be in view.
 */
export function quotesIn(
  { calls }: Reply,
  declared: ReadonlySet<string>,
  root?: string,
  dialect: Dialect = {},
): Quote[] {
  const inputOf = ({ name, input }: Call): unknown =>
    (kindIn(dialect, name) === "script" && dialect.readScript?.(String(input))?.strings) || input;
  const relative = (text: string): string => (root && root.length > 1 ? text.replaceAll(`${root}/`, "") : text);
  const [lines, names] = [new Set<string>(), new Set<string>()];
  for (const [field, text] of calls.flatMap((call) => argumentsOf(inputOf(call)))) {
    if (text.startsWith("*** Begin Patch")) for (const [line] of text.matchAll(PATCHED_LINE)) lines.add(line.trim());
    if (REPLACED_TEXT.includes(field)) for (const line of text.split("\n")) lines.add(line.trim());
    else for (const word of relative(text).match(WORD) ?? []) names.add(word);
  }
  return [
    ...[...lines].filter(({ length }) => length >= LEAST_CHARS.line).map((text) => ({ text, replaced: true })),
    ...[...names]
      .filter((name) => name.length >= LEAST_CHARS.name && NOT_PROSE.test(name) && (isFile(name) || declared.has(name)))
      .map((text) => ({ text, replaced: false })),
  ];
}

export type MissFinder = (quotes: Quote[], plain: readonly Block[], arm: readonly Block[]) => Quote[];

/** Call it once for each request. It returns the quotes that the plain context shows and the arm's does not. */
export function createMissFinder(system = ""): MissFinder {
  const recalledAt = new Map<Block, number>();
  let request = 0;
  return (quotes, plain, arm) => {
    request++;
    if (quotes.length === 0) return [];
    const inArm = new Set(arm);
    const hidden = plain.filter((block) => !inArm.has(block));
    if (hidden.length === 0) return [];
    const missed = quotes.flatMap((quote) => {
      const holds = ({ text }: Pick<Block, "text">): boolean => text.includes(quote.text);
      const source = arm.findLast(holds) || holds({ text: system }) ? undefined : hidden.findLast(holds);
      const recalled = source && request - (recalledAt.get(source) ?? -Infinity) <= RECALL.requests;
      return source && !recalled ? [{ quote, source }] : [];
    });
    for (const { source } of missed) recalledAt.set(source, request);
    return missed.map(({ quote }) => quote);
  };
}

/** For a miss in a request of `size` tokens. Without a working cache, `rates.read` must be the full price. */
export function recallCharge(size: number, { read, write, output }: Rates): { context: number; bill: number } {
  const context = size + RECALL.resultTokens * RECALL.requests;
  return { context, bill: context * read + RECALL.resultTokens * write + RECALL.callTokens * output };
}
