import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { PROFILES, TYPICAL_PRICES } from "@se/harness/internal";
import { defaultUserFolder, loadConfig } from "@se/node";
import { InvalidArgumentError, Option } from "commander";
import { command, listOf, positiveNumber, wholeNumber } from "../arguments.ts";
import { reasonOf } from "../input.ts";
import { BASELINES, type Baseline } from "../replay/arms/baselines.ts";
import type { Profile } from "../replay/arms/harness-arm.ts";
import type { Method } from "../replay/method.ts";
import { replayFiles } from "../replay/replay-files.ts";
import { totalOf } from "../replay/tally.ts";
import { createCollector } from "../report/collect.ts";
import { htmlReport } from "../report/html.ts";
import { textReport } from "../report/text.ts";
import { findSessions } from "../sessions/find.ts";
import { print, printJson, warn } from "../terminal.ts";

interface Flags {
  profile?: Profile[];
  baseline?: Baseline[];
  json?: boolean;
  html?: string;
  fixedPrices?: boolean;
  cacheRead?: number;
  cacheWrite?: number;
  readsAt?: number;
  coldRewrites?: boolean;
  window?: number;
  untilCompaction?: boolean;
  betweenPrompts?: boolean;
}

const priceOption = (flag: string, what: string, usual: number): Option =>
  new Option(`${flag} <price>`, `a fixed price for ${what}, input being 1 (default: ${usual})`)
    .argParser(positiveNumber)
    .implies({ fixedPrices: true });

const parser = command(
  "replay",
  "Plays recorded sessions through the harness, and shows their context and bill with and without it. It calls no model and runs no recorded command.",
  [
    "se replay",
    "se replay ~/.claude/projects --html report.html",
    "se replay sessions/ --fixed-prices --profile balanced,lean --baseline masking",
  ],
)
  .argument("[paths...]", "sessions of pi, Claude Code, OpenCode or Codex, or folders of them (default: all of yours)")
  .option("--profile <names>", `any of ${PROFILES.join(", ")} (default: balanced)`, listOf(PROFILES))
  .option("--baseline <names>", "also play masking, clearing or both", listOf(Object.keys(BASELINES)))
  .option("--json", "print the figures as JSON")
  .option("--html <file>", "also write a report with charts, as one page", pagePath)
  .option("--fixed-prices", "ignore the recorded usage and prices: count the text, under a cache that never expires")
  .addOption(priceOption("--cache-read", "cache reads", TYPICAL_PRICES.cacheRead))
  .addOption(priceOption("--cache-write", "cache writes", TYPICAL_PRICES.cacheWrite))
  .addOption(
    new Option("--reads-at <price>", "keep the recorded usage, but price cache reads at this, input being 1")
      .argParser(positiveNumber)
      .conflicts(["fixedPrices", "cacheRead", "cacheWrite"]),
  )
  .option("--cold-rewrites", "a rewrite loses the cache for the whole history (default: as at the provider)")
  .option("--window <tokens>", "the context window (default: the model's; none with fixed prices)", wholeNumber(1000))
  .option("--until-compaction", "stop each session at its first compaction")
  .option("--between-prompts", "fold only between prompts");

function methodOf(flags: Flags): Method {
  const { cacheRead = TYPICAL_PRICES.cacheRead, cacheWrite = TYPICAL_PRICES.cacheWrite } = flags;
  return {
    profiles: flags.profile ?? ["balanced"],
    baselines: flags.baseline ?? [],
    fixedPrices: flags.fixedPrices ? { ...TYPICAL_PRICES, cacheRead, cacheWrite } : undefined,
    prices: flags.fixedPrices ? undefined : loadConfig(process.cwd(), defaultUserFolder(), warn).config.prices,
    readsAt: flags.readsAt,
    coldRewrites: flags.coldRewrites ?? false,
    window: flags.window,
    untilCompaction: flags.untilCompaction ?? false,
    betweenPrompts: flags.betweenPrompts ?? false,
  };
}

/** Before the work, and because `se replay --html session.jsonl` is an easy way to lose a session. */
function pagePath(path: string): string {
  if (!/\.html?$/i.test(path)) throw new InvalidArgumentError("It must end in .html.");
  if (!existsSync(dirname(path))) throw new InvalidArgumentError(`There is no folder ${dirname(path)}.`);
  return path;
}

export async function run(args: string[]): Promise<number> {
  const flags = parser.parse(args, { from: "user" }).opts<Flags>();
  const method = methodOf(flags);
  const files = await findSessions(parser.args);
  const collector = createCollector(method);
  const { sessions, skipped } = await replayFiles(files, method, flags.html ? collector.observe : undefined);
  for (const { file, reason } of skipped) warn(`${file} is skipped: ${reason}.`);
  if (sessions.length === 0) throw new Error("No session was played.");

  const total = totalOf(sessions);
  if (flags.json) {
    printJson({ version: 1, method, total, sessions, skipped: skipped.map(({ file, reason }) => ({ file, reason })) });
  } else print(textReport(sessions, total, method));
  if (flags.html) {
    await writeFile(flags.html, htmlReport(collector.data(total)), { mode: 0o600 }).catch((cause) => {
      throw new Error(`${flags.html} cannot be written: ${reasonOf(cause)}.`, { cause });
    });
    warn(
      `Wrote ${flags.html}. It quotes your sessions, with known kinds of secret masked: read it before you share it.`,
    );
  }
  return skipped.some(({ named }) => named) ? 1 : 0;
}
