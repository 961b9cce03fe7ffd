import type { Options } from "tsup";
import { library } from "../../tsup.base.ts";

// The libraries are devDependencies, so they are bundled and an install never asks a registry for them.
const command: Options = {
  ...library,
  entry: { se: "src/se.ts", watcher: "src/wrap/watcher.ts" },
  dts: false,
  treeshake: true,
  clean: ["!page/**"],
};

/** The report's script and style, which the command writes into each page. */
const page: Options = {
  entry: ["page/page.ts", "page/page.css"],
  outDir: "dist/page",
  tsconfig: "page/tsconfig.json",
  format: "iife",
  platform: "browser",
  target: "es2022",
  minify: true,
  outExtension: () => ({ js: ".js" }),
};

export default [command, page];
