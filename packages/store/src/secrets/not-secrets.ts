// Values that stand where a secret would, but are code or an example. A value in doubt counts as a secret.

const PLACEHOLDER_WORDS = [
  ...["your", "here", "example", "placeholder", "changeme", "replace", "insert", "paste"],
  ...["dummy", "fake", "sample", "redacted", "todo"],
];
/** Whole values that manuals use. */
const PLACEHOLDERS = ["password", "pass", "passwd", "pwd", "value", "val"];
const SWITCHES = [
  "true",
  "false",
  "yes",
  "no",
  "on",
  "off",
  "null",
  "nil",
  "none",
  "undefined",
  "required",
  "optional",
];

/** Longer values are never made of words. */
const MAX_CHARS = 100;
/** Random text splits into pieces of one or two letters, so words must average at least this many. */
const LEAST_MEAN_LETTERS = 3;
/** It also has fewer vowels than a name has, and digits in more places. */
const LEAST_VOWELS = 0.25;
const MAX_NUMBERS = 2;

export const piecesOf = (value: string): string[] =>
  (value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());

/** The lower-case words of a name in any case style, or none if it looks random. */
export function wordsOf(value: string): string[] {
  if (value.length > MAX_CHARS || !/^[\w./:~ -]+$/.test(value)) return [];
  const words = piecesOf(value);
  const letters = words.join("");
  const vowels = letters.replace(/[^aeiouy]/g, "").length;
  const numbers = value.match(/\d+/g)?.length ?? 0;
  const isLanguage = vowels >= letters.length * LEAST_VOWELS && !/[^aeiouy ]{5}/.test(words.join(" "));
  return isLanguage && numbers <= MAX_NUMBERS && letters.length >= words.length * LEAST_MEAN_LETTERS ? words : [];
}

/** Whether it is several real words, as `ed25519Seed` is. */
export function isPhrase(value: string): boolean {
  const words = wordsOf(value);
  return words.length > 1 && words.every((word) => word.length > 1);
}

/** Such as `your-api-key-here-12345`, `xxx`, `****` or `sk-...`. */
export function isPlaceholder(value: string): boolean {
  if (/(?:^|[_.-])x{3,}$|\.\.\.|\*\*\*|^value\d$|^[^\p{L}\d]{1,3}$|^([^\p{L}\d])\1+$/iu.test(value)) return true;
  return PLACEHOLDERS.includes(value.toLowerCase()) || wordsOf(value).some((word) => PLACEHOLDER_WORDS.includes(word));
}

const TEMPLATES = [
  /^\\?\$(?:[A-Z_][A-Z\d_]*|[a-z_][A-Za-z_]*|\d)(?![\w!#%^&*])/, // $NAME
  /^[\w ./:=-]*(?:[$#%{]\{|[$\\]\(|\{[\w.!:]*\})/, // ${name}, {{ name }}, $(command), {name}
  /^%(?:\w+%|[a-z]$|\()/, // %NAME%, %s
  /^(?:<[^>]*>|\[[^\]]*\]$|[<[(][A-Za-z _-]+[\])]?$)|\[se:masked/, // <name>, [hidden], (sensitive), our own mask
];

/** Whether something else will be put in its place, or has been. */
export const isTemplate = (value: string): boolean => TEMPLATES.some((pattern) => pattern.test(value));

/** A switch, a bit mask, the code of a character or the version of a dependency. */
export const isSetting = (value: string): boolean =>
  SWITCHES.includes(value.toLowerCase()) ||
  /^-?(?:[01]|0x[\da-f]{1,8}|0b[01]+)$|^\\u[\da-f]{4}|^[~^]?\d+\.\d+(?:\.\d+)?$/i.test(value);

/** A branch, a package or a class that happens to start as a key does, such as `tml-parser-for-nested-templates`. */
export const isHyphenatedName = (value: string): boolean => /^(?:[a-z]{1,15}\d{0,2}-){3,20}[a-z\d]{1,15}$/.test(value);

/** Whether it says where a secret is or how one looks: an address, a path, a pattern, or the name of a variable or header. */
export function isReference(name: string, value: string): boolean {
  if (/^\w+:\/\/|^\^.*\$$|^-----BEGIN |^(?:~|\.\.?|[A-Z]:)[/\\]|^\/[a-z.]+(?:\/[\w./@-]*)?$/.test(value)) return true;
  if (/^(?:[A-Z\d]+_)+(?:PASSWORD|SECRET|TOKEN|KEY|VALUE)$/.test(value)) return true;
  if (wordsOf(value).length === 0) return false;
  const isDottedName = /[.:].*[.:]/.test(value) && /(?<![a-z])(?:password|secret|token|key)/.test(value);
  const isFileName = /\.[a-z]{2,4}$/.test(value) && !/pass/i.test(name);
  return isDottedName || isFileName || /^x-|\/.*[./]/i.test(value);
}

/** Whether it only says what the name says: `ACCESS_TOKEN = "access_token"`, or `password: "Enter a password"`. */
export function isLabel(name: string, value: string): boolean {
  const named = piecesOf(name);
  const words = piecesOf(value);
  const hasSubject = words.includes(named.at(-1) ?? "");
  if (/^\p{Lu}.* /u.test(value) && (hasSubject || /[.?:]$/.test(value))) return true;
  // `secret` is a password that people do use.
  return (
    hasSubject && value !== "secret" && /^[A-Za-z_ .:-]+$/.test(value) && words.every((word) => named.includes(word))
  );
}
