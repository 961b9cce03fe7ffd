import { createStore, type RecallRequest, type Store, type Stored } from "@se/store";
import { InvalidArgumentError, Option } from "commander";
import { command, wholeNumber } from "../arguments.ts";
import { openState, PROXY_PLACE } from "../state.ts";
import { printRaw, warn } from "../terminal.ts";

interface Range {
  first: number;
  last: number;
}

interface Flags {
  lines?: Range;
  search?: string;
  context?: number;
  project: string;
  proxy?: boolean;
}

function range(text: string): Range {
  const [, from, dash, to] = /^(\d{1,10})(?:([-–:,])(\d{1,10})?)?$/.exec(text) ?? [];
  const first = Number(from);
  const last = Number(to ?? (dash ? Number.MAX_SAFE_INTEGER : from));
  if (first >= 1 && last >= first) return { first, last };
  throw new InvalidArgumentError("It must be a range such as 120-180, 120- or 120, counted from 1.");
}

const parser = command(
  "recall",
  "Prints an archived text as it was stored. With no handle, it lists or searches the project's archive.",
  ["se recall se://3f9a1c07be52 --lines 120-180", "se recall 3f9a1c07be52 --search 'timeout|refused' --context 2"],
)
  .argument("[handle]", "from a receipt, an excerpt or a digest; it is found in any project")
  .option("--lines <range>", "only these lines, such as 120-180", range)
  .option("--search <pattern>", "only the lines that match this text or regular expression, in any case")
  .option("--context <lines>", "lines to show on each side of a match, up to 20 (default: 0)", wholeNumber(0))
  .option("--project <folder>", "the project to list or search", ".")
  .addOption(new Option("--proxy", "list or search the archive of se proxy").conflicts("project"));

/** A store answers a model: in pages, each under a line in brackets. */
async function allPages(store: Store, request: RecallRequest): Promise<{ heading: string; body: string }> {
  const answer = { heading: "", body: "" };
  for (let page = 0, last = 0; page <= last; page++) {
    const text = await store.recall({ ...request, page });
    const end = text.indexOf("\n");
    last = Number(/; page \d+ of 0-(\d+)/.exec(text.slice(0, end))?.[1] ?? 0);
    answer.heading = text.slice(1, end - 1).replace(/;.*/, "");
    answer.body += text.slice(end + 1);
  }
  return answer;
}

/** Each page of a search reads its text again, which should not mean another trip to the disk. */
const holding = (stored: Stored): Store =>
  createStore({ driver: { read: async () => stored, write: async () => {}, list: async () => [stored] } });

function linesOf(text: string, { first, last }: Range): string {
  // As in the store, carriage returns end lines where no line feed divides the text.
  const lines = text.split(text.trimEnd().includes("\n") ? /(?<=\n)/ : /(?<=\n|\r(?!\n))/);
  if (first > lines.length) throw new Error(`There is no line ${first}: the text has ${lines.length}.`);
  return lines.slice(first - 1, last).join("");
}

function printImage({ id, text }: Stored): void {
  if (process.stdout.isTTY) throw new Error(`se://${id} is an image: send it to a file with >.`);
  process.stdout.write(Buffer.from(text.slice(text.indexOf(",") + 1), "base64"));
}

export async function run(args: string[]): Promise<number> {
  const { lines, search, context = 0, project, proxy } = parser.parse(args, { from: "user" }).opts<Flags>();
  const [handle] = parser.args;
  if (lines && handle === undefined) parser.error("error: --lines needs a handle");
  if (search === "") parser.error("error: --search needs a pattern");
  const old = /^(?:se:\/\/)?(\d{1,9})$/.exec(handle ?? "")?.[1];
  if (old)
    throw new Error(
      `se://${old} is a handle of pi-self-evolve. Its text is in the project's .self-evolve/l3/${old}.txt.`,
    );
  const state = openState();
  const archive = state.archive(proxy ? PROXY_PLACE : state.projectAt(project));
  const stored = handle === undefined ? undefined : await archive.get(handle);

  if (stored?.kind === "image") printImage(stored);
  else if (stored && search === undefined) printRaw(lines ? linesOf(stored.text, lines) : stored.text);
  else {
    const within = lines && `${lines.first}-${lines.last < Number.MAX_SAFE_INTEGER ? lines.last : ""}`;
    const request = { handle, search, context, lines: within };
    const { heading, body } = await allPages(stored ? holding(stored) : archive, request);
    if (body) printRaw(`${body}\n`);
    if (!body || !stored || heading.includes("the first")) warn(heading);
    // As with grep, a search that finds nothing fails.
    if (search !== undefined && !body) return 1;
  }
  return 0;
}
