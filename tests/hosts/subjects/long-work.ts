import { expect, test } from "vitest";
import { startHost } from "../host.ts";
import { MODULES, RULE } from "../project.ts";
import { lastResult, rewritesIn, turnsOf } from "../requests.ts";

const OPTIONS =
  "Two ways:\n\n1. Round each line, which changes old invoices.\n2. Round the total, which needs a migration of the ledger.";

export function longWorkTests(driver) {
  test("folds long work without losing its thread, and sends the same bytes after a restart", {
    timeout: 300_000,
  }, async () => {
    const { server, host, play, calls, reading } = await startHost(driver);
    const exchanges = [
      ["Read SKILL.md, then say how we could fix the rounding.", [calls.read("SKILL.md"), ...reading(0, 4)], OPTIONS],
      [
        "First survey the billing modules.",
        [calls.shell("node run.test.js"), ...reading(4, 22)],
        "Billing has 18 modules.",
      ],
      ["Now survey the rest.", reading(22, MODULES), "The rest is ordinary."],
    ];
    for (const [prompt, steps, answer] of exchanges) await play(prompt, [...steps, answer]);
    await play("Take the second way.", ["I will round the total."]);

    const seen = server.seen();
    const places = exchanges.flatMap(([prompt, , answer]) => [seen.indexOf(prompt), seen.indexOf(answer)]);
    expect(places).not.toContain(-1);
    expect(places).toEqual(places.toSorted((a, b) => a - b));
    expect(seen).toContain(RULE);
    expect(seen).toContain("expected 41 to equal 42");
    expect(seen).not.toContain("return value * 33 + 5;");
    const roles = turnsOf(server.requests.at(-1)).map(({ role }) => role);
    expect(roles.filter((role, at) => role === roles[at - 1])).toEqual([]);

    const folds = rewritesIn(server.requests);
    expect(folds.length).toBeGreaterThan(0);
    expect(folds.length).toBeLessThan(8);
    expect(server.usages.filter((usage) => usage.cache_read_input_tokens === 0).length).toBeLessThanOrEqual(
      1 + server.asides.length,
    );

    async function rewritesAfterRestart() {
      const before = server.requests.length;
      await host.restart();
      await play("What was in m5.js?", [calls.recall({ file: "m5.js" }), "That was it."]);
      return rewritesIn(server.requests.slice(before - 1, before + 1)).length > 0;
    }
    // A new fold may happen to be due just then. It leaves a smaller request, and no other is due soon after it.
    const size = JSON.stringify(server.requests.at(-1)).length;
    if (await rewritesAfterRestart()) {
      expect(JSON.stringify(server.requests.at(-2)).length).toBeLessThan(0.8 * size);
      expect(await rewritesAfterRestart()).toBe(false);
    }
    expect(lastResult(server.requests.at(-1))).toContain("return value * 33 + 5;");
  });
}
