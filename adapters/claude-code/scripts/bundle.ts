// Builds dist/, which is the plugin's whole folder, and a marketplace that lists it. It needs nothing beside it but Node.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type BuildOptions, build } from "esbuild";
import { writeLicences } from "../../../scripts/licences.ts";
import manifest from "../package.json" with { type: "json" };

const root = fileURLToPath(new URL("../../..", import.meta.url));
const [source, dist] = [join(root, "adapters/claude-code/src"), join(root, "adapters/claude-code/dist")];

function write(path: string, content: string | object): void {
  mkdirSync(dirname(join(dist, path)), { recursive: true });
  writeFileSync(join(dist, path), typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`);
}

rmSync(dist, { recursive: true, force: true });
const common: BuildOptions = { absWorkingDir: root, tsconfig: "tsconfig.json", bundle: true, format: "esm" };
// The client reads the mod's source to see what it uses, so the names in it stay.
await build({ ...common, entryPoints: [join(source, "mod/hooks.ts")], outfile: join(dist, "hooks/mod.js") });
const { metafile } = await build({
  ...common,
  entryPoints: [join(source, "helper/main.ts")],
  outfile: join(dist, "helper/main.js"),
  platform: "node",
  minify: true,
  metafile: true,
});

const { version, description, license } = manifest;
const author = { name: "self-evolve" };
write(".claude-plugin/plugin.json", { name: "se", version, description, license, author });
write(".claude-plugin/marketplace.json", {
  ...{ name: "self-evolve", description, owner: author },
  plugins: [{ name: "se", source: "./", description }],
});

// A client that has no mods, or has them turned off, still runs this hook.
const systemMessage =
  "self-evolve is off, since this Claude Code did not load its mod. It needs a recent version with mods on.";
const command = `[ -n "$SE_MOD_LOADED" ] || echo '${JSON.stringify({ systemMessage })}'`;
write("hooks/hooks.json", {
  modules: ["./mod.js"],
  hooks: { SessionStart: [{ matcher: "startup|resume", hooks: [{ type: "command", command }] }] },
});

write("helper/package.json", { type: "module" });

writeLicences([{ metafile }], root, dist);
