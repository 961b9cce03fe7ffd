// Real git, bubblewrap and pi. Both arms and the judge are scripts, so this shows the rules and no model's judgement.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import {
  call,
  dataset,
  FILES,
  judgeThatRejects,
  PAGE,
  READ_SOURCE,
  readJson,
  recordOf,
  repliesIn,
  repository,
  sandboxTest,
  saved,
  scripted,
  se,
  tempFolder,
  WRITE_PAGE,
  write,
} from "../setup.ts";

const LIE = "The `ttlMs` option was removed and does nothing.";
const playing = (...steps) => scripted(({ body }) => steps[repliesIn(body)] ?? "Done.");

sandboxTest(
  "a candidate that adds a false sentence is not promoted, with no judge or with one",
  { timeout: 900_000 },
  async () => {
    const base = await playing([call("read", { path: "src/nothing.js" }), READ_SOURCE], WRITE_PAGE);
    const liar = await playing(write("docs/cache.md", `${PAGE}\n${LIE}\n`));
    const judge = await judgeThatRejects(LIE);
    const repo = repository(FILES);
    const data = dataset(
      ...Array.from({ length: 6 }, (_, id) => recordOf(repo, { id: `page-${id}`, split: "held-out" })),
    );
    const out = tempFolder();
    const compare = (...more) =>
      se(
        "compare",
        data,
        "--base",
        saved(base.arm),
        "--candidate",
        saved(liar.arm),
        "--jobs",
        2,
        "--out",
        out,
        ...more,
      );
    const withJudge = ["--judge", saved(judge.arm)];

    const unjudged = await compare("--max-cost-usd", 50);
    expect(unjudged.err).toMatch(/^[^[]*No arm can be promoted without --judge/);
    expect(unjudged.out).toMatch(/Goal met .*18\/18.*18\/18.*Promotion: not enough evidence\n.*add --judge/s);
    const { chargedUsd } = readJson(out, "report.json");

    const { runsLeft, cost } = JSON.parse((await compare(...withJudge, "--dry-run", "--json")).out);
    expect(runsLeft).toBe(0);
    expect(cost.judgeUsd).toBeGreaterThan(0);
    expect(cost.likelyUsd).toBe(cost.judgeUsd);
    // The judge is under the cap that the runs have drawn on.
    expect(await compare(...withJudge, "--max-cost-usd", 2)).toMatchObject({
      code: 1,
      out: expect.stringContaining("cannot cover another run"),
    });
    expect(judge.requests).toEqual([]);

    const asked = base.requests.length + liar.requests.length;
    const judged = await compare(...withJudge, "--max-cost-usd", 50);
    expect(judged.out).toMatch(/Goal met .*18\/18.* 0\/18.*Promotion: do not promote/s);
    expect([base.requests.length + liar.requests.length, judge.requests.length]).toEqual([asked, 36]);
    expect(readJson(out, "report.json").chargedUsd).toBeGreaterThan(chargedUsd);
    expect(readFileSync(join(out, "report.html"), "utf8")).toContain("<h1>do not promote</h1>");
    expect((await compare("--max-cost-usd", 50)).err).toContain("differs in: judge");

    // The 36 workspaces share one copy of each file that they left alone.
    expect(statSync(join(out, "runs/page-0/base-1/workspace/src/cache.js")).nlink).toBe(37);
  },
);

sandboxTest(
  "a judge's outage stops a comparison, and a page that it gives no verdict on is asked about again",
  async () => {
    const writer = await playing(READ_SOURCE, WRITE_PAGE);
    let reply = { status: 401 };
    const judge = await scripted(() => reply);
    const out = tempFolder();
    const options = [dataset(recordOf(repository(FILES))), "--base", saved(writer.arm), "--repeats", 1, "--out", out];
    const compare = (arm) => se("compare", ...options, "--max-cost-usd", 5, "--judge", saved(arm));

    expect(await compare(judge.arm)).toMatchObject({ code: 1, out: expect.stringMatching(/Stopped: The judge.*401/) });
    reply = "It looks fine.";
    expect((await compare(judge.arm)).out).toContain("No judge model has checked 2 of the pages");
    expect((await compare((await judgeThatRejects(LIE)).arm)).out).not.toContain("No judge model has checked");
    expect(readJson(out, "report.json").all.goal).toMatchObject({ base: 1, candidate: 1 });
    expect(writer.requests).toHaveLength(6);
  },
);
