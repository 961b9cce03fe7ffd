import { sizeOf } from "@se/harness/internal";
import type { Recording, Request, Step } from "../sessions/recording.ts";
import { blockOf } from "./blocks.ts";
import type { Method } from "./method.ts";

export const isRequest = (step: Step): step is Request => step.kind === "request";

export function stepsToPlay({ steps }: Recording, { untilCompaction, fixedPrices }: Method): Step[] {
  const first = steps.findIndex(isRequest);
  const end = untilCompaction ? steps.findIndex(({ kind }, index) => kind === "compaction" && index > first) : -1;
  return steps.slice(0, end === -1 ? undefined : end).flatMap((step): Step[] => {
    if (!isRequest(step)) return [step];
    const usage = !fixedPrices && step.usage && sizeOf(step.usage) > 0 ? step.usage : undefined;
    return step.reply || usage ? [{ ...step, usage }] : [];
  });
}

/** Every text that the session showed or wrote. */
export const textsIn = (steps: Step[]): string[] =>
  steps.flatMap((step) => {
    const message = step.kind === "message" ? (step.original ?? step.message) : isRequest(step) && step.reply;
    return message ? blockOf(message).text : [];
  });
