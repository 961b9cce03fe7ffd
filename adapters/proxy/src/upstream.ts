import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import type { Readable } from "node:stream";
import { type Dispatcher, EnvHttpProxyAgent } from "undici";
import type { ProxyOptions } from "./options.ts";

export type Reply = Dispatcher.ResponseData;

export interface Outgoing {
  body: Buffer | Readable | undefined;
  headers: IncomingHttpHeaders;
  signal: AbortSignal;
}

export interface Upstream {
  /** It follows no redirect, and does not decode the reply. */
  send(request: IncomingMessage, outgoing: Outgoing): Promise<Reply>;
  close(): Promise<void>;
}

/** These describe one connection, and not the message. */
const HOP_BY_HOP = [
  ...["connection", "keep-alive", "te", "trailer", "transfer-encoding", "upgrade", "host", "expect"],
  ...["proxy-connection", "proxy-authorization", "proxy-authenticate"],
];

export function passedOn(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  const named = `${headers.connection}`.toLowerCase().split(/\s*,\s*/);
  const kept = Object.entries(headers).filter(([name]) => !HOP_BY_HOP.includes(name) && !named.includes(name));
  return Object.fromEntries(kept);
}

function baseOf(upstream: string): URL {
  const url = URL.parse(upstream);
  // The address may hold a key, so it is not repeated.
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Error("The upstream must be a URL that starts with https:// or http://.");
  if (url.username || url.password)
    throw new Error("The upstream must have no user name or password. The client sends its own key.");
  return url;
}

/** Dot segments are resolved first, so that no path leads out of the base. */
function pathUnder(base: URL, asked: string): string {
  const { pathname, search } = new URL(`http://proxy${asked}`);
  const prefix = base.pathname.replace(/\/+$/, "");
  const query = [base.search.slice(1), search.slice(1)].filter(Boolean).join("&");
  return (`${pathname}/`.startsWith(`${prefix}/`) ? pathname : prefix + pathname) + (query && `?${query}`);
}

export function connect({ upstream, env = process.env }: ProxyOptions): Upstream {
  const fixed = typeof upstream === "function" ? undefined : baseOf(upstream);
  const variable = (name: string): string => env[name] ?? env[name.toUpperCase()] ?? "";
  const agent = new EnvHttpProxyAgent({
    httpProxy: variable("http_proxy"),
    httpsProxy: variable("https_proxy"),
    noProxy: variable("no_proxy"),
  });
  return {
    send({ url = "/", method = "GET", headers }, outgoing) {
      const base = fixed ?? baseOf(typeof upstream === "function" ? upstream(headers) : upstream);
      // A model may think for a long time, and the client has a timeout of its own.
      const waits = { headersTimeout: 0, bodyTimeout: 0 };
      return agent.request({ ...outgoing, ...waits, method, origin: base.origin, path: pathUnder(base, url) });
    },
    close: () => agent.destroy(),
  };
}
