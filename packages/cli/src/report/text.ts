import { emptySplit } from "@se/harness/internal";
import wrapAnsi from "wrap-ansi";
import { answersKept, bandName, compact, counted, money, perHundred } from "../format.ts";
import type { Figures, Session, Sum, Total } from "../replay/figures.ts";
import type { Method } from "../replay/method.ts";
import { savingsIn, savingsTable } from "../savings.ts";
import { label, styled, table } from "../terminal.ts";
import { lifetimeNote } from "./lifetimes.ts";
import { methodNotes } from "./method.ts";

/** What the figures of a session take of a line, and what its name can use. */
const WIDTH = { figures: 78, leastName: 24, mostName: 60, pipe: 130 };
const columns = (): number => process.stdout.columns || WIDTH.pipe;
const wrapped = (text: string): string => (process.stdout.isTTY ? wrapAnsi(text, columns()) : text);

/** A loss is never rounded away. */
const ratio = (value: number): string =>
  value > 1 ? styled("red", Math.max(1.01, value).toFixed(2)) : styled("green", value.toFixed(2));

function sessionRow(name: string, { requests, unit, anchored, arms }: Session | Total, profile: string): string[] {
  const [plain, harness] = [arms.plain, arms[profile]] as [Figures, Figures];
  const mark = anchored ? "" : "~";
  return [
    name,
    String(requests),
    `${mark}${compact(plain.context)} → ~${compact(harness.context)}`,
    ratio(harness.contextRatio),
    `${mark}${money(plain.bill, unit)} → ~${money(harness.bill, unit)}`,
    ratio(harness.billRatio),
    String(harness.rewrites),
    String(harness.misses),
  ];
}

const byDate = (a: Session, b: Session): number => (a.started ?? "").localeCompare(b.started ?? "");

/** Where a terminal has no room for both on one line, each name stands above its figures. */
function sessionTable(sessions: Session[], total: Total, profile: string): string {
  const room = Math.min(WIDTH.mostName, columns() - WIDTH.figures);
  const beside = room >= WIDTH.leastName;
  const sorted = sessions.toSorted(byDate);
  const names = [
    ...sorted.map(({ started, title }) => label(`${started?.slice(0, 10) ?? ""} ${title}`, beside ? room : columns())),
    styled("bold", "Total"),
  ];
  const lines = table([
    [beside ? "Session" : "", "Requests", "Context", "", "Bill", "", "Rewrites", "Misses"],
    ...[...sorted, total].map((row, index) => sessionRow((beside && names[index]) || "", row, profile)),
  ]);
  if (beside) return lines;
  return lines
    .split("\n")
    .flatMap((line, index) => [names[index - 1] ?? [], line].flat())
    .join("\n");
}

const ARM_LEGEND = "Median and Worst are the bill of one session. Rewrites and misses are shares of all requests.";

function armTable({ arms, requests }: Total): string {
  const rows = Object.entries(arms)
    .filter(([name]) => name !== "plain")
    .map(([name, arm]) => [
      name,
      ...[arm.contextRatio, arm.billRatio, arm.medianBillRatio, arm.worstBillRatio].map(ratio),
      ...[arm.rewrites, arm.misses, arm.editMisses].map((count) => `${perHundred(count, requests)}%`),
      answersKept(arm, arms.plain ?? arm),
    ]);
  const heading = ["Context", "Bill", "Median", "Worst", "Rewrites", "Misses", "In edits", "Answers"];
  return table([["Plain = 1", ...heading], ...rows]);
}

function lengthTable(total: Total, profile: string): string {
  function row(name: string, { sessions, arms }: Sum): string[] {
    const [plain, arm] = [arms.plain, arms[profile]] as [Figures, Sum["arms"][string]];
    const ratios = [arm.contextRatio, arm.billRatio, arm.medianBillRatio, arm.worstBillRatio].map(ratio);
    return [name, String(sessions), ...ratios, answersKept(arm, plain)];
  }
  return table([
    ["Length of session", "Sessions", "Context", "Bill", "Median", "Worst", "Answers kept"],
    ...total.byLength.map((band) => row(bandName(band), band)),
    row(styled("bold", "All"), total),
  ]);
}

export function textReport(sessions: Session[], total: Total, method: Method): string {
  const [profile = ""] = method.profiles;
  const notes = sessions.flatMap(({ file, notes }) =>
    notes.length > 0 ? [`${label(file, 500)}: ${notes.join("; ")}.`] : [],
  );
  return [
    `${counted(total.sessions, "session")}: plain → with the harness (${profile})`,
    sessionTable(sessions, total, profile),
    ...(total.sessions > 1 ? [lengthTable(total, profile)] : []),
    savingsTable(savingsIn(total.split[profile] ?? emptySplit()), total.unit),
    armTable(total),
    ...total.cacheLifetimes.map((choice) => wrapped(lifetimeNote(choice))),
    ...[notes, [ARM_LEGEND, ...methodNotes(method, total)]].flatMap((lines) =>
      lines.length > 0 ? styled("dim", wrapped(lines.join("\n"))) : [],
    ),
  ].join("\n\n");
}
