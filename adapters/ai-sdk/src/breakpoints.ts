import { type BreakpointPlace, breakpointsFor, fieldsOf } from "@se/harness/plumbing";
import {
  type Model,
  type Params,
  type Part,
  type ProviderOptions,
  partsOf,
  type SdkMessage,
} from "./history/prompt.ts";

/** Anthropic and its gateways, Bedrock, and OpenAI. */
const BREAKPOINT_KEYS = new Set(["cacheControl", "cache_control", "cachePoint", "promptCacheBreakpoint"]);

type Marked = { providerOptions?: ProviderOptions };

/** A part, and the levels within it that take provider options. */
function levelsOf(part: Part): Marked[] {
  const { output } = part;
  return output ? [part, output, ...(output.type === "content" ? (output.value as Part[]) : [])] : [part];
}

function withBreakpointsOf<T extends Marked>(sources: Marked[], target: T): T {
  let { providerOptions } = target;
  for (const source of sources) {
    for (const [provider, options = {}] of Object.entries(source.providerOptions ?? {})) {
      const marks = Object.entries(options).filter(([key]) => BREAKPOINT_KEYS.has(key));
      if (marks.length === 0) continue;
      const merged = { ...Object.fromEntries(marks), ...providerOptions?.[provider] };
      providerOptions = { ...providerOptions, [provider]: merged };
    }
  }
  return providerOptions === target.providerOptions ? target : { ...target, providerOptions };
}

/**
 * Moves the cache breakpoints of what was folded to the end of the prompt whose note stands for it. They keep their
 * order, which Anthropic requires of different lifetimes, and never grow in number.
 */
export function inheritBreakpoints(prompt: SdkMessage, folded: SdkMessage[], droppedParts: Part[]): SdkMessage {
  const parts = partsOf(prompt);
  const last = parts.at(-1);
  if (!last) return prompt;
  const levels = [...droppedParts, ...folded.flatMap(partsOf)].flatMap(levelsOf);
  return withBreakpointsOf(folded, { ...prompt, content: parts.with(-1, withBreakpointsOf(levels, last)) });
}

const marksOn = ({ providerOptions = {} }: Marked): unknown[] =>
  Object.values(providerOptions)
    .flatMap((options = {}) => Object.keys(options).flatMap((key) => (BREAKPOINT_KEYS.has(key) ? [options[key]] : [])))
    .slice(0, 1);
const marksIn = (messages: SdkMessage[]): unknown[] =>
  messages.flatMap((message) => [...partsOf(message).flatMap(levelsOf), message]).flatMap(marksOn);

/** Adds the breakpoints that the core asks for. `settled` is the index of the last message that the next fold keeps. */
export function withBreakpoints(
  params: Params,
  { modelId, provider = "" }: Model,
  start: number,
  settled: number,
): Params {
  const { prompt, tools = [] } = params;
  const onBedrock = provider === "amazon-bedrock";
  const [automatic] = marksOn(params);
  const onFixed = [...tools.flatMap(marksOn), ...marksIn(prompt.slice(0, start))];
  const onHistory = marksIn(prompt.slice(start));
  const places = breakpointsFor({
    modelId,
    onBedrock,
    automatic: !!automatic,
    onFixed: onFixed.length,
    onHistory: onHistory.length,
  });
  // A longer lifetime must not follow a shorter one, so ours have that of the caller's next breakpoint.
  const { ttl } = fieldsOf(onHistory[0] ?? automatic);
  const providerOptions = onBedrock
    ? { bedrock: { cachePoint: { type: "default", ...(!!ttl && { ttl }) } } }
    : { anthropic: { cacheControl: { type: "ephemeral", ...(!!ttl && { ttl }) } } };
  const mark = <T extends Marked>(target: T): T => withBreakpointsOf([{ providerOptions }], target);
  const indexOf: Record<BreakpointPlace, number> = { fixed: start - 1, settled, end: prompt.length - 1 };
  const lastTool =
    start === 0 && places.includes("fixed") ? tools.findLast(({ type }) => type === "function") : undefined;
  return {
    ...params,
    prompt: prompt.map((message, at) => (places.some((place) => indexOf[place] === at) ? mark(message) : message)),
    ...(lastTool && { tools: tools.map((tool) => (tool === lastTool ? mark(tool) : tool)) }),
  };
}
