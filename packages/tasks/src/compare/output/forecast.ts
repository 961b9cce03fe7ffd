import { ASSUMED_GAIN } from "../chance.ts";
import { dollars } from "../figure.ts";
import { type Forecast, sizesIn } from "../forecast.ts";
import { armLines } from "./tables.ts";
import { draw } from "./terminal.ts";

const percent = (share: number): string => `${Math.round(100 * share)}%`;

function chanceTable({ purpose, marginPoints, chances }: Forecast): string {
  const assumed =
    purpose === "promotion"
      ? `"promote" against a base that solves ${100 * ASSUMED_GAIN} points less`
      : `"no worse" for equal arms, with a margin of ${marginPoints}`;
  return draw({
    head: ["Solve rate", "chance of a verdict", "four times in five takes"],
    rows: chances.map((row) => [percent(row.solveRate), percent(row.chance), sizesIn(row)]),
    notes: [`That is the chance of ${assumed}, if no cap stops a run.`],
  });
}

export function renderForecast(forecast: Forecast): string {
  const { tasks, repeats, runs, runsLeft, judge, cost, warnings } = forecast;
  const basis = cost.measured ? "going by the runs that are done" : "a rough guess from the arms' prices";
  const forJudge = judge ? ` (${dollars(cost.judgeUsd)} of it for the judge)` : "";
  return [
    ...armLines(forecast),
    "",
    `Runs: ${runs} (${tasks} tasks, 2 arms, ${repeats} repeats)${runsLeft < runs ? `, of which ${runsLeft} are left` : ""}`,
    `Cost: about ${dollars(cost.likelyUsd)}${forJudge}, ${basis}, and at most ${dollars(cost.mostUsd)}`,
    chanceTable(forecast),
    ...warnings,
    "No model was called.",
  ].join("\n");
}
