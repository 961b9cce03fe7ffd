import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { Secret } from "./secret.ts";

/** The part of Secretlint's interface for rules that these use. Its own runner is asynchronous, and a handle is not. */
interface Rule {
  meta: { id: string };
  create(
    context: { createTranslator(): () => void; report(finding: { range: [number, number] }): void },
    options: object,
  ): { file(source: { content: string }): void };
}

/**
 * Rules that do not fit text on its way to an archive: they read files, let a comment in the text switch masking off, or
 * report a range that is not the secret's. We have rules of our own for their secrets.
 */
const UNFIT = ["gcp", "filter-comments", "aws", "npm", "privatekey", "basicauth", "database-connection-string"];

/** The tokens that Secretlint's recommended rules know by their issuers' formats. */
export function findIssuedTokens(content: string): Secret[] {
  const found: Secret[] = [];
  for (const rule of rules as unknown as Rule[]) {
    const issuer = rule.meta.id.replace("@secretlint/secretlint-rule-", "");
    if (UNFIT.includes(issuer)) continue;
    const report = ({ range: [start, end] }: { range: [number, number] }): void =>
      void found.push({ start, end, kind: `${issuer}-token` });
    rule.create({ createTranslator: () => () => undefined, report }, {}).file({ content });
  }
  return found;
}
