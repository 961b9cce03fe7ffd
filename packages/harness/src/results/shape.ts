import type { Message, Shortened } from "@se/compact";
import { type Excerpt, packText } from "@se/pack";
import { classifyOutput, type OutputKind, type Receipt, type Runner, reduceLog, verifyReceipt } from "@se/reducer";
import type { Store } from "@se/store";
import {
  commandOf,
  isNamedIn,
  type NamedCall,
  pathOf,
  posixCommandOf,
  type Role,
  roleOf,
  stringArgument,
  withKind,
} from "../calls/roles.ts";
import type { Dialect } from "../dialects/index.ts";
import type { FullSettings } from "../settings.ts";
import { LEAST_REPEAT_CHARS, lastResultOf, pointerTo } from "./repeats.ts";
import { excerptSizes, hostLimitOf, oversizedSizes, receiptLimitOf } from "./sizes.ts";

export interface ToolOutput {
  call: NamedCall;
  /** What the model would see without the harness, less `status`. */
  text: string;
  /** A line that follows the text however it is shaped, such as the host's report of an exit code. */
  status?: string;
  failed?: boolean;
  exitCode?: number;
  /** The output has the form of a process's, so a tool of no known kind counts as a shell. */
  fromProcess?: boolean;
  /** Fetches the whole output, if the host cut `text` from it. */
  whole?: () => Promise<{ text: string; partial: boolean }>;
  /** Someone else has shortened the text, and the rest is not to be had. */
  partial?: boolean;
  /** For a host that cuts nothing itself: above this length, even what the model asked to see is shortened. */
  maxChars?: number;
}

export interface Shaped extends Shortened {
  text: string;
}

/** What differs from host to host. */
export interface ShapeOptions {
  /** The name under which the model has the recall tool. Default `harness_recall`. */
  recallTool?: string;
  /** Knowledge of further tools, for receipts. */
  runners?: readonly Runner[];
  wording?: Dialect;
}

const labelOf = ({ call, failed }: ToolOutput): string =>
  `${failed ? "FAILED " : ""}${call.name} ${commandOf(call) || pathOf(call) || ""}`;
const withStatus = (text: string, { status }: ToolOutput): string => (status ? `${text}\n\n${status}` : text);

/** Stands for the handle while it is decided whether the text needs one, which saves hashing most outputs. */
const TRIAL_HANDLE = "se://000000000000";

const ASKED_FOR: Role[] = ["harness", "reader", "search", "report", "question", "instructions", "todo"];

/** Whether a result is something that the model asked to see, as a file or search hits are. */
export function isContent(call: NamedCall, text: string, { runners }: ShapeOptions = {}): boolean {
  const role = roleOf(call);
  return role === "shell"
    ? classifyOutput(posixCommandOf(call), text, { runners }) === "content"
    : ASKED_FOR.includes(role);
}

/**
 * Masks protect the archive, so the lines that the host would have shown anyway keep their own text. Other lines are as
 * recall shows them. Masking keeps every line's number.
 */
function withSeenLines(masked: string, original: string, shown: string): string {
  if (masked === original || shown === original) return original.toWellFormed();
  const seen = new Set(shown.split("\n"));
  const originals = original.split("\n");
  return masked
    .split("\n")
    .map((line, index) => (seen.has(originals[index] ?? line) ? originals[index] : line))
    .join("\n")
    .toWellFormed();
}

/** The text to shorten, and whether it is a log. Nothing if it should stay as the host shows it. */
async function candidate(output: ToolOutput, settings: FullSettings, { runners }: ShapeOptions) {
  const named = roleOf(output.call);
  const role = named === "other" && output.fromProcess ? "shell" : named;
  if (ASKED_FOR.includes(role) || (!settings.reducer && !settings.pack)) return undefined;
  const failed = output.failed || !!output.exitCode;
  const cut = !!output.whole || output.text.length > (output.maxChars ?? output.text.length);
  const kindOf = (text: string): OutputKind => {
    if (role === "shell") return classifyOutput(posixCommandOf(output.call), text, { runners, failed, cut });
    // Any other tool fetches, as `curl` does, so only a CI service's own log is a log.
    return role === "other" && classifyOutput("curl", text) === "log" ? "log" : "other";
  };
  let kind = kindOf(output.text);
  if (kind === "content") return undefined;

  // The end of an output says less about it than the whole.
  const { text, partial } = (await output.whole?.()) ?? output;
  if (output.whole) kind = kindOf(text);
  const isUnrecognised = kind === "other" && role === "shell" && failed;
  if (isUnrecognised) {
    // Output of a failed run that nothing recognises stays. If it is cut anyway, a receipt beats its bare end.
    if (!cut) return undefined;
    kind = "log";
  }
  if (kind === "content" || !settings[kind === "log" ? "reducer" : "pack"]) return undefined;
  return { text, partial, isLog: kind === "log", isUnrecognised };
}

async function shorten(
  output: ToolOutput,
  store: Store,
  settings: FullSettings,
  options: ShapeOptions,
): Promise<Shaped | undefined> {
  const found = await candidate(output, settings, options);
  if (!found) return undefined;
  const { text, partial, isLog, isUnrecognised } = found;
  const { exitCode, failed } = output;
  const { recallTool, runners } = options;
  const command = posixCommandOf(output.call);
  const sizes = isLog ? undefined : excerptSizes(text, output, settings);
  if (sizes && text.length <= sizes.thresholdChars) return undefined;

  const receiptOf = (from: string, handle: string): Receipt | undefined => {
    // An output that nothing recognises would have arrived whole up to the host's limit.
    const wholeChars = isUnrecognised ? hostLimitOf(output) : undefined;
    const about = { handle, command, exitCode, failed, partial, recallTool, runners, wholeChars };
    const receipt = reduceLog(from, about);
    // The host's limit is applied afterwards, because as an option it would also raise the receipt's own.
    const limit = receiptLimitOf(output);
    return (receipt?.text ?? from).length > limit ? reduceLog(from, { ...about, maxChars: limit }) : receipt;
  };
  const shortened = (from: string, handle: string): Receipt | Excerpt | undefined => {
    const made = sizes ? packText(from, { ...sizes, handle, partial, recallTool }) : receiptOf(from, handle);
    // Against the whole: a host's cut can be a few characters with none of the evidence.
    return made && made.text.length < text.length ? made : undefined;
  };
  if (!output.whole && !shortened(text, TRIAL_HANDLE)) return undefined;

  const { handle, text: masked } = await store.put(text, { label: labelOf(output) });
  const source = withSeenLines(masked, text, output.text);
  const made = shortened(source, handle);
  if (!made) return undefined;
  if (!("quotes" in made)) return { kind: "excerpt", text: made.text, handle };
  if ((await store.get(handle)).text !== masked || !verifyReceipt(made, source))
    throw new Error("a receipt did not match its log");
  return { kind: "receipt", text: made.text, handle };
}

async function shortenOversized(
  output: ToolOutput,
  store: Store,
  { pack }: FullSettings,
  { recallTool }: ShapeOptions,
): Promise<Shaped | undefined> {
  const { text, maxChars: limit = Number.POSITIVE_INFINITY, partial } = output;
  if (!pack || text.length <= limit) return undefined;
  const { handle } = await store.put(text, { label: labelOf(output) });
  const excerpt = packText(text, { ...oversizedSizes(text, limit), handle, partial, recallTool });
  return excerpt && { kind: "excerpt", text: excerpt.text, handle };
}

/** A log becomes a receipt, unasked bulk an excerpt, and a repeat a pointer. Anything else is left as it is. */
export async function shapeResult(
  output: ToolOutput,
  history: readonly Message[],
  store: Store,
  settings: FullSettings,
  options: ShapeOptions = {},
): Promise<Shaped | undefined> {
  const { call } = output;
  if (roleOf(call) === "harness" || call.name === options.recallTool || isNamedIn(settings.ignoreTools, call.name))
    return undefined;
  // Its command's output has been shaped already.
  if (stringArgument(call.input, "then_run")) return undefined;
  const known = { ...output, call: { wording: options.wording, ...withKind(call, settings.toolKinds) } };
  const shaped =
    (await shorten(known, store, settings, options)) ?? (await shortenOversized(output, store, settings, options));
  const text = withStatus(shaped?.text ?? output.text, output);

  const earlier = settings.pack && text.length >= LEAST_REPEAT_CHARS && lastResultOf(call, history, history.length);
  if (earlier && earlier.text === text && !earlier.failed === !output.failed) {
    const { handle } = await store.put(text, { label: labelOf(output) });
    return { kind: "pointer", text: withStatus(pointerTo(handle), output), handle };
  }
  return shaped && { ...shaped, text };
}
