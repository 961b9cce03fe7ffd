import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, readText } from "./repository.ts";

const SOURCES = globSync("{packages,adapters}/*/src/**/*.ts", { cwd: ROOT });
const imports = new Map(
  SOURCES.map((file) => [
    file,
    [...readText(file).matchAll(/(?:from |import\()"(\.[^"]+)"/g)].map(([, path]) => join(dirname(file), path)),
  ]),
);
const packageOf = (file) => file.split("/").slice(0, 2).join("/");

test("no source file imports itself by way of others", () => {
  const [done, cycles] = [new Set(), []];
  function visit(file, path) {
    if (path.includes(file)) cycles.push(path.slice(path.indexOf(file)).join(" > "));
    else if (!done.has(file)) for (const next of imports.get(file) ?? []) visit(next, [...path, file]);
    done.add(file);
  }
  for (const file of SOURCES) visit(file, []);
  expect(cycles).toEqual([]);
});

test("a package reaches another only by its name", () => {
  const across = [...imports].flatMap(([file, targets]) =>
    targets.filter((target) => packageOf(target) !== packageOf(file)).map(() => file),
  );
  expect(across).toEqual([]);
});

test("no adapter touches the meter or names a model", () => {
  const adapters = SOURCES.filter((file) => /^adapters\/(?:pi|ai-sdk|claude-code|opencode|proxy)\//.test(file));
  expect(adapters.filter((file) => /meter\.\w+ ?[(=]|opus|sonnet|haiku|gemini|\bgpt-/i.test(readText(file)))).toEqual(
    [],
  );
});

test("the workspace installs none of the real clients, which only their tests need", () => {
  const { dependencies, optionalDependencies } = JSON.parse(readText("tests/clients/package.json"));
  const locked = readText("pnpm-lock.yaml");
  expect(Object.keys({ ...dependencies, ...optionalDependencies }).filter((name) => locked.includes(name))).toEqual([]);
});
