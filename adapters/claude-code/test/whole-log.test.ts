// The client cuts a failing command's log. The model must get the failure from that command's own whole log.
import { textOf } from "@test/hosts/anthropic.ts";
import { describe, expect, test } from "vitest";
import { skip } from "./claude.ts";
import { lastResult, resultsOf, startProject } from "./project.ts";

/** The logs of all runs are the same for far longer than the client reads. With `together`, they end at once. */
const SUITE = `const fs = require("node:fs");
const [name, noise = "", together = 1] = process.argv.slice(2);
const extra = { nul: "\\0\\0", colour: "\\x1b[32m.\\x1b[0m", bytes: "caf\\xe9" }[noise] ?? "";
const lines = Array.from({ length: 4000 }, (_, i) => "ok " + i + " - ships parcel " + i + extra);
lines[2000] = "FAIL refunds an order" + extra + "\\n  AssertionError: only " + name + " has this";
fs.writeSync(1, Buffer.from(lines.join("\\n") + "\\n", "latin1"));
fs.writeFileSync(noise + ".done." + name, "");
setInterval(() => fs.readdirSync(".").filter((file) => file.startsWith(noise + ".done.")).length >= together && process.exit(1), 5);`;
const files = { "suite.test.cjs": SUITE };
const failuresIn = (text) => [...text.matchAll(/only (\w+) has this/g)].map(([, name]) => name);

describe.skipIf(skip)("a failure beyond the client's cut", () => {
  test("reaches each of four subagents that run one suite at once, and no other", async () => {
    const { play, calls, model } = await startProject({ files });
    const names = ["north", "east", "south", "west"];
    const delegate = (prompt) => ({
      name: "Agent",
      input: { description: "Test", prompt, subagent_type: "general-purpose", run_in_background: false },
    });
    const seen = {};
    const allHaveAsked = Promise.withResolvers();
    let asked = 0;
    async function asSubagent(request) {
      const name = names.find((one) => textOf(request.messages[0]).includes(`Run ${one}.`));
      if (resultsOf(request).length > 0) {
        seen[name] = failuresIn(lastResult(request));
        return "One fails.";
      }
      if (++asked === names.length) allHaveAsked.resolve();
      await allHaveAsked.promise;
      return calls.shell(`node suite.test.cjs ${name} none ${names.length}`);
    }
    const delegating = names.map((name) => delegate(`Run ${name}.`));
    // The client's first command waits for a snapshot of the shell, which can be slow.
    await play("Delegate.", [calls.shell("ls"), delegating, ...Array(8).fill(asSubagent), "Done."]);
    expect(seen).toEqual(Object.fromEntries(names.map((name) => [name, [name]])));
    expect(model.requests).toHaveLength(11);
  });

  test("reaches the model from a log with NUL bytes, colours or bytes that are not UTF-8, also beside a command in the background", async () => {
    const { play, calls, model } = await startProject({ files });
    const noises = ["nul", "colour", "bytes"];
    const background = calls.shell("node suite.test.cjs background nul 2");
    background.input.run_in_background = true;
    const runs = noises.map((noise) => calls.shell(`node suite.test.cjs ${noise} ${noise}`));
    await play("Test.", [background, ...runs, "Done."]);
    const [, ...logs] = resultsOf(model.requests.at(-1)).map(textOf);
    expect(logs.map(failuresIn)).toEqual(noises.map((noise) => [noise]));
    expect(logs.join()).not.toContain("\0");
  });
});
