import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { hashOfFile, sha256 } from "../files.ts";
import { packageFolder } from "../sandbox/runtime.ts";
import { snapshotOf } from "../task/snapshot.ts";

export interface Extension {
  mounts: { from: string; at: string }[];
  /** What pi is told to load, in the sandbox. */
  entry: string;
  record: { name: string; sha256: string };
}

const AT = "/opt/extension";

export const harnessFolder = (): string => packageFolder("@se/pi") ?? "@se/pi";

interface Manifest {
  files: string[];
  pi: { extensions: [string] };
}

const hashOf = (path: string): string =>
  statSync(path).isDirectory() ? sha256(JSON.stringify([...snapshotOf(path)])) : hashOfFile(path);

/** Mounts all that the package's manifest packs, so that a sandbox has just what an installation has. */
function harness(): Extension {
  const folder = harnessFolder();
  const { files, pi } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Manifest;
  const mounts = files.map((name) => ({ from: join(folder, name), at: `${AT}/${name}` }));
  const missing = mounts.find(({ from }) => !existsSync(from));
  if (missing) throw new Error(`${missing.from} is missing. Run scripts/pnpm build in the clone.`);
  return {
    mounts,
    entry: posix.join(AT, pi.extensions[0]),
    record: { name: "harness", sha256: sha256(mounts.map(({ from }) => hashOf(from)).join()) },
  };
}

/** "harness", or the path of another extension's file or folder. */
export function extensionOf(name: string): Extension {
  if (name === "harness") return harness();
  if (!existsSync(name)) throw new Error(`There is no extension at ${name}`);
  const from = realpathSync(name);
  const isFolder = statSync(from).isDirectory();
  const at = isFolder ? AT : `${AT}/${basename(from)}`;
  const hash = hashOf(from);
  // The name "harness" grants its tools, so a folder of that name is told apart.
  return { mounts: [{ from, at }], entry: at, record: { name: basename(from) + (isFolder ? "/" : ""), sha256: hash } };
}
