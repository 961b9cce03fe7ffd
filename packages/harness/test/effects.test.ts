import { expect, test } from "vitest";
import { effectsOf } from "../src/calls/effects.ts";

/** What a command did, less the effect that only repeats its line. */
function deeds(name, command, answer, root) {
  const [typed, ...effects] = effectsOf({ name, input: { command } }, answer, root);
  expect(typed).toEqual({ kind: "command", line: command });
  return effects;
}
const shell = (command, text = "one\ntwo\n", failed = false) => deeds("bash", command, { text, failed }, "/repo");
const brief = (effects) => effects.map(({ kind, path }) => (path ? `${kind} ${path}` : kind));

test.each([
  ["cat src/a.js", { path: "src/a.js", line: 1, whole: true }],
  ["cd /repo/src && cat ./a.js", { path: "src/a.js", line: 1, whole: true }],
  ["sed -n '40,80p' a.js", { path: "a.js", line: 40, whole: false }],
  ["head -n 20 a.js", { path: "a.js", line: 1, whole: false }],
  ["cat a.js | tail -n +7 | head -2", { path: "a.js", line: 7, whole: false }],
  ["tail -2 'my notes.txt'", { path: "my notes.txt", line: undefined, whole: false }],
])("%s is a read", (command, expected) => {
  expect(shell(command)).toEqual([{ kind: "read", text: "one\ntwo\n", ...expected }, { kind: "look" }]);
});

test("line numbers are taken off, but a column that counts is not", () => {
  expect(shell("nl -ba a.js | sed -n 9,10p", "     9\tone\n    10\t  two\n")[0]).toMatchObject({
    text: "one\n  two",
    line: 9,
  });
  expect(shell("cat a.tsv", "1\tone\n2\ttwo")[0].text).toBe("1\tone\n2\ttwo");
});

test.each(["cat a.js | sort", "cat a.js b.js", "echo x; cat a.js", "sed s/a/b/ a.js"])(
  "the output of %s is not taken for the file",
  (command) => {
    expect(shell(command)[0]).toEqual({ kind: "read", path: "a.js" });
  },
);

test.each([
  ["sed -i 's/a.b/c/' a.js", ["change a.js"]],
  ["sed -i '' -e 's/a/b/' src/*.js", ["change"]],
  ["perl -pi -e 's/a/b/' a.js", ["change a.js"]],
  ["echo x >> a.js", ["change a.js"]],
  ["cat <<'EOF' > a.js\nx\nEOF", ["write a.js"]],
  ["cat <<EOF > a.js\n$HOME\nEOF", ["change a.js"]],
  ["cat <<'EOF' >> a.js\nx\nEOF", ["change a.js"]],
  ["mv a.js b.js", ["change a.js", "change b.js"]],
  ["git checkout -- a.js", ["change a.js", "run"]],
  ["git stash && npm test", ["change", "run"]],
  ["git checkout -b topic", ["run"]],
  ["grep -l x . | xargs sed -i s/a/b/", ["change"]],
  ["npx prettier --write .", ["run"]],
  ["cargo fmt --check", ["run"]],
  ["git diff && ls", ["look"]],
])("%j changes what it seems to", (command, expected) => {
  expect(brief(shell(command))).toEqual(expected);
});

test("a search with no hits is not a failed run", () => {
  expect(brief(shell("grep -rn absent .", "", true))).toEqual(["look"]);
});

test.each([
  "[9 more lines in file. Use offset=6 to continue.]",
  "... (9 more lines not shown. Use offset=6 to continue reading)",
])("a partial read by a tool is placed, and loses the footer %s", (footer) => {
  const input = { path: "C:\\repo\\src\\a.js", offset: 5, limit: 1 };
  const text = `five\n\n${footer}`;
  expect(effectsOf({ name: "read", input }, { text }, "C:\\repo")).toEqual([
    { kind: "read", path: "src/a.js", text: "five", line: 5, whole: false },
  ]);
});

test("an edit counts if only its check failed, and not if it failed itself", () => {
  const call = { name: "edit", input: { path: "a.js", edits: [{ oldText: "a", newText: "b" }], then_run: "make" } };
  const text = "Done.\n[The change was made, but then_run FAILED]\nboom";
  expect(brief(effectsOf(call, { text, failed: true }))).toEqual(["edit a.js", "command", "run"]);
  expect(effectsOf(call, { text: "No match.", failed: true })).toEqual([]);
});

test.each([
  ["Get-Content .\\src\\a.js", ["read src/a.js", "look"]],
  ["Set-Location C:\\Repo\\src; gc a.js -Tail 5", ["read src/a.js", "look"]],
  ["type 'c:\\repo\\my notes\\a.js'", ["read my notes/a.js", "look"]],
  ["Set-Content -Path src\\a.js -Encoding utf8 -Value @'\nrm b.js; it's text\n'@", ["change src/a.js"]],
  ["(Get-Content a.js) -replace 'x','y' | Set-Content a.js", expect.arrayContaining(["change a.js"])],
  ["Remove-Item D:\\other\\a.js 2>$null", ["change D:/other/a.js"]],
  ["if (Test-Path a.js) { Remove-Item a.js }", ["change a.js"]],
  ["Get-ChildItem -Recurse | Select-String todo", ["look"]],
  ["& git.exe stash; npm.cmd test", ["change", "run"]],
])("PowerShell's %j does what it seems to", (command, expected) => {
  const effects = deeds("powershell", command, { text: "" }, "C:\\Repo");
  expect(brief(effects)).toEqual(expected);
  for (const effect of effects) expect(effect.command ?? command).toBe(command);
});

test.each(["src\\a.js", ".\\src\\a.js", "c:\\REPO\\src\\a.js", "C:/Repo/src/a.js", "/c/repo/src/a.js"])(
  "on Windows %s is one file however it is spelled",
  (path) => {
    expect(brief(effectsOf({ name: "read", input: { path } }, { text: "x" }, "C:\\Repo\\"))).toEqual(["read src/a.js"]);
  },
);

test("a script of very many commands is a run that may have changed anything", () => {
  expect(brief(shell("cd a;".repeat(50_000)))).toEqual(["change", "run"]);
});

test.each([
  [{ path: "a.js", content: "more", append: true }, ["change a.js"]],
  [{ path: "a.js", content: "more", mode: "append" }, ["change a.js"]],
  [{ path: "a.js", edits: [{ oldText: "a", newText: "b" }], dryRun: true }, []],
])("an append or a dry run does not give the file's text: %j", (input, expected) => {
  expect(brief(effectsOf({ name: "write_file", input }, { text: "Done." }))).toEqual(expected);
});

test("a path that the shell works out is not taken for a file's name", () => {
  expect(shell("cat $(which tool)").filter(({ path }) => path)).toEqual([]);
});
