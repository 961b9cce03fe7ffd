import type { HistoryConversation, PinTarget } from "@se/harness";
import { fieldsOf, refusesBreakpoints, refusesStaleReasoning } from "@se/harness/plumbing";
import { withBreakpoints } from "./breakpoints.ts";
import type { Model, Params, Provider, SdkMessage } from "./history/prompt.ts";
import { settledIn, withFoundTools, withoutReasoning } from "./history/write.ts";
import type { HarnessOptions } from "./options.ts";
import { withCallsAsMade } from "./refusals.ts";
import { type Prepared, type Watch, watchedResult, watchedStream, watchReply } from "./reply.ts";
import { factsOf, fixedPartOf, thinkingOf } from "./request.ts";

interface Wrapped<P> {
  params: P;
  model: Model;
}

/** Generic in everything that differs between the majors of `ai`, so that it fits all of them. */
export interface Middleware {
  readonly specificationVersion: "v3";
  transformParams<P extends { prompt: unknown[] }>(call: Wrapped<P>): Promise<P>;
  wrapGenerate<P, R>(call: Wrapped<P> & { doGenerate(): PromiseLike<R> }): Promise<R>;
  wrapStream<P, R extends { stream: unknown }>(call: Wrapped<P> & { doStream(): PromiseLike<R> }): Promise<R>;
}

interface Parts {
  conversation: HistoryConversation<SdkMessage>;
  options: HarnessOptions;
  provider: Provider;
  pins(): readonly PinTarget[];
  onRequest(params: Params, modelId: string): void;
}

export function createMiddleware({ conversation, options, provider, pins, onRequest }: Parts): Middleware {
  const requests = new WeakMap<object, Prepared & { unmarked: Params }>();
  let addsBreakpoints = options.cacheBreakpoints !== false;

  async function transform(params: Params, model: Model): Promise<Params> {
    const { start } = fixedPartOf(params);
    const history = withCallsAsMade(params.prompt.slice(start));
    provider.version = model.specificationVersion;
    for (const { type, name } of params.tools ?? []) if (type !== "function") provider.fixedForm.add(name);
    const prepared = await conversation.prepare(history, {
      ...factsOf(params, model, options),
      pins: pins(),
      variant: [...provider.fixedForm].sort().join(),
    });
    const { messages, changes } = prepared;
    const tools = withFoundTools(params.tools, history.slice(0, changes.keepFrom));
    const shorter = { ...params, ...(tools && { tools }), prompt: [...params.prompt.slice(0, start), ...messages] };
    const settled = settledIn(history, changes);
    const sent = addsBreakpoints ? withBreakpoints(shorter, model, start, settled < 0 ? -1 : start + settled) : shorter;
    requests.set(sent, { ...prepared, unmarked: shorter });
    return sent;
  }

  /**
   * A history outlives the way it was sent: the harness is added, upgraded or cut off from its store. Bound reasoning
   * would then be refused for ever, and the provider's remedy is to leave it out.
   */
  async function send<R>(
    call: Wrapped<unknown>,
    method: "doGenerate" | "doStream",
    first: () => PromiseLike<R>,
  ): Promise<R> {
    const params = call.params as Params;
    try {
      return await first();
    } catch (error) {
      const request = requests.get(params);
      const message = String(fieldsOf(error).message);
      const model = call.model as unknown as Record<typeof method, (params: Params) => PromiseLike<R>>;
      if (request && request.unmarked !== params && refusesBreakpoints(message)) {
        // A middleware after ours has breakpoints of its own.
        addsBreakpoints = false;
        return model[method](request.unmarked);
      }
      if (!request || !refusesStaleReasoning(message) || thinkingOf(params, call.model).onMismatch === "error")
        throw error;
      request.reasoningRefused();
      return model[method]({ ...params, prompt: params.prompt.flatMap(withoutReasoning) });
    }
  }

  function watch(params: Params): Watch {
    const hasRecall = !!params.tools?.some(({ name }) => name === "harness_recall");
    return watchReply(conversation, requests.get(params), hasRecall);
  }

  return {
    specificationVersion: "v3",

    async transformParams({ params, model }) {
      const given = params as unknown as Params;
      const sent = (await conversation.guard("prepare the prompt", () => transform(given, model))) ?? given;
      onRequest(sent, model.modelId);
      return sent as unknown as typeof params;
    },

    async wrapGenerate(call) {
      return watchedResult(await send(call, "doGenerate", call.doGenerate), watch(call.params as Params));
    },

    async wrapStream(call) {
      const result = await send(call, "doStream", call.doStream);
      const through = watchedStream(watch(call.params as Params));
      return { ...result, stream: (result.stream as ReadableStream).pipeThrough(through) };
    },
  };
}
