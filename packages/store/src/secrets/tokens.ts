import { isHyphenatedName, isPlaceholder } from "./not-secrets.ts";
import type { Secret } from "./secret.ts";
import { findIssuedTokens } from "./secretlint.ts";

/**
 * Secrets known by their issuer's prefix, which Secretlint lacks or knows only at one length.
 * Entropy is no test here: it cannot tell a key from a commit hash.
 * Every repeat is bounded or ends its pattern, which keeps the scan linear.
 */
const TOKENS: Record<string, RegExp> = {
  "api-key": /sk-(?:(?:ant|proj|or|svcacct|admin)-[\w-]{24,}|[A-Za-z0-9]{32,})|(?:gsk_|xai-)[A-Za-z0-9]{48,}/,
  "model-key": /(?:tml|nvapi|tvly)-[\w-]{24,}|(?:pplx-|csk-|r8_)[A-Za-z0-9]{36,}|(?:tgp_v1|lsv2_pt|lsv2_sk)_[\w-]{36,}/,
  "github-token": /gh[pousr]_[A-Za-z0-9]{36,}|github_pat_\w{50,}/,
  "gitlab-token": /glpat-[\w-]{20,}/,
  "aws-key-id": /A[KS]IA[A-Z2-7]{16}\b/,
  "google-key": /AIza[\w-]{35}|ya29\.[\w-]{40,}|GOCSPX-[\w-]{28}/,
  "slack-token": /xox[abeprs]-\d[\w-]{20,}/,
  "stripe-key": /[sr]k_(?:live|test)_[A-Za-z0-9]{20,}|whsec_[A-Za-z0-9]{24,}/,
  "package-token": /npm_[A-Za-z0-9]{36}\b|pypi-AgE[\w-]{50,}|hf_[A-Za-z0-9]{34}\b/,
  jwt: /eyJ[\w-]{10,500}\.eyJ[\w-]{10,8000}\.[\w-]{16,}/,
};
const TOKEN_NAMES = Object.keys(TOKENS);
const TOKEN = new RegExp(
  `\\b(?:${Object.values(TOKENS)
    .map(({ source }) => `(${source})`)
    .join("|")})`,
  "g",
);

/** A colour, or a line break or a sign as JSON or a URL spells it. These end in a letter or digit, yet part words. */
const ESCAPE = /(?:\p{Cc}|\\u001b)\[[\d;]{0,30}[mK]|\\[nrt]|\\u00[0-3][\da-f]|%(?:2[027C]|3[AD])/gu;

const findPrefixed = (text: string): Secret[] =>
  Array.from(text.matchAll(TOKEN), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
    kind: TOKEN_NAMES.find((_name, at) => match[at + 1]) ?? "secret",
  })).filter(({ start, end }) => !isPlaceholder(text.slice(start, end)) && !isHyphenatedName(text.slice(start, end)));

/** `replace` keeps all its matches in memory, and a coloured log has millions. */
const SLICE_CHARS = 1_000_000;

/** The same text with spaces for its escapes, so that every place in it stays where it was. */
function withoutEscapes(text: string): string {
  let plain = "";
  while (plain.length < text.length) {
    ESCAPE.lastIndex = plain.length + SLICE_CHARS;
    const end = ESCAPE.exec(text)?.index;
    plain += text.slice(plain.length, end).replace(ESCAPE, ({ length }) => " ".repeat(length));
  }
  return plain;
}

export function findTokens(text: string): Secret[] {
  // Most short texts have no word as long as a token, and the rules take a while to set up.
  if (!/[\w+/.-]{16}/.test(text)) return [];
  const plain = withoutEscapes(text);
  return [...findPrefixed(plain), ...findIssuedTokens(plain)];
}
