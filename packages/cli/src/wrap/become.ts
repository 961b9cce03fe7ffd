import { spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { isatty } from "node:tty";
import { descriptorsAtRisk } from "./descriptors.ts";

const IS_WINDOWS = process.platform === "win32";

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export const findProgram = (name: string): string | undefined =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => resolve(folder, IS_WINDOWS ? `${name}.exe` : name))
    .find(isProgram);

/** Node makes its standard streams non-blocking. A program that does not expect that loses output to a slow reader. */
function restoreBlocking(): void {
  for (const stream of [process.stdin, process.stdout, process.stderr])
    (stream as { _handle?: { setBlocking?(on: boolean): void } })._handle?.setBlocking?.(true);
}

/**
 * Node forgets at its start that a hang-up was to be ignored. What is left to see of `nohup` is that it has taken the
 * streams off the terminal. Only Linux's takes the input too.
 */
const isOffTerminal = (): boolean => !(process.platform === "linux" ? [0, 1, 2] : [1, 2]).some(isatty);

/**
 * Node aborts if the system cannot start a file, so a small program starts it and can say why not. A shell drops
 * variables with names such as `a.b`, so it serves only for a path that `env` would take for an assignment.
 */
function starterOf(program: string): [string, ...string[]] {
  if (isOffTerminal() && isProgram("/usr/bin/nohup")) return ["/usr/bin/nohup", program];
  const hasEnv = !program.includes("=") && isProgram("/usr/bin/env");
  return hasEnv ? ["/usr/bin/env", program] : ["/bin/sh", "-c", 'exec "$0" "$@"', program];
}

export interface Start {
  program: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  /** Stops what this process runs beside the program. With it, the program is a child of this process. */
  close?(): Promise<void>;
}

/** Runs a program as a child that gets this process's signals and descriptors, and ends as it ends. */
async function runAsChild({ program, args, env, close }: Start, descriptors: number[]): Promise<number> {
  const [command, ...before] = IS_WINDOWS ? [program] : starterOf(program);
  const stdio = Array.from({ length: Math.max(2, ...descriptors) + 1 }, (_, fd) =>
    fd <= 2 || descriptors.includes(fd) ? fd : "ignore",
  );
  const child = spawn(command, [...before, ...args], { env, stdio });
  const signals = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP"] as const;
  function passOn(signal: NodeJS.Signals): void {
    // A terminal gives its keys to the child as well, which must not get them twice.
    const isKey = (signal === "SIGINT" || signal === "SIGQUIT") && [0, 1, 2].some(isatty);
    if (!isKey) child.kill(signal);
  }
  for (const signal of signals) process.on(signal, passOn);
  const [code, killedBy] = await once(child, "exit").finally(close);
  for (const signal of signals) process.off(signal, passOn);
  if (killedBy) process.kill(process.pid, killedBy);
  return code ?? 1;
}

/**
 * Puts a program in this process's place, so that its exit code, signals, job control and terminal are its own.
 * Windows cannot do that, and Node would close descriptors such as that of `/dev/fd/5`. It is then a child.
 */
export function become(start: Start): Promise<number> {
  const descriptors = descriptorsAtRisk(start.args);
  restoreBlocking();
  if (!IS_WINDOWS && !start.close && descriptors.length === 0) {
    const starter = starterOf(start.program);
    process.execve?.(starter[0], [...starter, ...start.args], start.env);
  }
  return runAsChild(start, descriptors);
}
