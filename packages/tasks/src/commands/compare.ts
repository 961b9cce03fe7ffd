import { existsSync, readdirSync } from "node:fs";
import { type Command, Option } from "commander";
import { DEFAULT_MARGIN } from "../compare/answer.ts";
import { compare } from "../compare/compare.ts";
import { forecast } from "../compare/forecast.ts";
import { compareJobs } from "../compare/harbor.ts";
import { renderForecast } from "../compare/output/forecast.ts";
import { pageIn, saveReport } from "../compare/output/save.ts";
import { renderReport } from "../compare/output/terminal.ts";
import type { Comparison } from "../compare/plan.ts";
import { PURPOSES, type Purpose, purposeOf } from "../compare/purpose.ts";
import type { Shown } from "../compare/report.ts";
import { resolveJudge } from "../judge/model/ask.ts";
import { type Arm, readArm, resolveArm, withSettings } from "../run/arm.ts";
import { selectRecords, withDataset } from "../task/dataset.ts";
import { SPLITS, type Split } from "../task/record.ts";
import {
  type Context,
  collect,
  count,
  example,
  given,
  jobs,
  OPTIONS,
  points,
  print,
  printable,
  usd,
} from "./options.ts";

interface Options extends Partial<Pick<Arm, "model" | "profile" | "thinking">> {
  base?: string;
  candidate?: string;
  judge?: string;
  purpose?: Purpose;
  set?: Arm["settings"];
  harbor?: string[];
  maxCostUsd?: number;
  runCostUsd: number;
  timeLimit: number;
  repeats: number;
  jobs: number;
  margin: number;
  id?: string[];
  split?: Split;
  mount?: string[];
  out: string;
  dryRun?: boolean;
  json?: boolean;
}

/** Options about runs, which Harbor has made already. */
const NOT_WITH_HARBOR = [
  ...["model", "base", "candidate", "profile", "set", "thinking", "maxCostUsd", "runCostUsd", "timeLimit"],
  ...["repeats", "jobs", "id", "split", "mount", "dryRun", "judge", "purpose"],
];

async function armsOf({ model, base, candidate, profile, set, thinking }: Options) {
  const named = base ? readArm(base) : model && { model };
  if (!named) throw new Error("Give --model, or --base with an arm file");
  const isVariant = named.extension === "harness" && (profile || set);
  if (!candidate && named.extension && !isVariant)
    throw new Error("The base has an extension, so give --candidate too");
  const other = candidate ? readArm(candidate) : { ...named, extension: "harness" };
  return {
    base: await resolveArm({ ...named, ...given({ thinking }) }),
    candidate: await resolveArm(withSettings({ ...other, ...given({ thinking, profile }) }, set)),
  };
}

function show(report: Shown, { json, out }: Options, { exitWith }: Context): void {
  print(json, report, `${renderReport(report)}\n\nPage of results: ${pageIn(out)}`);
  exitWith(report.complete && !report.stopped ? 0 : 1);
}

function fromHarbor([base, candidate, ...more]: string[], options: Options, context: Context): void {
  const { out, margin } = options;
  if (!base || !candidate || more.length > 0)
    throw new Error("Give --harbor two folders: the base's job, then the candidate's");
  if (existsSync(out) && readdirSync(out).some((name) => !name.startsWith("report.")))
    throw new Error(`${out} holds more than a report. Give a new --out.`);
  const report = compareJobs({ base, candidate }, margin);
  saveReport(out, report);
  show(report, options, context);
}

async function fromRuns(name: string, options: Options, context: Context): Promise<void> {
  const { maxCostUsd, runCostUsd: costUsd, timeLimit: seconds, repeats, jobs, out, split, dryRun } = options;
  const totalUsd = maxCostUsd ?? (dryRun ? Number.POSITIVE_INFINITY : undefined);
  if (!totalUsd)
    throw new Error("Give --max-cost-usd, the cap for all runs together. --dry-run says what they may cost.");
  if (costUsd > totalUsd)
    throw new Error(`One run may cost $${costUsd}. Raise --max-cost-usd or lower --run-cost-usd.`);
  const arms = await armsOf(options);
  const judge = options.judge ? await resolveJudge(options.judge) : undefined;
  await withDataset(name, async (dataset) => {
    const records = selectRecords(dataset, options.id).filter((record) => !split || record.split === split);
    if (records.length === 0) throw new Error(`${name} has no ${split} task`);
    const comparison: Comparison = {
      dataset: { ...dataset, records },
      arms,
      repeats,
      limits: { costUsd, seconds },
      totalUsd,
      jobs,
      out,
      signal: context.signal,
      marginPoints: options.margin,
      mounts: options.mount ?? [],
      judge,
      purpose: options.purpose ?? purposeOf(arms),
      onProgress: (line) => console.error(printable(line)),
    };
    if (!dryRun) return show(await compare(comparison), options, context);
    const expected = await forecast(comparison);
    print(options.json, expected, renderForecast(expected));
  });
}

export function addCompare(program: Command, context: Context): void {
  program
    .command("compare")
    .description("Run two arms on the same tasks and compare their solve rate, tokens and cost")
    .argument("[dataset]", 'a JSONL file, or "starter" or "starter-long" for the shipped tasks')
    .option("--max-cost-usd <dollars>", "the cost cap for all runs and judges together; required", usd)
    .addOption(OPTIONS.model().conflicts("base"))
    .option("--base <file>", "the base arm in JSON, in place of --model")
    .option("--candidate <file>", "the candidate arm in JSON (default: the base with the harness)")
    .option("--judge <provider/id|file>", "a model that checks each page's claims against the source")
    .addOption(
      new Option("--purpose <name>", "which verdict to give (default: promotion if the arms' models differ)").choices(
        PURPOSES,
      ),
    )
    .addOption(OPTIONS.profile())
    .addOption(OPTIONS.set())
    .addOption(OPTIONS.thinking())
    .option("--repeats <n>", "runs of each task in each arm", count, 3)
    .option("--jobs <n>", "runs side by side, under the one cap", jobs, 1)
    .option("--margin <points>", "the loss in solve rate that still counts as no worse", points, DEFAULT_MARGIN)
    .option("--dry-run", "print the number of runs, their cost and the chance of a verdict")
    .option("--run-cost-usd <dollars>", "the cost cap for one run with its judge", usd, 2)
    .addOption(OPTIONS.timeLimit())
    .option("--id <id>", "only this task; repeatable", collect)
    .addOption(new Option("--split <set>", "only the tasks of this set").choices(SPLITS))
    .addOption(OPTIONS.mount())
    .addOption(
      new Option("--harbor <jobs...>", "compare two finished Harbor jobs, the base's first").conflicts(NOT_WITH_HARBOR),
    )
    .option("--out <folder>", "where runs and the report are kept, and resumed from", "se-compare")
    .addOption(OPTIONS.json())
    .addHelpText(
      "after",
      example(
        "se compare starter-long --model anthropic/claude-haiku-4-5 --repeats 4 --margin 25 --dry-run",
        "se compare starter-long --model anthropic/claude-haiku-4-5 --repeats 4 --margin 25 --jobs 4 --max-cost-usd 60",
        "se compare tasks.jsonl --base base.json --candidate checkpoint.json --judge anthropic/claude-haiku-4-5 --max-cost-usd 50",
        "se compare --harbor jobs/plain jobs/harness --out terminal-bench",
      ),
    )
    .action((name: string | undefined, options: Options) => {
      if (options.harbor && !name) return fromHarbor(options.harbor, options, context);
      if (name && !options.harbor) return fromRuns(name, options, context);
      throw new Error("Give either a data set, or --harbor with two jobs");
    });
}
