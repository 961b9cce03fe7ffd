import { piecesOf } from "./not-secrets.ts";

/**
 * How firmly a name says that its value is a secret.
 *
 * - `sure`: `db_password`, `client_secret`, `apiKey`. Any value is one, unless it is code or a placeholder.
 * - `likely`: `STRIPE_KEY`, `deploy_token`, `smtp_pass`. Programs also have `STORAGE_KEY` and `first_pass`.
 * - `possible`: `key`, `PASSWORD_PROD`. Most values under such a name are ids or options.
 */
export type Claim = "sure" | "likely" | "possible";

/** Every name that makes a claim has one of these in it. */
export const KEYWORD = /pass|pw|secret|token|key/;

/** Names are also written as one word, as `PGPASSWORD` and `apikey` are, so this is tried on their letters alone. */
const SURE_ENDING =
  /(?:passw(?:or)?d|passphrase|passcode|requirepass|secret|secretkeybase|(?:api|access|secret|account|private|encryption|signing|master|auth)key|(?:access|auth|refresh|session|api|private|bearer|secret)token)$/;
const PASSWORD_WORDS = ["pass", "pwd", "pw"];
const SECRET_WORDS = ["password", "passwd", "passphrase", "secret", "token", "key"];

/** Before `key` or `token`, these name something that is looked up, sorted, pressed or parsed. */
const OTHER_KINDS = [
  ...["cache", "sort", "primary", "foreign", "partition", "idempotency", "object", "public", "pub", "gpg", "host"],
  ...["page", "next", "continuation", "unexpected", "max"],
];
/** At the end of a name, these say that the value is about a secret. */
const ABOUT = ["id", "ids", "name", "file", "path", "dir", "url", "type", "prefix", "version", "algorithm", "code"];

export function claimOf(name: string): Claim | undefined {
  // A size or a version, as in `generateKey1024`.
  if (/[a-z][\d.-]{3,}$/.test(name)) return undefined;
  const words = piecesOf(name);
  const last = words.at(-1) ?? "";
  if (SURE_ENDING.test(words.join(""))) return "sure";
  if (last === "token" || last === "key") {
    if (OTHER_KINDS.includes(words.at(-2) ?? "")) return undefined;
    return last === "key" && words.length === 1 && name !== "KEY" ? "possible" : "likely";
  }
  if (PASSWORD_WORDS.includes(last) || /[A-Z](?:PASS|TOKEN|KEY)$/.test(name)) return "likely";
  if (ABOUT.includes(last)) return undefined;
  const says = words.some((word, at) => SECRET_WORDS.includes(word.replace(/s$/, "")) && (at > 0 || word !== "key"));
  return says ? "possible" : undefined;
}
