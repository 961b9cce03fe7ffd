import { join } from "node:path";
import { withScratch } from "@se/tasks/plumbing";
import { counted } from "@se/text";
import type { Command } from "commander";
import { startDatumFile } from "../datum-file.ts";
import { planOf } from "../plan.ts";
import { isValid, surveyOf } from "../survey.ts";
import { demandUv } from "../train/adapter.ts";
import { servingPricesOf } from "../train/entries.ts";
import { RECEIPT, type Receipt } from "../train/receipt.ts";
import { readPiModels, register } from "../train/register.ts";
import { demandOpen, readProgress } from "../train/resume.ts";
import { type Order, train } from "../train/train.ts";
import { type ExitWith, example, numberOption, objectionTo, rendererFor, usd, whole } from "./options.ts";
import { describePlan, type PlanOptions, planningCommand } from "./plan.ts";
import { describeRegistration } from "./register.ts";
import { dollars, print, warn } from "./terminal.ts";

interface TrainOptions extends PlanOptions {
  execute?: boolean;
  maxCostUsd?: number;
  out: string;
  learningRate?: number;
  rank: number;
  seed: number;
  saveEvery: number;
  register?: boolean;
}

/** The default of Tinker's SDK. */
const LEARNING_RATE = 1e-4;
const EXIT_CODES = { completed: 0, running: 1, failed: 1, interrupted: 130 };

const quoted = (path: string): string => (/^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`);

function describe({ status, error, losses, plan, spent, checkpoint }: Receipt, out: string): string {
  const [base, candidate] = ["base.json", "candidate.json"].map((name) => quoted(join(out, name)));
  const usage = [
    `Checkpoint, not promoted: ${checkpoint}`,
    `Add it to pi: se trajectory register ${quoted(out)}`,
    `Judge it: se compare TASKS --base ${base} --candidate ${candidate} --max-cost-usd DOLLARS`,
  ];
  const saved = status !== "completed" && readProgress(out)?.losses.length;
  return [
    `Training ${status} after ${losses.length} of ${counted(plan.steps, "step")}${error ? `: ${error}` : "."}`,
    `Sent ${counted(spent.tokens, "token")}, worth ${dollars(spent.costUsd)}. Receipt: ${join(out, RECEIPT)}`,
    ...(saved ? [`The same command resumes it after step ${saved}.`] : []),
    ...(checkpoint ? usage : []),
  ].join("\n");
}

async function trainUntilSignalled(order: Omit<Order, "stop" | "kill">): Promise<Receipt> {
  const stop = new AbortController();
  const kill = new AbortController();
  function interrupt(): void {
    if (stop.signal.aborted) kill.abort();
    else warn("Stopping after this step, to save a checkpoint. Interrupt again to stop now, with no new one.");
    stop.abort();
  }
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
  for (const name of signals) process.on(name, interrupt);
  try {
    return await train({ ...order, stop: stop.signal, kill: kill.signal });
  } finally {
    for (const name of signals) process.off(name, interrupt);
  }
}

async function run(files: string[], options: TrainOptions, scratch: string, maxCostUsd: number): Promise<Receipt> {
  const { out, rank, seed, saveEvery } = options;
  demandOpen(out);
  if (options.register) readPiModels();
  const renderer = await rendererFor(options, true);
  const { profile, mismatch } = renderer;
  if (mismatch) throw new Error("Training on another model's tokens would waste the money");
  if (profile.prices.train === 0) throw new Error(`The profile of ${profile.model} has no price, so no cap could hold`);
  servingPricesOf(profile);

  const datums = join(scratch, "datums.jsonl");
  const file = startDatumFile(datums);
  const survey = surveyOf(files, renderer, (datum) => isValid(datum) && file.add(datum));
  file.keep();
  const objection = objectionTo(survey, options);
  if (objection) throw new Error(objection);
  const plan = planOf(survey, profile, options);
  warn(describePlan(plan, profile));
  if (plan.costUsd > maxCostUsd) {
    throw new Error(`The plan costs ${dollars(plan.costUsd)}, over the cap of $${maxCostUsd}. Nothing was sent.`);
  }

  demandUv();
  return trainUntilSignalled({
    datums,
    out,
    plan,
    maxCostUsd,
    saveEvery,
    renderer,
    records: survey.records,
    settings: { learningRate: options.learningRate ?? profile.learningRate ?? LEARNING_RATE, rank, seed },
    onLog: warn,
    onStep: ({ losses, spent }) =>
      warn(`Step ${losses.length}/${plan.steps}: loss ${losses.at(-1)?.toFixed(4)}, ${dollars(spent.costUsd)} so far`),
  });
}

export function addTrain(parent: Command, exitWith: ExitWith): void {
  const rate = numberOption("a rate above 0 and at most 1, such as 2e-4", (n) => n > 0 && n <= 1);
  planningCommand(parent, "train")
    .description("Train a LoRA checkpoint on Tinker; needs --execute, --max-cost-usd, uv and TINKER_API_KEY")
    .option("--execute", "send the datums to Tinker, which charges for them")
    .option("--max-cost-usd <dollars>", "refuse a plan that costs more, over all sittings", usd)
    .option(
      "--out <folder>",
      "for the receipt and the model entries; an unfinished training in it is resumed",
      "se-checkpoint",
    )
    .option("--learning-rate <rate>", "at the first step, falling linearly (default: the profile's)", rate)
    .option("--rank <n>", "of the LoRA", whole(1, 1024), 32)
    .option("--seed <n>", "for the datums' order and the first weights", whole(0, 2 ** 31 - 1), 0)
    .option("--save-every <steps>", "how often to save a state to resume from", whole(1, 1_000_000), 20)
    .option("--register", "add the finished checkpoint to pi's models.json")
    .addHelpText("after", example("train data.jsonl --execute --max-cost-usd 5 --out checkpoint-1"))
    .action(async (files: string[], options: TrainOptions) => {
      const { execute, maxCostUsd, out, json } = options;
      if (!execute || maxCostUsd === undefined) {
        throw new Error(
          'train does nothing without both --execute and --max-cost-usd. "se trajectory plan" gives the cost.',
        );
      }
      const receipt = await withScratch((scratch) => run(files, options, scratch, maxCostUsd));
      print(json, receipt, describe(receipt, out));
      if (options.register && receipt.status === "completed") warn(describeRegistration(register(out)));
      exitWith(EXIT_CODES[receipt.status]);
    });
}
