// What stays on disk of the runs of a comparison.
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import {
  bash,
  dataset,
  FILES,
  REPAIR,
  recordOf,
  repository,
  sandboxTest,
  saved,
  scripted,
  se,
  tempFolder,
} from "./setup.ts";

sandboxTest("runs keep no caches and share the files that they left alone, and each can be judged again", async () => {
  const model = await scripted([
    bash("echo good > value.txt; mkdir -p ~/cache/deep; chmod 500 ~/cache; touch /tmp/build"),
  ]);
  const out = tempFolder();
  const options = [dataset(recordOf(repository(FILES), REPAIR)), "--base", saved(model.arm), "--out", out];
  const compare = (repeats) => se("compare", ...options, "--max-cost-usd", 5, "--repeats", repeats);
  const inRun = (run, path = ".") => join(out, "runs/cache", run, path);
  const isShared = (path) => statSync(inRun("base-1", path)).ino === statSync(inRun("candidate-1", path)).ino;

  await compare(1);
  expect(["workspace/src/cache.js", "workspace/value.txt"].map(isShared)).toEqual([true, false]);
  expect(["session/home", "session/tmp"].filter((path) => existsSync(inRun("base-1", path)))).toEqual([]);
  expect((await se("task", "evaluate", inRun("base-1"))).code).toBe(0);

  writeFileSync(inRun("base-1", "workspace/src/other.js"), "edited by hand");
  await compare(2);
  expect(readFileSync(inRun("base-2", "workspace/src/other.js"), "utf8")).toBe(FILES["src/other.js"]);
});
