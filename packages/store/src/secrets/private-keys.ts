import type { Secret } from "./secret.ts";

/** A key's body: anything up to its END line, since it may be quoted line by line; with no END, what looks like one. */
const PRIVATE_KEY =
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----)((?:(?!\[se:masked )[^-]|-(?!----)){0,20000}(?=-----END )|(?:[\w\s+/=\\:,.]|-(?!----)){0,20000})/g;
const KEY_LINE = /[A-Za-z0-9+/]{40,}=*|(?<=(?:\n|\\n) {0,40})[A-Za-z0-9+/]{4,}=*(?=\s*$|\\n$)/g;

/** Each line of each private key. */
export function findPrivateKeys(text: string): Secret[] {
  return [...text.matchAll(PRIVATE_KEY)].flatMap(({ 1: begin = "", 2: body = "", index }) => {
    if (!/[A-Za-z0-9+/]{40}/.test(body)) return [];
    return Array.from(body.matchAll(KEY_LINE), (line) => {
      const start = index + begin.length + line.index;
      return { start, end: start + line[0].length, kind: "private-key", identity: body };
    });
  });
}
