import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startAnthropic } from "@test/hosts/anthropic.ts";
import { expect, onTestFinished, test } from "vitest";
import { isolate, REPOSITORY, skip } from "./claude.ts";

test.skipIf(skip)("se wrap passes on a descriptor, and speaks only if the mod did not load", async () => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "se-wrap-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const cwd = join(root, "project");
  mkdirSync(cwd);
  const { server, requests } = await startAnthropic();
  const { run } = await isolate({ server, root, cwd });
  // The pipe keeps the sandbox open until the last word.
  const wrapped = (flags) =>
    run(["bash", "-c", `node "$0/packages/cli/dist/se.js" wrap claude -p Hi ${flags} 2>&1 | cat`, REPOSITORY]);

  expect(await wrapped(`--mcp-config /dev/fd/5 5<<<'{"mcpServers":{}}'`)).toBe("Done.\n");
  expect(JSON.stringify(requests[0].tools)).toContain("harness_recall");
  expect(await wrapped(`--settings '{"disableAllHooks":true}'`)).toMatch(/ran without the harness.*disableAllHooks/);
});
