import { createHistoryConversation, type PinTarget, type Split, type Totals, type ViewPart } from "@se/harness";
import { priceModel, priceNote } from "@se/harness/plumbing";
import { sdkFormat } from "./history/messages.ts";
import type { Params, Provider } from "./history/prompt.ts";
import { createMiddleware, type Middleware } from "./middleware.ts";
import { checkOptions, type HarnessOptions } from "./options.ts";
import { fixedPartOf } from "./request.ts";
import { createFusion, type WithThenRun } from "./then-run.ts";
import { type HarnessTools, toolsFor } from "./tools.ts";

const RECALL_ADVICE = "Add it with tools: { ...yourTools, ...harness.tools }, and keep it in activeTools.";

export interface Harness {
  /** For `wrapLanguageModel`. */
  middleware: Middleware;
  /** Spread these into every call's `tools`. */
  tools: HarnessTools;
  /** Gives an edit tool a `then_run` argument, so that a change and its check cost one request. */
  withThenRun: WithThenRun;
  /** The provider's usage, the harness's counters and the estimated net saving, over the requests that it has sent. */
  stats(): Totals & {
    /** Set if the prices behind the money are not the last model's own. */
    priceNote?: string;
  };
  /** That saving by what gave it. */
  split(): Split;
  /** The last request as the model got it, part by part. */
  view(): ViewPart[];
  /** Replaces the `pins` option from the next request on, which may then miss the cache. */
  setPins(pins: readonly PinTarget[]): void;
}

/** Make one for each conversation. */
export function createHarness(options: HarnessOptions = {}): Harness {
  const settings = checkOptions(options);
  const {
    driver,
    conversationId,
    maskSecrets,
    lessons,
    root,
    maxContentChars,
    onEvent,
    onWarning = console.warn,
  } = options;
  const provider: Provider = { version: "", fixedForm: new Set() };
  const conversation = createHistoryConversation({
    format: sdkFormat(provider),
    settings,
    driver,
    conversationId,
    maskSecrets,
    lessons,
    root,
    maxContentChars,
    onEvent,
    onFault: (message) => onWarning(`self-evolve: ${message}`),
    recallAdvice: RECALL_ADVICE,
  });
  let pins = [...(options.pins ?? [])];
  let last: Params = { prompt: [] };
  let lastModel: string | undefined;
  const onRequest = (params: Params, modelId: string): void => {
    lastModel = modelId;
    last = params;
  };
  return {
    middleware: createMiddleware({ conversation, options, provider, pins: () => pins, onRequest }),
    tools: toolsFor(conversation),
    withThenRun: createFusion(conversation),
    stats() {
      const note = lastModel && priceNote(lastModel, priceModel({ id: lastModel }, settings));
      return { ...conversation.totals(), ...(note && { priceNote: note }) };
    },
    split: conversation.split,
    view() {
      const { start, ...fixed } = fixedPartOf(last);
      return last.prompt.length > 0 ? conversation.view(last.prompt.slice(start), fixed) : [];
    },
    setPins(next) {
      checkOptions({ pins: next });
      pins = [...next];
    },
  };
}
