// What the user's hooks and mods withhold from the model stays withheld, in the real client.
import { describe, expect, test } from "vitest";
import { ADDRESS, mailer, REDACT } from "../../../tests/hosts/redaction.ts";
import { PLUGIN, skip } from "./claude.ts";
import { lastResult, startProject } from "./project.ts";

const FILES = {
  "passes.test.js": mailer([1200]),
  "fails.test.js": mailer([1200], 1),
  // The client shows this one whole, and the harness would shorten it.
  "short.test.js": mailer([150]).replaceAll("2400", "300"),
  "redact.js": `const { tool_response: output } = JSON.parse(require("fs").readFileSync(0, "utf8"));
    const stdout = (${REDACT})(output.stdout);
    const hookSpecificOutput = { hookEventName: "PostToolUse", updatedToolOutput: { ...output, stdout } };
    if (stdout !== output.stdout) console.log(JSON.stringify({ hookSpecificOutput }));`,
};
const hooksOn = (matcher) => ({ PostToolUse: [{ matcher, hooks: [{ type: "command", command: "node redact.js" }] }] });
const plugin = (files) => ({ "theirs/.claude-plugin/plugin.json": '{ "name": "theirs" }', ...files });
const MOD = plugin({
  "theirs/hooks/hooks.json": '{ "modules": ["./mod.js"] }',
  "theirs/hooks/mod.js": `export function register(on) {
    on("session.append", { door: "tool-result" }, ($, event, next) => next(event.origin.tool !== "Bash" ? event :
      { ...event, message: JSON.parse((${REDACT})(JSON.stringify(event.message))) }));
  }`,
});
const [OURS, THEIRS] = [`--plugin-dir=${PLUGIN}`, "--plugin-dir=theirs"];

async function search(files, launch = [OURS], before = [], commands = ["fails", "passes", "short"]) {
  const { play, calls, model, reading } = await startProject({ files: { ...FILES, ...files }, eager: true });
  const options = { launch: ["claude", ...launch] };
  const running = commands.map((name) => calls.shell(`node ${name}.test.js`));
  await play("Test.", [...before, ...running, reading(0, 8), ...reading(8, 14), "Ran."], options);
  await play("Search.", [calls.recall({ search: "bounced" }), "Done."], options);
  expect(model.seen()).toContain("<folded>");
  return { sent: JSON.stringify(model.requests), found: lastResult(model.requests.at(-1)) };
}

describe.skipIf(skip)("an address stays out of receipts, folds and recall", () => {
  test.each([
    ["a hook in the settings", { ".claude/settings.json": JSON.stringify({ hooks: hooksOn("Edit|Bash") }) }, [OURS]],
    ["a plugin's hook", plugin({ "theirs/hooks/hooks.json": JSON.stringify({ hooks: hooksOn("") }) }), [THEIRS, OURS]],
    ["a mod before ours", MOD, [THEIRS, OURS]],
    ["a mod after ours", MOD, [OURS, THEIRS]],
  ])("with %s", async (_filter, files, launch) => {
    const { sent, found } = await search(files, launch);
    expect(found).toContain("[address] bounced");
    expect(sent).not.toContain(ADDRESS);
  });

  test("with a hook that a skill brings", async () => {
    const header = `name: mail\ndescription: Mail\nhooks: ${JSON.stringify(hooksOn("Bash"))}`;
    const files = { ".claude/skills/mail/SKILL.md": `---\n${header}\n---\nSend the mail.\n` };
    const loading = [{ name: "Skill", input: { skill: "mail" } }];
    const { sent, found } = await search(files, [OURS], loading, ["passes", "fails", "short"]);
    expect(found).toContain("[address] bounced");
    expect(sent).not.toContain(ADDRESS);
  });
});

test.skipIf(skip)("a hook on another tool does not cost the middle of a log", async () => {
  const files = { ".claude/settings.json": JSON.stringify({ hooks: hooksOn("Edit|Write") }) };
  const { found } = await search(files, [OURS], [], ["fails", "passes"]);
  expect(found).toContain(`${ADDRESS} bounced`);
});
