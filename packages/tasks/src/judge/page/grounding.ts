import { posix } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import { type Score, scoreOf } from "../score.ts";
import { codeOf, declaredAmong } from "./declared.ts";
import { declaredIn, importsIn, membersUsed, methodsCalled, optionsGiven, variablesMade } from "./examples.ts";
import { modulesOf } from "./modules.ts";
import { mentions, type Page } from "./page.ts";
import { foundIn, IDENTIFIER, type Source } from "./source.ts";

const MAX_PATH = 255;
const PATH = /^(\.{0,2}\/)?[\w@.-]+(\/[\w@.-]+)+\/?$|^[\w.-]+\/$/;
const FILE_NAME = /^[\w.-]+\.(md|json|ya?ml|toml|[cm]?[jt]sx?|py|rs|go|java|rb|sh|[ch]|cpp|txt|cfg|ini|lock|html|css)$/;

/**
 * Names that a page may use although no repository defines them. A Map's methods are not among them: `clear` and
 * `delete` are just what a page invents.
 */
export const BUILT_IN = new Set([
  ...Object.getOwnPropertyNames(globalThis),
  ...[Object, Array, String, Number, Promise, Math, JSON, Date].flatMap((owner) => [
    ...Object.getOwnPropertyNames(owner),
    ...Object.getOwnPropertyNames("prototype" in owner ? owner.prototype : {}),
  ]),
  ...["function", "async", "await", "import", "require", "super", "typeof", "if", "for", "while", "addEventListener"],
  ...["print", "len", "str", "int", "float", "bool", "list", "dict", "tuple", "range", "repr", "isinstance"],
  ...["node_modules", "--help", "camelCase", "snake_case", "Node.js"],
]);

/** `retries` could be any word, but `maxRetries`, `max_retries` and `retry()` claim to be in the code. */
export const looksLikeCode = (name: string): boolean => /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z\d]/.test(name);

/** The names in a code span such as `client.get(url)`, `maxAge: 3` or `--dry-run`, each with whether it is surely code. */
export function namesIn(span: string): { name: string; sure: boolean }[] {
  const flag = /^--[a-z][\w-]*/.exec(span)?.[0];
  if (flag) return [{ name: flag, sure: true }];
  if (PATH.test(span) || FILE_NAME.test(span.replace(/:\d.*/, ""))) return [];
  const [, chain = "", after = ""] =
    /^(?:await )?(?:new )?\.?([\w$]+(?:(?:\.|::|#)[\w$]+)*)(\(|\??:|\s*=|$)/.exec(span) ?? [];
  const names = chain.split(/\.|::|#/).filter((name) => IDENTIFIER.test(name));
  if (names.length > 1 && (names[0] ?? "") in globalThis) return [];
  return names.map((name, index) => ({
    name,
    sure: looksLikeCode(name) || (after === "(" && index === names.length - 1),
  }));
}

/** Words after which a sentence names a file of the reader's: "save this as", "in your", "which writes". */
const PUTS = ["save", "create", "put", "paste", "your"];
const BRINGS_IN = [
  ...[...PUTS, "saves", "saved", "saving", "creates", "created", "write", "writes", "written", "produces", "generates"],
  ...["called", "named", "say", "such as", "for example", "e.g."],
];
/** How far before a file's name such a word may stand. */
const REACH = 80;
const MADE_UP = /^(my|your|example|demo|sample|hello|try)([._-]|[A-Z])/;

/** The files that the page itself brings in, such as its example's script and what that reads or writes. */
function ownFilesOf(page: Page, code: string, inRepository: (path: string) => boolean): (path: string) => boolean {
  const introduced = new Set<string>();
  for (const [place, { kind, markdown }] of page.statements.entries()) {
    if (kind === "code") continue;
    const isCaption = page.statements[place + 1]?.kind === "code" && !markdown.endsWith(".");
    for (const { 1: span = "", index } of markdown.matchAll(/`([^`]+)`/g)) {
      const before = markdown.slice(Math.max(0, index - REACH), index).toLowerCase();
      const lead = before.split(/(?<!e\.g)[.!?]\s/).at(-1) ?? "";
      const follows = (words: string[]) => words.some((word) => mentions(lead, word));
      // "It is written in `src/store.js`" speaks of the repository, and "save it as `src/app.js`" does not.
      if (inRepository(span) ? follows(PUTS) : isCaption || follows(BRINGS_IN)) introduced.add(span);
    }
  }
  const commands = page.spans.filter((span) => span.includes(" "));
  const shown = new Set([code, ...commands, ...page.blocks.map(({ info }) => info)].join(" ").match(/[\w@./-]+/g));
  const isShown = (path: string) => shown.has(path) || shown.has(`./${path}`);
  return (path) =>
    introduced.has(path) || (!inRepository(path) && (isShown(path) || MADE_UP.test(posix.basename(path))));
}

/** Such a name may be the language's own, as `IsADirectoryError` is. Only a judge model can tell it from an invented one. */
const BARE_TYPE = /^[A-Z][A-Za-z\d]*$/;

/** The names that the page's prose and examples ascribe to the repository. */
function namesClaimed(page: Page, code: string, source: Source): string[] {
  const { isOwn, namesUsedFor } = modulesOf(source);
  const imports = importsIn(code);
  const importedFrom = (own: boolean) => imports.flatMap(({ module, names }) => (isOwn(module) === own ? names : []));
  const modules = namesUsedFor(code);
  const own = [...importedFrom(true), ...membersUsed(code, modules)];
  const variables = variablesMade(code, own);

  // In `a.b`, the name `b` is the repository's only if `a` is. In `os.fspath` it is not.
  const chains = page.spans.filter((span) => !BARE_TYPE.test(span)).map(namesIn);
  const roots = chains.flatMap(([root, member]) => (root && member ? [root.name] : []));
  const ownRoots = new Set([...modules, ...own, ...variables, ...declaredAmong(codeOf(source), roots)]);
  const ofExamples = new Set([...declaredIn(code), ...importedFrom(false), ...modules]);
  const inProse = chains
    .filter(([root, member]) => !member || ownRoots.has(root?.name ?? ""))
    .flatMap((chain) => chain.filter(({ name, sure }) => sure && !ofExamples.has(name)))
    .map(({ name }) => name);

  const options = optionsGiven([code, ...page.spans].join("\n"), own, () => source.texts()).filter(looksLikeCode);
  return [...inProse, ...own, ...methodsCalled(code, variables), ...options].filter((name) => !BUILT_IN.has(name));
}

/** Every name, path and link of the page that claims to be in the repository, and whether it is. */
export function claimsOf(page: Page, target: string, source: Source): Map<string, boolean> {
  const exact = new Set(["."]);
  const endings = new Set<string>();
  for (const parts of source.paths.map((path) => path.split("/"))) {
    for (const index of parts.keys()) {
      exact.add(parts.slice(0, index + 1).join("/"));
      endings.add(parts.slice(index).join("/")).add(posix.parse(parts[index] ?? "").name);
    }
  }
  const resolved = (from: string, path: string) => posix.join(from, path).replace(/\/$/, "");
  const exists = (path: string) => ["", ".md", ".mdx"].some((ending) => exact.has(path + ending));
  const here = posix.dirname(target);

  const code = page.blocks.map(({ text }) => text).join("\n");
  const names = namesClaimed(page, code, source);
  const isPagesOwn = ownFilesOf(page, code, (path) => {
    const [folder = "", ...rest] = path.replace(/^(\.{1,2}\/)+/, "").split("/");
    return rest.length > 0 && exact.has(folder);
  });
  // `text/plain` is no path, but `src/nothing` is one where there is a src.
  const paths = page.spans
    .filter((span) => span.length <= MAX_PATH && !isPagesOwn(span))
    .map((span) => span.replace(/(?<=\.[a-z]+):\d+([:-]\d+)?$/, ""))
    .filter(
      (span) =>
        (FILE_NAME.test(span) && !BUILT_IN.has(span)) ||
        (PATH.test(span) &&
          !span.startsWith("/") &&
          (FILE_NAME.test(posix.basename(span)) || exact.has(span.split("/")[0] ?? ""))),
    );
  const found = foundIn(source, [...names, ...paths]);

  const claims = new Map(names.map((name) => [name, found.has(name)]));
  for (const path of paths) {
    claims.set(path, found.has(path) || endings.has(path) || [".", here].some((from) => exists(resolved(from, path))));
  }
  for (const link of page.links.filter((href) => !/^([a-z][a-z\d+.-]*:|\/\/|#|$)/i.test(href))) {
    const path = unescapeUrl(link.replace(/[?#].*/, ""));
    claims.set(path, exists(resolved(path.startsWith("/") ? "." : here, path)));
  }
  return claims;
}

export function groundingOf(page: Page, target: string, source: Source, external: string[] = []): Score {
  const claims = [...claimsOf(page, target, source)];
  return scoreOf(claims.map(([name, real]) => !real && !external.includes(name) && `the source has no ${name}`));
}
