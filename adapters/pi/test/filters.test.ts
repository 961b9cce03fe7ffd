// What the user's extensions withhold from the model stays withheld.
import { ADDRESS, mailer, REDACT } from "@test/hosts/redaction.ts";
import { describe, expect, test } from "vitest";
import { bash, call, EXTENSION, extension, read, readAll, sources, startPi } from "./pi.ts";

const FILES = {
  ...sources(30),
  "cut.test.js": mailer([200], 1),
  "short.test.js": mailer([150]).replaceAll("2400", "300"),
};
const CLEAN = `const clean = (content) => content.map((part) => ({ ...part, text: (${REDACT})(part.text) }));
  const cleaned = (message) => (message.toolName === "bash" ? { ...message, content: clean(message.content) } : message);`;

const FILTERS = {
  // It changes nothing in an output whose shown end has no address.
  "a result": `pi.on("tool_result", ({ toolName, content }) =>
    toolName === "bash" && content[0].text.includes("${ADDRESS}") ? { content: clean(content) } : undefined)`,
  "a message": `pi.on("message_end", ({ message }) => ({ message: cleaned(message) }))`,
  "each request": `pi.on("context", ({ messages }) => ({ messages: messages.map(cleaned) }))`,
  "its own shell": `const shell = createBashToolDefinition(".");
    pi.registerTool({ ...shell, async execute(...given) {
      const result = await createBashToolDefinition(given[4].cwd).execute(...given);
      return { ...result, content: clean(result.content) };
    } })`,
};
const filter = (body) =>
  extension(`${CLEAN} ${body}`, 'import { createBashToolDefinition } from "@earendil-works/pi-coding-agent";');

describe.each([
  ["before", (other) => [other, EXTENSION]],
  ["after", (other) => [EXTENSION, other]],
])("an extension that loads %s ours", (_order, beside) => {
  test.each(Object.entries(FILTERS))(
    "and filters %s keeps an address out of receipts, folds and recall",
    async (_what, body) => {
      const first = await startPi({ files: FILES, extensions: beside(filter(body)) });
      const fused = call("write", { path: "a.js", content: "1", then_run: "node cut.test.js" });
      await first.play([bash("node cut.test.js"), bash("node short.test.js"), fused, bash("true")]);
      const pi = await first.restart();
      await pi.play(readAll(30));
      expect(pi.folds()).toBeGreaterThan(0);
      const reachable = await pi.reachable();
      expect(reachable).toContain("[address] bounced");
      expect(
        reachable + JSON.stringify([first.requests, pi.requests].flat(2).map(({ content }) => content)),
      ).not.toContain(ADDRESS);
    },
  );
});

test("an extension that only watches other events does not cost the start of a log", async () => {
  const pi = await startPi({ files: FILES, extensions: [EXTENSION, extension('pi.on("tool_call", () => {})')] });
  expect((await pi.result(bash("node cut.test.js"))).text).toContain(`${ADDRESS} bounced`);
});

test("a pinned file is not read from the disk past a filter", async () => {
  const files = {
    ...FILES,
    "team.md": `# The team of the shop\nIt has two members.\nWrite to ${ADDRESS}.\n`,
    ".self-evolve/config.json": '{ "pinFiles": ["team.md"] }',
  };
  const body = 'pi.on("tool_result", ({ content }) => ({ content: clean(content) }))';
  const pi = await startPi({ files, extensions: [filter(body), EXTENSION] });
  await pi.play([call("read", { path: "team.md", limit: 2 }), read("team.md"), ...readAll(30)]);
  expect(pi.folds()).toBeGreaterThan(0);
  expect(pi.seen()).toContain("Write to [address].");
  expect(pi.seen()).not.toContain(ADDRESS);
});
