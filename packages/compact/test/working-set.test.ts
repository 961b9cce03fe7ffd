// In each test two files compete for room that holds one. The one that was used last wins, unless
// the other has what the test is about.
import { expect, test } from "vitest";
import { agent, numbered } from "./agent.ts";

/** One piece of about 1,000 tokens. */
const fileOf = (name) => numbered(20, (n) => `const ${name}Part${n} = "${`${name} `.repeat(40)}";`);
const [ONE, TWO] = [fileOf("left"), fileOf("rite")];
const shownIn = (request) => request.match(/(?<=<file path=")\w+/g);

/** Makes the calls in one turn, so that they are of the same age. */
function together(work, ...calls) {
  work.add({ role: "assistant", text: "", calls: calls.map(([name, input], n) => ({ id: `t${n}`, name, input })) });
  for (const [n, [, , text]] of calls.entries()) work.add({ role: "tool", callId: `t${n}`, text });
  return work;
}
const readOne = ["read", { path: "one.js" }, ONE];
const readTwo = ["read", { path: "two.js" }, TWO];

test("of two files that are alike, the one used last stays", () => {
  expect(shownIn(together(agent(), readOne, readTwo).fold())).toEqual(["two"]);
});

test("text that was seen lately stays before older text, even of a file that was named since", () => {
  const work = agent().read("two.js", TWO).work(20, 10).read("one.js", ONE).bash("cat two.js | wc -l", "20");
  expect(shownIn(work.fold())).toEqual(["one"]);
});

test("text that holds a name from the work in hand stays", () => {
  expect(shownIn(together(agent(), readOne, readTwo).user("Now change leftPart7.").fold())).toEqual(["one"]);
});

test("a file that had to be read again stays", () => {
  expect(shownIn(together(agent().read("one.js", ONE).read("one.js", ONE), readOne, readTwo).fold())).toEqual(["one"]);
});

test("text that the model wrote stays", () => {
  const edit = ["edit", { path: "one.js", oldText: "leftPart7 ", newText: "leftItem7 " }, "Edited."];
  expect(shownIn(together(agent(), readOne, edit, readTwo).fold())).toEqual(["one"]);
});

test("a short file stays before a part of a long one", () => {
  const long = ["read", { path: "two.js" }, Array(9).fill(TWO).join("\n\n")];
  expect(shownIn(together(agent(), readOne, long).fold())).toEqual(["one"]);
});

test("of a large file the part that the user names stays, and other files leave their declarations", () => {
  const source = (name, count) => numbered(count, (n) => `function ${name}Step${n}() {\n  return "${name} ${n}";\n}\n`);
  const work = agent().read("first.js", source("first", 9)).work(20, 10).read("big.js", source("big", 2000));
  const request = work.user("Now simplify bigStep1234.").fold();
  expect(request).toContain('return "big 1234"');
  expect(request).not.toContain('return "big 1900"');
  expect(request).toMatch(/\n {2}\d+: function \w+Step\d+\(\)\n/);
});
