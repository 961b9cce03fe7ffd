// One request to a model: what is sent in its place, and what is done with its reply.
import { estimateTokens } from "@se/compact";
import {
  fieldsOf,
  type HistoryRequest,
  HOST_SIGN,
  ownToolOf,
  type Prepared,
  withoutReasoningOf,
} from "@se/harness/plumbing";
import { LRUCache } from "lru-cache";
import type { Client, ClientRequest, Json } from "./client.ts";
import type { Conversations, Open } from "./conversations.ts";
import { hashOf, type Opening, openingOf, ownerOf } from "./identity.ts";
import { createLastFacts } from "./last-facts.ts";
import type { ProxyOptions } from "./options.ts";
import type { Protocol, Purpose, Reading, Tool } from "./protocols/protocol.ts";
import { withCallsAsMade, withoutRefused } from "./refusals.ts";

export type Answer = Parameters<Prepared<unknown>["answered"]>[0];

export interface Exchange {
  /** The request's own body if nothing has changed. */
  body: Json;
  answered?(answer: Answer): Promise<unknown>;
  /** Takes the events of the reply's calls, and gives those that the client may have. */
  checked?(events: readonly Json[]): readonly Json[];
  /** The body to send if the provider has refused the reasoning in the first. */
  withoutReasoning?(): Json;
  /** The body to send if a gateway has refused our cache breakpoints. Later requests get none either. */
  withoutBreakpoints?(): Json;
  /** Takes the reply to a compaction, and gives the one that the client may have. */
  compacted?(reply: Json): Json;
}

export type Prepare = <M>(request: ClientRequest, protocol: Protocol<M>, purpose: Purpose) => Promise<Exchange>;

const NO_RECALL =
  "a request has no harness_recall among its tools, so nothing is removed from it. Add `se mcp` to the client's MCP servers.";
const ON_SERVER =
  "a request leaves its history with the provider (previous_response_id, conversation or item_reference), so it goes untouched. Have the client send the whole history.";
const HAS_HARNESS =
  "a request comes from an agent or a proxy that has the harness already, so it goes untouched. That agent needs no se proxy.";

/** On each request that we have worked on, for a further proxy on its way. */
export const HARNESS_HEADER = "x-se-harness";

/** So many conversations can be waiting for their first result. */
const MOST_OPENINGS = 10_000;

/** A client sends the same instructions and tools with every request, and an estimate reads each character. */
const fixedSizes = new LRUCache<string, number>({
  maxSize: 4_000_000,
  sizeCalculation: (_tokens, text) => text.length,
  memoMethod: (text) => estimateTokens(text),
});

function factsOf<M>({ fixed, tools, model, marksSettled }: Reading<M>, id: unknown, window?: number): HistoryRequest {
  return {
    tools: tools.map(({ name }) => name),
    fixedTokens: fixedSizes.memo(JSON.stringify(fixed)),
    marksSettled,
    // The limit on the output matters only for the room in the window, and a change in it has the history decided again.
    model: { ...model, id: String(id ?? ""), window, maxOutputTokens: window && model.maxOutputTokens },
  };
}

interface Known<M> {
  protocol: Protocol<M>;
  body: Json;
  reading: Reading<M>;
  facts: HistoryRequest;
  recall: Tool | undefined;
  breakpoints: { areRefused: boolean };
}

type Edits = Parameters<NonNullable<Protocol<unknown>["withBreakpoints"]>>[1];

function marked<M>(body: Json, edits: Edits, { protocol, breakpoints }: Known<M>): Exchange {
  const withOurs = breakpoints.areRefused ? body : (protocol.withBreakpoints?.(body, edits) ?? body);
  if (withOurs === body) return { body };
  function withoutBreakpoints(): Json {
    breakpoints.areRefused = true;
    return body;
  }
  return { body: withOurs, withoutBreakpoints };
}

function bodyWith<M>(messages: readonly M[], { body, reading }: Known<M>): Json {
  const isSame = messages.length === reading.history.length && messages.every((one, at) => one === reading.history[at]);
  return isSame ? body : reading.withHistory(messages);
}

/** The history with the decisions that have been sent, and no new one. */
async function asSentBefore<M>({ conversation }: Open<M>, known: Known<M>, purpose: Purpose): Promise<Exchange> {
  const { protocol, reading, facts } = known;
  const history = withCallsAsMade(reading.history, protocol, conversation);
  const { messages, changes } = await conversation.prepare(history, { ...facts, decidesNothing: true });
  const compacted = (reply: Json): Json => protocol.compacted?.(reply, history, changes.edits) ?? reply;
  return { body: bodyWith(messages, known), compacted: purpose === "compaction" ? compacted : undefined };
}

async function shortened<M>({ conversation }: Open<M>, known: Known<M>): Promise<Exchange> {
  const { protocol, body, reading, facts, recall } = known;
  const { format } = protocol;
  const prepared = await conversation.prepare(withCallsAsMade(reading.history, protocol, conversation), facts);
  const sending = (messages: readonly M[]): Exchange =>
    marked(bodyWith(messages, known), prepared.changes.edits.values(), known);
  function withoutReasoning(): Json {
    prepared.reasoningRefused();
    const read = prepared.messages.map((message, at) => format.read(message, at, () => undefined));
    return sending(format.write(prepared.messages, withoutReasoningOf(read))).body;
  }
  const wantsRefusal = fieldsOf(fieldsOf(body.thinking).block_binding).prefix_mismatch_behavior === "error";
  return {
    ...sending(prepared.messages),
    answered: prepared.answered,
    checked: recall && ((events) => withoutRefused(events, protocol, conversation, recall)),
    withoutReasoning: wantsRefusal ? undefined : withoutReasoning,
  };
}

export function createPreparer(
  options: ProxyOptions,
  conversations: Conversations,
  warn: (message: string) => void,
): Prepare {
  /** By the hash of a history that has no result yet, what the provider counted for it. */
  const counts = new LRUCache<string, Answer>({ max: MOST_OPENINGS });
  const breakpoints = { areRefused: false };
  const lastFacts = createLastFacts(options.driver);

  /** Tells a new conversation of its first request, which was made before it had an id. */
  async function catchUp<M>(
    { conversation }: Open<M>,
    { reading, facts }: Known<M>,
    { before }: Opening,
  ): Promise<void> {
    const answer = before && counts.get(before.hash);
    if (!answer) return;
    counts.delete(before.hash);
    await (await conversation.prepare(reading.history.slice(0, before.length), facts)).answered(answer);
  }

  return async <M>(given: ClientRequest, protocol: Protocol<M>, purpose: Purpose): Promise<Exchange> => {
    const isOf = (client: Client): boolean => client.protocol === protocol.name && client.recognises(given);
    const client = options.clients?.find(isOf) as Client<M> | undefined;
    // A compaction takes no tools.
    const body = (purpose !== "compaction" && client?.edit?.(given)) || given.body;
    const request = { ...given, body };
    const reading = protocol.read(body);
    if (reading.model.serverHistory) {
      warn(ON_SERVER);
      return { body: given.body };
    }
    const recalls = reading.tools.filter(({ name }) => ownToolOf(name) === "harness_recall");
    if (given.headers[HARNESS_HEADER] || recalls.some(({ description }) => `${description}`.includes(HOST_SIGN))) {
      warn(HAS_HARNESS);
      return { body: given.body };
    }
    const read = factsOf(reading, body.model, options.window);
    const facts = client?.facts ? client.facts(read, request) : read;
    if (!facts) return { body };
    const [recall] = recalls;
    const known = { protocol, body, reading, facts, recall, breakpoints };

    const owner = hashOf(protocol.name, client?.ownerOf?.(request) ?? ownerOf(request));
    const name = client?.conversationOf?.(request);
    const opening = name ? { hash: hashOf(owner, name) } : openingOf(reading.history, protocol.format, owner);
    const id = opening.hash;
    const hasId = !!name || !!opening.before;
    const kept = conversations.get<M>(id);
    function opened(recallTool: string): Open<M> {
      const now = conversations.get<M>(id);
      if (now?.recallTool === recallTool) return now;
      const parent = client?.parentOf?.(request);
      const parentId = parent && hashOf(owner, parent);
      const lessons = client?.lessonsFor?.(request);
      return conversations.open(id, { format: protocol.format, recallTool, client, parentId, lessons });
    }

    // A client may leave out its tools to ask for a summary, and by then the whole history may no longer fit.
    const hasTools = reading.tools.length > 0;
    if (purpose === "reply" && kept && !hasTools) return shortened(kept, known);
    const repeats = !hasTools || purpose === "compaction" || (purpose === "count" && !!recall);
    const last = repeats && hasId && (await lastFacts.get(id));
    if (last) return asSentBefore(opened(String(last.tools[0])), { ...known, facts: last }, purpose);
    if (purpose !== "reply") return { body };
    if (!recall) {
      // A request for a title has neither tools nor results, and says nothing of the client's setup.
      if (hasTools || opening.before) warn(NO_RECALL);
      return { body };
    }
    if (!hasId) return { ...marked(body, [], known), answered: async (answer) => counts.set(id, answer) };

    const open = opened(recall.name);
    lastFacts.set(id, facts, recall.name);
    if (!kept) await catchUp(open, known, opening);
    return shortened(open, known);
  };
}
