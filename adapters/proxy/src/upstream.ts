import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { BlockList, isIP } from "node:net";
import type { Readable } from "node:stream";
import { Agent, type Dispatcher, EnvHttpProxyAgent } from "undici";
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

/** Whether `NO_PROXY` has a range, such as 10.0.0.0/8, that holds this host. The HTTP library knows only names. */
function isInRange(hostname: string, noProxy: string): boolean {
  const familyOf = (address: string) => (isIP(address) === 6 ? "ipv6" : "ipv4");
  const ranges = new BlockList();
  for (const [, start = "", bits] of noProxy.matchAll(/([\da-f.:]+)\/(\d+)/gi)) {
    if (isIP(start) && Number(bits) <= (isIP(start) === 6 ? 128 : 32))
      ranges.addSubnet(start, Number(bits), familyOf(start));
  }
  const host = hostname.replace(/^\[|\]$/g, "");
  return isIP(host) !== 0 && ranges.check(host, familyOf(host));
}

export function connect({ upstream, env = process.env }: ProxyOptions): Upstream {
  const fixed = typeof upstream === "function" ? undefined : baseOf(upstream);
  const variable = (name: string): string => env[name] ?? env[name.toUpperCase()] ?? "";
  const direct = new Agent();
  const proxied = new EnvHttpProxyAgent({
    httpProxy: variable("http_proxy"),
    httpsProxy: variable("https_proxy"),
    noProxy: variable("no_proxy"),
  });
  return {
    send({ url = "/", method = "GET", headers }, outgoing) {
      const base = fixed ?? baseOf(typeof upstream === "function" ? upstream(headers) : upstream);
      // A model may think for a long time, and the client has a timeout of its own.
      const waits = { headersTimeout: 0, bodyTimeout: 0 };
      // The library would take the proxy for http where none is set for https.
      const hasProxy = !!variable(`${base.protocol.slice(0, -1)}_proxy`);
      const agent = hasProxy && !isInRange(base.hostname, variable("no_proxy")) ? proxied : direct;
      return agent.request({ ...outgoing, ...waits, method, origin: base.origin, path: pathUnder(base, url) });
    },
    close: async () => void (await Promise.all([direct.destroy(), proxied.destroy()])),
  };
}
