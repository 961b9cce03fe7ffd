import { createReadStream } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { runnersFrom } from "@se/harness/internal";
import { packText } from "@se/pack";
import { classifyOutput, type Runner, reduceLog, verifyReceipt } from "@se/reducer";
import { maskSecrets } from "@se/store";
import { Option } from "commander";
import { command, wholeNumber } from "../arguments.ts";
import { decode, readBytes, reasonOf } from "../input.ts";
import { type Output, runCommand } from "../run-command.ts";
import { openState } from "../state.ts";
import { presentable, print, printRaw, warn, withoutControls } from "../terminal.ts";

/** The most that the archive takes. */
const MAX_MIB = 128;
const LOG_RECEIPT_CHARS = 16_000;

interface Flags {
  run?: string;
  command?: string;
  exitCode?: number;
  maxChars?: number;
  archive: boolean;
}

interface About extends Flags {
  /** The text is only the two ends of the output. */
  partial: boolean;
}

const parser = command(
  "reduce",
  "Prints a receipt in place of a log, or an excerpt in place of other large output, and archives the original. Input that is short, or better left whole, passes through unchanged.",
  ["se reduce --run 'npm test'", "make 2>&1 | se reduce", "se reduce build.log --command make --exit-code 2"],
)
  .argument("[file]", "the log (default: standard input)")
  .addOption(
    new Option("--run <command>", "run this in a shell, reduce its output, and exit with its code").conflicts([
      "command",
      "exitCode",
    ]),
  )
  .option("--command <command>", "the command that printed the input")
  .option("--exit-code <code>", "its exit code, for the receipt to state", wholeNumber(-(2 ** 31)))
  .option("--max-chars <count>", "the longest receipt or excerpt (default: by the input's size)", wholeNumber(500))
  .option("--no-archive", "store nothing, as in a CI job that keeps its own log");

function shorten(
  text: string,
  { command, exitCode, maxChars, partial }: About,
  runners?: Runner[],
): string | undefined {
  const kind = classifyOutput(command ?? "", text, { runners });
  // What a command such as `git diff` prints was asked for. With no command, the user asks for it to be shortened.
  if (kind === "content" && command) return undefined;
  const isLog = kind === "log" || (!!exitCode && kind === "other");
  const excerpt = isLog ? undefined : packText(text, { maxChars, thresholdChars: maxChars, partial });
  if (excerpt && excerpt.shape !== "text") return excerpt.text;
  // Text with no shape of its own that is sent here is most likely a log.
  const receipt = isLog || excerpt ? reduceLog(text, { command, exitCode, maxChars, partial, runners }) : undefined;
  // A receipt keeps more than this only of a text that it does not take for a log.
  if (!isLog && receipt && receipt.text.length > LOG_RECEIPT_CHARS) return excerpt?.text;
  return receipt && verifyReceipt(receipt, text) ? receipt.text : excerpt?.text;
}

async function inputOf({ run }: Flags, file?: string): Promise<Output> {
  if (run !== undefined && file !== undefined) parser.error("error: give --run its command as one quoted argument");
  if (run !== undefined) return runCommand(run, MAX_MIB);
  if (file === undefined && process.stdin.isTTY) parser.error("error: give a file, a pipe or --run");
  const bytes = await readBytes(file ?? "-", MAX_MIB).catch((cause: Error) => {
    throw new Error(`${file ?? "Standard input"} cannot be read: ${cause.message}.`, { cause });
  });
  return { bytes };
}

/** Resolves with what to print, or with nothing if the text should pass through. */
async function reduce(text: string, flags: About, name: string): Promise<string[] | undefined> {
  const state = openState();
  const short = shorten(maskSecrets(text), flags, runnersFrom(state.config.runners, warn));
  if (short === undefined) return undefined;
  if (!flags.archive) return [short];
  const project = state.projectAt(".");
  const { handle } = await state.archive(project).put(text, { label: name });
  project.remember();
  return [short, `[Read a gap with: se recall ${handle} --lines A-B]`];
}

/** Passes on an output that is too large to hold in memory. A terminal gets no control codes. */
async function printAndRemove(path: string): Promise<void> {
  const output = process.stdout.isTTY ? createReadStream(path, "utf8").map(withoutControls) : createReadStream(path);
  // A reader such as `head` may leave early, and the command's exit code must still count.
  await pipeline(output, process.stdout, { end: false }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
  await rm(dirname(path), { recursive: true });
}

export async function run(args: string[]): Promise<number> {
  const flags = parser.parse(args, { from: "user" }).opts<Flags>();
  const [file] = parser.args;
  const { bytes, exitCode, wholeAt } = await inputOf(flags, file);
  const about = {
    ...flags,
    command: flags.run ?? flags.command,
    exitCode: exitCode ?? flags.exitCode,
    partial: !!wholeAt,
  };
  const text = decode(bytes);
  const lines = await reduce(text, about, about.command ?? file ?? "se reduce").catch((error) => {
    warn(`the input is printed whole, since it could not be shortened and archived: ${reasonOf(error)}`);
    return undefined;
  });
  if (lines) print(...lines.map(presentable));
  else if (wholeAt) await printAndRemove(wholeAt);
  else printRaw(text, bytes);
  if (lines && wholeAt)
    warn(`the output is over ${MAX_MIB} MiB, so only its two ends were read. All of it is in ${wholeAt}`);
  return exitCode ?? 0;
}
