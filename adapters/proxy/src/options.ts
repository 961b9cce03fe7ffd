import type { IncomingHttpHeaders } from "node:http";
import type { Activity, Settings, Split, Totals } from "@se/harness";
import type { Driver } from "@se/store";
import type { Client } from "./client.ts";

export interface ProxyOptions {
  /** The provider's base URL, or a function that chooses one. A request's path is put under it, unless it is there already. */
  upstream: string | ((headers: IncomingHttpHeaders) => string);
  /** 127.0.0.1 unless given. */
  host?: string;
  /** A free one unless given. */
  port?: number;
  settings?: Settings;
  /** The model's context window in tokens. The history is folded before it fills. */
  window?: number;
  /** Where the archive and the journal are kept. In memory unless given. */
  driver?: Driver;
  /** On unless `false`. */
  maskSecrets?: boolean;
  /** The project's folder, for a proxy that serves one. */
  root?: string;
  clients?: readonly Client[];
  /** Where `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY` are read, for the way to the upstream. `process.env` unless given. */
  env?: NodeJS.ProcessEnv;
  /** Told once of each thing that the harness could not do. `console.warn` unless given. */
  onWarning?(message: string): void;
  /** Told of each shortened result and each fold, when it is first sent. */
  onEvent?(event: Activity): void;
  /** Told what a conversation has used and saved, when it leaves memory or the proxy closes. */
  onRun?(run: { totals: Totals; split: Split }, about: { session: string; profile: string; model?: string }): void;
}
