import { homedir } from "node:os";
import { sep } from "node:path";
import type { ThemeColor } from "@earendil-works/pi-coding-agent";
import { renderState } from "@se/bpe";
import type { Split } from "@se/harness";
import { count, moneySaving, pinLabel, type Saving, savingBySource, tokenSaving } from "@se/harness/plumbing";
import { printable } from "@se/node";
import type { Session } from "../session.ts";

export type Paint = (color: ThemeColor, text: string) => string;

function splitRows(split: Split, priced: boolean, paint: Paint): string[] {
  const rows = savingBySource(split, priced).map(
    ({ name, lost, size }) =>
      `  ${paint("text", name.padEnd(28))}${paint(lost ? "warning" : "success", `${lost ? "cost " : "saved"} ${size}`)}`,
  );
  return rows.length > 0
    ? [paint("muted", priced ? "Where it came from" : "Where it came from, in tokens"), ...rows]
    : [];
}

/** What `/evolve` shows. Its own rows fit in 44 columns. */
export async function panel({ conversation, project: { folder } }: Session, paint: Paint): Promise<string> {
  const { settings } = conversation;
  const totals = conversation.totals();
  const lessons = (await conversation.guard("read lessons", conversation.lessons.list)) ?? [];
  const row = (label: string, text: string): string => `  ${paint("text", label.padEnd(9))}${text}`;
  const net = (label: string, saving?: Saving): string[] =>
    saving ? [row(label, paint(saving.lost ? "warning" : "success", saving.text))] : [];
  const work = {
    reducer: count(totals.receipts, "receipt"),
    pack: `${count(totals.excerpts, "excerpt")}, ${count(totals.pointers, "repeat")}`,
    compact: settings.profile === "append-only" ? "idle in this profile" : count(totals.folds, "fold"),
    fusion: `${totals.fusedRuns} then_run, ${count(totals.reminders, "reminder")}`,
    bpe: `${count(totals.bpeCalls, "call")}, ${count(lessons.length, "lesson")}`,
  };
  const switches = (Object.keys(work) as (keyof typeof work)[]).map((name) =>
    row(name, `${settings[name] ? paint("success", "on ") : paint("warning", "off")}  ${paint("muted", work[name])}`),
  );
  const faults = totals.faults > 0 ? [row("faults", paint("warning", `     ${totals.faults}, with nothing lost`))] : [];
  const state = printable(settings.bpe ? renderState(conversation.state()) : "");
  const place = printable(folder.startsWith(homedir() + sep) ? `~${folder.slice(homedir().length)}` : folder);

  const sections = [
    [`${paint("accent", "self-evolve")}${paint("muted", `, profile ${settings.profile}`)}`],
    conversation.isOn() ? [] : [paint("warning", "Off for this session. /evolve on resumes.")],
    conversation.canRecall()
      ? []
      : [paint("warning", "harness_recall is not among the active tools, so nothing is shortened or folded.")],
    totals.requests === 0
      ? [paint("muted", "No requests yet.")]
      : [
          paint("muted", `Against plain pi, estimated, ${count(totals.requests, "request")}`),
          ...net("bill", moneySaving(totals)),
          ...net("context", tokenSaving(totals)),
        ],
    splitRows(conversation.split(), totals.cost > 0, paint),
    [...switches, row("recall", paint("muted", `     ${count(totals.recalls, "call")}`)), ...faults],
    conversation.pins().map((pin) => paint("muted", `Pinned: ${printable(pinLabel(pin))}`)),
    state ? state.split("\n").map((line) => paint("muted", line)) : [],
    [paint("dim", `State: ${place}`), paint("dim", "/evolve help lists the commands.")],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}
