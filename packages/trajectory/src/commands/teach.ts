import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { maskSecrets } from "@se/store";
import type { Arm } from "@se/tasks";
import { hashOfFile } from "@se/tasks/plumbing";
import { counted } from "@se/text";
import { type Command, InvalidArgumentError, Option } from "commander";
import { mergeInto } from "../export/merge.ts";
import { allowUnjudgedOption, type ExitWith, example, numberOption, usd, whole } from "./options.ts";
import { dollars, print, warn } from "./terminal.ts";

interface TeachOptions extends Partial<Pick<Arm, "model" | "extension" | "thinking">> {
  arm?: string;
  judge?: string;
  allowUnjudged?: boolean;
  maxCostUsd: number;
  runCostUsd: number;
  timeLimit: number;
  repeats: number;
  best?: number;
  jobs: number;
  id?: string[];
  mount?: string[];
  out: string;
  json?: boolean;
}

const DATA = "data.jsonl";
const INTERRUPTED = 130;

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function folder(path: string, earlier?: string[]): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new InvalidArgumentError("It is not a folder.");
  return collect(resolve(path), earlier);
}

async function teach(dataset: string, options: TeachOptions, signal: AbortSignal) {
  const { arm: file, model, extension, thinking, judge, repeats, jobs, out, best = Number.POSITIVE_INFINITY } = options;
  // They load pi, which the commands that only render do not need.
  const [{ runTeacher }, { trajectoryOf }] = await Promise.all([import("@se/tasks"), import("../export/export.ts")]);
  const teaching = {
    dataset,
    ids: options.id,
    teacher: { file, model, extension, thinking },
    judge,
    repeats,
    jobs,
    out,
    signal,
    limits: { costUsd: options.runCostUsd, seconds: options.timeLimit },
    allowUnjudged: options.allowUnjudged,
    totalUsd: options.maxCostUsd,
    mounts: options.mount ?? [],
    onProgress: (line: string) => warn(maskSecrets(line)),
  };
  return runTeacher(teaching, ({ attempts, ...taught }) => {
    const records = attempts.flatMap((attempt) => {
      try {
        return attempt.status === "accepted" ? [trajectoryOf(attempt.folder, options)] : [];
      } catch (error) {
        Object.assign(attempt, { status: "failed", reason: (error as Error).message });
        warn(maskSecrets(`${attempt.task} cannot be exported: ${attempt.reason}`));
        return [];
      }
    });
    const sessions = attempts.map(({ folder }) => join(folder, "session.jsonl")).filter(existsSync);
    const data = join(out, DATA);
    return {
      version: 1,
      ...taught,
      data,
      records: mergeInto(data, records, new Set(sessions.map(hashOfFile)), best),
      attempts: attempts.map(({ reason, ...attempt }) => ({ ...attempt, reason: reason && maskSecrets(reason) })),
    };
  });
}

function describe({
  attempts,
  heldOut,
  chargedUsd,
  stopped,
  data,
  records,
}: Awaited<ReturnType<typeof teach>>): string {
  const counts = [...Map.groupBy(attempts, ({ status }) => status)].map(([status, some]) => `${some.length} ${status}`);
  return [
    `${counted(attempts.length, "run")}: ${counts.sort().join(", ")}. Charged: ${dollars(chargedUsd)}.`,
    heldOut > 0 && `Left out: ${counted(heldOut, "held-out task")}.`,
    records > 0 ? `${counted(records, "record")} in ${data}, the more focused first.` : "No run has been accepted.",
    stopped && `Stopped: ${maskSecrets(stopped)}. The same command resumes.`,
  ]
    .filter(Boolean)
    .join("\n");
}

export function addTeach(parent: Command, exitWith: ExitWith): void {
  const seconds = numberOption("seconds, above 0 and at most 86400", (n) => n > 0 && n <= 86_400);
  parent
    .command("teach")
    .description("Run a teacher on a data set's training tasks under one cap, and export the accepted runs; resumes")
    .argument("<dataset>", 'a JSONL file of tasks, as from "se task mine"')
    .requiredOption("--max-cost-usd <dollars>", "the cost cap for all runs and judges, over all sittings", usd)
    .option("--model <provider/id>", "the teacher, from pi's catalogue")
    .option("--arm <file>", "the teacher as an arm in JSON, which the other options override")
    .addOption(new Option("--extension <name>", "teach with the harness and its tools").choices(["harness"]))
    .option("--thinking <level>", "pi's thinking level")
    .option(
      "--judge <provider/id|file>",
      "a model that checks each page's claims against the source; required for pages",
    )
    .addOption(allowUnjudgedOption().conflicts("judge"))
    .option("--repeats <n>", "runs of each task", whole(1, 1000), 1)
    .option("--best <n>", "export only so many runs of each task, the most focused", whole(1, 1000))
    .option("--jobs <n>", "runs side by side", whole(1, 64), 1)
    .option("--run-cost-usd <dollars>", "the cost cap for one run with its judge", usd, 2)
    .option("--time-limit <seconds>", "for one run, its judge, and each check", seconds, 900)
    .option("--id <id>", "only this task; repeatable", collect)
    .option("--mount <folder>", "a toolchain or a node_modules to show read-only in the sandbox; repeatable", folder)
    .option("--out <folder>", `where the runs and ${DATA} are kept, and resumed from`, "se-teach")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      example(
        "teach tasks.jsonl --model anthropic/claude-sonnet-4-6 --judge anthropic/claude-haiku-4-5 --max-cost-usd 20",
      ),
    )
    .action(async (dataset: string, options: TeachOptions) => {
      if (!options.arm && !options.model) throw new Error("Give --model or --arm");
      if (options.runCostUsd > options.maxCostUsd) {
        throw new Error(`One run may cost $${options.runCostUsd}. Raise --max-cost-usd or lower --run-cost-usd.`);
      }
      const interruption = new AbortController();
      const interrupt = () => (interruption.signal.aborted ? process.exit(INTERRUPTED) : interruption.abort());
      // The listener must stay: a library that pi loads ends the process at any signal for which it finds no other.
      process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
      try {
        const report = await teach(dataset, options, interruption.signal);
        print(options.json, report, describe(report));
        exitWith(interruption.signal.aborted ? INTERRUPTED : Number(Boolean(report.stopped) || report.records === 0));
      } finally {
        process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
      }
    });
}
