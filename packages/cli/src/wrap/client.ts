// What `se wrap` and `se doctor` know of a client.
import { spawnSync } from "node:child_process";
import type { Start } from "./become.ts";

/** The user's command. */
export interface Invocation {
  program: string;
  args: string[];
  env: NodeJS.ProcessEnv;
}

/** What makes a client run with the harness, once. */
export interface Launch extends Pick<Start, "close"> {
  /** They go before the user's own. */
  args?: string[];
  /** In place of the user's own, for a client to which it matters where ours stand. */
  allArgs?: string[];
  env?: Record<string, string>;
  /** The adapter will call `announceLoad`, and the user is told if it never does. */
  announces?: boolean;
  /** Why the harness cannot load, if that is plain from the command. The client then starts as it is. */
  obstacle?: string;
}

export interface Client {
  title: string;
  /** The folder in `adapters/` whose build is copied to the same name in this package's `dist/adapters/`. */
  adapter?: string;
  /** The versions that the tests run, oldest first. */
  tested: string[];
  /** `folder` is the copy of the adapter. */
  launch(invocation: Invocation, folder: string): Launch | Promise<Launch>;
  /** Throws the reason if the client's own settings keep the harness out. */
  check?(): void;
  /** What may have kept the adapter from loading, if it never announced itself. */
  suspects?: string;
}

/** What the client's `--version` says. Nothing if it fails. */
export function versionOf(program: string): string | undefined {
  const { stdout } = spawnSync(program, ["--version"], { encoding: "utf8", timeout: 20_000, killSignal: "SIGKILL" });
  return /\d+\.\d+\.\d+/.exec(stdout ?? "")?.[0];
}

/** Whether the version is before the tested one of its major version, or before all of them. */
export function isOlder(version: string, tested: readonly string[]): boolean {
  const peer = tested.find((one) => Number.parseInt(one, 10) === Number.parseInt(version, 10)) ?? tested[0] ?? "";
  return version.localeCompare(peer, "en", { numeric: true }) < 0;
}

/** The first of these flags that the user gave. What follows `--` is not a flag. */
export function flagAmong(args: readonly string[], ...flags: string[]): string | undefined {
  const end = args.indexOf("--");
  const given = args.slice(0, end === -1 ? undefined : end).map((arg) => arg.split("=")[0]);
  return flags.find((flag) => given.includes(flag));
}

export const asksForHelp = (args: readonly string[]): boolean => !!flagAmong(args, "-h", "--help", "-v", "--version");
