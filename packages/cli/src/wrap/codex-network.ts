// The proxy takes Codex's place towards the provider, so it must go the way that Codex would have gone.
import { readFileSync } from "node:fs";
import type { IncomingHttpHeaders } from "node:http";
import tls from "node:tls";

/** A ChatGPT login works only at ChatGPT's address. */
export const openAiFor = (headers: IncomingHttpHeaders): string =>
  headers["chatgpt-account-id"] ? "https://chatgpt.com/backend-api/codex" : "https://api.openai.com/v1";

const variable = (env: NodeJS.ProcessEnv, name: string): string => env[name] || env[name.toLowerCase()] || "";

/** The user's corporate proxy, for the way from our proxy to the provider. */
export const outboundEnv = (env: NodeJS.ProcessEnv): Record<string, string> => ({
  http_proxy: variable(env, "HTTP_PROXY") || variable(env, "ALL_PROXY"),
  https_proxy: variable(env, "HTTPS_PROXY") || variable(env, "ALL_PROXY"),
  no_proxy: variable(env, "NO_PROXY"),
});

/** Without this, Codex sends even its requests for this machine to the corporate proxy. */
export function directToLoopback(env: NodeJS.ProcessEnv): Record<string, string> {
  const { http_proxy: corporate, no_proxy: exempt } = outboundEnv(env);
  if (!corporate || exempt === "*") return {};
  const withLoopback = (name: string): string => [env[name] || exempt, "127.0.0.1"].filter(Boolean).join(",");
  return { NO_PROXY: withLoopback("NO_PROXY"), no_proxy: withLoopback("no_proxy") };
}

/** Codex trusts the system's certificates and those in its own variable. Node trusts only its built-in ones. */
export function trustAsCodexDoes({ CODEX_CA_CERTIFICATE, SSL_CERT_FILE }: NodeJS.ProcessEnv): void {
  const file = CODEX_CA_CERTIFICATE || SSL_CERT_FILE;
  const own = file ? [readFileSync(file, "utf8")] : [];
  tls.setDefaultCACertificates([...tls.getCACertificates(), ...tls.getCACertificates("system"), ...own]);
}
