import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { agent, numbered } from "./agent.ts";

const BASKET = `import { VAT } from "./tax.js";

export function basketTotal(items) {
  const net = items.reduce((sum, item) => sum + item.cents, 0);
  return Math.floor(net * (1 + VAT));
}`;

test("the sample in the docs is what a fold writes", () => {
  const todos = [
    { content: "Round the total", status: "completed" },
    { content: "Round refunds the same way", status: "in_progress" },
  ];
  const hits = "src/invoice.js:12:  const due = basketTotal(items);";
  const log = `${numbered(400, (n) => `ok ${n} - accepts order ${n}`)}\nnot ok 401 - refunds\n  expected 42, got 41\n1 failed`;
  const edit = { path: "src/basket.js", oldText: "Math.floor", newText: "Math.round" };
  const plan = agent({}, "The basket's total is a cent short. Why?")
    .read("AGENTS.md", "Keep amounts in whole cents.\nCommit each fix by itself, and run the tests before you push.")
    .read("src/basket.js", BASKET)
    .reply("It is rounded down. I could:\n1. Round to the nearest cent\n2. Round each line instead")
    .user("Do 1.")
    .bash("grep -rn basketTotal src", hits)
    .call("edit", edit, "Edited.", { say: "Only the invoice uses the total, so it is safe to change." })
    .bash('git commit -am "Round the total"', "[main 4be91c0] Round the total")
    .call("todo_write", { todos }, "Saved.")
    .bash("npm test", log, true)
    .bash("date")
    .bash("whoami")
    .plan({ foldAtTokens: 1 });
  const sample = plan.thread.map(({ role, text, note }) => [`── ${role}`, text, note].filter(Boolean).join("\n"));
  const page = readFileSync(new URL("../../../docs/economics.md", import.meta.url), "utf8");
  expect(/```text\n([\s\S]*?)\n```/.exec(page)[1]).toBe(sample.join("\n"));
});
