import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { isDraftOf, startDraft, writePrivately } from "@se/node/drafts";
import { expect, onTestFinished, test } from "vitest";

function oldFile(): { folder: string; file: string } {
  const folder = mkdtempSync(join(tmpdir(), "se-drafts-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "plan.json");
  writeFileSync(file, "old");
  return { folder, file };
}

test("a link is replaced by a private file, and its target is left alone", () => {
  const { folder, file } = oldFile();
  const link = join(folder, "link");
  symlinkSync(file, link);
  writePrivately(link, "new");
  expect(readFileSync(file, "utf8")).toBe("old");
  expect(readFileSync(link, "utf8")).toBe("new");
  expect(statSync(link).mode & 0o777).toBe(0o600);
});

test("a write that runs out of room fails, and leaves the old file and no draft", () => {
  const { folder, file } = oldFile();
  const source = JSON.stringify(new URL("../src/drafts.ts", import.meta.url));
  const program = `import(${source}).then((drafts) => drafts.writePrivately(process.argv[1], "x".repeat(100_000)))`;
  const { stderr } = spawnSync("sh", ["-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath, "-e", program, file]);
  expect(String(stderr)).toContain("EFBIG");
  expect(readFileSync(file, "utf8")).toBe("old");
  expect(readdirSync(folder)).toEqual(["plan.json"]);
});

test("a draft that a killed process left is recognised, also one of an earlier release", () => {
  const left = basename(startDraft(oldFile().file).path);
  const names = [left, "plan.json.part", "plan.json", "plan.json.bak", "note.json.part"];
  expect(names.filter((name) => isDraftOf("plan.json", name))).toEqual([left, "plan.json.part"]);
});
