import { counted } from "@se/text";
import type { Unfolded } from "../../conversation/steering/steering.ts";
import { dollars, foldNotice, short } from "../wording.ts";
import type { Answer } from "./answer.ts";
import type { Asked } from "./host.ts";

export async function fold({ conversation, host }: Asked): Promise<Answer> {
  if (host.isAtWork) throw new Error("The agent is at work. Fold when it has stopped.");
  if (!host.request) throw new Error("There is nothing to fold yet.");
  const { report } = await conversation.foldNow(host.request);
  host.onFold?.();
  host.onChange?.();
  return host.showsFolds ? undefined : foldNotice(report);
}

function priceOf({ tokensBefore, tokensAfter, cost, costPerRequest }: Unfolded): string {
  if (costPerRequest <= 0) return `~${short(tokensAfter - tokensBefore)} more tokens a request`;
  const once = cost > 0 ? `~${dollars(cost)} once, and ` : "";
  return `${once}~${dollars(costPerRequest)} more a request`;
}

export function unfold({ conversation, host }: Asked): Answer {
  if (host.isAtWork) throw new Error("The agent is at work. Unfold when it has stopped.");
  if (!host.request) throw new Error("There is no fold to undo.");
  const unfolded = conversation.unfold(host.request);
  const { turns, tokensBefore, tokensAfter, heldForPrompts } = unfolded;
  return [
    `Brought back ${counted(turns, "turn")}: ${short(tokensBefore)} → ${short(tokensAfter)} tokens.`,
    `That costs ${priceOf(unfolded)}.`,
    `Nothing is folded during your next ${counted(heldForPrompts, "prompt")}, unless the window fills.`,
  ].join(" ");
}
