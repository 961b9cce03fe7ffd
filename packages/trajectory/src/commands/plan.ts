import { counted } from "@se/text";
import type { Command } from "commander";
import { type Plan, planOf, type Schedule } from "../plan.ts";
import type { Profile } from "../profile.ts";
import { surveyOf } from "../survey.ts";
import { example, objectionTo, type RenderOptions, rendererFor, renderingCommand, usd, whole } from "./options.ts";
import { dollars, grouped, print } from "./terminal.ts";

export type PlanOptions = RenderOptions & Schedule;

export const planningCommand = (parent: Command, name: string): Command =>
  renderingCommand(parent, name)
    .option("--epochs <n>", "passes over the data", whole(1, 1000), 1)
    .option("--batch-size <n>", "datums in one step", whole(1, 100_000), 8)
    .option("--price <dollars>", "for a million trained tokens, in place of the profile's", usd);

export function describePlan(plan: Plan, { prices }: Profile): string {
  const skipped = plan.skipped > 0 ? `, and ${grouped(plan.skipped)} invalid left out` : "";
  const dated = prices.asOf ? ` (price of ${prices.asOf})` : "";
  return [
    `Model   ${plan.model}`,
    `Data    ${counted(plan.datums, "datum")} from ${counted(plan.records, "record")}${skipped}`,
    `Tokens  ${grouped(plan.tokens)}, of which ${grouped(plan.trainable)} are trainable`,
    `Steps   ${grouped(plan.steps)}: ${counted(plan.epochs, "epoch")} in batches of up to ${grouped(plan.batchSize)}`,
    `Cost    ${dollars(plan.costUsd)}: ${grouped(plan.billedTokens)} billed tokens at ${dollars(plan.usdPerMillion)} a million${dated}`,
  ].join("\n");
}

export function addPlan(parent: Command): void {
  planningCommand(parent, "plan")
    .description("Give the tokens, steps and cost of training, and call no service")
    .addHelpText("after", example("plan data.jsonl --epochs 2"))
    .action(async (files: string[], options: PlanOptions) => {
      const renderer = await rendererFor(options, false);
      const survey = surveyOf(files, renderer);
      const objection = objectionTo(survey, options);
      if (objection) throw new Error(objection);
      const plan = planOf(survey, renderer.profile, options);
      print(options.json, plan, describePlan(plan, renderer.profile));
    });
}
