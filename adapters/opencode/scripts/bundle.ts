// Bundles the plugin with all that it imports, so that an install asks no registry and `se wrap` can carry a copy.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { writeLicences } from "../../../scripts/licences.ts";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const dist = join(root, "adapters/opencode/dist");

rmSync(dist, { recursive: true, force: true });
const built = await build({
  absWorkingDir: root,
  tsconfig: "tsconfig.json",
  entryPoints: {
    index: "adapters/opencode/src/index.ts",
    tui: "adapters/opencode/src/tui.ts",
    "wrapped/index": "adapters/opencode/src/wrapped.ts",
    "wrapped/tui": "adapters/opencode/src/tui.ts",
  },
  outdir: dist,
  bundle: true,
  platform: "node",
  format: "esm",
  // What the libraries load only when it is used stays out of OpenCode's start.
  splitting: true,
  minify: true,
  metafile: true,
  logLevel: "warning",
});
writeLicences([built], root, dist);
