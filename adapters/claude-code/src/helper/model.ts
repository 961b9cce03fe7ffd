import type { RequestFacts } from "@se/harness";
import type { Facts } from "../protocol.ts";

/** The client tells no prices, so the core looks them up. */
export function requestOf(facts: Facts): RequestFacts {
  const { model: id, window, summarisesAt, fixedTokens, measuredTokens } = facts;
  return {
    fixedTokens,
    measuredTokens,
    hasToolSearch: facts.hasToolSearch,
    model: {
      id,
      window,
      cachesLonger: facts.cachesForAnHour,
      ...(summarisesAt && { summary: { reserveTokens: window - summarisesAt, keepRecentTokens: 0 } }),
      // Whatever the model, a reply that is handed back to the client has lost its thinking.
      boundReasoning: true,
    },
  };
}
