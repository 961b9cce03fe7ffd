import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import type { Totals } from "@se/harness";
import { LRUCache } from "lru-cache";
import { refusalOf, refuse } from "./admission.ts";
import { createConversations } from "./conversations.ts";
import { createPreparer } from "./exchange.ts";
import { forward, reasonOf } from "./forward.ts";
import type { ProxyOptions } from "./options.ts";
import { connect } from "./upstream.ts";

export interface RunningProxy {
  /** Such as `http://127.0.0.1:8787`. A client uses it in place of the upstream's URL, or of that URL's origin. */
  url: string;
  /** Whether only this machine can reach it. */
  isLocal: boolean;
  /** The provider's usage, the harness's counters and the estimated net saving, over all conversations. */
  stats(): Totals;
  /** Ends the requests that are under way, too. */
  close(): Promise<void>;
}

/** So many different warnings are remembered as told. */
const MOST_WARNINGS = 1000;
/** Longer than clients keep an idle connection, so that none is closed just as a request sets out on it. */
const KEEP_ALIVE_MS = 10 * 60_000;

export async function startProxy(options: ProxyOptions): Promise<RunningProxy> {
  const { host = "127.0.0.1", port = 0, onWarning = console.warn } = options;
  const told = new LRUCache<string, true>({ max: MOST_WARNINGS });
  function warn(message: string): void {
    if (!told.has(message)) onWarning(message);
    told.set(message, true);
  }
  const conversations = createConversations(options, warn);
  const parts = { warn, upstream: connect(options), prepare: createPreparer(options, conversations, warn) };

  let isLocal = true;
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    const refusal = refusalOf(request, isLocal);
    if (refusal) return refuse(response, refusal);
    forward(request, response, parts).catch((error) => {
      // A reply that broke off must not look complete.
      if (response.headersSent) response.destroy();
      else refuse(response, { status: 502, message: `the upstream did not answer: ${reasonOf(error)}` });
    });
  });
  await once(server.listen(port, host), "listening");
  const { address, port: taken } = server.address() as AddressInfo;
  isLocal = address === "::1" || address.startsWith("127.");

  return {
    isLocal,
    url: `http://${isIPv6(address) ? `[${address}]` : address}:${taken}`,
    stats: conversations.totals,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await Promise.all([closed, parts.upstream.close()]);
      conversations.clear();
    },
  };
}
