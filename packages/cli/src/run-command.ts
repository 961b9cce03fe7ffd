import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, open, readFile, rm, stat } from "node:fs/promises";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { readWhole } from "@se/node";
import pidtree from "pidtree";

export interface Output {
  bytes: Buffer;
  exitCode?: number;
  /** Set if the output is over the limit. `bytes` then holds its two ends, and all of it stays in this file. */
  wholeAt?: string;
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * A shell passes no signal on to its children. A process group of their own would reach them, but would cut them off
 * from the terminal and from a SIGKILL to our group. Where there is no `ps`, the shell alone gets the signal.
 */
async function signalTree(shell: ChildProcess, signal: NodeJS.Signals): Promise<void> {
  const descendants = await pidtree(shell.pid as number).catch(() => []);
  shell.kill(signal);
  for (const pid of descendants) {
    try {
      process.kill(pid, signal);
    } catch {
      // It has ended meanwhile, or is another user's.
    }
  }
}

/** Runs a shell command. Both of its streams go to one file, which keeps their order, and the disk takes any size. */
export async function runCommand(command: string, limitMiB: number): Promise<Output> {
  const folder = await mkdtemp(join(tmpdir(), "se-run-"));
  const path = join(folder, "output.log");
  const file = await open(path, "a", 0o600);
  const child = spawn(command, { shell: true, stdio: ["inherit", file.fd, file.fd] });
  // Whoever stops us, such as a job's time limit, still gets what was printed until then.
  const forward = (signal: NodeJS.Signals): void => void signalTree(child, signal);
  for (const signal of STOP_SIGNALS) process.on(signal, forward);
  const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
  for (const signal of STOP_SIGNALS) process.off(signal, forward);
  await file.close();

  const exitCode = code ?? 128 + constants.signals[signal];
  if ((await stat(path)).size > limitMiB * 2 ** 20)
    return { bytes: Buffer.from((await readWhole(path)).text), exitCode, wholeAt: path };
  const bytes = await readFile(path);
  await rm(folder, { recursive: true });
  return { bytes, exitCode };
}
