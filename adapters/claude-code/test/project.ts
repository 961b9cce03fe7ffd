// A small project, a scripted model, and the client between them.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { startAnthropic, textOf } from "../../../tests/hosts/anthropic.ts";
import { blocksOf } from "../../../tests/hosts/rules.ts";
import { isolate } from "./claude.ts";

export const FAILURE = "expected the refund to be 1080, but it was 1079";
export const HANDLE = /se:\/\/[0-9a-f]{12}/;

/** The line that only module N has. */
export const lineOf = (n) => `return amount * 33 + ${n};`;
const source = (n) =>
  Array.from(
    { length: 90 },
    (_, i) => `export function rate${n}Of${i}(amount) {\n  return amount * ${i} + ${n};\n}\n`,
  ).join("\n");

const FILES = {
  ...Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`m${n}.js`, source(n)])),
  // 200 KB, with the failure far beyond the 30,000 characters that the client reads.
  "run.test.js": `const fails = !process.argv.includes("--pass");
  for (let i = 0; i < 4000; i++) {
    if (i === 2000 && fails) console.log("FAIL refunds an order\\n  AssertionError: ${FAILURE}\\n");
    console.log("ok " + i + " - ships parcel number " + i + " from the depot");
  }
  console.log("4000 passed, " + Number(fails) + " failed");
  process.exitCode = Number(fails);`,
};

export const resultsOf = (request) => request.messages.flatMap(blocksOf).filter(({ type }) => type === "tool_result");
export const lastResult = (request) => textOf(resultsOf(request).at(-1));
export const seenIn = (request) => request.messages.map(textOf).join("\n");

/** With `eager`, every fold that is possible is due. `provider` has the options of the scripted server. */
export async function startProject({ files = {}, eager = false, hidden, provider } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "se-claude-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  const cwd = join(root, "shop");
  const settings = eager && { "../home/.pi/agent/self-evolve/config.json": '{ "pressureTokens": 20000 }' };
  for (const [path, text] of Object.entries({ ...FILES, ...settings, ...files })) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const model = await startAnthropic(provider);
  const client = await isolate({ server: model.server, root, cwd, hidden });

  async function play(prompt, steps, options) {
    model.steps.push(...steps);
    const printed = await client.prompt(prompt, options);
    expect([model.refusals, model.steps]).toEqual([[], []]);
    return printed;
  }
  const reading = (from, to) => Array.from({ length: to - from }, (_, i) => client.calls.read(`m${from + i}.js`));
  return { ...client, root, cwd, model, play, reading };
}
