// Bundles the extension with the libraries, straight from their source, so that no install asks a registry for them.
// It is also the root's postinstall, because pi builds nothing when it installs from git. There only the root's own
// `dependencies` are present, so those list esbuild and whatever the libraries import.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { writeLicences } from "../../../scripts/licences.ts";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const dist = join(root, "adapters/pi/dist");
const common = {
  absWorkingDir: root,
  tsconfig: "tsconfig.json",
  bundle: true,
  platform: "node",
  // CommonJS inside a function, so that src/self-evolve.ts can answer the imports of pi's own modules.
  format: "cjs",
  // pi loads the bundle at every start, so it is small: the regex engine, shell parser and secret rules load when used.
  minify: true,
  metafile: true,
  logLevel: "warning",
} satisfies BuildOptions;

const RULES = "@secretlint/secretlint-rule-preset-recommend";
const lazyRules: Plugin = {
  name: "lazy-rules",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: new RegExp(`^${RULES}$`) }, ({ path }) => ({ path, namespace: "lazy" }));
    onResolve({ filter: /^unbash$/ }, ({ path }) => ({ path, namespace: "lazy-shell" }));
    onResolve({ filter: /^re2js$/ }, ({ path, kind }) =>
      kind === "dynamic-import" ? { path: "./search.cjs", external: true } : { path, namespace: "lazy-search" },
    );
    onLoad({ filter: /./, namespace: "lazy-search" }, () => ({
      contents: 'module.exports = { get RE2JS() { return require("./search.cjs").RE2JS; } };',
    }));
    onLoad({ filter: /./, namespace: "lazy-shell" }, () => ({
      contents: 'export const parse = (source) => require("./shell.cjs").parse(source);',
    }));
    onLoad({ filter: /./, namespace: "lazy" }, () => ({
      contents: 'module.exports = { get rules() { return require("./secrets.cjs").rules; } };',
    }));
  },
};

const builds = await Promise.all([
  build({
    ...common,
    entryPoints: ["adapters/pi/src/index.ts"],
    outfile: join(dist, "index.cjs"),
    // The parentheses make V8 compile the function with the file, which puts it in Node's compile cache.
    banner: { js: "module.exports = (function (module, exports, require) {" },
    footer: { js: "});" },
    alias: { "@noble/hashes/sha2.js": "./adapters/pi/src/sha2.ts" },
    external: ["@earendil-works/*", "typebox", "./search.cjs", "./secrets.cjs", "./shell.cjs"],
    plugins: [lazyRules],
    supported: { "dynamic-import": false },
  }),
  build({ ...common, entryPoints: ["re2js"], outfile: join(dist, "search.cjs") }),
  build({ ...common, entryPoints: ["unbash"], outfile: join(dist, "shell.cjs") }),
  build({ ...common, entryPoints: [RULES], outfile: join(dist, "secrets.cjs") }),
]);

writeLicences(builds, root, dist);
