import { parseModelId } from "./model-id.ts";
import { staleReasoningOf } from "./rules.ts";

/** The version in a Claude model's id, if it has one. */
export function claudeVersion(modelId: string): number | undefined {
  const { brand, version } = parseModelId(modelId);
  return brand === "claude" ? version : undefined;
}

/**
 * How a model treats its own reasoning, if its id says that it is Claude. The `binding` ones sign it together with all
 * that precedes it, and refuse it after a fold. The `earlier` ones do not. An id with no version counts as the newest.
 */
export function claudeGeneration(modelId: string): "binding" | "earlier" | undefined {
  if (parseModelId(modelId).brand !== "claude") return undefined;
  return staleReasoningOf(modelId) === "refused" ? "binding" : "earlier";
}
