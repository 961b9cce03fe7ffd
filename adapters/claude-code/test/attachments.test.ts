// What the client attaches to a prompt or a result, and does not list, in the real client.
import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { rewritesIn } from "../../../tests/hosts/suite.ts";
import { PLUGIN, skip } from "./claude.ts";
import { lineOf, seenIn, startProject } from "./project.ts";

const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";
const PICTURE = { type: "image", source: { type: "base64", media_type: "image/png", data: PNG } };
const STREAM = ["-p", "--input-format=stream-json", "--output-format=stream-json", "--verbose"];
const count = (request, part) => JSON.stringify(request.messages).split(part).length - 1;

/** Plays the first prompt as a stream. `stepsWith` is given a step that sends a prompt while the model is at work. */
async function playInterrupted({ start, model, allowed }, flags, stepsWith) {
  const client = start(["claude", ...flags, allowed, ...STREAM]);
  let printed = "";
  client.stdout.on("data", (data) => (printed += data));
  /** Resolves when the client has queued it. */
  async function send(content) {
    const uuid = crypto.randomUUID();
    client.stdin.write(`${JSON.stringify({ type: "user", uuid, message: { role: "user", content } })}\n`);
    while (!printed.includes(uuid)) await once(client.stdout, "data");
  }
  const interrupting = (text, others, step) => () => send([{ type: "text", text }, ...others]).then(() => step);
  function last() {
    client.stdin.end();
    return "Read.";
  }
  model.steps.push(...stepsWith(interrupting), last);
  await send("Read.");
  await once(client, "close");
  expect([model.refusals, model.steps]).toEqual([[], []]);
}

describe.skipIf(skip)("through Claude Code's folds", { timeout: 300_000 }, () => {
  test.each([
    ["with the plugin", [`--plugin-dir=${PLUGIN}`]],
    ["before the plugin was added", []],
  ])("a prompt that was sent in mid-turn %s keeps its words and its picture", async (_when, flags) => {
    const project = await startProject({
      eager: true,
      files: { "ledger/CLAUDE.md": "Count in cents.", "ledger/a": "1" },
    });
    const { model, calls, reading, play, allowed } = project;
    await playInterrupted(project, flags, (interrupting) => [
      interrupting("Match this picture", [PICTURE], [...reading(0, 3), calls.read("ledger/a"), calls.shell("echo up")]),
      interrupting("Mind the tax", [], reading(3, 8)),
      ...reading(8, 14),
    ]);
    // A session that began without our tools has thinking that a binding model would now refuse.
    const options = { flags: [allowed, "--continue"], env: { ANTHROPIC_MODEL: "claude-sonnet-5" } };
    await play("Read on.", [reading(14, 22), ...reading(22, 32), "Read."], options);

    expect(rewritesIn(model.requests).length).toBeGreaterThan(1);
    expect(model.seen()).not.toContain(lineOf(4));
    for (const request of model.requests.slice(2)) {
      const parts = [PNG, "Match this picture", "Mind the tax", "Count in cents.", "no longer shown"];
      expect(parts.map((part) => count(request, part))).toEqual([1, 1, 1, 1, 0]);
    }
  });

  test("a prompt loses the ban of a plan mode that has ended, and a pinned file that the digest now shows", async () => {
    const { model, play, prompt, reading, calls, allowed } = await startProject();
    const looking = () => Array.from({ length: 6 }, (_, n) => calls.shell(`echo ${n}`));
    await play("Plan.", [reading(0, 4), ...reading(4, 10), "Planned."], { flags: ["--permission-mode=plan"] });
    const options = { flags: [allowed, "--permission-mode=acceptEdits"] };
    await play("Start.", ["Started."], options);
    expect([rewritesIn(model.requests), count(model.requests.at(-1), "MUST NOT")]).toEqual([[], 1]);

    await prompt("/evolve fold", options);
    await prompt("/evolve pin m1.js", options);
    await play("Go on.", [reading(10, 14), ...looking(), "Going."], options);
    expect(seenIn(model.requests.at(-1))).toContain("<folded>");
    expect(["MUST NOT", lineOf(1)].map((part) => count(model.requests.at(-1), part))).toEqual([0, 1]);

    await prompt("/evolve fold", options);
    await play("End.", ["Ended."], options);
    expect(["MUST NOT", lineOf(1), lineOf(2)].map((part) => count(model.requests.at(-1), part))).toEqual([0, 1, 0]);
  });
});
