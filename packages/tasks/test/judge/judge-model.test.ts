// Real bubblewrap, pi and proxy. The judge is a script, so this shows the plumbing and nothing of any model's judgement.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadRun } from "../../src/index.ts";
import { claimsScoreOf, findingsIn } from "../../src/judge/model/findings.ts";
import {
  call,
  dataset,
  FILES,
  PAGE,
  play,
  prepared,
  readJson,
  recordOf,
  repository,
  SOURCE,
  sandboxTest,
  saved,
  scripted,
  se,
  stubEnv,
  TRUE_CLAIM,
  tempFolder,
  write,
} from "../setup.ts";

const LIE = "It never forgets a value that is read often.";
const FALSE = { quote: LIE, verdict: "unsupported" };
const answer = (...claims) => `I read it.\n\`\`\`json\n${JSON.stringify({ claims })}\n\`\`\``;

test.for([
  ["a proved claim", [TRUE_CLAIM], []],
  ["an objection", [TRUE_CLAIM, FALSE], [`the source does not bear out "${LIE}"`]],
  [
    "a proved objection",
    [{ ...TRUE_CLAIM, quote: LIE, verdict: "contradicted" }],
    [`src/cache.js contradicts "${LIE}"`],
  ],
  ["an objection to words that the page lacks", [TRUE_CLAIM, { ...FALSE, quote: "It is fast" }], []],
  ["no claim", [], [expect.stringContaining("too little")]],
  [
    "support from a line that is made up",
    [{ ...TRUE_CLAIM, evidence: "assert(ttl)" }],
    [expect.stringContaining("too little")],
  ],
  ["support with no line", [{ ...TRUE_CLAIM, file: null, evidence: null }], [expect.stringContaining("too little")]],
])("a judge's answer with %s", ([, claims, faults]) => {
  const sourceAt = (path) => FILES[path];
  expect(claimsScoreOf(findingsIn(answer(...claims)), [PAGE + LIE], sourceAt).faults).toEqual(faults);
});

test("a judge must have looked at what an update wrote, if it wrote anything", () => {
  const faultsOf = (written, ...claims) => claimsScoreOf(claims, [PAGE + LIE], (path) => FILES[path], [written]).faults;
  expect(faultsOf(LIE, TRUE_CLAIM)).toEqual([expect.stringContaining("too little")]);
  expect(faultsOf('A bad lifetime throws "ttlMs must be positive".', TRUE_CLAIM)).toEqual([]);
  expect(faultsOf("")).toEqual([]);
});

sandboxTest("a judge reads the source through the proxy, on the run's cap, and its objection stands", async () => {
  const folder = await prepared();
  const { evaluation, run } = await play(folder, [write("docs/cache.md", `${PAGE}\n${LIE}\n`)]);
  expect([evaluation.verdict, loadRun(folder).unjudged]).toEqual(["solved", true]);

  let script = ["It looks fine to me."];
  const judge = await scripted(({ step }) => script[step]);
  stubEnv("JUDGE_KEY", "a-dummy-key-for-the-judge");
  const evaluate = (more = {}) =>
    se("task", "evaluate", folder, "--judge", saved({ ...judge.arm, keyEnv: "JUDGE_KEY", ...more }));
  expect(await evaluate()).toMatchObject({ code: 2, err: expect.stringContaining("The judge gave no verdict") });
  expect(readJson(folder, "evaluation.json")).toEqual(evaluation);

  script = [call("read", { path: "src/cache.js" }), answer(TRUE_CLAIM, FALSE)];
  expect(await evaluate()).toMatchObject({ code: 1, out: expect.stringContaining(`claims: the source does not bear`) });
  const { body, headers } = judge.requests.at(-1);
  expect(headers.authorization).toBe("Bearer a-dummy-key-for-the-judge");
  expect(body.tools.map((tool) => tool.function.name).sort()).toEqual(["find", "grep", "ls", "read"]);
  expect(body.messages.at(-1).content).toBe(SOURCE);
  expect(readJson(folder, "judge.json").chargedUsd).toBeGreaterThan(0);

  // Neither asking again nor leaving the judge out changes the verdict, and neither is paid for.
  const asked = judge.requests.length;
  expect([(await evaluate()).code, (await se("task", "evaluate", folder)).code]).toEqual([1, 1]);
  expect(loadRun(folder).accepted).toBe(false);

  // What the judges have used is gone from the cap.
  const used = { version: 1, request: 1, state: "sent", chargedUsd: run.limits.costUsd - run.usage.chargedUsd };
  appendFileSync(join(folder, "judge-requests/killed.jsonl"), `${JSON.stringify(used)}\n`);
  expect((await evaluate({ model: "scripted/another" })).err).toContain("left of the run's cap was too little");
  expect(judge.requests).toHaveLength(asked);
});

sandboxTest("an update that replaces the page with its names is unsolved, and no judge is paid for it", async () => {
  const old = (text) => text.replace("100", "50");
  const repo = repository({ ...FILES, "src/cache.js": old(SOURCE), "docs/cache.md": old(PAGE) }, FILES);
  const folder = join(tempFolder(), "run");
  await se("task", "prepare", dataset(recordOf(repo, { family: "update-page" })), "--out", folder);
  expect(readFileSync(join(folder, "private/stale.md"), "utf8")).toBe(old(PAGE));
  const names = [
    "# Cache\n\nThe page is up to date now, and here are all of the names that you will have any need of.",
    "```\ncreateCache getOrSet CacheFullError\nmaxEntries 100\nttlMs 30000\nttlMs must be positive\n```\n",
  ];
  const { evaluation } = await play(folder, [write("docs/cache.md", names.join("\n\n"))]);
  expect(evaluation).toMatchObject({ verdict: "unsolved", effect: 0, scores: { coverage: { value: 1 } } });
  expect(evaluation.scores.substance.faults).toContain('drops what was right under "Cache"');

  const judge = await scripted([]);
  expect((await se("task", "evaluate", folder, "--judge", saved(judge.arm))).code).toBe(1);
  expect([judge.requests, existsSync(join(folder, "judge.json"))]).toEqual([[], false]);
});
