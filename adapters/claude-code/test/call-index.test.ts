import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { OverBudget, openCallIndex } from "../src/helper/deferral/call-index.ts";
import { promptSaying, replyCalling, writeTranscript } from "./history.ts";

function newUser() {
  const root = mkdtempSync(join(tmpdir(), "se-calls-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const projects = join(root, "projects");
  const indexFile = join(root, "calls.json");
  async function read(budget = Number.POSITIVE_INFINITY) {
    const index = openCallIndex(projects, indexFile);
    return Array.fromAsync(index.sessions(budget)).finally(index.save);
  }
  return { projects, indexFile, read, write: (...session) => writeTranscript(projects, ...session) };
}

test("it gives the calls of each answered session and its subagents, newest first, over all projects", async () => {
  const { read, write } = newUser();
  expect(await read()).toEqual([]);
  write("-shop/old", replyCalling(["Read"]), 3);
  write("-shop/old/subagents/workflows/w/agent-1", replyCalling(["ReportFindings"]));
  write("-blog/new", replyCalling([]), 1);
  write("-blog/unanswered", promptSaying("Hello.") + replyCalling([], { model: "<synthetic>" }), 2);
  expect(await read()).toEqual([[], ["Read", "ReportFindings"]]);
});

test("a quoted call is none, and a damaged or very long line hides no call", async () => {
  const { read, write } = newUser();
  const long = replyCalling(["Write"], { padding: "é\u2028".repeat(1e6) });
  write(
    "-shop/a",
    `${promptSaying(replyCalling(["Workflow"]))}{"type":"assistant","mess\n${long}${replyCalling(["Edit"])}`,
  );
  expect(await read()).toEqual([["Write", "Edit"]]);
});

test("it reads nothing past its budget, and nothing twice", async () => {
  const { read, write } = newUser();
  const path = write("-shop/a", promptSaying("x".repeat(10_000)) + replyCalling(["Read"]));
  await expect(read(1000)).rejects.toThrow(OverBudget);
  await read();
  expect(await read(0)).toEqual([["Read"]]);

  const reply = replyCalling(["Agent"]);
  appendFileSync(path, reply.slice(0, 50));
  expect(await read(1000)).toEqual([["Read"]]);
  appendFileSync(path, reply.slice(50));
  expect(await read(1000)).toEqual([["Read", "Agent"]]);

  writeFileSync(path, replyCalling(["Skill"]));
  expect(await read(1000)).toEqual([["Skill"]]);
});

test("an index of version 1 opens, and a damaged one is made again", async () => {
  const { projects, indexFile, read, write } = newUser();
  const path = write("-shop/a", "skipped\n");
  const sample = new URL("../../../tests/formats/claude-code-calls-v1/claude-code-calls.json", import.meta.url);
  writeFileSync(indexFile, readFileSync(sample, "utf8").replace("PROJECTS", projects));
  expect(await read(0)).toEqual([["Read", "Workflow"]]);

  appendFileSync(path, replyCalling(["Edit"]));
  for (const damaged of ['{"version":1,"tr', JSON.stringify({ version: 1, transcripts: { [path]: { bytes: "8" } } })]) {
    writeFileSync(indexFile, damaged);
    expect(await read()).toEqual([["Edit"]]);
  }
});
