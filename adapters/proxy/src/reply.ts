// A model's reply on its way to the client. Its usage is read as it passes.
import { buffer } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import { fieldsOf, longWritesIn } from "@se/harness/plumbing";
import { createParser, type EventSourceMessage } from "eventsource-parser";
import { isJson, parseJson } from "./body.ts";
import type { Json } from "./client.ts";
import type { Exchange } from "./exchange.ts";
import type { Protocol } from "./protocols/protocol.ts";

type Relay = (chunks: AsyncIterable<Buffer>) => AsyncGenerator<Buffer | string>;

export interface Watching<M> extends Pick<Exchange, "answered" | "checked" | "compacted"> {
  protocol: Protocol<M>;
  onFault(error: unknown): void;
}

interface Watch {
  /** Returns the event, if the text is one. */
  take(json: string): Json | undefined;
  /** The events from the first call on. */
  callEvents: readonly Json[];
  /** Those events as the client may have them. */
  checked(): readonly Json[];
  hasEnded(): boolean;
  /** Counts the reply, unless its last event has had it counted. It resolves once the count is in the store. */
  end(): Promise<void>;
}

function eventIn(json: string): Json | undefined {
  try {
    const event = parseJson(json);
    return isJson(event) ? event : undefined;
  } catch {
    return undefined;
  }
}

function createWatch<M>({ protocol, answered, checked, onFault }: Watching<M>): Watch {
  const callEvents: Json[] = [];
  const usage: Json = {};
  let isInflated = false;
  let counted: Promise<void> | undefined;

  async function count(): Promise<void> {
    const calls = protocol.callsIn(callEvents).map(({ name }) => name);
    await answered?.({ usage: { ...protocol.tokensIn(usage), ...longWritesIn(usage) }, calls, isInflated });
  }
  function end(): Promise<void> {
    // The client gets the last event first.
    counted ??= setImmediate().then(count).catch(onFault);
    return counted;
  }

  return {
    callEvents,
    end,
    hasEnded: () => !!counted,
    take(json) {
      if (json === "[DONE]") void end();
      const event = eventIn(json);
      if (!event) return undefined;
      for (const [name, value] of Object.entries(fieldsOf(protocol.usageIn(event)))) usage[name] = value ?? usage[name];
      isInflated ||= protocol.showsHostedWork(event);
      if (callEvents.length > 0 || protocol.startsCall(event)) callEvents.push(event);
      if (protocol.isLast(event)) void end();
      return event;
    },
    checked() {
      try {
        return checked?.(callEvents) ?? callEvents;
      } catch (error) {
        onFault(error);
        return callEvents;
      }
    },
  };
}

/** Each chunk goes on as it came. Only the end of the connection waits for the count to be stored. */
const passedStream = (watch: Watch): Relay =>
  async function* (chunks) {
    const decoder = new TextDecoder();
    const parser = createParser({ onEvent: ({ data }) => void watch.take(data) });
    for await (const chunk of chunks) {
      // It is read first, since a client that has the last event may hang up.
      parser.feed(decoder.decode(chunk, { stream: true }));
      yield chunk;
    }
    await watch.end();
  };

const spelled = ({ event, id, data }: EventSourceMessage): string =>
  `${event ? `event: ${event}\n` : ""}${id ? `id: ${id}\n` : ""}data: ${data.replaceAll("\n", "\ndata: ")}\n\n`;

/** Text and reasoning go on at once. From the first call on, events wait until the calls are whole and can be checked. */
const checkedStream = (watch: Watch): Relay =>
  async function* (chunks) {
    const decoder = new TextDecoder();
    const held: { message: EventSourceMessage; event?: Json }[] = [];
    let ready = "";
    let isReleased = false;
    function release(): void {
      isReleased = true;
      const events = watch.checked();
      const isNamed = held.some(({ message }) => message.event);
      const anew = (one: Json) => ({ event: isNamed ? String(one.type) : undefined, data: JSON.stringify(one) });
      const others = held.flatMap(({ message, event }) => (event ? [] : message));
      const messages =
        events === watch.callEvents ? held.map(({ message }) => message) : [...events.map(anew), ...others];
      ready += messages.map(spelled).join("");
    }
    const parser = createParser({
      onEvent(message) {
        const event = watch.take(message.data);
        if (isReleased || watch.callEvents.length === 0) ready += spelled(message);
        else held.push({ message, event });
        if (!isReleased && watch.hasEnded()) release();
      },
    });
    for await (const chunk of chunks) {
      parser.feed(decoder.decode(chunk, { stream: true }));
      // A comment keeps the client from timing out while it waits.
      yield ready || ":\n\n";
      ready = "";
    }
    parser.feed("\n\n");
    if (!isReleased) release();
    yield ready;
    await watch.end();
  };

const passedReply = (watch: Watch): Relay =>
  async function* (chunks) {
    const parts: Buffer[] = [];
    for await (const chunk of chunks) {
      parts.push(chunk);
      yield chunk;
    }
    watch.take(Buffer.concat(parts).toString());
    await watch.end();
  };

const checkedReply = (watch: Watch): Relay =>
  async function* (chunks) {
    const bytes = await buffer(chunks);
    watch.take(bytes.toString());
    const events = watch.checked();
    await watch.end();
    yield events === watch.callEvents ? bytes : JSON.stringify(events[0]);
  };

const compactedReply = (compacted: (reply: Json) => Json): Relay =>
  async function* (chunks) {
    const bytes = await buffer(chunks);
    const reply = eventIn(bytes.toString());
    yield Array.isArray(reply?.output) ? JSON.stringify(compacted(reply)) : bytes;
  };

/** Nothing for a reply that is neither a stream of events nor JSON. The length may change. */
export function relayFor<M>(contentType: string, asksForStream: boolean, watching: Watching<M>): Relay | undefined {
  if (watching.compacted) return compactedReply(watching.compacted);
  const watch = createWatch(watching);
  if (contentType.includes("json")) return watching.checked ? checkedReply(watch) : passedReply(watch);
  if (contentType ? !contentType.includes("event-stream") : !asksForStream) return undefined;
  return watching.checked ? checkedStream(watch) : passedStream(watch);
}
