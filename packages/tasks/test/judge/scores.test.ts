import { expect, test } from "vitest";
import { focusOf } from "../../src/judge/focus.ts";
import { coverageOf } from "../../src/judge/page/coverage.ts";
import { codeOf, declaredAmong } from "../../src/judge/page/declared.ts";
import { groundingOf } from "../../src/judge/page/grounding.ts";
import { MAX_PAGE_BYTES, parsePage } from "../../src/judge/page/page.ts";
import { structureOf } from "../../src/judge/page/structure.ts";
import { FILES, PAGE, REQUIREMENTS, SOURCE } from "../setup.ts";

const source = {
  paths: Object.keys(FILES),
  texts: () => [SOURCE, FILES["package.json"], "const dryRun = flags.has('x')"],
};

function faultsOf(markdown, requirements = REQUIREMENTS) {
  const page = parsePage(markdown);
  const scores = [
    structureOf(page, parsePage(PAGE)),
    coverageOf(page, requirements),
    groundingOf(page, "docs/cache.md", source, requirements.external),
  ];
  return scores.flatMap(({ faults }) => faults);
}

test("a page in other words and another form has no fault", () => {
  const page = `---
title: Caching
---
Call \`createCache()\` when a value is dear to make, and ask \`cache.getOrSet(key, make)\` for it. Keys may be \`text/plain\`,
as from \`JSON.stringify(x)\` or \`toString()\`. See \`src/cache.js\`, \`cache.js\`, \`--dry-run\` and [the site](https://example.invalid).

~~~js
import { readFileSync } from "node:fs";
import { createCache as make } from "tiny-cache";
~~~

## \`maxEntries\`

The default is 100.

## Lifetime

- \`ttlMs\` is 30,000ms unless set. With 0 you get: ttlMs must
  be positive. No room gives a CacheFullError.
`;
  expect(faultsOf(page)).toEqual([]);
  expect(faultsOf(`\uFEFF${page.replaceAll("\n", "\r\n")}`)).toEqual([]);
});

test.for([
  ["# Cache", "Cache", "does not start with one title"],
  ["## Errors", "# Errors", "does not start with one title"],
  ["## Errors", "#### Errors", 'skips a heading level at "Errors"'],
  ["## Errors", "## Later\n\n## Errors", 'has nothing under "Later"'],
  ['positive".', 'positive".\n\n```js\nopen', "leaves a code block open"],
  ["(#options)", "(#settings)", "links to #settings, which no heading makes"],
  ["`getOrSet`", "a method <!-- getOrSet -->", "lacks the symbol getOrSet"],
  ["`100`", "`100.5`", "lacks the default of maxEntries, 100"],
  ["| `100` |\n| `ttlMs` | `30_000`", "| |\n| `ttlMs` | `30_000` or 100", "lacks the default of maxEntries, 100"],
  ["must be positive", "is wrong", 'lacks the error "ttlMs must be positive"'],
  [/```js[^`]*```/, "", "lacks an example of createCache"],
  ["reads from", "or `cache.clear()` reads from", "the source has no clear"],
  ["reads from", "with `max_age: 3` reads from", "the source has no max_age"],
  ["reads from", "with `--no-expiry` reads from", "the source has no --no-expiry"],
  ["reads from", "in `src/store.js` reads from", "the source has no src/store.js"],
  ["reads from", "is written in `src/store.js` and reads from", "the source has no src/store.js"],
  ["reads from", "can save a value. The file `store.js` reads from", "the source has no store.js"],
  ["createCache();\n```", "createCache(); // src/store.js\n```\n`src/store.js`", "the source has no src/store.js"],
  [/$/, "\n```js\nopen", "leaves a code block open"],
  ["(../src/cache.js)", "(src/cache.js)", "the source has no src/cache.js"],
  ["{ createCache }", "{ createCache, warm }", "the source has no warm"],
  [
    "createCache();",
    "createCache();\ncache.evictAll();\ncache.getOrSet('a', { userId: 1 });",
    "the source has no evictAll",
  ],
  ["createCache();", "createCache({ ttlMs: 5, maxSize: { inBytes: 3 } });", "the source has no maxSize"],
  ["reads from", "or `createCache({ maxSize: 3 })` reads from", "the source has no maxSize"],
  ["reads from", "or `await evictAll()` reads from", "the source has no evictAll"],
  ["reads from", "in `src/store.js:12` reads from", "the source has no src/store.js"],
  ["`100`", "`-100`", "lacks the default of maxEntries, 100"],
  [/createCache\(\);(.*)`100`/s, "createCache({ maxEntries: 100 });$1`50`", "lacks the default of maxEntries, 100"],
  [
    /\| Name.*000` \|/s,
    "- Options\n  - `maxEntries`: 30000\n  - `ttlMs`: 30000, or 100",
    "lacks the default of maxEntries, 100",
  ],
  ["`getOrSet`", "[a method](https://example.invalid/getOrSet)", "lacks the symbol getOrSet"],
  ["## Errors", "## Later\n\n<!-- to do -->\n\n## Errors", 'has nothing under "Later"'],
  ['{ createCache } from "../src/cache.js"', '{ createCache, warm } from "tiny-cache"', "the source has no warm"],
])("replacing %s by %j is one fault", ([from, to, fault]) => {
  expect(faultsOf(PAGE.replace(from, to))).toEqual([fault]);
});

test("a record can name what must go, and what may come from elsewhere", () => {
  expect(faultsOf(PAGE, { gone: ["getOrSet", "getOr"] })).toEqual(["still names getOrSet"]);
  expect(faultsOf(`${PAGE}\nUnlike \`useMemo\`.`, { external: ["useMemo"] })).toEqual([]);
});

test("a bare list of the required names is no page", () => {
  expect(faultsOf("# Cache\n\n`createCache` `getOrSet`", { symbols: REQUIREMENTS.symbols })).toEqual([
    "has almost no prose",
  ]);
});

test("repeats, empty searches and unrelated reads are wandering, and a second look after a change is not", () => {
  const step = (name, args, text = "") => ({
    call: { name, arguments: args },
    result: { content: [{ type: "text", text }] },
  });
  const read = (path) => step("read", { path });
  const calls = [
    ...[read("package.json"), read("src/cache.js"), read("src/cache.js"), read("/workspace/src/other.js")],
    ...[step("grep", { pattern: "lru" }, "No matches found"), step("write", { path: "docs/cache.md" })],
    ...[read("src/cache.js"), read("docs/cache.md")],
  ];
  const record = { target: "docs/cache.md", requirements: REQUIREMENTS };
  expect(focusOf({ record, session: { calls } }, (path) => FILES[path])).toEqual({
    value: 5 / 8,
    faults: [
      "repeated a read call",
      "read src/other.js, which has nothing that the page needs",
      "grep found nothing for lru",
    ],
  });
});

const OPENING =
  "# Cache\n\nIt keeps each value for a while and then forgets it, so that it need not be made again.\n\n";
const LIFETIME = { defaults: [{ name: "ttlMs", value: "100" }] };

test.for([
  ["```html\n<!-- open\n```\n\n`<!--` createCache `-->`", { symbols: ["createCache"] }],
  ["max\\_age, _createCache_, __getOrSet__, __init__", { symbols: ["max_age", "createCache", "getOrSet", "__init__"] }],
  ["> `ttlMs` **must**\n> be &gt; 0", { errors: ["ttlMs must be > 0", "`ttlMs` must be"] }],
  ["## `ttlMs`\n\n| Type | Default |\n|-|-|\n| number | 100 |", LIFETIME],
  ["## `ttlMs`\n\n### Default\n\n100", LIFETIME],
  ["**`ttlMs`** (number)\n\nHow long it stays.\n\n**Default:** 100", LIFETIME],
  ["- `ttlMs`\n  - Default: 100", LIFETIME],
  ["- `ttlMs`\n\n  It is 100.", LIFETIME],
  ["<table><tr><td>ttlMs</td><td><code>100</code></td></tr></table>", LIFETIME],
  [
    "```js\nconst myCache = createCache();\nasync function loadUser(id) {}\n```\n\n`myCache.getOrSet()` calls `loadUser`",
    {},
  ],
  ['```js\nimport { readFileSync } from "node:fs";\n```\n\n`readFileSync()`', {}],
  ["`Node.js`, `require()`, `import()`, `len()`, `toFixed()`, `--help` and `cache.js:12`", {}],
  ["## _Big_ &amp; `a<T>`\n\n[a](#big--at) [b](#top)\n\n## Own {#mine}\n\n[c](#mine) <a name='x'></a> [d](#x)", {}],
  ["Save this as `run.js`, or create `src/app.js`. In your `app.toml`, it writes `out/report.json`.", {}],
  ["`main.py` shows it:\n\n```sh\npython main.py\n```\n\n`walk.mjs` too: `node walk.mjs`. So does `example.js`.", {}],
  ["```js title=server.js\nlisten();\n```\n\n`server.js` listens.", {}],
  ["```py\ndef load_user(id):\n    return id\nclass UserCache(Base):\n```\n\n`load_user` fills a `UserCache`.", {}],
  ["`oldName` is no longer there.", { gone: ["oldName"], external: ["oldName"] }],
  ["Here is `quickstart.js`:\n\n```js\ngo();\n```\n\n## `tour.js`\n\n```js\ngo();\n```", {}],
  ["A note[^1] on [a bucket](s3://a/b).\n\n[^1]: Elsewhere", {}],
])("%j has no fault", ([body, requirements]) => {
  expect(faultsOf(OPENING + body, requirements)).toEqual([]);
});

test("an object that a function takes as data has no invented options", () => {
  const page = parsePage('```js\nimport { store } from "./store.js";\nstore({ userId: 1 });\n```');
  const texts = () => ["export function store(value) {}"];
  expect(groundingOf(page, "store.md", { paths: [], texts }).faults).toEqual([]);
});

test.for([
  ["![logo](https://example.invalid/a.png)", ""],
  ['<p align="center">\n<img src="a.png">\n</p>', ""],
  ['<h1 align="center">\n<img src="a.png"><br>Tiny cache\n</h1>', "Tiny cache"],
  [
    "[![logo](https://example.invalid/a.png)](https://example.invalid)\n\n# Cache ![ci](https://example.invalid)",
    "Cache",
  ],
])("a page that starts with %j has a title", ([start, title]) => {
  const page = PAGE.replace("# Cache", start);
  expect([faultsOf(page), parsePage(page).title]).toEqual([[], title]);
});

test("an update inherits the faults of form that the page had, and no others", () => {
  const stale = `${PAGE}\n## Later\n`;
  const faults = (page) => structureOf(parsePage(page), parsePage(PAGE), parsePage(stale)).faults;
  expect(faults(stale)).toEqual([]);
  expect(faults(`${stale}\n## Never\n`)).toEqual(['has nothing under "Never"']);
});

test("a page is not held to a test of form that the real page fails", () => {
  const real = parsePage(PAGE.replace("## Errors", "## `get`\n\n## `set`"));
  const faults = (page) => structureOf(parsePage(page), real).faults;
  expect(faults(`${PAGE}\n## \`has\`\n`)).toEqual([]);
  expect(faults(PAGE.replace("## Errors", "#### Errors"))).toEqual(['skips a heading level at "Errors"']);
});

test("with a share, a page chooses its names and errors, and owes the defaults of the options that it names", () => {
  const requirements = { ...REQUIREMENTS, share: 0.5 };
  const coverage = (body) => coverageOf(parsePage(OPENING + body), requirements);
  const example = "```js\ncreateCache().getOrSet(key, make);\n```\n\n";
  expect(coverage(example)).toEqual({ value: 1, faults: [] });
  expect(coverage(`${example}\`ttlMs\` is 5.`).faults).toEqual(["lacks the default of ttlMs, 30000"]);
  expect(coverage("Call `createCache`.").value).toBeCloseTo(1 / 3);
});

const LIBRARIES = {
  "pyproject.toml": '[project]\nname = "arg-kit"\n',
  "src/arg_kit/__init__.py": "import os\nclass File:\n    def close(self): ...\ndef run(ctx: Context): ...\n",
  "src/arg_kit/types.py": "",
  "go.mod": "module example.com/tools/viper/v2\n",
  "viper.go": "type Config struct {}\nfunc Load() {}\n",
  "Cargo.toml": '[package]\nname = "tiny-toml"\n',
  "src/lib.rs": "pub fn parse() {}\n",
  "package.json": '{"name": "@scope/fetcher"}',
  "index.js": "export default { get() {} };\n",
};
const fenced = (code) => `\`\`\`\n${code}\n\`\`\``;

test.for([
  [fenced("arg_kit.SafeFile(max_size=10)"), ["SafeFile"]],
  [fenced("import arg_kit as kit\n@kit.command()\nkit.run(type=kit.NOTHING)"), ["command", "NOTHING"]],
  [fenced("file = arg_kit.File()\nfile.close()\nfile.shred()"), ["shred"]],
  [fenced("c := &viper.Settings{}\nviper.Load()\nfmt.Println(c)"), ["Settings"]],
  [fenced("tiny_toml::parse();\ntiny_toml::parse_all();"), ["parse_all"]],
  [fenced('import http from "@scope/fetcher";\nhttp.get();\nhttp.stream();'), ["stream"]],
  ["`arg_kit.SafeFile`, `ctx.close_all()` and `SafePath()`", ["SafeFile", "close_all", "SafePath"]],
  [fenced("cd arg_kit.git\nopen https://viper.Example.org\nconst viper = load();\nviper.bite();"), []],
  [fenced("from types import SimpleNamespace"), []],
  ["It raises `IsADirectoryError`, and takes a `BytesIO`, a `HashMap` or a `RequestInit`.", []],
  ["Use `os.path.expanduser()`, `functools.lru_cache` or `std::fs::read_to_string`.", []],
])("of the names in %j, the repository is held to lack %j", ([body, invented]) => {
  const paths = Object.keys(LIBRARIES);
  const texts = (wanted) => paths.filter((path) => wanted?.(path) ?? true).map((path) => LIBRARIES[path]);
  const { faults } = groundingOf(parsePage(body), "README.md", { paths, texts });
  expect(faults).toEqual(invented.map((name) => `the source has no ${name}`));
});

test.for(["> ", "- ", "*a ", "[a](", "_a*", "`a``", "<a ", "<!--"])("a page that is all %j gets a verdict", (unit) => {
  expect(faultsOf(unit.repeat(MAX_PAGE_BYTES / unit.length))).toContain("lacks the symbol createCache");
});

test("a word is a name of the project only where its shipped code declares it", () => {
  const files = {
    "a.js": '// function comment() {}\nexport function open({ depth = 1 }) {\n  const local = run("shell: x");\n}\n',
    "b.py": 'class Pool:\n    """def docstring(): no"""\n    def drain(self, force=False):\n        self.size = 0\n',
    "c.go": "type Pool struct {\n\tMaxIdle int\n}\nfunc (p *Pool) Close() error {\n",
    "test/d.js": "function fixture() {}\n",
  };
  const texts = (wanted) => Object.keys(files).flatMap((path) => (wanted(path) ? [files[path]] : []));
  const declared = ["open", "depth", "Pool", "drain", "force", "size", "Close", "MaxIdle"];
  const others = ["comment", "local", "shell", "run", "docstring", "fixture"];
  expect(declaredAmong(codeOf({ paths: [], texts }), [...declared, ...others])).toEqual(new Set(declared));
});
