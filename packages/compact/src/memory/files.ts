import type { Effect } from "../message.ts";
import { countLines } from "../prose.ts";
import { afterEdit, afterRead, contradicts, type Fragment, toLines, withoutText } from "./known-text.ts";

export interface KnownFile {
  path: string;
  fragments: Fragment[];
  /** Text that has since changed, or that was seen only as search hits. Its place in the file is unknown. */
  glimpses: Fragment[];
  /** It may have changed out of sight. Its text has moved to `glimpses`, unless it is a document. */
  doubted?: boolean;
  /** It has been seen to its end. */
  seenWhole?: boolean;
  removed?: boolean;
  /** The disk shows that it is no longer as the model saw it. */
  differs?: boolean;
  reads: number;
  /** The model has changed it, in a way that a call shows. */
  edited?: boolean;
  lastTurn: number;
}

/** What is remembered, newest first. These keep the cost of a fold the same however long the session is. */
const LIMIT = { files: 150, documents: 40, fragments: 60, lines: 40_000 };

const DOCUMENT = /\.(?:md|mdc|mdx|markdown|txt|rst|org|adoc)$|(?:^|\/)(?:\.\w*rules|[A-Z]+)$/;

export const isDocument = (path: string): boolean => DOCUMENT.test(path);

/** A relative path may be the same file as a longer one, when a shell has changed its folder. */
export const mayBe = (a: string, b: string): boolean => a === b || a.endsWith(`/${b}`) || b.endsWith(`/${a}`);
const isUnder = (path: string, folder: string): boolean => `/${path}`.includes(`/${folder.replace(/^\//, "")}/`);

function outdate(file: KnownFile): KnownFile {
  if (file.fragments.length === 0 && (file.doubted || file.glimpses.length === 0)) return file;
  // A checkout does not release the model from a skill's rules, so they stay, with a warning.
  return isDocument(file.path) ? { ...file, doubted: true } : withoutFragments(file);
}

function withoutFragments(file: KnownFile): KnownFile {
  const glimpses = [...file.glimpses, ...file.fragments].slice(-LIMIT.fragments);
  return { ...file, fragments: [], glimpses, doubted: true, seenWhole: false };
}

const SEEN_WHOLE = { glimpses: [], doubted: false, seenWhole: true };

const STUB_CHARS = 400;

/**
 * Some readers answer a second read with a sentence that points to the first. Such an answer is a line or two, of which
 * the far longer file that is known has nothing.
 */
export function mayBeStub(answer: string, file: KnownFile): boolean {
  const text = answer.trim();
  if (text.length > STUB_CHARS || countLines(text) > 2) return false;
  const known = textOf([...file.fragments, ...file.glimpses]);
  return known.length > 2 * text.length && !known.includes(text);
}

function touch(file: KnownFile, effect: Effect, turn: number): KnownFile {
  const used = { ...file, lastTurn: turn, removed: false };
  const read = { ...used, reads: file.reads + 1 };
  const edited = { ...used, edited: true };
  switch (effect.kind) {
    case "read": {
      if (!effect.text) return read;
      const lines = toLines(effect.text, { turn });
      if (effect.whole && mayBeStub(effect.text, file)) return outdate(read);
      if (effect.whole) return { ...read, fragments: [{ start: 1, lines }], ...SEEN_WHOLE };
      if (effect.scattered) return { ...read, glimpses: [...file.glimpses, { lines }].slice(-LIMIT.fragments) };
      const part = { start: effect.line, lines };
      // The file changed out of sight, so nothing else that is known of it can be trusted.
      const trusted = contradicts(part, file.fragments) ? withoutFragments(read) : read;
      return { ...trusted, fragments: afterRead(trusted.fragments, part).slice(-LIMIT.fragments) };
    }
    case "edit":
      return {
        ...edited,
        fragments: afterEdit(file.fragments, effect, turn).slice(-LIMIT.fragments),
        glimpses: withoutText(file.glimpses, effect.oldText).slice(-LIMIT.fragments),
      };
    case "write":
      return {
        ...edited,
        fragments: [{ start: 1, lines: toLines(effect.text, { turn, own: true }) }],
        ...SEEN_WHOLE,
      };
    default:
      return effect.kind === "change" && effect.removed
        ? { ...used, fragments: [], glimpses: [], removed: true }
        : outdate(used);
  }
}

export const textOf = (fragments: Fragment[]): string =>
  fragments.flatMap(({ lines }) => lines.map(({ text }) => text)).join("\n");

const WRITES_FILES = /\.write(?:_text|lines)?\(|writeFile|inplace=|sed -i/;

/** A script that writes files, given inline or by name, is taken to have changed those that it mentions. */
function afterRun(files: KnownFile[], command: string): KnownFile[] {
  const named = files.filter(({ path }) => command.includes(baseName(path)));
  const script = [command, ...named.map(({ fragments, glimpses }) => textOf([...fragments, ...glimpses]))]
    .filter((text) => WRITES_FILES.test(text))
    .join("\n");
  return script ? files.map((file) => (script.includes(baseName(file.path)) ? outdate(file) : file)) : files;
}

const PATCH_HEADER = /(?<=^(?:\+\+\+|---|\*\*\* \w+ File:) )\S+/gm;

/** A tool that is not understood may have changed a file that is one of its arguments, or that a patch in one names. */
export function afterOtherCall(files: KnownFile[], values: string[]): KnownFile[] {
  const paths = values.flatMap((value) => (value.includes("\n") ? (value.match(PATCH_HEADER) ?? []) : [value]));
  const named = paths.map((path) => path.replaceAll("\\", "/").replace(/^\.\//, ""));
  return files.map((file) => (named.some((path) => mayBe(file.path, path)) ? outdate(file) : file));
}

/** Files are kept with the most recently used first. */
export function applyEffect(files: KnownFile[], effect: Effect, turn: number): KnownFile[] {
  if (effect.kind === "run") return afterRun(files, effect.command);
  const path = "path" in effect ? effect.path : undefined;
  if (path === undefined) return effect.kind === "change" ? files.map(outdate) : files;
  const known = files.find((file) => file.path === path);
  const changes = effect.kind !== "read";
  const isGone = (file: KnownFile): boolean =>
    effect.kind === "change" && !!effect.removed && file.path.startsWith(`${path}/`);
  const others = files
    .filter((file) => file !== known)
    .map((file) => (isGone(file) ? touch(file, effect, turn) : file))
    .map((file) => (changes && (mayBe(file.path, path) || isUnder(file.path, path)) ? outdate(file) : file));
  return [touch(known ?? { path, fragments: [], glimpses: [], reads: 0, lastTurn: turn }, effect, turn), ...others];
}

/** A document is read once and not touched again, so documents have a count of their own. A pinned file always stays. */
export function bounded(files: KnownFile[], isPinned: (path: string) => boolean): KnownFile[] {
  const count = { files: 0, documents: 0, lines: 0 };
  return files.flatMap((file) => {
    if (isPinned(file.path)) return file;
    if (isDocument(file.path) && count.documents++ < LIMIT.documents) return file;
    if (count.files++ >= LIMIT.files) return [];
    for (const fragment of [...file.fragments, ...file.glimpses]) count.lines += fragment.lines.length;
    return count.lines > LIMIT.lines ? { ...file, fragments: [], glimpses: [] } : file;
  });
}

export const isComplete = ({ seenWhole, fragments }: KnownFile): boolean =>
  !!seenWhole && fragments.length === 1 && fragments[0]?.start === 1;

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
