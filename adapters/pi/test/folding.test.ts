import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fauxAssistantMessage } from "@earendil-works/pi-ai";
import { expect, test } from "vitest";
import {
  bash,
  call,
  EXTENSION,
  extends_,
  HANDLE,
  PRICES,
  read,
  readAll,
  runner,
  source,
  sources,
  startPi,
  tempFolder,
  textOf,
  wire,
  writeFiles,
} from "./pi.ts";

const files = sources(60);
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
const rewrites = ({ requests }) =>
  requests.filter((request, at) => at > 0 && !extends_(request, requests[at - 1])).length;
const bill = (pi) => {
  const { cacheRead, cacheWrite } = pi.session.getSessionStats().tokens;
  return (cacheRead * PRICES.cacheRead + cacheWrite * PRICES.cacheWrite) / 1e6;
};
const keepGoing = [
  [call("harness_commit", { subgoal: "schema migrated" }), call("harness_track", { key: "port", value: "5433" })],
];

test("a long session costs less, loses nothing, and changes sent bytes only at a fold", async () => {
  const [plain, pi] = [await startPi({ files, extensions: [] }), await startPi({ files })];
  for (const each of [plain, pi]) {
    await each.play([...keepGoing, ...readAll(30)], "Review the first half.");
    await each.play(readAll(30, 30), "Now the rest, and mind the rounding.");
    // A fold after the last reply shows only in the next request.
    await each.play([], "Thanks.");
  }
  expect(pi.folds()).toBeGreaterThan(1);
  expect(rewrites(pi)).toBe(pi.folds());
  expect(bill(pi)).toBeLessThan(0.8 * bill(plain));
  for (const kept of ["Review the first half.", "mind the rounding", "schema migrated", "5433"])
    expect(pi.seen()).toContain(kept);
  expect(pi.seen()).not.toContain(files["m0.js"]);
  const reachable = await pi.reachable();
  for (const text of Object.values(files)) expect(reachable.includes(text)).toBe(true);
});

test("pi's gauge shows the folded size as soon as a fold is made", async () => {
  const pi = await startPi({ files });
  const gauge = [];
  const watched = (step) => () => {
    gauge.push({ folds: pi.folds(), tokens: pi.session.getContextUsage().tokens });
    return step;
  };
  await pi.play(readAll(30).map(watched));
  const at = gauge.findIndex(({ folds }) => folds === 1);
  expect(gauge[at].tokens).toBeGreaterThan(1000);
  expect(gauge[at].tokens).toBeLessThan(0.75 * gauge[at - 1].tokens);
});

test("resume, fork and /tree send the same bytes as the session that went on, through later folds too", async () => {
  const pi = await startPi({ files });
  await pi.play(readAll(30));
  expect(pi.folds()).toBeGreaterThan(0);
  const [leaf, folds, saved] = [
    pi.session.sessionManager.getLeafId(),
    pi.folds(),
    readFileSync(pi.session.sessionFile),
  ];
  const steps = readAll(30, 30);
  const goOn = async (each) => {
    await each.play(steps);
    return each.requests.slice(-31).map(wire);
  };
  const expected = await goOn(pi);
  expect(pi.folds()).toBeGreaterThan(folds);

  await pi.session.navigateTree(leaf);
  expect(await goOn(pi)).toEqual(expected);
  await pi.runtime.fork(leaf, { position: "at" });
  expect(await goOn(pi)).toEqual(expected);
  writeFileSync(pi.session.sessionFile, saved);
  expect(await goOn(await pi.restart())).toEqual(expected);
});

test("append-only never changes what was sent", async () => {
  const pi = await startPi({ files, env: { SE_PROFILE: "append-only" } });
  await pi.play(readAll(40));
  expect(rewrites(pi)).toBe(0);
});

test("nothing is folded when the archive cannot be written", async () => {
  const pi = await startPi({ files, agentFiles: { "self-evolve/projects": "in the way" } });
  await pi.play(readAll(40));
  expect(rewrites(pi)).toBe(0);
  expect(pi.notices.filter((notice) => notice.includes("fold the history"))).toHaveLength(1);
});

test("nothing is folded when the model has no recall tool", async () => {
  const pi = await startPi({ files, tools: ["read"] });
  await pi.play(readAll(40));
  expect(rewrites(pi)).toBe(0);
});

test("folds follow the prices of the model in use", async () => {
  const pi = await startPi({
    files,
    models: [{ cost: { ...PRICES, cacheRead: 0.003 } }, { cost: { ...PRICES, cacheRead: 0, cacheWrite: 0 } }],
  });
  await pi.play(readAll(30));
  expect(pi.folds()).toBe(0);
  await pi.session.setModel(pi.faux.getModel("scripted-1"));
  await pi.play(readAll(1, 30));
  expect(pi.folds()).toBe(1);
});

test("another extension's instruction and its turn_end entries are left in place", async () => {
  const folder = tempFolder();
  writeFiles(folder, {
    "other.mjs": `export default (pi) => {
      pi.on("before_agent_start", () => ({ message: { customType: "mode", content: "Never push.", display: false } }));
      pi.on("turn_end", ({ entries }) => ({ entries: [...entries, { type: "custom", customType: "tick" }] }));
    };`,
  });
  const pi = await startPi({ files, extensions: [join(folder, "other.mjs"), EXTENSION] });
  await pi.play(readAll(30));
  expect(pi.folds()).toBeGreaterThan(0);
  expect(pi.seen()).toContain("Never push.");
  expect(pi.session.sessionManager.getBranch().filter(({ customType }) => customType === "tick")).toHaveLength(31);
});

test("a prompt's picture stays, a tool's folds, and recall shows it again", async () => {
  const pi = await startPi({ files: { ...files, "dot.png": Buffer.from(PIXEL, "base64") } });
  const images = () =>
    pi.requests
      .at(-1)
      .flatMap(({ content }) => content)
      .filter(({ type }) => type === "image");
  await pi.play([read("dot.png")], "Like this.", { images: [{ type: "image", mimeType: "image/png", data: PIXEL }] });
  const before = images();
  expect(before).toHaveLength(2);
  await pi.play(readAll(30));
  expect(images()).toEqual([before[0]]);
  for (const [, handle] of (await pi.reachable()).matchAll(/\[image (se:\S+)\]/g))
    await pi.result(call("harness_recall", { handle }));
  expect(images().slice(1)).toContainEqual(before[1]);
});

test.each([32_768, 131_072])(
  "2,000 requests fit a window of %i with no summary, and every turn can be recalled",
  async (contextWindow) => {
    const folder = tempFolder();
    writeFiles(folder, {
      "probe.mjs": `export default (pi) => pi.registerTool({ name: "probe", label: "probe", description: "probe", parameters: { type: "object" },
      execute: async (_id, { n }) => ({ content: [{ type: "text", text: "reading <" + n + "> " + "steady ".repeat(n % 50 ? 120 : 1300) }] }) });`,
    });
    // With reads this cheap no fold ever pays, so only the window can cause one.
    const models = [{ contextWindow, maxTokens: 4096, cost: { ...PRICES, cacheRead: 1e-6 } }];
    const pi = await startPi({ models, extensions: [EXTENSION, join(folder, "probe.mjs")] });
    let n = 0;
    for (let prompt = 0; prompt < 20; prompt++) {
      await pi.play(
        Array.from({ length: 99 }, () => call("probe", { n: n++ })),
        `Batch ${prompt}.`,
      );
      pi.requests.fill(undefined, 0, -1);
    }
    expect(pi.requests).toHaveLength(2000);
    expect(pi.summaries).toHaveLength(0);
    const sizes = pi.session.sessionManager.getBranch().map(({ message }) => message?.usage?.totalTokens ?? 0);
    expect(Math.max(...sizes)).toBeLessThan(contextWindow - 16_384);
    expect(new Set((await pi.reachable()).match(/reading <\d+>/g)).size).toBe(n);
  },
  600_000,
);

test("one step too large for pi's threshold causes neither a summary nor a burst of folds", async () => {
  const big = { "a.js": source("firstLargeModule", 490), "b.js": source("otherLargeModule", 490) };
  const pi = await startPi({ files: { ...files, ...big }, models: [{ contextWindow: 40_000 }] });
  await pi.play([...readAll(8), [read("a.js"), read("b.js")], ...readAll(6, 8)]);
  expect(pi.summaries).toHaveLength(0);
  expect(pi.folds()).toBeLessThanOrEqual(2);
  expect(pi.requests[9].map(textOf).join()).toContain(big["b.js"]);
});

const SMALL_TAIL = { compaction: { keepRecentTokens: 1500 } };

async function expectCarriedOver(pi, count) {
  expect(pi.summaries.length).toBeGreaterThan(0);
  for (const kept of ["A summary that keeps no detail.", "schema migrated", "5433"]) expect(pi.seen()).toContain(kept);
  const reachable = await pi.reachable();
  for (const text of Object.values(files).slice(0, count)) expect(reachable.includes(text)).toBe(true);
}

test("/compact works, BPE state and the archive survive it, and folding goes on after a restart", async () => {
  const pi = await startPi({ files, settings: SMALL_TAIL });
  await pi.play([...keepGoing, ...readAll(30)]);
  await pi.session.compact();
  await pi.play();
  await expectCarriedOver(pi, 30);
  const resumed = await pi.restart();
  await resumed.play(readAll(30, 30));
  expect(resumed.folds()).toBeGreaterThan(pi.folds());
  await expectCarriedOver({ ...resumed, summaries: pi.summaries }, 60);
});

test("after an overflow the very next request has the state and the way to the archive", async () => {
  const pi = await startPi({ files, settings: SMALL_TAIL });
  const overflow = fauxAssistantMessage([], {
    stopReason: "error",
    errorMessage: "prompt is too long: 300000 tokens > 200000 maximum",
  });
  await pi.play([...keepGoing, ...readAll(8), overflow]);
  expect(pi.requests).toHaveLength(11);
  await expectCarriedOver(pi, 8);
  await pi.play(readAll(30, 8));
  await expectCarriedOver(pi, 38);
});

test("under append-only pi summarises a full window itself, and still nothing is lost", async () => {
  const pi = await startPi({
    files,
    settings: SMALL_TAIL,
    models: [{ contextWindow: 32_768 }],
    env: { SE_PROFILE: "append-only" },
  });
  await pi.play([...keepGoing, ...readAll(30)]);
  expect(pi.requests).toHaveLength(32);
  await expectCarriedOver(pi, 30);
});

test("a session whose archive was deleted says so, and archives its folded turns again", async () => {
  const first = await startPi({ files });
  await first.play(readAll(45));
  expect(first.folds()).toBeGreaterThan(1);
  expect((await first.restart()).notices).toEqual([]);
  rmSync(first.stateFolder(), { recursive: true });
  const pi = await first.restart();
  expect(pi.notices).toEqual([expect.stringContaining("Nothing is missing now")]);
  await pi.play();
  expect(await pi.reachable()).toContain(files["m0.js"].trim());
  await pi.play(readAll(30, 30));
  expect(pi.folds()).toBeGreaterThan(first.folds());
});

test("a resume restores the first fold, turns from before a summary and a cut output, and names what is gone", async () => {
  const logs = { "long.test.js": runner(3000, 5), "short.test.js": runner(400, 150) };
  const first = await startPi({ files: { ...files, ...logs }, settings: { compaction: { keepRecentTokens: 1 } } });
  await first.result(bash("node long.test.js"));
  const [uncut] = HANDLE.exec((await first.result(bash("node short.test.js"))).text);
  await first.play(readAll(45));
  await first.session.compact();
  await first.play(readAll(30, 30));
  const archive = join(first.stateFolder(), "archive");
  const [newest] = first.seen().match(new RegExp(HANDLE, "g")).slice(-1);
  for (const name of readdirSync(archive)) if (!name.startsWith(newest.slice(5))) rmSync(join(archive, name));

  const pi = await first.restart();
  expect(pi.notices).toEqual([expect.stringContaining(`cannot recall them: ${uncut}.`)]);
  await pi.play();
  const found = async (search) => (await pi.result(call("harness_recall", { search }))).text;
  expect(await found("module0Step7\\(")).toContain("export function module0Step7(value)");
  expect(await found("order number 700 ")).toContain("ok 700 - accepts");
});

test("text that only looks like a handle is not reported as lost", async () => {
  const first = await startPi({ files: { "notes.md": "An example: se://0123456789ab\n" } });
  await first.play([read("notes.md")]);
  expect((await first.restart()).notices).toEqual([]);
});

test("replacing the session in mid-work causes no error", async () => {
  const pi = await startPi({ files });
  const work = pi.play([...readAll(25), bash("touch started; sleep 30")]);
  await expect.poll(() => pi.file("started"), { timeout: 60_000 }).toBe("");
  await pi.runtime.newSession();
  await work;
  expect((await pi.result(read("m0.js"))).text).toBe(files["m0.js"]);
  expect(pi.notices).toEqual([]);
});

test("/evolve fold folds now, lasts through a restart, and says why when it cannot", async () => {
  const first = await startPi({ files });
  expect(await first.command("/evolve fold")).toContain("would not make the request smaller");
  await first.play(readAll(10), "Read ten.");
  expect(first.folds()).toBe(0);
  expect(await first.command("/evolve fold")).toMatch(/^Folded \d+ turns/);
  await first.play();
  expect(first.seen()).toMatch(/Read ten.\n<folded>[\s\S]*read m0.js/);
  expect(await first.reachable()).toContain(files["m0.js"].trim());

  const pi = await first.restart();
  await pi.play();
  expect(extends_(pi.requests[0], first.requests.at(-1))).toBe(true);
  await pi.command("/evolve off");
  expect(await pi.command("/evolve fold")).toContain("/evolve on");
});
