// Takes one request to the upstream, and its reply back.
import type { IncomingMessage, ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { refusesBreakpoints, refusesStaleReasoning } from "@se/harness/plumbing";
import { MAX_MIB, parse, receive } from "./body.ts";
import type { Json } from "./client.ts";
import { type Exchange, HARNESS_HEADER, type Prepare } from "./exchange.ts";
import { anthropic } from "./protocols/anthropic.ts";
import { chat } from "./protocols/chat.ts";
import { type Protocol, PURPOSES, type Purpose } from "./protocols/protocol.ts";
import { responses } from "./protocols/responses.ts";
import { mayRefuse } from "./refusals.ts";
import { relayFor } from "./reply.ts";
import { passedOn, type Reply, type Upstream } from "./upstream.ts";

interface Route {
  protocol: Protocol<unknown>;
  purpose: Purpose;
  ending: string;
}

const ROUTES: Route[] = ([responses, chat, anthropic] as Protocol<unknown>[]).flatMap((protocol) =>
  PURPOSES.flatMap((purpose) => {
    const ending = protocol.paths[purpose];
    return ending ? { protocol, purpose, ending } : [];
  }),
);

export interface Parts {
  upstream: Upstream;
  prepare: Prepare;
  warn(message: string): void;
}

type Answered = Pick<Reply, "statusCode" | "headers"> & { body: Readable };

export const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

const encode = (body: Json): Buffer => Buffer.from(JSON.stringify(body));

function passBack({ statusCode, headers, body }: Answered, response: ServerResponse): Promise<void> {
  response.writeHead(statusCode, passedOn(headers)).flushHeaders();
  return pipeline(body, response);
}

/** `sent` is the exchange's body, unless that is the request's own. Nothing if the request cannot be worked on. */
async function exchangeFor(
  { url: path = "/", headers }: IncomingMessage,
  original: Buffer | Readable,
  { protocol, purpose }: Route,
  { prepare, warn }: Parts,
): Promise<(Exchange & { sent?: Buffer }) | undefined> {
  try {
    if (!Buffer.isBuffer(original)) throw new Error(`it is over ${MAX_MIB} MiB`);
    const { body, plain } = await parse(original, headers["content-encoding"]);
    const exchange = await prepare({ path, headers, body }, protocol, purpose);
    const sent = exchange.body === body ? undefined : encode(exchange.body);
    return { ...exchange, sent, checked: mayRefuse(sent ?? plain) ? exchange.checked : undefined };
  } catch (error) {
    warn(`a request was sent as it came: ${reasonOf(error)}`);
    return undefined;
  }
}

function secondTry(exchange: Exchange, error: string): Json | undefined {
  // A history outlives the way it was sent, as when the proxy is added to it. Bound reasoning would then be refused for ever.
  if (refusesStaleReasoning(error)) return exchange.withoutReasoning?.();
  return refusesBreakpoints(error) ? exchange.withoutBreakpoints?.() : undefined;
}

export async function forward(request: IncomingMessage, response: ServerResponse, parts: Parts): Promise<void> {
  const { upstream, warn } = parts;
  const hangUp = new AbortController();
  response.on("close", () => response.writableFinished || hangUp.abort());
  const { signal } = hangUp;
  const headers = passedOn(request.headers);
  const path = request.url?.split("?")[0] ?? "";
  const route = request.method === "POST" ? ROUTES.find(({ ending }) => path.endsWith(ending)) : undefined;
  const hasBody = "content-length" in request.headers || "transfer-encoding" in request.headers;
  const original = route ? await receive(request) : hasBody ? request : undefined;
  const exchange = route && original && (await exchangeFor(request, original, route, parts));
  if (!exchange || !(exchange.sent || exchange.answered))
    return passBack(await upstream.send(request, { body: original, headers, signal }), response);

  headers[HARNESS_HEADER] = "1";
  // The usage is read from the reply, so that must not be compressed.
  headers["accept-encoding"] = "identity";
  const { "content-encoding": _encoding, "content-length": _length, ...ofEdited } = headers;
  const send = (edited?: Buffer): Promise<Answered> =>
    upstream.send(request, { body: edited ?? original, headers: edited ? ofEdited : headers, signal });
  let reply = await send(exchange.sent);
  if (reply.statusCode === 400) {
    const error = await buffer(reply.body);
    const again = secondTry(exchange, error.toString());
    reply = again ? await send(encode(again)) : { ...reply, body: Readable.from([error]) };
  }

  const isReadable = reply.statusCode === 200 && (reply.headers["content-encoding"] ?? "identity") === "identity";
  const onFault = (error: unknown): void => warn(`could not read a reply: ${reasonOf(error)}`);
  const watching = { ...exchange, protocol: route.protocol, onFault };
  const relay = isReadable && relayFor(`${reply.headers["content-type"] ?? ""}`, !!exchange.body.stream, watching);
  if (!relay) return passBack(reply, response);
  const { "content-length": _replyLength, ...replyHeaders } = reply.headers;
  response.writeHead(reply.statusCode, passedOn(replyHeaders)).flushHeaders();
  await pipeline(reply.body, relay, response);
}
