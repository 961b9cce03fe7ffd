import { isPlaceholder, isTemplate, wordsOf } from "./not-secrets.ts";
import type { Secret } from "./secret.ts";

/** An argument of a command, without its quotes. */
const ARGUMENT = /(?:'([^'\n]{1,4000})'|"([^"\n]{1,4000})"|(?!-)([^\s"'`\\;|…]+))/;

/** A program, any of its arguments, and then the option that takes a password. */
const command = (program: RegExp, option: RegExp, value = ARGUMENT): RegExp =>
  new RegExp(`\\b(?:${program.source}) (?:(?:(?![|;&] )[^\\n]){0,200}? )??(?:${option.source})${value.source}`, "dg");

/** Secrets that no name announces, and that are known by what stands around them. The last group is the secret. */
const PLACED: [kind: string, pattern: RegExp][] = [
  [
    "password",
    /:\/\/[^\s:/@"'<>]{0,100}:(?![$<{*[]|#\{|\\\(|%(?![\dA-F]{2}))(?!\d{1,5}[?#,])([^\s/"'<>]{1,4000})(?=@(?!sha\d{3}:)[\w[])/dg,
  ],
  // The address of a database in Go: `app:PASSWORD@tcp(db:3306)/shop`.
  ["password", /@(?:tcp|unix)\((?<=\w:([^\s:"'`]{1,200})@\w+\()/dg],
  ["password", command(/curl/, /(?:-u ?|--user[ =])[\w.@-]{1,100}:/)],
  ["password", command(/curl/, /-u ?|--user[ =]/, /(["'])[\w.@-]{1,100}:(.{1,4000}?)\1/)],
  ["password", command(/(?:mysql|mariadb)[a-z-]{0,10}/, /-p/)],
  ["password", command(/sshpass|(?:docker|podman|az) login|mongosh/, /-p ?/)],
  ["password", command(/redis-cli/, /-a /)],
  ["password", /\bidentified (?:with \w{1,40} )?by '([^'\n]{1,4000})'(?!\.)/dgi],
  [
    "credential",
    /authorization\\?["']?\]? ?[:=,] {0,20}\\?["']?(?:(?:bearer|basic|token|apikey) {1,20}(?=([\w+/.~-]+=*))|((?=[a-z]{0,40}\d)[\w-]{6,4000})(?![^\r\n"'\\]))/dgi,
  ],
];

/** After `Bearer`, a sentence about the header goes on with a word. */
const isWord = (value: string): boolean =>
  /^[A-Za-z_.-]+$/.test(value) && (value.length < 3 || wordsOf(value).length > 0);

export function findPlaced(text: string): Secret[] {
  return PLACED.flatMap(([kind, pattern]) =>
    [...text.matchAll(pattern)].flatMap(({ indices }) => {
      const [start, end] = indices?.findLast((group) => group !== undefined) ?? [0, 0];
      const value = text.slice(start, end);
      const isSecret = !isPlaceholder(value) && !isTemplate(value) && !(kind === "credential" && isWord(value));
      return isSecret ? { start, end, kind } : [];
    }),
  );
}
