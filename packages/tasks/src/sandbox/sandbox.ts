import { spawn } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, readlinkSync, realpathSync, rmSync } from "node:fs";
import { userInfo } from "node:os";
import { dirname, join, relative } from "node:path";
import type { Writable } from "node:stream";
import { isWithin } from "../files.ts";
import { cacheVariables, type Folders, folderMounts, programFolders, pythonOf, scratchIn } from "./folders.ts";
import { SESSION, WORKSPACE, WRITABLE } from "./places.ts";
import { type Mount, runtime } from "./runtime.ts";

export { SESSION, WORKSPACE, WRITABLE } from "./places.ts";

export interface Sandbox extends Folders {
  workspace: string;
  session: string;
  /** Whether commands can run, which needs the system's programs. */
  shell: boolean;
  mounts?: Mount[];
  env?: Record<string, string>;
  /** The task's variables. Checks and the agent's commands get them, and pi does not: they could change what it sends. */
  commandEnv?: Record<string, string>;
}

export interface Execution {
  /** All of standard input, or a function that is handed the stream and must end it. */
  input?: string | ((stream: Writable) => void);
  seconds: number;
  signal?: AbortSignal;
  /** Takes standard output, which is then left out of the result. */
  onOutput?(text: string): void;
}

export interface Exit {
  /** Null if it was stopped. */
  code: number | null;
  timedOut: boolean;
  /** The end of what it printed. */
  output: string;
}

const KEPT_OUTPUT = 16 * 1024;
const UNDER_USR = ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share"];
const SYSTEM = [
  ...UNDER_USR.flatMap((name) => [`/${name}`, `/usr/${name}`, `/usr/local/${name}`]),
  "/etc/alternatives",
];

function shellMounts(): Mount[] {
  const npm = join(dirname(realpathSync(process.execPath)), "../lib/node_modules/npm");
  const { uid, gid } = userInfo();
  return [
    ...SYSTEM.filter(existsSync).map((at) =>
      lstatSync(at).isSymbolicLink() ? { at, link: readlinkSync(at) } : { at, from: at },
    ),
    { at: "/etc/passwd", script: `agent:x:${uid}:${gid}::${SESSION}/home:/bin/sh\n` },
    { at: "/etc/hosts", script: "127.0.0.1 localhost\n" },
    ...(existsSync(npm)
      ? [
          { at: "/opt/node/lib/node_modules/npm", from: realpathSync(npm) },
          ...["npm", "npx"].map((name) => ({
            at: `/opt/bin/${name}`,
            link: `/opt/node/lib/node_modules/npm/bin/${name}-cli.js`,
          })),
        ]
      : []),
  ];
}

export function readOnlyMounts(sandbox: Sandbox): Mount[] {
  const { shell, folders, mounts = [] } = sandbox;
  const wide = [...(shell ? shellMounts() : []), ...folderMounts(sandbox)];
  const rest = [...(shell ? folders.flatMap(pythonOf) : []), ...runtime().mounts, ...mounts].filter(
    ({ at }) => !wide.some((mount) => isWithin(at, mount.at)),
  );
  return [...new Map([...wide, ...rest].map((mount) => [mount.at, mount])).values()];
}

export const writableIn = (sandbox: Sandbox): string[] => [...WRITABLE, ...scratchIn(readOnlyMounts(sandbox))];

export const environmentOf = (sandbox: Sandbox): Record<string, string> => ({
  PATH: ["/opt/bin", ...programFolders(sandbox), "/usr/local/bin", "/usr/bin", "/bin"].join(":"),
  HOME: `${SESSION}/home`,
  LANG: "C.UTF-8",
  TZ: "UTC",
  // Bytecode beside the source would be a stray change that the agent did not choose.
  PYTHONDONTWRITEBYTECODE: "1",
  ...cacheVariables(sandbox),
  ...sandbox.env,
});

/**
 * Readies a mount point in a writable folder. Where an earlier command has put a link or a file on the way to it, the
 * mount is left out: bubblewrap would follow the link, and make folders wherever it leads.
 */
function clearWay({ workspace, session }: Sandbox, mount: Mount): boolean {
  const [inside, outside] = isWithin(mount.at, "/tmp") ? ["/tmp", join(session, "tmp")] : [WORKSPACE, workspace];
  if (!isWithin(mount.at, inside)) return true;
  const parts = relative(inside, mount.at).split("/");
  for (let depth = 1; depth <= parts.length; depth++) {
    const path = join(outside, ...parts.slice(0, depth));
    const found = lstatSync(path, { throwIfNoEntry: false });
    if (!found) break;
    // Our own link, from the last start with this session folder.
    if (depth === parts.length && "link" in mount && found.isSymbolicLink()) rmSync(path);
    else if (!found.isDirectory()) return false;
  }
  return true;
}

/** bubblewrap's options, and the scripts that it reads from descriptor 4 onwards. */
function optionsFor(sandbox: Sandbox): { options: string[]; scripts: string[] } {
  const scripts: string[] = [];
  const optionsOf = (mount: Mount): string[] => {
    if ("from" in mount) return ["--ro-bind", mount.from, mount.at];
    if ("link" in mount) return ["--symlink", mount.link, mount.at];
    return ["--perms", "0555", "--file", String(3 + scripts.push(mount.script)), mount.at];
  };
  const mounts = readOnlyMounts(sandbox).filter((mount) => clearWay(sandbox, mount));
  const options = [
    ...["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL", "--hostname", "sandbox"],
    ...["--bind", sandbox.workspace, WORKSPACE, "--bind", sandbox.session, SESSION],
    ...["--bind", join(sandbox.session, "tmp"), "/tmp"],
    ...mounts.flatMap(optionsOf),
    ...scratchIn(mounts).flatMap((at) => ["--tmpfs", at]),
    ...["--proc", "/proc", "--dev", "/dev"],
    ...["/proc", "/dev", "/"].flatMap((path) => ["--remount-ro", path]),
    ...["--chdir", WORKSPACE, "--clearenv"],
    ...Object.entries(environmentOf(sandbox)).flatMap((pair) => ["--setenv", ...pair]),
  ];
  return { options, scripts };
}

/** Runs a command in the sandbox. When it ends or is stopped, so does everything that it started. */
export function execute(sandbox: Sandbox, command: string[], execution: Execution): Promise<Exit> {
  const { input = "", seconds, signal, onOutput } = execution;
  for (const name of ["tmp", "home"]) mkdirSync(join(sandbox.session, name), { recursive: true, mode: 0o700 });
  const { options, scripts } = optionsFor(sandbox);
  const piped = [options.map((option) => `${option}\0`).join(""), ...scripts];
  // bubblewrap stays in the sandbox as process 1, where its own environment and command line can be read.
  const child = spawn(runtime().bwrap, ["--args", "3", "--", ...command], {
    env: {},
    argv0: "bwrap",
    detached: true,
    stdio: ["pipe", "pipe", "pipe", ...piped.map(() => "pipe" as const)],
  });
  // A sandbox that fails to start reads nothing, and says why in its output.
  const streamAt = (descriptor: number) => (child.stdio[descriptor] as Writable).on("error", () => {});
  for (const [index, text] of piped.entries()) streamAt(3 + index).end(text);
  if (typeof input === "string") streamAt(0).end(input);
  else input(streamAt(0));

  let output = "";
  let timedOut = false;
  const keep = (text: string) => {
    output = (output + text).slice(-KEPT_OUTPUT);
  };
  child.stdout?.setEncoding("utf8").on("data", onOutput ?? keep);
  child.stderr?.setEncoding("utf8").on("data", keep);
  const stop = () => child.kill("SIGKILL");
  const timer = setTimeout(() => {
    timedOut = true;
    stop();
  }, seconds * 1000);
  if (signal?.aborted) stop();
  signal?.addEventListener("abort", stop);

  return new Promise<Exit>((resolve, reject) => {
    child.on("error", reject).on("close", (code) => resolve({ code, timedOut, output: output.toWellFormed() }));
  }).finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  });
}
