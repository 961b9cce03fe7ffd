// Turns of a made-up piece of work: read a file, edit it, run the tests.

const source = (n: number): string =>
  Array.from({ length: 60 }, (_, i) => `export function part${n}Step${i}(value) {\n  return value + ${i};\n}`).join(
    "\n",
  );
const log = (n: number): string => Array.from({ length: 200 }, (_, i) => `ok ${i} - case ${i} of run ${n}`).join("\n");

/** A tool's name, its arguments and its result. */
export function stepOf(n: number): [string, object, string] {
  const path = `src/part${Math.floor(n / 3)}.js`;
  return [
    ["readFile", { path }, source(Math.floor(n / 3))],
    ["editFile", { path, oldText: "value + 1;", newText: `value - ${n};` }, "Edited."],
    ["bash", { command: "npm test" }, log(n)],
  ][n % 3] as [string, object, string];
}

export function turn(n: number): object[] {
  const [toolName, input, value] = stepOf(n);
  const call = { toolCallId: `call-${n}`, toolName };
  return [
    { role: "assistant", content: [{ type: "tool-call", ...call, input }] },
    { role: "tool", content: [{ type: "tool-result", ...call, output: { type: "text", value } }] },
  ];
}
