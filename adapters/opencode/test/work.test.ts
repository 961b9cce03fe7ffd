import { readFileSync } from "node:fs";
import { join } from "node:path";
import { staleThinking } from "@test/hosts/rules.ts";
import { rewritesIn } from "@test/hosts/suite.ts";
import { expect, test } from "vitest";
import { VERSIONS } from "./actions.ts";
import { NO_SANDBOX, SE, startOpenCode } from "./opencode.ts";
import { FAILURE, FILES, handleIn, lastResult, lineOf, stepsOf } from "./project.ts";

function workOf({ calls, runTests, reading }) {
  const fix = calls.edit("tax.js", "Math.ceil", "Math.floor");
  return [
    ["Run the tests, and look at the pricing rules.", [runTests, ...reading(0, 13), "One test fails."]],
    ["Go on with the discounts.", [...reading(13, 27), "The discounts are sound."]],
    ["Read the rest, then fix the failure.", [...reading(27, 41), calls.read("tax.js"), fix, runTests, "Fixed."]],
  ];
}
const QUESTION = "What did the first run say of item 1500?";

const sizesOf = ({ usages }) =>
  usages.map((usage) => usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens);

test.skipIf(NO_SANDBOX).each(VERSIONS)(
  "in OpenCode %i, 50 requests see the failure in a long log, fold, resume, recall, and cost less",
  { timeout: 600_000 },
  async (version) => {
    const { calls } = stepsOf(version);
    const work = workOf(stepsOf(version));
    const plain = await startOpenCode({ version, files: FILES, config: { plugin: [] } });
    for (const [prompt, steps] of work) await plain.play(prompt, steps);
    await plain.play(QUESTION, [calls.shell("node run.test.js | grep 'number 1500 '"), "It passed."]);
    await plain.stop();
    expect(lastResult(plain.server.requests[1])).not.toContain(FAILURE);

    const ours = await startOpenCode({ version, files: FILES });
    const { server } = ours;
    for (const [prompt, steps] of work) await ours.play(prompt, steps);
    const receipt = lastResult(server.requests[1]);
    expect(receipt).toContain(FAILURE);
    expect(receipt.length).toBeLessThan(2000);
    expect(server.seen()).not.toContain(lineOf(3));
    expect(ours.told()).toEqual(rewritesIn(server.requests).map(() => expect.stringMatching(/^Folded \d+ turns/)));
    await ours.stop();

    // The plugin is now both installed and wrapped, and the user has settings of their own in the environment.
    server.steps.push(calls.recall({ handle: handleIn(receipt), search: "number 1500 " }), "It passed.");
    const own = '{ "permission": { "webfetch": "allow" }, /* mine */ }';
    const resumed = await ours.run([...SE, "wrap", "opencode", "run", "-c", QUESTION], {
      OPENCODE_CONFIG_CONTENT: own,
    });
    expect(resumed, resumed.stderr).toMatchObject({ code: 0, stdout: "It passed.\n" });
    expect(lastResult(server.requests.at(-1))).toContain("ok 1500 - the cart accepts");
    for (const [prompt, steps] of work) expect(server.seen()).toMatch(RegExp(`${prompt}[^]*${steps.at(-1)}`));
    expect(readFileSync(join(ours.cwd, "tax.js"), "utf8")).toContain("Math.floor");

    const [requests, folds] = [server.requests, rewritesIn(server.requests)];
    expect([requests.length, plain.server.requests.length, server.refusals]).toEqual([50, 50, []]);
    expect(folds.length).toBeGreaterThan(0);
    expect(requests.filter(staleThinking)).toEqual([]);
    expect(server.usages.filter((usage) => usage.cache_read_input_tokens === 0)).toHaveLength(1);
    expect(server.bill()).toBeLessThan(0.8 * plain.server.bill());

    const json = async (user, ...args) => JSON.parse((await user.run([...SE, ...args, "--json"])).stdout);
    const [stats, replayed, predicted] = [
      await json(ours, "stats"),
      await json(ours, "replay"),
      await json(plain, "replay"),
    ];
    expect(stats.total).toMatchObject({ requests: 50, receipts: 2, folds: folds.length, recalls: 1, faults: 0 });
    expect(stats.total.costSaved / (plain.server.bill() - server.bill())).toBeCloseTo(1, 0.5);
    const plainContext = sizesOf(plain.server).reduce((sum, size) => sum + size);
    expect(predicted.sessions).toMatchObject([{ format: "opencode", requests: 50, anchored: true, notes: [] }]);
    expect(predicted.total.arms.plain.context).toBe(plainContext);
    const exporting = version === 1 ? "export" : "session export --standalone";
    await plain.run(["sh", "-c", `opencode ${exporting} ${plain.session} > session.json`]);
    expect((await json(plain, "replay", "session.json")).total).toEqual(predicted.total);
    // Replay estimates the logs that were never sent with a real tokenizer, and this server has none.
    expect(Math.abs(replayed.total.arms.plain.context / plainContext - 1)).toBeLessThan(0.1);
    for (const [name, { server: one }] of Object.entries({ plain, ours })) {
      const sizes = sizesOf(one);
      const context = sizes.reduce((sum, size) => sum + size);
      console.log(version, name, {
        requests: sizes.length,
        context,
        largest: Math.max(...sizes),
        rewrites: rewritesIn(one.requests).length,
        bill: one.bill(),
      });
    }
    console.log("se stats", { saved: stats.total.costSaved });
  },
);
