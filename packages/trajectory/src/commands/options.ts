import { counted } from "@se/text";
import { type Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_PROFILE, readProfile, shippedProfiles } from "../profile.ts";
import { loadRenderer, type Renderer } from "../render/renderer.ts";
import { isValid, type Survey } from "../survey.ts";
import { warn } from "./terminal.ts";

export type ExitWith = (code: number) => void;

export function numberOption(what: string, accepts: (value: number) => boolean): (text: string) => number {
  return (text) => {
    if (/^(\d+\.?\d*|\.\d+)(e-?\d+)?$/i.test(text) && accepts(Number(text))) return Number(text);
    throw new InvalidArgumentError(`Give ${what}.`);
  };
}

export const whole = (least: number, most: number) =>
  numberOption(`a whole number from ${least} to ${most}`, (n) => Number.isInteger(n) && n >= least && n <= most);

export const usd = numberOption("dollars above 0, as a number such as 2.50", (n) => n > 0 && Number.isFinite(n));

export const allowUnjudgedOption = () =>
  new Option("--allow-unjudged", "take pages whose claims no judge model has checked, although they may be false");

export const example = (...lines: string[]): string =>
  `\nExample:\n  se trajectory ${lines.join("\n  se trajectory ")}`;

export interface RenderOptions {
  profile: string;
  tokenizer?: string;
  price?: number;
  skipInvalid?: boolean;
  json?: boolean;
}

/** A subcommand that renders data sets. */
export const renderingCommand = (parent: Command, name: string): Command =>
  parent
    .command(name)
    .argument("<files...>", 'JSONL written by "se trajectory export"')
    .option("--profile <name|file>", `${shippedProfiles().join(", ")} or a JSON file`, DEFAULT_PROFILE)
    .option("--tokenizer <name|folder>", "in place of the profile's: owner/name on huggingface.co, or a folder")
    .option("--skip-invalid", "leave out the datums that fail a check, and go on")
    .option("--json", "print JSON");

export async function rendererFor(
  { profile: name, tokenizer, price }: RenderOptions,
  mayDownload: boolean,
): Promise<Renderer> {
  const profile = readProfile(name);
  const prices = price === undefined ? profile.prices : { ...profile.prices, train: price, asOf: undefined };
  const renderer = await loadRenderer({ ...profile, prices, tokenizer: tokenizer ?? profile.tokenizer }, mayDownload);
  if (renderer.mismatch) warn(`Warning: ${renderer.mismatch}. These tokens are not that model's.`);
  return renderer;
}

/** Why the data must not be trained on as it is. */
export function objectionTo({ rows }: Survey, { skipInvalid }: RenderOptions): string | undefined {
  const invalid = rows.filter((row) => !isValid(row));
  const [problem] = invalid[0]?.problems ?? [];
  if (!problem || (skipInvalid && invalid.length < rows.length)) return undefined;
  const first = `datum ${invalid[0]?.datum}, ${problem.kind}: ${problem.detail}`;
  return invalid.length === rows.length
    ? `No datum is valid (${first}).`
    : `Invalid: ${invalid.length} of ${counted(rows.length, "datum")} (${first}). --skip-invalid leaves them out.`;
}
