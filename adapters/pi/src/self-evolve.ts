// The file that pi loads. pi lends its own modules only to files that it compiles, and compiling the bundle takes it
// seconds. Imported natively instead, the bundle would load a second pi from the clone's node_modules, which is as
// slow. So pi compiles only this file, which runs the bundle with pi's modules.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import * as agent from "@earendil-works/pi-coding-agent";
import * as tui from "@earendil-works/pi-tui";
import * as typebox from "typebox";
import * as value from "typebox/value";

const LENT: Record<string, unknown> = {
  "@earendil-works/pi-coding-agent": agent,
  "@earendil-works/pi-tui": tui,
  typebox,
  "typebox/value": value,
};

/** The bundle loads the others only when it needs them, but a copy that lacks one should fail at the start. */
const PARTS = ["index", "search", "secrets", "shell"];

const pathOf = (part: string): string => fileURLToPath(new URL(`../dist/${part}.cjs`, import.meta.url));

export default function load(pi: agent.ExtensionAPI): void {
  const missing = PARTS.map(pathOf).find((path) => !existsSync(path));
  if (missing) throw new Error(`${missing} is missing. Run scripts/pnpm build in the clone.`);
  const filename = pathOf("index");
  const fromNode = createRequire(filename);
  const module = { exports: {} as { default: typeof load } };
  // Through `require`, Node keeps its compiled code between starts. It is forgotten so that /reload sees a new build.
  fromNode(filename)(module, module.exports, (name: string) => LENT[name] ?? fromNode(name));
  delete fromNode.cache[filename];
  module.exports.default(pi);
}
