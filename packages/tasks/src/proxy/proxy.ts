import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import pLimit from "p-limit";
import { APIS, type Json, objectIn } from "./apis.ts";
import { createBudget, type Hold, type Terms } from "./budget.ts";
import { appendEntry, type Entry } from "./ledger.ts";
import { createMeter } from "./meter.ts";
import { refusalOf } from "./request.ts";

export interface Upstream extends Terms {
  model: string;
  baseUrl: string;
}

export interface ProxyOptions {
  upstream: Upstream;
  key: string | undefined;
  capUsd: number;
  socket: string;
  ledger: string;
  /** Called when the cap refuses a request or cuts a reply short. */
  onCap?(): void;
}

type Outcome = Omit<Entry, "version" | "request">;

/** A local server's key is often a word such as "none", which any text may hold. */
export const MIN_SECRET_LENGTH = 16;
export const REFUSED = "Refused by the task's proxy";

const MAX_REQUEST_BYTES = 32 * 1024 * 1024;
const PASSED_ON = /^(accept|user-agent|anthropic-(version|beta)|(x-)?session[-_](id|affinity)|x-client-request-id)$/;
const PASSED_BACK = /^(content-type|retry-after(-ms)?|(x-)?request-id)$/;
/** With these statuses the provider has done no work. With a gateway's 502 or 504 it may have. */
const isUnbilled = (status: number): boolean => status < 500 || status === 503 || status === 529;
const NEVER_CONNECTED = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|CONNECT_TIMEOUT|CERT/;

function fail(response: ServerResponse, status: number, message: string): void {
  if (response.headersSent) return void response.destroy();
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify({ type: "error", error: { type: "proxy_error", message } }));
}

const only = (headers: Iterable<[string, unknown]>, names: RegExp): Record<string, string> =>
  Object.fromEntries([...headers].filter(([name]) => names.test(name)).map(([name, value]) => [name, String(value)]));

/** The sandbox's one way out. Whatever a request names, it goes to one URL, and only if the cap can pay for it. */
export async function startProxy({ upstream, key, capUsd, socket, ledger, onCap }: ProxyOptions) {
  const api = APIS[upstream.api];
  const endpoint = upstream.baseUrl.replace(/\/+$/, "") + api.path;
  const reserve = createBudget(upstream, capUsd);
  const masked = (text: string) => (key ? text.replaceAll(key, "[key]") : text);

  async function forward(request: IncomingMessage, response: ServerResponse, hold: Hold): Promise<Outcome> {
    const gone = new AbortController();
    response.on("close", () => gone.abort());
    const outcome = (unbilled: boolean, more: Partial<Outcome>): Outcome => {
      if (unbilled) hold.release();
      return { state: unbilled ? "failed" : "unreported", chargedUsd: unbilled ? 0 : hold.usd, ...more };
    };

    let reply: Response;
    try {
      reply = await fetch(endpoint + (request.url?.endsWith("?beta=true") ? "?beta=true" : ""), {
        method: "POST",
        headers: {
          ...only(Object.entries(request.headers), PASSED_ON),
          ...(key ? api.keyHeader(key) : {}),
          "content-type": "application/json",
        },
        body: hold.body,
        redirect: "manual",
        signal: gone.signal,
      });
    } catch (error) {
      const cause = String(objectIn((error as Error).cause).code ?? (error as Error).name);
      const note = `the provider did not answer (${cause})`;
      fail(response, 502, note);
      return outcome(NEVER_CONNECTED.test(cause), { status: 502, note });
    }

    const { status, headers } = reply;
    if (!reply.ok) {
      // Providers quote a bad key in their error.
      const text = masked(await reply.text().catch(() => ""));
      if (status < 400) fail(response, 400, "the provider answered with a redirect, which is not followed");
      else response.writeHead(status, only(headers, PASSED_BACK)).end(text);
      return outcome(isUnbilled(status), { status, note: text.slice(0, 500) });
    }

    const meter = createMeter(upstream.api, headers.get("content-type")?.includes("event-stream") ?? false);
    response.writeHead(status, only(headers, PASSED_BACK));
    // An error within a stream can quote the key too. Whole lines are passed on, so that no chunk's end splits it.
    const bytesOf = (text: string) =>
      Buffer.from((key?.length ?? 0) < MIN_SECRET_LENGTH ? text : masked(text), "latin1");
    let partial = "";
    try {
      for await (const chunk of reply.body ?? []) {
        meter.feed(chunk);
        const text = Buffer.from(chunk).toString("latin1");
        const end = text.lastIndexOf("\n") + 1;
        if (end > 0) response.write(bytesOf(partial + text.slice(0, end)));
        partial = end > 0 ? text.slice(end) : partial + text;
      }
      response.end(bytesOf(partial));
    } catch {
      response.destroy();
    }
    const settled = hold.settle(meter.end());
    if (settled?.cutShort) onCap?.();
    return settled
      ? { state: "reported", status, chargedUsd: settled.usd, tokens: settled.tokens }
      : outcome(false, { status });
  }

  async function serve(request: IncomingMessage, response: ServerResponse, body: Json, number: number) {
    const record = (entry: Outcome) => appendEntry(ledger, { request: number, ...entry });
    const refuse = (status: number, note: string) => {
      record({ state: "refused", chargedUsd: 0, status, note });
      fail(response, status, `${REFUSED}: ${note}`);
    };
    if (request.socket.destroyed) return;
    const isCall = request.method === "POST" && request.url?.split("?")[0]?.endsWith(api.path);
    const refusal = isCall ? refusalOf(body, upstream.model) : `only POST ${api.path} is served`;
    if (refusal) return refuse(400, refusal);
    const hold = reserve(body);
    if (!hold) {
      refuse(402, "the cost cap cannot pay for this request");
      return onCap?.();
    }
    record({ state: "sent", chargedUsd: hold.usd });
    record(await forward(request, response, hold));
  }

  // Requests are served one at a time: each may reserve the whole remaining budget, so a concurrent one would be refused.
  const inTurn = pLimit(1);
  let requests = 0;
  const server = createServer(async (request, response) => {
    if (request.headers["transfer-encoding"]) return fail(response, 411, "a request must state its length");
    if (Number(request.headers["content-length"]) > MAX_REQUEST_BYTES) {
      return fail(response, 413, "the request is over the limit of 32 MiB");
    }
    const body = objectIn(await json(request).catch(() => undefined));
    await inTurn(() => serve(request, response, body, ++requests)).catch((error: Error) =>
      fail(response, 400, masked(error.message)),
    );
  });
  await once(server.listen(socket), "listening");

  return {
    async close(): Promise<void> {
      server.close();
      server.closeAllConnections();
      // Waits for the requests that are still queued.
      await inTurn(() => {});
    },
  };
}
