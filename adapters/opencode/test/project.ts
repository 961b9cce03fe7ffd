// A project for the scripted model to work on.
import { textOf } from "@test/hosts/anthropic.ts";
import { blocksOf } from "@test/hosts/rules.ts";
import { callsOf } from "./actions.ts";

export const FAILURE = "AssertionError: expected 1080 to equal 1079";
/** A line that only the module `n` has. */
export const lineOf = (n) => `return price * 41 + ${n};`;

const source = (n) =>
  Array.from(
    { length: 90 },
    (_, i) => `export function rule${n}x${i}(price) {\n  return price * ${i} + ${n};\n}\n`,
  ).join("\n");

export const FILES = {
  ...Object.fromEntries(Array.from({ length: 44 }, (_, n) => [`m${n}.js`, source(n)])),
  "tax.js": "exports.tax = (cents) => Math.ceil(cents * 0.2);\n",
  // About 200 KB. OpenCode keeps the last 50, and so not the failure. It loses output that comes in one burst just
  // before the command exits, so this comes in steps.
  "run.test.js": `const fails = require("./tax.js").tax(5396) !== 1079;
    const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    (async () => {
      for (let i = 0; i < 4000; i++) {
        if (i === 1500 && fails) console.log("not ok - tax is rounded down\\n  ${FAILURE}");
        console.log("ok " + i + " - the cart accepts item number " + i + " of the order");
        if (i % 250 === 0) await pause(50);
      }
      console.log("# pass 4000\\n# fail " + Number(fails));
      await pause(1000);
      process.exitCode = Number(fails);
    })();`,
};

/** The calls of this version's tools, and the steps that are made of them. */
export function stepsOf(version) {
  const calls = callsOf(version);
  return {
    calls,
    runTests: calls.shell("node run.test.js"),
    reading: (from, to) => Array.from({ length: to - from }, (_, i) => calls.read(`m${from + i}.js`)),
    /** What OpenCode says of an output that it has cut. */
    cutMark: version === 1 ? "...output truncated..." : "full output saved to",
  };
}

const blocksIn = ({ messages }) => messages.flatMap(blocksOf);
export const lastResult = (request) => textOf(blocksIn(request).findLast(({ type }) => type === "tool_result"));
export const handleIn = (text) => /se:\/\/[0-9a-f]{12}/.exec(text)[0];
