// Numbers and labels as every host shows them to its user.
import { counted, sliceWhole } from "@se/text";
import type { DueFold } from "../conversation/conversation.ts";
import type { FoldReport } from "../conversation/events.ts";
import { describeFold } from "../conversation/steering/notices.ts";
import type { Pin } from "../conversation/steering/pins.ts";

/** Such as "950" or "12k". */
export const short = (amount: number): string =>
  amount
    .toLocaleString("en", { notation: "compact", maximumFractionDigits: amount < 1000 ? 0 : undefined })
    .replace("K", "k");

/** With enough digits that a small amount does not read as none. */
export function dollars(amount: number): string {
  if (amount >= 0.1) return `$${amount.toFixed(2)}`;
  return `$${amount.toFixed(amount >= 0.001 ? 3 : 4)}`;
}

/** Keeps quoted text from adding rows of its own to a list. */
export const singleLine = (text: string): string => text.replace(/\s+/g, " ").trim();

const LABEL_CHARS = 70;

export function pinLabel(pin: Pin): string {
  if (pin.kind === "file") return singleLine(pin.path);
  // Twice the length is taken, since collapsing the white space shortens it.
  const start = sliceWhole(pin.text, 0, 2 * LABEL_CHARS);
  return sliceWhole(singleLine(`${pin.about}: ${start}`), 0, LABEL_CHARS);
}

function foldLine({ turns, forced, tokensBefore, tokensAfter, cost, saving }: FoldReport): string {
  const what = `Folded ${counted(turns, "turn")}${forced ? " to fit" : ""}`;
  const sizes = `${short(tokensBefore)} → ${short(tokensAfter)} tokens`;
  if (saving <= 0) return `${what}: ${sizes}; costs a prefill, saves ~${short(tokensBefore - tokensAfter)} a request`;
  const price = cost > 0 ? `~${dollars(cost)} once` : "nothing";
  return `${what}: ${sizes}; costs ${price}, saves ~${dollars(saving)} a request`;
}

export const foldNotice = (report: FoldReport): string =>
  report.summary ? `${foldLine(report)}\n${describeFold(report.summary)}. /evolve view shows it` : foldLine(report);

/** What a fold would gain, as the start of a sentence. */
export function foldOffer({ tokensBefore, tokensAfter, saving }: DueFold): string {
  const money = saving > 0 ? ` and save about ${dollars(saving)} on each` : "";
  return `Folding old turns would cut your requests from ${short(tokensBefore)} to ${short(tokensAfter)} tokens${money}`;
}
