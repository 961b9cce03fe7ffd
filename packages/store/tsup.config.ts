import { copyFile } from "node:fs/promises";
import type { Options } from "tsup";
import { library } from "../../tsup.base.ts";

// Secretlint's rules are bundled, so that their one import from Node can be replaced and the store runs anywhere.
export default {
  ...library,
  entry: ["src/index.ts", "src/fs.ts", "src/plumbing.ts", "src/unstorage.ts"],
  esbuildOptions(options) {
    options.alias = { "node:path": "pathe" };
  },
  onSuccess: () =>
    copyFile("node_modules/@secretlint/secretlint-rule-preset-recommend/LICENSE", "dist/secretlint-licence.txt"),
} satisfies Options;
