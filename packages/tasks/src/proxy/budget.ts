import { longWritesIn } from "@se/harness/internal";
import { reasoningBeside } from "@se/harness/plumbing";
import { APIS, type ApiName, countIn, type Json, objectIn, type Report, type Tokens } from "./apis.ts";
import { costOf, dearestRates, type Prices, promptTokens } from "./prices.ts";
import { mostInput, type Pieces, piecesOf } from "./request.ts";

export interface Terms {
  api: ApiName;
  prices: Prices;
  /** The output limit for a request that names none. */
  maxTokens: number;
}

export interface Hold {
  /** The request, with its output limit lowered to what the cap can pay for. */
  body: string;
  usd: number;
  /** Replaces the worst case by the reported cost. Without a final report, the worst case stays. */
  settle(report: Report | undefined): { usd: number; tokens: Tokens; cutShort: boolean } | undefined;
  /** For a request that the provider did not take on. */
  release(): void;
}

/** A reply with less room than this is not worth its prompt. */
const MIN_OUTPUT = 1024;

/** Holds each request's worst case against the cap before it is sent, and gives back what it did not use. */
export function createBudget({ api, prices, maxTokens }: Terms, capUsd: number): (body: Json) => Hold | undefined {
  const { limitFields, tokensIn } = APIS[api];
  let charged = 0;
  let last: { pieces: Pieces; tokens: number } | undefined;
  // Reasoning that is counted beside the output may not obey its limit, so room is held for the most seen so far.
  let mostBeside = 0;

  return (body) => {
    const pieces = piecesOf(body);
    const input = mostInput(pieces, last);
    const rates = dearestRates(prices, input, JSON.stringify(body));
    const fixed = input * rates.input + mostBeside * rates.output;
    const left = capUsd - charged - fixed;
    const named = limitFields.filter((field) => field in body);
    const asked = Math.ceil(Math.max(0, ...named.map((field) => countIn(body[field])))) || maxTokens;
    const output = Math.min(asked, rates.output ? Math.floor(left / rates.output) : asked);
    const least = Math.min(asked, MIN_OUTPUT + countIn(objectIn(body.thinking).budget_tokens));
    if (left < 0 || output < least) return undefined;

    const usd = fixed + output * rates.output;
    charged += usd;
    const limits = (named.length > 0 ? named : [limitFields[0]]).map((field) => [field, output]);
    return {
      body: JSON.stringify({ ...body, ...Object.fromEntries(limits) }),
      usd,
      settle(report) {
        if (!report?.final) return undefined;
        const tokens = tokensIn(report.usage);
        // No prompt is empty and every reply has a token, so a zero is a server that does not count.
        if (promptTokens(tokens) === 0 || tokens.output === 0) return undefined;
        const cost = Math.max(costOf(tokens, prices, longWritesIn(report.usage)), countIn(report.usage.cost));
        charged += cost - usd;
        last = { pieces, tokens: promptTokens(tokens) };
        const beside = api === "anthropic-messages" ? 0 : reasoningBeside(report.usage);
        mostBeside = Math.max(mostBeside, beside);
        return { usd: cost, tokens, cutShort: output < asked && tokens.output - beside >= output };
      },
      release() {
        charged -= usd;
      },
    };
  };
}
