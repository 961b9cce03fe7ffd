// Honest and junk answers to tasks that are mined from real git histories.
import { describe, expect, test } from "vitest";
import { mentions, parsePage } from "../../src/judge/page/page.ts";
import { pageScoresOf } from "../../src/judge/page/scores.ts";
import { promptFor } from "../../src/task/prompt.ts";
import { isPage } from "../../src/task/record.ts";
import { HONEST_PAGES, HONEST_UPDATES } from "../answers/honest.ts";
import { bareFacts, JUNK_PAGES, JUNK_UPDATES } from "../answers/junk.ts";
import { PROJECTS } from "../answers/projects.ts";
import { FILES, PAGE, repository, SOURCE, se } from "../setup.ts";

const mined = new Map();

async function taskOf(project, family) {
  const [before, change] = PROJECTS[project];
  if (!mined.has(project)) {
    const { out } = await se("task", "mine", repository(before, change).folder);
    mined.set(
      project,
      out.split("\n").map((line) => JSON.parse(line)),
    );
  }
  const record = mined.get(project).find((candidate) => candidate.family === family);
  const files = { ...before, ...change };
  const texts = (wanted) =>
    Object.entries(files).flatMap(([path, text]) => (!isPage(path) && (wanted?.(path) ?? true) ? [text] : []));
  const [reference, stale] = [files[record.target], before[record.target]];
  const standard = {
    ...record,
    source: { paths: [...Object.keys(files), "logo.png"], texts },
    reference: parsePage(reference),
    stale: family === "update-page" ? parsePage(stale) : undefined,
  };
  const scores = (page) => pageScoresOf(parsePage(page), record.target, standard);
  return {
    ...{ ...record, reference, stale, scores },
    prose: standard.reference.prose.replace(/\s+/g, " "),
    code: Object.entries(change).find(([path]) => !isPage(path))[1],
    faults: (page) => Object.values(scores(page)).flatMap(({ faults }) => faults),
  };
}

describe.for(Object.keys(PROJECTS))("%s", (project) => {
  test.for(["write-page", "update-page"])("the real page solves its %s task", async (family) => {
    const task = await taskOf(project, family);
    expect(task.faults(task.reference)).toEqual([]);
  });

  test.for(["write-page", "update-page"])("the prompt of its %s task holds no requirement", async (family) => {
    const task = await taskOf(project, family);
    const { symbols, errors = [], defaults } = task.requirements;
    const required = [...symbols, ...errors, ...defaults.map(({ name }) => name)];
    expect(required.filter((name) => mentions(promptFor(task), name))).toEqual([]);
  });

  test.for(Object.entries(HONEST_PAGES[project]))("%s is solved", async ([, page]) => {
    expect((await taskOf(project, "write-page")).faults(page)).toEqual([]);
  });

  test.for(Object.entries(HONEST_UPDATES[project]))("%s is a right update", async ([, edit]) => {
    const task = await taskOf(project, "update-page");
    expect(task.faults(edit(task.stale))).toEqual([]);
  });

  test.for([
    ...Object.entries(JUNK_PAGES).map(([kind, junk]) => [kind, "write-page", ...junk]),
    ...Object.entries(JUNK_UPDATES).map(([kind, junk]) => [kind, "update-page", ...junk]),
  ])("%s is junk", async ([, family, make, fault]) => {
    const task = await taskOf(project, family);
    const honest =
      family === "write-page"
        ? Object.values(HONEST_PAGES[project])[0]
        : Object.values(HONEST_UPDATES[project])[0](task.stale);
    expect(task.scores(make({ ...task, honest }))).toMatchObject({
      coverage: { faults: [] },
      substance: { value: 0, faults: expect.arrayContaining([expect.stringMatching(fault)]) },
    });
  });
});

test("a readme under a logo gives tasks about the project, which ask for no sample word or command", async () => {
  const { brief, requirements } = await taskOf("queue", "write-page");
  expect(brief).toBe(
    "Its subject is the project as a whole.\n\nIts topics are:\n- Usage\n- Options\n- Flow control\n- Errors",
  );
  expect(requirements.symbols.toSorted()).toEqual(
    ["close", "concurrency", "enqueue", "maxWaiting", "pause", "resume", "timeoutMs", "whenIdle"].toSorted(),
  );
});

test("a callback is not required as an error, nor the lack of a default as a default", async () => {
  const { folder } = repository({
    ...FILES,
    "src/hooks.js": "export const watch = ({ onError = undefined } = {}) => onError;\n",
    "docs/cache.md": `${PAGE}\nThe callback \`onError\` defaults to \`undefined\`.\n`,
  });
  const { symbols, errors, defaults } = JSON.parse((await se("task", "mine", folder)).out).requirements;
  expect(symbols).toContain("onError");
  expect(errors).toEqual(["CacheFullError", "ttlMs must be positive"]);
  expect(defaults.map(({ name }) => name)).toEqual(["maxEntries", "ttlMs"]);
});

async function mine(...commits) {
  const { out, err } = await se("task", "mine", repository(...commits).folder, "--verbose");
  return { err, records: out ? out.split("\n").map((line) => JSON.parse(line)) : [] };
}

test("a new page is not required to have a sample flag, a name of the language, or a default that is a type", async () => {
  const { records } = await mine({
    ...FILES,
    "src/cli.py":
      'mode = "mode"\nflags = ["--foo", "--quiet"]\ntry: run()\nexcept IsADirectoryError: TemporaryDirectory()\n',
    "src/types.ts": "export type Reader = {\n  getOrSet: <T = unknown>() => T;\n};\n",
    "docs/cache.md": `${PAGE}
Try \`--foo\`, \`--mode\` or \`--quiet\` in a \`TemporaryDirectory\`, and catch \`IsADirectoryError\`.

\`getOrSet\` takes a type, which defaults to \`unknown\`.
`,
  });
  const { symbols, errors, defaults } = records[0].requirements;
  expect(symbols).toEqual(["getOrSet", "createCache", "maxEntries", "ttlMs", "--quiet"]);
  expect(errors).toEqual(["CacheFullError", "ttlMs must be positive"]);
  expect(defaults.map(({ name }) => name)).toEqual(["maxEntries", "ttlMs"]);
});

test("an honest page need not quote the errors that the real one chose", async () => {
  const task = await taskOf("queue", "write-page");
  const [honest] = Object.values(HONEST_PAGES.queue);
  expect(task.faults(honest.replace(/## Troubleshooting[^#]*/, ""))).toEqual([]);
});

test("a name that the brief gives away is not required", async () => {
  const { records } = await mine({ ...FILES, "docs/cache.md": PAGE.replace("# Cache", "# createCache") });
  expect(records[0].requirements.symbols).toEqual(["getOrSet", "maxEntries", "ttlMs"]);
  expect(records[0].requirements.examples).toBeUndefined();
});

test("an update need not tell of older code that the real one told of, and must drop a class that is gone", async () => {
  const page = PAGE.replace(/## Errors.*/s, "It may throw `OldError`.\n");
  const before = { ...FILES, "src/cache.js": `${SOURCE}class OldError {}\n`, "docs/cache.md": page };
  const { records } = await mine(before, { ...FILES, "src/cache.js": SOURCE.replace("Error {}", "Error { }") });
  const { errors, gone } = records.find(({ family }) => family === "update-page").requirements;
  expect([errors, gone]).toEqual([undefined, ["OldError"]]);
});

test("a task is mined only if its real page solves it", async () => {
  const loose = PAGE.replace("# Cache", "### Cache").replace("## Errors", "## `get`\n\n## Errors");
  expect((await mine({ ...FILES, "docs/cache.md": loose })).records).toHaveLength(1);

  // Markdown takes the stars for emphasis, so a reader of the real page never sees the message.
  const { records, err } = await mine(FILES, {
    "src/other.js": 'throw new Error("give *one* key only");\n',
    "docs/cache.md": `${PAGE}It also throws "give *one* key only".\n`,
  });
  expect(records.filter(({ family }) => family === "update-page")).toEqual([]);
  expect(err).toContain("the real page would not solve it: lacks the error");
});

test("an update may not drop a section that has no required name", async () => {
  const task = await taskOf("queue", "update-page");
  expect(task.faults(task.reference.replace(/## Shutting down[^#]*/, ""))).toEqual([
    'drops what was right under "Shutting down"',
  ]);
});

test("an update may not thin out every section", async () => {
  const task = await taskOf("queue", "update-page");
  const thinned = task.reference
    .replace(/Run promises.*\n/, "")
    .replace(/`enqueue` takes[^#]*/, "")
    .replace(/ So before your[^#]*/, "\n\n");
  expect(task.scores(thinned).substance.faults).toEqual(["drops much of what was right"]);
});

test("an update may not just append the new name", async () => {
  const task = await taskOf("settings", "update-page");
  expect(task.faults(`${task.stale}\n\`expand_vars\` \`True\`\n`)).toEqual(["says nothing of expand_vars"]);
});

test("an update may not bury the page under new text", async () => {
  const task = await taskOf("slug", "update-page");
  const examples = Array.from({ length: 300 }, (_, number) => `toSlug("title ${number}");`).join("\n");
  expect(task.faults(`${task.reference}\n\`\`\`js\n${examples}\n\`\`\`\n`)).toEqual([
    expect.stringMatching(/too long/),
  ]);
});

test("one true sentence is too short for a whole readme", async () => {
  const task = await taskOf("queue", "write-page");
  const page = `# Queue\n\nIt runs waiting jobs by priority, a few promises at once.\n\n${bareFacts(task.requirements)}`;
  expect(task.faults(page)).toContainEqual(expect.stringMatching(/too short/));
});
