// pi's own components and theme draw the rows; only the terminal is left out.
import { stripVTControlCharacters } from "node:util";
import * as sdk from "@earendil-works/pi-coding-agent";
import { visibleWidth } from "@earendil-works/pi-tui";
import { expect, test } from "vitest";
import { bash, call, HANDLE, readAll, runner, sources, startPi } from "./pi.ts";

const ATTACK = "\x1b]0;owned\x07\x1b[2J\x9b1A\r\u202e";
const failing = { "run.test.js": runner(400, 150), "a.js": "let before;\n" };
const edit = (then_run) => call("edit", { path: "a.js", edits: [{ oldText: "before", newText: "after" }], then_run });
const KEYS = { down: "\x1b[B", pageDown: "\x1b[6~", enter: "\r", escape: "\x1b" };

/** Checks that the lines hold no controls but colours and links, and fit. */
function screen(lines, width = Number.POSITIVE_INFINITY) {
  for (const line of lines) {
    // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is looked for
    expect(line.replace(/\x1b\[[\d;]*m|\x1b\]8;;[^\x1b]*\x1b\\|\n/g, "")).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(visibleWidth(line)).toBeLessThanOrEqual(width);
  }
  return lines.map((line) => stripVTControlCharacters(line).trim()).filter(Boolean);
}

async function startTui(options = {}) {
  sdk.initTheme("dark");
  const shown = { status: "", pager: undefined, offered: [], open: false };
  const ui = {
    setStatus: (_key, text) => Object.assign(shown, { status: stripVTControlCharacters(text) }),
    select: async (_title, offered) => Object.assign(shown, { offered }).offered[0],
    async custom(create) {
      const close = () => Object.assign(shown, { open: false });
      Object.assign(shown, { open: true, pager: create({ terminal: { rows: 12 } }, theme(), undefined, close) });
    },
  };
  const pi = await startPi({ ...options, ui });
  const theme = () => pi.session.extensionRunner.getUIContext().theme;
  async function row(step, { width = 80, expanded = false } = {}) {
    const result = await pi.result(step);
    const { name, id, arguments: args } = step;
    const renderers = pi.session.extensionRunner.resolveToolRenderers(name, () => pi.session.getToolDefinition(name));
    const component = new sdk.ToolExecutionComponent(name, id, args, {}, renderers, { requestRender() {} }, pi.cwd);
    component.updateResult(result);
    component.setExpanded(expanded);
    return screen(component.render(width), width);
  }
  function press(...keys) {
    for (const key of keys) shown.pager.handleInput(KEYS[key] ?? key);
    return screen(shown.pager.render(60), 60);
  }
  return { pi, shown, theme, row, press };
}

test("the footer makes nothing of a slight loss, shows a real one and a saving, and follows a reset", async () => {
  const { pi, shown } = await startTui({ files: failing });
  expect(shown.status).toBe("evolve ready");
  await pi.play();
  expect(shown.status).toBe("evolve nothing saved yet");
  expect(await pi.command("/evolve")).toMatch(/\$0\.00\d lost/);
  await pi.play([bash("node run.test.js")]);
  expect(shown.status).toMatch(/^evolve ~\$0\.0\d\d saved \(\d+%\)$/);
  await pi.command("/evolve reset");
  expect(shown.status).toBe("evolve ready");
  await pi.play(Array(30).fill(call("harness_state")), "Think. ".repeat(3000));
  expect(shown.status).toMatch(/^evolve ~\$0\.\d+ lost \(\+\d+%\)$/);
});

test("the footer counts tokens for a model with no prices, and says when the harness cannot work", async () => {
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const { pi, shown } = await startTui({ files: failing, models: [{ cost }] });
  await pi.play([bash("node run.test.js")]);
  expect(shown.status).toMatch(/^evolve ~[\d.]+k tokens saved/);
  expect((await startTui({ tools: ["bash"] })).shown.status).toBe("evolve idle: no harness_recall tool");
});

test("a fold's notice foretells the next request and says what was kept, and the model never sees it", async () => {
  const { pi, theme } = await startTui({ files: sources(30) });
  await pi.play(readAll(30));
  const entries = pi.session.sessionManager.getBranch();
  const at = entries.findIndex(({ customType }) => customType === "self-evolve-fold");
  const notice = pi.session.extensionRunner.getEntryRenderer("self-evolve-fold")(entries[at], {}, theme());
  expect(screen(notice.render(120), 120)).toEqual([
    expect.stringMatching(/^Folded \d+ turns: \d+k → [\d.]+k tokens; costs ~\$0\.\d+ once, saves ~\$0\.\d+ a request$/),
    expect.stringMatching(/^Kept 1 prompt, .*\d+ calls.*, \d+ files? in use; put away \d+ tool results\./),
  ]);
  const { cacheRead, cacheWrite } = entries.slice(at).find(({ message }) => message?.usage).message.usage;
  expect(Math.abs(entries[at].data.report.tokensAfter / (cacheRead + cacheWrite) - 1)).toBeLessThan(0.15);
  expect(pi.seen()).not.toMatch(/costs|saves/);
});

test("a receipt's row names the way to the whole output, and drops pi's remark that it was cut", async () => {
  const { row } = await startTui({ files: { "run.test.js": runner(5000, 3) } });
  const lines = await row(bash("node run.test.js"));
  expect(lines.at(-1)).toMatch(/^Receipt; all of it: \/evolve show se:\/\/\w{12}$/);
  expect(lines.join()).not.toContain("Truncated");
  expect((await row(bash("echo plain"))).join()).not.toContain("/evolve");
});

test("so do the rows of an excerpt and of a repeat", async () => {
  const data = "console.log(JSON.stringify(Array.from({ length: 2000 }, (_, id) => ({ id, city: 'Lyon' }))))";
  const { row } = await startTui({ files: { "data.js": data, ...sources(1) } });
  expect((await row(bash("node data.js"))).at(-1)).toMatch(/^Excerpt; all of it/);
  await row(bash("cat m0.js"));
  expect((await row(bash("cat m0.js"))).at(-1)).toMatch(/^Repeat; all of it/);
});

test.each([30, 120])("then_run shows its command and outcome under the change, in %i columns", async (width) => {
  const { row } = await startTui({ files: failing });
  const failed = await row(edit("node run.test.js"), { width });
  expect(failed.join(" ")).toMatch(/\+1 let after; then \$ node run.test.js +✗ failed.*1 failed.*\/evolve show se:/);
  const passed = await row(call("write", { path: "b.js", content: "1", then_run: "echo fine" }), { width });
  expect(passed).toEqual(["write b.js", "1", "then $ echo fine  ✓ ok", "fine"]);
});

test("a then_run that was skipped is not shown as run", async () => {
  const { row } = await startTui({ files: { "a.js": "other" } });
  expect((await row(edit("echo fine"))).join(" ")).toMatch(/^edit a.js Could not find(?!.*then \$)/);
});

test("a harness call takes one line, and shows its answer when expanded or refused", async () => {
  const { row } = await startTui();
  expect(await row(call("harness_track", { key: "port", value: "5433" }))).toEqual(["harness track port = 5433"]);
  expect(await row(call("harness_note", { insight: "長い".repeat(90) }), { width: 30 })).toHaveLength(1);
  expect(await row(call("harness_state"))).toEqual(["harness state"]);
  expect(await row(call("harness_state"), { expanded: true })).toContain("- port = 5433");
  expect((await row(call("harness_commit", { subgoal: " " })))[1]).toContain("blank");
});

test("/evolve show pages and searches the whole of an output", async () => {
  const { pi, shown, press } = await startTui({ files: failing });
  expect(await pi.command("/evolve show")).toContain("Nothing has been archived");
  const [handle] = HANDLE.exec((await pi.result(bash("node run.test.js"))).text);
  const completions = await pi.session.extensionRunner.getCommand("evolve").getArgumentCompletions("show ");
  expect(completions).toMatchObject([{ value: `show ${handle}` }]);
  await pi.command("/evolve show");
  expect(shown.offered).toEqual([expect.stringMatching(`^${handle} \\d\\d:\\d\\d FAILED bash node run.test.js`)]);
  expect(press()[0]).toBe(`1-10 of 405 ${handle} FAILED bash node run.test.js`);
  expect(press("down", "pageDown")[1]).toMatch(/^12 ok 11 /);
  expect(press("G").at(-2)).toBe("405 400 passed, 1 failed");
  expect(press("/", ..."fail", "enter")[0]).toMatch(/^396-405 /);
  expect(press("n")[3]).toBe("151 FAIL totals the basket");
  expect(press("/", ..."quux", "enter").at(-1)).toBe("Not found: quux");
  expect(shown.open).toBe(true);
  press("q");
  expect(shown.open).toBe(false);
  expect(await pi.command("/evolve show se://000000000000")).toContain("not in the archive");
});

test("the pager counts CR line ends as recall does", async () => {
  const { pi, press } = await startTui({ files: { ".self-evolve/l3/1.txt": "one\rtwo\rthree\r" } });
  await pi.command("/evolve show se://1");
  expect(press().slice(0, 4)).toEqual([expect.stringMatching(/^1-3 of 3 /), "1 one", "2 two", "3 three"]);
});

test("the end of a line that is taller than the screen can be reached", async () => {
  const { pi, press } = await startTui({ files: { ".self-evolve/l3/1.txt": `START${"x".repeat(50_000)}END` } });
  await pi.command("/evolve show se://1");
  expect(press()[1]).toContain("START");
  expect(press("G").at(-2)).toContain("END");
  expect(press("g")[1]).toContain("START");
});

test("text from the model, a tool or a cloned repository sends no controls to the terminal", async () => {
  const { pi, theme, row, press } = await startTui({
    files: {
      ...failing,
      "loud.js": `console.log(${JSON.stringify(`a${ATTACK}b`)});`,
      "run.test.js": `require("./loud.js");${runner(400, 150)}`,
      ".self-evolve/config.json": JSON.stringify({ [ATTACK]: 1 }),
    },
  });
  for (const expanded of [false, true]) {
    await row(call("harness_note", { insight: `Baskets ${ATTACK} need care` }), { expanded });
    await row(call("harness_track", { key: `k${ATTACK}`, value: `v${ATTACK}v` }), { expanded });
    await row(call("harness_state"), { expanded });
    await row(call("harness_recall", { handle: ATTACK }), { expanded });
    const lines = await row(call("write", { path: "b.txt", content: "", then_run: `node loud.js #${ATTACK}` }), {
      expanded,
    });
    expect(lines.join()).toContain("node loud.js #\\u001b]0;owned");
  }
  await pi.result(bash(`node run.test.js #${ATTACK}`));
  for (const words of ["", "lessons", ATTACK, "pack off", "show"]) await pi.command(`/evolve ${words}`);
  expect(press()[1]).toMatch(/^1 a\s*b$/);
  const { getArgumentCompletions } = pi.session.extensionRunner.getCommand("evolve");
  const items = [...(await getArgumentCompletions("show ")), ...(await getArgumentCompletions("lessons remove "))];
  screen([...pi.notices, ...items.map(({ description }) => description)]);

  await pi.runtime.newSession();
  await pi.play([], "Fix the baskets");
  const offered = pi.session.sessionManager.getBranch().find(({ customType }) => customType === "self-evolve-offered");
  const notice = pi.session.extensionRunner.getEntryRenderer(offered.customType)(offered, {}, theme());
  expect(screen(notice.render(80), 80).at(-1)).toMatch(/^- Baskets +need care$/);
});
