// What the planner knows of a file, given each call's effects.
import { expect, test } from "vitest";
import { filesIn } from "./agent.ts";
import { conversation, filler } from "./conversation.ts";

const read = (path, text, more) => ({ kind: "read", path, text, line: 1, whole: true, ...more });
const edit = (path, oldText, newText) => ({ kind: "edit", path, oldText, newText });
const run = (command) => ({ kind: "run", command });
const CART = "import tax from './tax.js';\nconst rate = 0.19;\nfunction cartTotal(items) {\n  return sum(items);\n}\n";

function after(...effects) {
  const work = conversation();
  work.user("Fix the total.");
  for (const effect of effects) work.turn(effect);
  return work;
}

test.each([
  ["an edit", edit("cart.js", "rate = 0.19", "rate = 0.2")],
  [
    "an edit that matched loosely",
    edit("cart.js", "const  rate = 0.19;  \nfunction cartTotal(items) {", "const rate = 0.2;"),
  ],
  ["an edit that runs past what was read", edit("cart.js", `${CART.slice(28)}unseen();`, "gone();")],
  ["a write", { kind: "write", path: "cart.js", text: "const rate = 0.2;" }],
  ["a command", { kind: "change", path: "cart.js" }],
  ["a command in another folder", { kind: "change", path: "/work/shop/cart.js" }],
  ["a checkout", { kind: "change" }],
  ["a script", run(`python -c "open('cart.js', 'w').write('')"`)],
  ["someone else, as a later read shows", read("cart.js", "import vat from './vat.js';", { whole: false })],
])("old text is not shown after a change by %s", (_how, change) => {
  expect(after(read("cart.js", CART)).digest()).toContain("0.19");
  expect(filesIn(after(read("cart.js", CART), change).digest())).not.toContain("0.19");
});

test("nor after an edit in the turns that stay", () => {
  const work = after(read("cart.js", CART));
  work.idle(8, 1500);
  work.turn(edit("cart.js", "0.19", "0.2"));
  const { note } = work.plan({ foldAtTokens: 1 }).thread[0];
  expect(note).toContain("⋮ lines 2-2\nfunction cartTotal(items) {");
  expect(note).not.toContain("0.19");
});

test("lines with no known place do not seem to follow those that have one", () => {
  const unplaced = { kind: "read", path: "cart.js", text: "const discount = 0.05;" };
  const placed = { kind: "read", path: "cart.js", text: "export default cartTotal;", line: 90 };
  expect(after(unplaced, placed).digest()).toContain(
    "export default cartTotal;\n⋮ the parts below may be anywhere in the file\nconst discount = 0.05;",
  );
});

test("a turn that shows a file stays longer than one that does not", () => {
  const kept = (effect) => {
    const work = conversation({ minFoldTokens: 1e6 });
    work.user("Fix the total.");
    work.idle(8, 1500);
    work.turn(effect);
    for (let i = 0; i < 4; i++) work.turn(run("make"));
    return work.plan({ foldAtTokens: 1 }).checkpoint.keptTurns;
  };
  expect([kept(read("cart.js", CART)), kept(run("make"))]).toEqual([5, 2]);
});

const TWO_LINES = edit("cart.js", "import tax from './tax.js';\nconst rate = 0.19;", "const rate = 0.2;");

test.each([
  ["numbered lines", CART.replace(/^(?=.)/gm, (_, at) => `${at}: `)],
  ["numbers and bars", CART.replace(/^(?=.)/gm, (_, at) => `000${at}| `)],
  ["one line of JSON", JSON.stringify({ lines: CART.split("\n") })],
])("nor when the reader gave %s", (_form, text) => {
  expect(after(read("cart.js", text)).digest()).toContain("0.19");
  expect(filesIn(after(read("cart.js", text), TWO_LINES).digest())).not.toContain("0.19");
});

test.each([
  [{ target: "./cart.js", to: "0.2" }, false],
  [{ diff: "--- a/cart.js\n+++ b/cart.js\n@@" }, false],
  [{ target: "other.js", about: "as in cart.js" }, true],
])("after an unknown tool got %j, old text is shown: %s", (input, shown) => {
  const work = after(read("cart.js", CART));
  work.turn(undefined, { name: "modify", input });
  expect(work.digest().includes("0.19")).toBe(shown);
});

test("an edit with several matches is not guessed to have changed them all", () => {
  const digest = after(read("cart.js", CART), edit("cart.js", "items", "goods")).digest();
  expect(digest).toContain("const rate = 0.19;");
  expect(digest).not.toMatch(/sum\((?:items|goods)\)/);
});

test("the index lists no name of a file that may have changed, and none that an edit removed", () => {
  const hit = read("cart.js", "function cartTotal(items) {", { whole: false, scattered: true });
  expect(after(hit).digest()).toContain("- cart.js\n  function cartTotal(items)\n");
  expect(after(hit, { kind: "change" }).digest()).toContain("- cart.js\n</folded>");
  expect(after(hit, edit("cart.js", "cartTotal", "basketSum")).digest()).not.toMatch(/- cart.js\n.*cartTotal/);
});

test("the index has declarations as they stand in the file, and no bare name, comment or second spelling", () => {
  const outline = (text) => text.split("\n").map((line, at) => ({ name: /\w+/.exec(line)?.[0] ?? "", line: at + 1 }));
  const work = conversation({ outline });
  work.user("Go.");
  work.turn(read("/shop/kinds.py", `# about kinds\nGIFT\nRATE = 19\npass ${filler(2000)}`));
  work.turn(read("kinds.py", "pass", { whole: false, scattered: true }));
  const index = /declarations:\n([\s\S]*)\n<\/folded>/.exec(work.digest())[1];
  expect(index).toMatch(/^- \/shop\/kinds.py\n {2}3: RATE = 19\n {2}4: pass .*$/);
});

test("an edit of every match changes them all", () => {
  const digest = after(read("cart.js", CART), { ...edit("cart.js", "items", "goods"), all: true }).digest();
  expect(digest).toContain("function cartTotal(goods) {\n  return sum(goods);");
});
