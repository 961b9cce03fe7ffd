// What `/evolve` alone shows. Its own rows fit in 44 columns, for a narrow terminal or a toast.
import { renderState } from "@se/bpe";
import { counted } from "@se/text";
import type { Conversation } from "../../conversation/conversation.ts";
import { priceModel, priceNote } from "../../providers/pricing.ts";
import { moneySaving, type Saving, savingBySource, tokenSaving } from "../saving.ts";
import { pinLabel } from "../wording.ts";
import { type Answer, type Line, linesOf, type Span, span } from "./answer.ts";
import type { Asked } from "./host.ts";
import type { Mechanism } from "./switches.ts";

const row = (label: string, ...rest: Span[]): Line => [span("text", `  ${label.padEnd(9)}`), ...rest];

const amount = ({ lost, text }: Pick<Saving, "lost" | "text">): Span => span(lost ? "warning" : "success", text);

function warnings(conversation: Conversation): Line[] {
  const lines: Line[] = [];
  if (!conversation.isOn()) lines.push([span("warning", "Off for this session. /evolve on resumes.")]);
  // Some hosts learn of the model's tools only with the first request.
  if (conversation.totals().requests > 0 && !conversation.canRecall()) {
    lines.push([span("warning", "harness_recall is not among the active tools, so nothing is shortened or folded.")]);
  }
  return lines;
}

function saving({ conversation, host }: Asked): Line[] {
  const totals = conversation.totals();
  if (totals.requests === 0) return linesOf("No requests yet.", "muted");
  const money = moneySaving(totals);
  return [
    [span("muted", `Against plain ${host.name}, estimated, ${counted(totals.requests, "request")}`)],
    ...(money ? [row("bill", amount(money), span("muted", " at API prices"))] : []),
    row("context", amount(tokenSaving(totals))),
  ];
}

function prices({ conversation, host }: Asked): Line[] {
  const model = host.request?.model ?? host.model;
  const note = model?.id && priceNote(model.id, priceModel(model, conversation.settings));
  return note ? linesOf(`${note}.\nThe setting "prices" gives its own.`, "muted") : [];
}

function sources(conversation: Conversation): Line[] {
  const isPriced = conversation.totals().cost > 0;
  const rows = savingBySource(conversation.split(), isPriced).map(({ name, lost, size }) => [
    span("text", `  ${name.padEnd(28)}`),
    amount({ lost, text: `${lost ? "cost " : "saved"} ${size}` }),
  ]);
  if (rows.length === 0) return [];
  return [[span("muted", isPriced ? "Where it came from" : "Where it came from, in tokens")], ...rows];
}

async function switches({ conversation, host }: Asked): Promise<Line[]> {
  const { settings } = conversation;
  const lessons = (await conversation.guard("read lessons", conversation.lessons.list)) ?? [];
  const totals = conversation.totals();
  const switchRow = (name: Mechanism, work: string): Line =>
    row(name, settings[name] ? span("success", "on   ") : span("warning", "off  "), span("muted", work));
  const fused = host.can.includes("then_run") ? `${totals.fusedRuns} then_run, ` : "";
  return [
    switchRow("reducer", counted(totals.receipts, "receipt")),
    switchRow("pack", `${counted(totals.excerpts, "excerpt")}, ${counted(totals.pointers, "repeat")}`),
    switchRow("compact", settings.profile === "append-only" ? "idle in this profile" : counted(totals.folds, "fold")),
    ...(host.can.includes("remind") ? [switchRow("fusion", fused + counted(totals.reminders, "reminder"))] : []),
    switchRow("bpe", `${counted(totals.bpeCalls, "call")}, ${counted(lessons.length, "lesson")}`),
    row("recall", span("muted", `     ${counted(totals.recalls, "call")}`)),
    ...(totals.faults > 0 ? [row("faults", span("warning", `     ${totals.faults}, with nothing lost`))] : []),
  ];
}

function deferred(conversation: Conversation): Line[] {
  const deferral = conversation.deferral();
  if (!deferral) return [];
  return [
    [span("muted", `Deferred, as your last ${deferral.sessions} sessions never called them`)],
    [span("text", `  ${deferral.tools.join(", ")}`)],
  ];
}

function notes(conversation: Conversation): Line[] {
  const text = conversation.settings.bpe ? renderState(conversation.state()) : "";
  return text ? linesOf(text, "muted") : [];
}

export async function status(asked: Asked): Promise<Answer> {
  const { conversation, host } = asked;
  const sections: Line[][] = [
    [[span("accent", "self-evolve"), span("muted", `, profile ${conversation.settings.profile}`)]],
    warnings(conversation),
    saving(asked),
    prices(asked),
    sources(conversation),
    await switches(asked),
    deferred(conversation),
    conversation.pins().map((pin) => [span("muted", `Pinned: ${pinLabel(pin)}`)]),
    notes(conversation),
    linesOf(`State: ${host.stateFolder}\n/evolve help lists the commands.`, "dim"),
  ];
  const blank: Line = [];
  return sections.filter((lines) => lines.length > 0).flatMap((lines, at) => (at === 0 ? lines : [blank, ...lines]));
}
