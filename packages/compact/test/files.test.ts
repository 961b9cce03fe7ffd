// Old text is never shown as a file's own.
import { describe, expect, test } from "vitest";
import { agent, filesIn, numbered } from "./agent.ts";

const CART = "import { tax, refund } from './tax.js';\nconst rounding = 'half-up';\nconst rate = 0.19;\n";
const afterRead = (options) => agent(options).read("cart.js", CART);

test.each([
  "git checkout main",
  "perl -0pi -e 's/19/20/' cart.js",
  'echo "const rate = 0.2;" > "$F"',
  "git rm cart.js",
  "cd /shop && mv cart.js basket.js",
])("after `%s` the old text is gone", (command) => {
  expect(filesIn(afterRead().bash("true").fold())).toContain("0.19");
  expect(afterRead().bash(command).fold()).not.toContain("0.19");
});

test("a file that is not there is not shown, nor is one that a command may not have written", () => {
  const request = agent()
    .bash("cat gone.js | head", "cat: gone.js: No such file or directory")
    .bash("ls lost.js kept.js 2>&1 | cat", "ls: cannot access lost.js: No such file or directory\nkept.js")
    .bash("[ -f a.js ] || cat > a.js <<'EOF'\nconst unwritten = true;\nEOF")
    .bash("false && echo 'const never = true;' > b.js")
    .fold();
  expect(request).not.toMatch(/^<file |^- \w+\.js/m);
});

test.each(["No match found", "Permission denied", '{"applied": false}', "Queued for review"])(
  "an edit that was answered with %j is not applied, and the record has that answer",
  (answer) => {
    const request = afterRead().edit("cart.js", "0.19", "0.25", answer).fold();
    expect(filesIn(request)).not.toContain("0.25");
    expect(request).toContain(`call edit path: cart.js; oldText: 0.19; newText: 0.25\n  ${answer}`);
  },
);

test("a write whose long answer was shortened still counts", () => {
  const answer =
    "[se://0123456789ab excerpt of text (900 lines); … marks what is left out.]\nThe file has been updated.";
  const shortened = { kind: "excerpt", handle: "se://0123456789ab" };
  expect(agent().call("write", { path: "cart.js", content: CART }, answer, { shortened }).fold()).toContain(CART);
});

describe("with a view of the disk", () => {
  const foldWith = (text) => afterRead({ currentText: () => text }).fold();

  test("a file that is as it was, or that cannot be checked, stays", () => {
    for (const text of [CART, CART.replaceAll("\n", "\r\n"), undefined])
      expect(foldWith(text)).toContain(`<file path="cart.js">\n${CART}</file>`);
  });

  test("lines that changed out of sight go, the others get their new place, and nothing unseen is shown", () => {
    const request = foldWith(`// generated\n${CART.replace("0.19", "0.25")}`);
    expect(request).toContain("⋮ lines 1-1\nimport { tax, refund } from './tax.js';\nconst rounding = 'half-up';\n⋮");
    expect(request).toContain("changed on disk since you saw it");
    expect(request).not.toMatch(/0\.19|0\.25|generated/);
  });

  test("a file that is gone is not shown", () => {
    expect(foldWith(null)).not.toMatch(/0\.19|- cart\.js/);
  });

  test("a doubt that the disk clears up costs no text", () => {
    expect(
      afterRead({ currentText: () => CART })
        .bash("git checkout main")
        .fold(),
    ).toContain(CART);
  });

  test("a rule file is shown as it is now", () => {
    const rules = numbered(5, (n) => `Rule ${n} holds.`);
    const work = agent({ currentText: () => `${rules}\nA new rule.` }).read("AGENTS.md", rules);
    expect(work.fold()).toContain(`the lines here are current">\n${rules}\nA new rule.\n</quoted>`);
  });
});

test("a look-up gives a file's last text, says if it may be old, and lists the files seen", () => {
  const work = afterRead().edit("cart.js", "0.19", "0.2").read("tax.js", "export const tax = 1;");
  work.read("old.js", "gone();").bash("rm old.js").fold();
  expect(work.lookUp().file("cart.js")).toEqual({ path: "cart.js", text: CART.replace("0.19", "0.2").trimEnd() });
  expect(work.bash("git stash").lookUp().file("cart.js").caveat).toBe("it may have changed since");
  expect(work.lookUp().file("other.js")).toBeUndefined();
  expect(work.lookUp().files()).toEqual([
    { path: "tax.js", changed: false },
    { path: "cart.js", changed: true },
  ]);
});

test("a path that starts with @ names that file", () => {
  const request = agent().read("@types/cart.js", CART).fold();
  expect(request).toContain('<file path="@types/cart.js">');
});

test("a file whose folder was moved is no longer offered under its old path", () => {
  const work = () => agent().read("old/cart.js", "export function total() {}");
  expect(work().fold()).toMatch(/^- old\/cart\.js/m);
  expect(work().bash("git mv old new").fold()).not.toMatch(/^- old\/cart\.js/m);
});
