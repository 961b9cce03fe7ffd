import type { Conversation } from "../conversation/conversation.ts";
import { netSaving } from "./saving.ts";

export interface StatusPart {
  text: string;
  tone: "dim" | "success" | "warning";
}

/** What a host's status line says of a conversation. */
export function statusParts(conversation: Conversation): StatusPart[] {
  const totals = conversation.totals();
  const { lost, text, isSlight } = netSaving(totals);
  const parts: StatusPart[] = [];
  if (totals.requests > 0 && lost && isSlight) parts.push({ tone: "dim", text: "nothing saved yet" });
  else if (totals.requests > 0) parts.push({ tone: lost ? "warning" : "success", text: `~${text}` });
  if (!conversation.isOn()) parts.push({ tone: "warning", text: "off" });
  if (!conversation.canRecall()) parts.push({ tone: "warning", text: "idle: no harness_recall tool" });
  return parts.length > 0 ? parts : [{ tone: "dim", text: "ready" }];
}
