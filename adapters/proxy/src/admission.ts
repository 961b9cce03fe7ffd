// The requests that the proxy turns away itself.
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { isIP } from "node:net";

export interface Refusal {
  status: number;
  message: string;
}

const FROM_A_PAGE = { status: 403, message: "requests from web pages are refused." };
const SUBSCRIPTION = {
  status: 403,
  message:
    "Anthropic does not allow changing requests that are made with a Claude subscription's login. Use an API key, or the Claude Code plugin: se wrap claude.",
};
const NOT_A_PATH = { status: 400, message: "this is a base URL for one provider, and not a forward proxy." };
/** Clients that try a WebSocket first take this status as the sign to use POST. */
const NO_SOCKETS = { status: 426, message: "WebSockets are not served. Send the request by POST." };

/** A page can point its own name at this machine, and its requests are then of the same origin. */
function namesThisMachine(host = ""): boolean {
  const name = URL.parse(`http://${host}`)?.hostname ?? "";
  return name === "localhost" || isIP(name.replace(/^\[|\]$/g, "")) !== 0;
}

function hasSubscription(headers: IncomingHttpHeaders): boolean {
  const keys = `${headers.authorization} ${headers["x-api-key"]}`;
  return keys.includes("sk-ant-oat") || /(?:^|,)\s*oauth-/.test(`${headers["anthropic-beta"]}`);
}

/** A proxy that others can reach is called by names that it cannot know. */
export function refusalOf({ url, headers }: IncomingMessage, isLocal: boolean): Refusal | undefined {
  if (headers.origin || headers["sec-fetch-site"]) return FROM_A_PAGE;
  if (!url?.startsWith("/")) return NOT_A_PATH;
  if (isLocal && !namesThisMachine(headers.host)) return FROM_A_PAGE;
  if (hasSubscription(headers)) return SUBSCRIPTION;
  return /websocket/i.test(headers.upgrade ?? "") ? NO_SOCKETS : undefined;
}

/** In a form that the clients of all three protocols show. */
export function refuse(response: ServerResponse, { status, message }: Refusal): void {
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify({ type: "error", error: { type: "proxy_error", message: `se proxy: ${message}` } }));
}
