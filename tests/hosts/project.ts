// The project that the scripted model works on.
export const MODULES = 42;
export const NOTES = 6;
export const FAILURE = "expected 41 to equal 42";
/** A line of the test log that every client shows, and that a receipt leaves out. */
export const PASSING_LINE = "ok 20 - accepts order number 20 ";
export const TOKEN = `ghp_${"Kq4Vn8Rt2".repeat(4)}`;
export const RULE = "Every changelog entry must end with the ticket number in square brackets.";

/** A line that only the module `n` has. */
export const lineOf = (n) => `return value * 33 + ${n};`;
const source = (n) =>
  Array.from(
    { length: 70 },
    (_, i) => `export function part${n}Step${i}(value) {\n  return value * ${i} + ${n};\n}\n`,
  ).join("\n");
export const FILES = {
  ...Object.fromEntries(Array.from({ length: MODULES }, (_, n) => [`m${n}.js`, source(n)])),
  ...Object.fromEntries(Array.from({ length: NOTES * 3 }, (_, n) => [`n${n}.js`, `export const note = ${n};\n`])),
  "SKILL.md": `# Releases\n\n- ${RULE}\n- Never tag on a Friday.\n`,
  "run.test.js": `for (let i = 0; i < 500; i++) {
    if (i === 250) console.log("FAIL totals the basket\\n  AssertionError: ${FAILURE}\\n");
    if (i === 100) console.log("GITHUB_TOKEN=${TOKEN}");
    console.log("ok " + i + " - accepts order number " + i + " from the warehouse");
  }
  console.log("500 passed, 1 failed");
  process.exitCode = 1;
  // OpenCode loses whatever it has not read by the time that a command exits.
  setTimeout(() => {}, 1000);`,
};
