import type { Command } from "commander";
import { dollars } from "../compare/figure.ts";
import { type Evaluation, evaluateRun, isUnjudged, objectionsOf, shortfallsOf } from "../judge/evaluate.ts";
import { resolveJudge } from "../judge/model/ask.ts";
import { layoutOf } from "../layout.ts";
import { promptTokens } from "../proxy/prices.ts";
import { type Arm, readArm, resolveArm, withSettings } from "../run/arm.ts";
import { NO_MODEL, verifyIsolation } from "../run/proofs/verify.ts";
import { runTask } from "../run/run.ts";
import type { Run } from "../run/run-record.ts";
import { idsIn, selectRecords, withDataset } from "../task/dataset.ts";
import { prepareTask } from "../task/prepare.ts";
import { addMine } from "./mine.ts";
import { type Context, example, given, OPTIONS, print, usd } from "./options.ts";

const FOLDER = ["<folder>", 'a folder made by "se task prepare"'] as const;

function addPrepare(task: Command): void {
  task
    .command("prepare")
    .description("Lay out one task's commit in a new run folder")
    .argument("<dataset>", 'a JSONL file, or "starter" or "starter-long" for the shipped tasks')
    .requiredOption("--out <folder>", "the run folder, new or empty")
    .option("--id <id>", "which record, if there are several")
    .addOption(OPTIONS.mount())
    .addOption(OPTIONS.json())
    .addHelpText("after", example("se task prepare starter --id needle --out runs/needle"))
    .action((name: string, { out, id, mount, json }) =>
      withDataset(name, async (dataset) => {
        const [record, another] = selectRecords(dataset, id && [id]);
        if (!record || another) throw new Error(`Choose a record with --id. ${idsIn(dataset.records)}`);
        const prepared = prepareTask(layoutOf(out), record, dataset.locate(record), mount);
        print(json, prepared, `Prepared ${record.id} (${record.family}, ${record.split}) in ${out}`);
      }),
    );
}

function addVerify(task: Command): void {
  task
    .command("verify-isolation")
    .description("Prove the sandbox and write a receipt, with no key and no model call")
    .argument(...FOLDER)
    .addOption(OPTIONS.extension())
    .addOption(OPTIONS.json())
    .addHelpText("after", example("se task verify-isolation runs/needle --extension harness"))
    .action(async (folder: string, { extension, json }) => {
      const at = layoutOf(folder);
      const receipt = await verifyIsolation(at, await resolveArm({ ...NO_MODEL, extension }));
      print(
        json,
        receipt,
        [...receipt.proofs.map(({ claim }) => `ok  ${claim}`), `Receipt: ${at.isolation}`].join("\n"),
      );
    });
}

function describeRun({ task, ending, seconds, usage }: Run): string {
  const { requests, unreported, tokens, costUsd, chargedUsd } = usage;
  return [
    `${task}: ${ending.kind} after ${seconds.toFixed(1)} s${ending.detail ? ` (${ending.detail})` : ""}`,
    `Requests: ${requests}. Tokens: ${promptTokens(tokens)} in, ${tokens.output} out. Cost: ${dollars(costUsd)}.`,
    ...(unreported > 0
      ? [`${unreported} reported no usage, so ${dollars(chargedUsd)} was charged against the cap.`]
      : []),
  ].join("\n");
}

function addRun(task: Command, { signal, exitWith }: Context): void {
  task
    .command("run")
    .description("Prove the sandbox, key delivery and the cap, then run pi on the task")
    .argument(...FOLDER)
    .requiredOption("--max-cost-usd <dollars>", "the cost cap", usd)
    .addOption(OPTIONS.model())
    .option("--arm <file>", "an arm in JSON, which the other options override")
    .addOption(OPTIONS.extension())
    .addOption(OPTIONS.profile())
    .addOption(OPTIONS.set())
    .addOption(OPTIONS.thinking())
    .addOption(OPTIONS.timeLimit())
    .addOption(OPTIONS.json())
    .addHelpText(
      "after",
      example("se task run runs/needle --model anthropic/claude-haiku-4-5 --extension harness --max-cost-usd 1"),
    )
    .action(async (folder: string, options) => {
      const { arm: file, model, extension, profile, set, thinking, maxCostUsd, timeLimit, json } = options;
      if (!file && !model) throw new Error("Give --model or --arm");
      const named: Arm = { ...(file && readArm(file)), ...given({ model, extension, profile, thinking }) };
      const arm = await resolveArm(withSettings(named, set));
      const run = await runTask(layoutOf(folder), arm, { costUsd: maxCostUsd, seconds: timeLimit }, signal);
      print(json, run, describeRun(run));
      exitWith(run.ending.kind === "completed" ? 0 : 1);
    });
}

function describeEvaluation(evaluation: Evaluation): string {
  const { task, verdict, effect, scores, likeness } = evaluation;
  const values = Object.entries(scores).map(([name, { value }]) => `${name} ${value.toFixed(2)}`);
  return [
    `${task}: ${verdict}, effect ${effect.toFixed(2)}`,
    values.join(", ") + (likeness === undefined ? "" : `; likeness to the reference ${likeness.toFixed(2)}`),
    ...[...shortfallsOf(evaluation), ...objectionsOf(evaluation)].map((line) => `  ${line}`),
    ...(isUnjudged(evaluation) ? ["  Its claims were not checked, so it may be false. --judge checks them."] : []),
  ].join("\n");
}

function addEvaluate(task: Command, { signal, exitWith }: Context): void {
  task
    .command("evaluate")
    .description("Judge a run by the files that it left; exits with 1 unless it is solved")
    .argument(...FOLDER)
    .option("--judge <provider/id|file>", "a model that checks a page's claims, on what is left of the run's cap")
    .addOption(OPTIONS.json())
    .addHelpText("after", example("se task evaluate runs/needle"))
    .action(async (folder: string, { judge, json }) => {
      const evaluation = await evaluateRun(layoutOf(folder), signal, judge && (await resolveJudge(judge)));
      print(json, evaluation, describeEvaluation(evaluation));
      exitWith(evaluation.verdict === "solved" ? 0 : 1);
    });
}

export function addTask(program: Command, context: Context): void {
  const task = program
    .command("task")
    .description("Run an agent on a repository task in a sandbox, and judge its effect")
    .addHelpText(
      "after",
      example(
        "se task prepare starter --id needle --out runs/needle",
        "se task run runs/needle --model anthropic/claude-haiku-4-5 --max-cost-usd 1",
        "se task evaluate runs/needle",
      ),
    );
  for (const add of [addMine, addPrepare, addVerify, addRun, addEvaluate]) add(task, context);
}
