import type { ModelFacts, RequestFacts } from "../providers/model.ts";
import { isChecked, reasoningRule, thinksOnBudget } from "../providers/reasoning.ts";
import type { Applier } from "./applier.ts";
import { editsFor } from "./edits.ts";
import type { Edit } from "./events.ts";
import type { Fold } from "./fold.ts";
import { termsFor } from "./room.ts";
import type { Context, Entry } from "./state.ts";

/** Why a fold would cost the model something, or cannot be made at all. */
export type Obstacle = "serverHistory" | "opening";

export interface FoldChoice {
  obstacle?: Obstacle;
  fold?: Fold;
  edits: Edit[];
  /** The size of all that folds leave alone. */
  fixedTokens: number;
}

/** The replies since the last prompt, if the model is still at work on it. */
function openLoop(entries: readonly Entry[]): Entry[] {
  const sincePrompt = entries.slice(entries.findLastIndex(({ message }) => message.role === "user") + 1);
  const last = sincePrompt.at(-1)?.message;
  const isOver = last?.role === "assistant" && last.calls.length === 0;
  return isOver ? [] : sincePrompt.filter(({ message }) => message.role === "assistant");
}

function obstacleIn(entries: readonly Entry[], model: ModelFacts): Obstacle | undefined {
  if (model.serverHistory) return "serverHistory";
  const rule = reasoningRule(model);
  const checked = ({ reasoning }: Entry): boolean => isChecked(reasoning, model);
  // A fold drops all bound reasoning, and with a fixed budget a tool loop must start with some.
  if (rule === "bound") return thinksOnBudget(model) && openLoop(entries).some(checked) ? "opening" : undefined;
  const loop = rule === "opening" ? openLoop(entries) : [];
  return loop.some(checked) && !loop.every(checked) ? "opening" : undefined;
}

/**
 * Whether to fold before the next request, and how. It changes nothing. A fold that would break a tool loop's reasoning,
 * or that the user has just undone, waits until the window forces it.
 */
export function decide(applier: Applier, context: Context, request: RequestFacts, now = false): FoldChoice {
  const { model } = request;
  const entries = [...context.shown.values()];
  const terms = termsFor(context, request);
  const { fixedTokens } = terms;
  const { compact, profile } = applier.settings;
  const none = { edits: [], fixedTokens };
  if (!context.on || !compact || profile === "append-only") return none;
  const obstacle = obstacleIn(entries, model);
  const canSummarise = !!model.summary && model.summary.enabled !== false;
  // A fold that leaves an open loop with no reasoning at all may be refused, and the host's summary is not.
  const isLeftToSummary = obstacle && canSummarise && reasoningRule(model) === "bound";
  if (obstacle === "serverHistory" || isLeftToSummary) return { ...none, obstacle };
  const fold = applier.plan(context, {
    ...terms,
    canSummarise,
    now: now && !obstacle,
    onlyIfForced: !!obstacle || context.heldForPrompts > 0,
  });
  if (!fold) return { ...none, obstacle };
  const dropReasoning =
    reasoningRule(model) === "bound" && entries.some(({ reasoning }) => isChecked(reasoning, model));
  return { obstacle, fold, fixedTokens, edits: editsFor(fold, context, dropReasoning) };
}
