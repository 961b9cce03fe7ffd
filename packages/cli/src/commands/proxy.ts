import { once } from "node:events";
import { join } from "node:path";
import { foldNotice, netSaving } from "@se/harness/internal";
import { archiveDriver, recordRun, settingsIn } from "@se/node";
import { startProxy } from "@se/proxy";
import type { Driver } from "@se/store";
import { unstorageDriver } from "@se/store/unstorage";
import { InvalidArgumentError, Option } from "commander";
import { command, wholeNumber } from "../arguments.ts";
import { counted } from "../format.ts";
import { openState, PROXY_PLACE, type State } from "../state.ts";
import { print, warn } from "../terminal.ts";

interface Flags {
  upstream: string;
  port: number;
  host: string;
  window?: number;
  redis?: string;
}

interface Storage {
  driver: Driver;
  close(): unknown;
}

const REDIS_TTL_SECONDS = 7 * 24 * 3600;
const MEBIBYTE = 1024 * 1024;

function portNumber(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw new InvalidArgumentError("It must be a whole number from 0 to 65535.");
}

const parser = command(
  "proxy",
  "Runs the harness between a provider and any agent that takes a base URL. It speaks OpenAI Responses, Chat Completions and Anthropic Messages. The agent also needs se mcp among its MCP servers.",
  ["se proxy --upstream https://api.openai.com/v1", "se proxy --upstream https://api.anthropic.com --window 200000"],
)
  .requiredOption("--upstream <url>", "the provider's base URL")
  .option("--port <number>", "0 takes a free one", portNumber, 8787)
  .option("--host <address>", "the address to listen on", "127.0.0.1")
  .option("--window <tokens>", "the model's context window: fold before it fills", wholeNumber(1000))
  .addOption(new Option("--redis <url>", "share conversations with other instances").env("SE_REDIS_URL"));

function onDisk({ folder, config, userFileIsBad }: State): Storage {
  const driver = archiveDriver(folder, PROXY_PLACE, () => [], {
    // A file that cannot be read may raise the cap.
    maxBytes: userFileIsBad ? Number.POSITIVE_INFINITY : config.maxArchiveMiB && config.maxArchiveMiB * MEBIBYTE,
    onEvictionError: ({ message }) => warn(`old texts could not be evicted: ${message}`),
  });
  return { driver, close: driver.settled };
}

async function inRedis(url: string): Promise<Storage> {
  // The URL may hold a password, so it is not repeated.
  if (!/^rediss?:$/.test(URL.parse(url)?.protocol ?? ""))
    throw new Error("--redis must be a redis:// or rediss:// URL.");
  const { createStorage } = await import("unstorage");
  const { default: redis } = await import("unstorage/drivers/redis");
  const keys = redis({ url, ttl: REDIS_TTL_SECONDS });
  const client = keys.getInstance?.();
  // The client tries again for as long as the server is away, with an error each time.
  client?.once("error", ({ message }: Error) => warn(`Redis does not answer: ${message}`)).on("error", () => {});
  return { driver: unstorageDriver(createStorage({ driver: keys })), close: () => client?.disconnect() };
}

export async function run(args: string[]): Promise<number> {
  const { redis, ...flags } = parser.parse(args, { from: "user" }).opts<Flags>();
  // Node takes an empty host to mean every address.
  if (!flags.host.trim()) throw new Error("--host must be an address, such as 127.0.0.1.");
  const state = openState();
  const storage = redis ? await inRedis(redis) : onDisk(state);
  try {
    const proxy = await startProxy({
      ...flags,
      driver: storage.driver,
      settings: settingsIn(state.config),
      maskSecrets: state.config.maskSecrets,
      onWarning: warn,
      onRun: (...run) =>
        state.config.telemetry !== false && recordRun(process.cwd(), join(state.folder, PROXY_PLACE.key), ...run),
      onEvent: (event) => event.type === "fold" && print(foldNotice({ ...event, summary: undefined })),
    });
    const stopped = Promise.race(["SIGINT", "SIGTERM"].map((signal) => once(process, signal)));
    if (!proxy.isLocal) warn("Other machines can reach this proxy, and keys travel to it unencrypted.");
    const path = new URL(flags.upstream).pathname.replace(/\/+$/, "");
    print(`Give your agent the base URL ${proxy.url}${path} and the MCP server "se mcp".`);
    await stopped;
    await proxy.close();
    const totals = proxy.stats();
    const counts = [
      counted(totals.requests, "request"),
      counted(totals.receipts, "receipt"),
      counted(totals.folds, "fold"),
    ];
    if (totals.requests > 0) print(`${counts.join(", ")}; about ${netSaving(totals).text}`);
    return 0;
  } finally {
    await storage.close();
  }
}
