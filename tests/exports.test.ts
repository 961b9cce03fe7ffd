// What the user docs show must keep working, and these snapshots make any change to a package's surface visible.
// Remove a line freely if no doc of the last release showed it. Otherwise give the upgrade step in a changeset.
import { join } from "node:path";
import { SettingsSchema, TOOLS } from "@se/harness";
import ts from "typescript";
import { expect, test } from "vitest";
import { newUser } from "../packages/cli/test/se.ts";
import { PUBLIC, ROOT, readText } from "./repository.ts";

const matches = (name, lines) => expect(`${lines.join("\n")}\n`).toMatchFileSnapshot(`exports/${name}.txt`);

const entriesOf = ({ name, folder, publishConfig, exports: all = {} }) =>
  Object.entries(publishConfig?.exports ?? all).flatMap(([path, { types }]) =>
    types ? [[name + path.slice(1), join(ROOT, folder, types)]] : [],
  );
const libraries = PUBLIC.filter((manifest) => entriesOf(manifest).length > 0);
const program = ts.createProgram(
  libraries.flatMap(entriesOf).map(([, file]) => file),
  { module: ts.ModuleKind.NodeNext, strict: true, types: [] },
);
const checker = program.getTypeChecker();

/** A value by its name, and an object type with the names of its fields. */
function linesFor(exported) {
  const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
  if (symbol.flags & ts.SymbolFlags.Value) return [exported.name];
  const type = checker.getDeclaredTypeOfSymbol(symbol);
  const fields = type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection) ? type.getProperties() : [];
  const optional = (field) => (field.flags & ts.SymbolFlags.Optional ? "?" : "");
  return [`type ${exported.name}`, ...fields.map((field) => `type ${exported.name}.${field.name}${optional(field)}`)];
}

test.each(libraries.map((manifest) => [manifest.name, manifest]))("the exports of %s", async (name, manifest) => {
  const lines = entriesOf(manifest).flatMap(([entry, file]) =>
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
      .flatMap(linesFor)
      .sort()
      .map((line) => `${entry}: ${line}`),
  );
  await matches(name.replace("@se/", ""), lines);
});

test("the tools and settings of @se/pi", async () => {
  const settings = Object.keys(JSON.parse(readText("adapters/pi/config.schema.json")).properties);
  expect(settings).toEqual(expect.arrayContaining(Object.keys(SettingsSchema.properties)));
  const tools = Object.entries(TOOLS).flatMap(([name, { parameters }]) =>
    Object.keys(parameters.properties).map((argument) => `tool ${name}: ${argument}`),
  );
  await matches("pi", [...tools, ...settings.map((key) => `setting ${key}`)].sort());
});

test("the commands and flags of @se/cli", { timeout: 300_000 }, async () => {
  const { se } = newUser();
  const [commands, lines] = [[[]], []];
  for (const words of commands) {
    const help = (await se([...words, "--help"])).stdout;
    const namesUnder = (heading, pattern) =>
      [...(help.split(`\n${heading}:\n`)[1]?.split("\n\n")[0] ?? "").matchAll(pattern)].map(([, name]) => name);
    lines.push(...namesUnder("Options", /^ {2}(?:-\w, )?(--[\w-]+)/gm).map((flag) => ["se", ...words, flag].join(" ")));
    for (const name of namesUnder("Commands", /^ {2}([\w-]+)/gm)) if (name !== "help") commands.push([...words, name]);
  }
  await matches("cli", lines.sort());
});
