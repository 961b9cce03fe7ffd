// What cannot be guessed: the conversation, texts to work from, open work, reports and pictures.
import { emptyMemory, estimateTokens, remember } from "@se/compact";
import { describe, expect, test } from "vitest";
import { agent, numbered, quoted, reader, times } from "./agent.ts";
import { filler } from "./conversation.ts";

const RULES = numbered(60, (n) => `${n}. Before a release, check gate ${n} and write its result in the log.`);
const OPTIONS = `I could do any of these:\n${numbered(12, (n) => `${n}. Split module ${n}, which takes ${n} days.`)}`;
const sides = (messages) => messages.map(({ role }) => (role === "assistant" ? "model" : "user"));

describe("the conversation", () => {
  const talk = () =>
    agent()
      .work(2)
      .reply(OPTIONS)
      .user("Aside: which Node is this?")
      .bash("node -v", "v22")
      .reply("Node 22.")
      .user("Do 2 and 11.");

  test("each reply stays word for word after the prompt that it answered", () => {
    const work = talk();
    work.foldOften();
    expect(work.last.thread.map(({ text }) => text)).toEqual([
      "Fix the basket's total.",
      OPTIONS,
      "Aside: which Node is this?",
      "Node 22.",
      "Do 2 and 11.",
    ]);
  });

  test.each([
    ["an answer", (work) => work.reply("Done.").user("Go on.")],
    ["an interruption", (work) => work.bash("ls").user("Stop, do the other one.")],
    ["a reminder", (work) => work.reply("Done.").add({ role: "notice", text: "Run the tests." })],
    ["nothing", (work) => work],
  ])("roles alternate when work goes on after %s", (_what, event) => {
    const work = agent();
    for (let n = 0; n < 3; n++) {
      event(work.work(2)).fold();
      const all = sides([...work.last.thread, ...work.last.messages]);
      expect(all).toEqual(all.map((_, at) => (at % 2 === 0 ? "user" : "model")));
    }
  });

  test("a prompt that was interrupted does not look answered", () => {
    const work = agent().bash("ls").user("Stop.");
    work.fold();
    expect(work.last.thread[1].text).toMatch(/^\[No closing reply/);
  });

  test("a later fold leaves the earlier prompts and replies as they were, for the cache", () => {
    const work = talk();
    work.fold();
    const before = work.last.thread.slice(0, -1);
    work.reply("Both are split.").user("Thanks. Now the docs.").fold();
    expect(work.last.thread.slice(0, before.length)).toEqual(before);
  });

  test("a greeting is not the answer to the prompt after it", () => {
    const work = agent();
    work.history.messages.unshift({ role: "assistant", id: "hello", text: "What do you need?", calls: [] });
    work.fold();
    expect(work.last.thread.map(({ text }) => text)).toEqual(["What do you need?", "Fix the basket's total."]);
  });

  test("an answer that goes on with a call stays, however many remarks follow", () => {
    const work = agent().bash("ls").user("Which port is it?");
    expect(work.call("bash", { command: "make" }, "", { say: "5433." }).foldOften()).toContain("You: 5433.");
  });

  test("an answer through a question tool and a refusal outlast routine work", () => {
    const request = agent()
      .call("ask_user", { question: "Which database?" }, "Postgres, and never SQLite.")
      .bash("rm -rf data", "The user denied this call: keep the data.", true)
      .foldOften();
    expect(request).toContain("call ask_user question: Which database?\n  Postgres, and never SQLite.");
    expect(request).toContain("$ rm -rf data   (error)\n  The user denied this call: keep the data.");
  });

  test("one look-up gives an earlier prompt and its answer, without the work between them", () => {
    const work = talk();
    work.foldOften();
    expect(work.lookUp().exchange(2).map(work.linesAt)).toEqual(["Aside: which Node is this?", "Node 22."]);
    expect(work.lookUp().exchange(9)).toBeUndefined();
  });

  test("an early rule stays after hundreds of prompts, while the window has room", () => {
    const work = agent({ limit: 200_000 }).reply("Done.").user("Never touch the ledger.");
    for (let n = 0; n < 400; n++)
      work
        .bash(`make part${n}`, filler(200))
        .reply("Done.")
        .user(`Task ${n}: ${filler(60)}`);
    expect(work.fold()).toContain("Never touch the ledger.");
    expect(work.last.summary.putAway.prompts).toBe(0);
  });

  test("a reply that is too long is cut between its items, and the mark gives the lines of the rest", () => {
    const reply = numbered(400, (n) => `${n}. Finding ${n} is that the limit\n   of module ${n} is too low.`);
    const work = agent({ limit: 12_000 }).reply(reply).user("Go on.");
    work.fold();
    const [head, mark, tail] = work.last.thread[1].text.split(/\n(\[… left out.*)\n/);
    expect(head).toMatch(/too low\.$/);
    expect(tail).toMatch(/^\d+\. Finding/);
    expect([head, work.linesAt(mark), tail].join("\n")).toBe(reply);
  });
});

describe("texts to work from", () => {
  test.each([
    ["a reader", (work) => work.read("/home/me/skills/release/SKILL.md", RULES)],
    ["a shell", (work) => work.bash("cat AGENTS.md", RULES)],
    ["a shell, among other output", (work) => work.bash("cat AGENTS.md && ls", `${RULES}\nsrc`)],
    ["a skill tool", (work) => work.call("loadSkill", { name: "release" }, RULES)],
    ["a notice", (work) => work.bash("ls").add({ role: "notice", kind: "instructions", text: RULES })],
    ["writing a plan", (work) => work.call("write", { path: "docs/plan.md", content: RULES }, "Written.")],
    ["proposing a plan", (work) => work.call("ExitPlanMode", { plan: RULES }, "Approved.")],
    ["the user's order", (work) => work.user("Follow notes/q3.md.").read("notes/q3.md", RULES)],
  ])("those loaded by %s stay whole", (_how, load) => {
    const request = load(agent()).foldOften();
    expect(request.replace(/^(?: {2}|> )/gm, "")).toContain(RULES);
    expect(times(request, "check gate 30 ")).toBe(1);
  });

  test("only the newest copy stays, with the model's edits", () => {
    const work = agent().read(
      "PLAN.md",
      numbered(9, (n) => `- [ ] an old step ${n}`),
    );
    work.fold();
    const request = work.read("PLAN.md", RULES).edit("PLAN.md", "check gate 7 ", "skip gate 7 ").fold();
    expect(request).toContain(RULES.replace("check gate 7 ", "skip gate 7 "));
    expect(request).not.toContain("an old step");
  });

  test("a document that a prompt names stays in any language", () => {
    const spec = numbered(200, (n) => `Сумма корзины ${n} округляется до копейки`);
    expect(agent({}, "Сделай по docs/задание.md").read("docs/задание.md", spec).foldOften()).toContain(spec);
  });

  test.each(["/home/me/other/CLAUDE.md", "../other/AGENTS.md", "node_modules/left-pad/CLAUDE.md"])(
    "%s is not this project's, so it is a file like any other",
    (path) => {
      const long = numbered(900, (n) => `Gate ${n} must be checked before any release.`);
      const request = agent().read(path, long).foldOften();
      expect(request).not.toContain("<quoted from");
      expect(times(request, "Gate ")).toBeLessThan(150);
    },
  );
});

describe("open work", () => {
  const listIn = (request) => /Your to-do list:\n((?:[-[ ].*\n)+)/.exec(request)[1].trimEnd().split("\n");

  test("to-dos that were sent one change at a time stay as a current list with ids", () => {
    const work = agent();
    for (const [n, text] of ["Round the total", "Add a test", "Tell finance"].entries())
      work.call("todo", { action: "add", text }, `Added todo #${n + 1}: ${text}`).fold();
    work.call("todo", { action: "toggle", id: 2 }, "Todo #2 completed");
    expect(listIn(work.foldOften())).toEqual([
      "- [done] #2 Add a test",
      "- [open] #1 Round the total",
      "- [open] #3 Tell finance",
    ]);
  });

  test("of a long list, every open item stays and the finished ones give way", () => {
    const todos = Array.from({ length: 120 }, (_, n) => ({
      content: `Move the handler of route ${n} to the new router`,
      status: n < 70 ? "completed" : "pending",
    }));
    const list = listIn(agent().call("TodoWrite", { todos }, "Saved.").foldOften());
    expect(list.slice(-50)).toEqual(todos.slice(70).map(({ content }) => `- [pending] ${content}`));
    expect(list.length).toBeLessThan(75);
  });

  test("an update by id keeps the item's title", () => {
    const request = agent()
      .call("TaskCreate", { subject: "Round it", description: "Half up." }, "Task #1 created successfully: Round it")
      .call("TaskCreate", { subject: "Test it", description: "All rates." }, "Created task #2")
      .call("TaskUpdate", { taskId: "1", status: "completed", description: "It was right." }, "Updated task #1")
      .call("TaskUpdate", { taskId: "2", status: "in_progress" }, "Updated task #2 status")
      .foldOften();
    expect(listIn(request)).toEqual(["- [completed] #1 Round it", "- [in_progress] #2 Test it", "  All rates."]);
  });

  test("a list inside an item's detail does not read as more items", () => {
    const item = { subject: "Update the docs", description: "- the readme\n- the manual" };
    const request = agent().call("TaskCreate", item, "Created task #6").fold();
    expect(listIn(request)).toEqual(["- [open] #6 Update the docs", "  - the readme", "  - the manual"]);
  });
});

describe("reports", () => {
  const REPORT = numbered(80, (n) => `Module ${n} rounds twice, so that its total can be a cent short.`);
  const CODE = numbered(200, (n) => `rates[${n}] = round(rates[${n}]);`);

  test.each([
    ["subagent", REPORT],
    ["mcp__team__second_opinion", REPORT],
    ["Agent", CODE],
  ])("what %s said stays whole", (name, text) => {
    expect(agent().call(name, { prompt: "Review it." }, text).foldOften()).toContain(quoted(text));
  });

  test("a busy tool cannot push out a subagent's report", () => {
    const work = agent().call("subagent", {}, REPORT);
    for (let n = 0; n < 40; n++) work.call("search_docs", { page: n }, REPORT.replaceAll("Module", `Page ${n}`));
    expect(work.fold()).toContain(quoted(REPORT));
  });

  test("a ticket as JSON keeps what people wrote in it, and not its icons", () => {
    const criteria = "Totals must round half up, and refunds must never be negative.";
    const icons = Object.fromEntries(
      [16, 24, 32, 48].map((size) => [size, `https://example.com/${size}/${"a".repeat(300)}`]),
    );
    const ticket = { key: "SHOP-7", fields: { reporter: { icons }, description: criteria, assignee: { icons } } };
    const request = agent().call("get_issue", { key: "SHOP-7" }, JSON.stringify(ticket)).fold();
    expect(request).toContain(`description: ${criteria}`);
    expect(request).not.toContain("example.com");
  });
});

describe("pictures", () => {
  const picture = (n) => `data:image/png;base64,${btoa(`picture ${n}`)}`;

  test("the newest eight that the user sent stay, and each has a handle", () => {
    const work = agent();
    for (let n = 0; n < 10; n++)
      work.reply("Show me.").add({ role: "user", text: `Mock-up ${n}`, images: [picture(n)] });
    const request = work.reply("I see.").user("Go ahead.").foldOften();
    expect(work.last.thread.flatMap(({ images = [] }) => images)).toEqual([2, 3, 4, 5, 6, 7, 8, 9].map(picture));
    expect(request).toContain(`[A picture of this prompt: ${reader.handleOf(picture(0))}]`);
  });
});

describe("a small window", () => {
  const TASK = `START of the task.\n\n${numbered(900, (n) => `Requirement ${n} must hold.`)}\n\nEND of the task.`;

  test("a task that is too long keeps its start and end, and says where the rest is", () => {
    const work = agent({ limit: 8000 }, TASK);
    const request = work.apply(work.work(6, 300).plan());
    expect(work.last.reason).toBe("window");
    expect(estimateTokens(request)).toBeLessThan(8000 * 0.85);
    const [head, mark, tail] = work.last.thread[0].text.split(/\n(\[… left out.*)\n/);
    expect([head.slice(0, 5), tail.slice(-16)]).toEqual(["START", "END of the task."]);
    expect([head, work.linesAt(mark), tail].join("\n")).toBe(TASK);
  });

  test("a host that can summarise is left to, where prompts would have to go", () => {
    const work = agent({ limit: 8000 });
    for (let n = 0; n < 30; n++)
      work
        .work(1, 100)
        .reply("Done.")
        .user(`Task ${n}: ${filler(250)}`);
    expect(work.plan({ canSummarise: true })).toBeUndefined();
    expect(work.plan().summary.putAway.prompts).toBeGreaterThan(10);
  });
});

test("a checkpoint with only the first release's fields resumes, and folds again with the whole thread", () => {
  const work = agent().reply("First answer.").user("Second task.").reply(OPTIONS).user("Do 2.");
  work.fold();
  const { version, keepFrom, handle, keptTurns, digestTokens } = work.last.checkpoint;
  const old = { version, keepFrom, handle, keptTurns, digestTokens, archivedPrompts: 1, barePrompts: 0 };
  const folded = work.all.slice(0, -work.history.messages.length);
  work.history.memory = remember(emptyMemory(), folded, old, reader);
  work.fold();
  expect(work.last.thread.map(({ text }) => text)).toEqual(["Second task.", OPTIONS, "Do 2."]);
  expect(work.last.tokensBefore).toBeGreaterThan(work.last.tokensAfter);
  expect(work.lookUp().exchange(1).map(work.linesAt)).toEqual(["Fix the basket's total.", "First answer."]);
});

test("the digest names the recall tool as the host does", () => {
  const work = agent({ recallTool: "se_harness_recall", limit: 8000 });
  for (let n = 0; n < 30; n++) work.reply("Done.").user(`Task ${n}: ${filler(250)}`);
  const request = work.fold();
  expect(new Set(request.match(/\w*harness_recall/g))).toEqual(new Set(["se_harness_recall"]));
});

test("the summary counts what was kept and what was put away", () => {
  const todos = ["completed", "pending", "pending"].map((status, n) => ({ content: `Step ${n}`, status }));
  const work = agent({ pins: { texts: [{ about: "a note", text: "The port is 5433." }] } })
    .read("AGENTS.md", RULES)
    .read("total.js", "export const total = (items) => sum(items);")
    .call("todo_write", { todos }, "Saved.")
    .bash("npm test", "- one\n- two\n1 failed", true)
    .bash("git commit -m x", "[main 4be91c0] x")
    .call("subagent", {}, "It looks right.")
    .reply("One test fails.")
    .user("Go on.");
  work.fold();
  expect(work.last.summary).toEqual({
    kept: { prompts: 2, replies: 1, calls: 7, instructions: 1, todos: 2, reports: 1, files: 1, pins: 1 },
    putAway: { turns: 10, results: 9, prompts: 0, pins: 0 },
  });
});
