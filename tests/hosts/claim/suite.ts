// What the harness says that it saved, against the bills for the same script played plain and with the harness.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { startAnthropic } from "../anthropic.ts";
import { filesIn, LANGUAGES, paragraph, pathOf } from "./languages.ts";
import { LIKE_CLAUDE } from "./provider.ts";

const SE = fileURLToPath(new URL("../../../packages/cli/dist/se.js", import.meta.url));
/** How far a claim may be from the measured saving, in points of the plain bill. */
const TOLERANCE = 3;
/** How many files each prompt reads, one in each request. The first prompt runs the tests before that. */
const READS = [12, 12, 12, 12, 4];
const FILE_COUNT = READS.reduce((sum, count) => sum + count);

/** Longer than the cache lives, and than pi keeps it warm. */
const PAUSE_MS = 40 * 60_000;

/** With `pauses`, the clock of this process moves on before each prompt. A client in another process does not see that. */
async function playScript(driver, language, { withHarness, pauses = false }) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "se-claim-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  const cwd = join(root, "project");
  mkdirSync(cwd);
  for (const [path, text] of Object.entries(filesIn(language, FILE_COUNT))) writeFileSync(join(cwd, path), text);
  let clock = 0;
  const server = await startAnthropic({ ...LIKE_CLAUDE, now: () => clock });
  const client = await driver.start({ server, root, cwd, withHarness });

  let filesRead = 0;
  for (const [n, prompt] of language.prompts.entries()) {
    if (n === 0) server.steps.push(client.calls.shell("node run.test.js"));
    for (let step = 0; step < READS[n]; step++) server.steps.push(client.calls.read(pathOf(filesRead++)));
    server.steps.push(`${language.answer} ${paragraph(language, n * 9)}`);
    if (pauses) {
      clock += PAUSE_MS;
      vi.setSystemTime(Date.now() + PAUSE_MS);
    }
    await client.prompt(prompt);
    expect([server.refusals, server.steps]).toEqual([[], []]);
  }

  async function se(...args) {
    const env = { HOME: root, PI_CODING_AGENT_DIR: client.agentDir };
    const { stdout } = await promisify(execFile)(process.execPath, [SE, ...args, "--json"], { cwd, env });
    return JSON.parse(stdout).total;
  }
  return { server, client, se };
}

/** The measured saving and each claim, in points of the plain bill. */
async function savingsOf(plain, harness) {
  expect(harness.server.requests).toHaveLength(plain.server.requests.length);
  const plainBill = plain.server.bill();
  const measured = 100 * (1 - harness.server.bill() / plainBill);
  const [, dollars, percent] = /\$([\d.]+) saved \((\d+)%\)/.exec(await harness.client.shown());
  const stats = await harness.se("stats");
  const replay = await plain.se("replay", plain.client.sessions);
  return {
    folds: stats.folds,
    measured,
    claims: {
      shownShare: Number(percent),
      shownDollars: (100 * Number(dollars)) / plainBill,
      stats: (100 * stats.costSaved) / plainBill,
      replay: 100 * (1 - replay.arms.balanced.billRatio),
    },
  };
}

function expectClaimsToMatch({ measured, claims }) {
  console.table([
    Object.fromEntries(Object.entries({ measured, ...claims }).map(([name, points]) => [name, points.toFixed(1)])),
  ]);
  // Or else a claim of nothing would pass.
  expect(measured).toBeGreaterThan(2 * TOLERANCE);
  for (const [name, claim] of Object.entries(claims))
    expect.soft(Math.abs(claim - measured), name).toBeLessThanOrEqual(TOLERANCE);
}

/**
 * `driver.start({ server, root, cwd, withHarness })` starts the real client, with its default settings, and gives:
 * - `prompt(text)`, and `calls.read(path)` and `calls.shell(command)` for the script
 * - `shown()`: the text in which the client shows the session's saving
 * - `sessions` and `agentDir`: the folders of the client's sessions and of the harness's state
 */
export function claimSuite(name, driver) {
  describe.skipIf(driver.skip)(name, () => {
    test.for(Object.keys(LANGUAGES))(
      "in %s, the saving on the screen, in se stats and in se replay is within 3 points of the bill's",
      { timeout: 400_000 },
      async (language) => {
        const plain = await playScript(driver, LANGUAGES[language], { withHarness: false });
        const harness = await playScript(driver, LANGUAGES[language], { withHarness: true });
        const seesFailure = ({ server }) => JSON.stringify(server.requests[1]).includes(LANGUAGES[language].failure);
        expect([plain, harness].map(seesFailure)).toEqual([false, true]);
        const savings = await savingsOf(plain, harness);
        expectClaimsToMatch(savings);
        expect(savings.folds).toBeGreaterThanOrEqual(2);
      },
    );

    test("where the cache expires before each prompt, the saving is as near to the bill's", {
      timeout: 400_000,
    }, async () => {
      vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
      onTestFinished(() => void vi.useRealTimers());
      const plain = await playScript(driver, LANGUAGES.English, { withHarness: false, pauses: true });
      const harness = await playScript(driver, LANGUAGES.English, { withHarness: true, pauses: true });
      const misses = plain.server.usages.filter((usage) => usage.cache_read_input_tokens === 0);
      expect(misses).toHaveLength(READS.length);
      expectClaimsToMatch(await savingsOf(plain, harness));
    });
  });
}
