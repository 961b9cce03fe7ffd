// Real git, bubblewrap and pi. The teacher and the judge are scripts.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { JUNK_PAGES } from "@se/tasks/test/answers/junk";
import {
  call,
  dataset,
  FILES,
  READ_SOURCE,
  REPAIR,
  REQUIREMENTS,
  recordOf,
  repliesIn,
  repository,
  sandboxTest,
  saved,
  scripted,
  TRUE_CLAIM,
  tempFolder,
  WRITE_PAGE,
  write,
} from "@se/tasks/test/setup";
import { expect, test } from "vitest";
import { mergeInto } from "../src/export/merge.ts";
import { dataOf, HISTORY, readLines, says, trajectory, recordOf as trajectoryOf } from "./setup.ts";

const SCRIPTS = {
  wandering: [call("read", { path: "src/other.js" }), READ_SOURCE, WRITE_PAGE],
  focused: [READ_SOURCE, WRITE_PAGE],
  junk: [write("docs/cache.md", JUNK_PAGES["a recipe"][0]({ requirements: REQUIREMENTS }))],
};

const kindOf = (body) => /Kind: (\w+)/.exec(JSON.stringify(body.messages))[1];
const statuses = ({ out }) => Object.fromEntries(JSON.parse(out).attempts.map(({ task, status }) => [task, status]));

function tasksOf(...kinds) {
  const repo = repository(FILES);
  return kinds.map((id) => recordOf(repo, { id, brief: `Kind: ${id}`, split: "train" }));
}

sandboxTest("a teacher stops at the cap, resumes, and exports its accepted runs, the more focused first", async () => {
  // Each run costs $0.60 or so.
  const teacher = await scripted(
    ({ body }) => SCRIPTS[kindOf(body)][repliesIn(body)] ?? { text: "Done.", usage: { input: 1000, output: 40_000 } },
  );
  const [wandering, focused, junk] = tasksOf("wandering", "focused", "junk");
  const broken = { ...junk, id: "broken", target: "docs/none.md" };
  const tasks = dataset(broken, wandering, focused, junk, recordOf(repository(FILES), { split: "held-out" }));
  const out = join(tempFolder(), "out");
  const teach = (cap, arm = teacher.arm, file = tasks) =>
    trajectory(
      "teach",
      file,
      "--arm",
      saved(arm),
      "--out",
      out,
      "--json",
      "--allow-unjudged",
      "--jobs",
      2,
      "--run-cost-usd",
      1,
      "--max-cost-usd",
      cap,
    );

  const first = await teach(1.5);
  expect([first.code, JSON.parse(first.out).stopped]).toEqual([1, expect.stringContaining("raise it")]);
  expect(statuses(first)).toEqual({ broken: "refused", wandering: "accepted", focused: "waiting", junk: "waiting" });

  const second = await teach(3);
  expect([second.code, statuses(second)]).toEqual([
    0,
    { broken: "refused", wandering: "accepted", focused: "accepted", junk: "failed" },
  ]);
  expect(JSON.parse(second.out)).toMatchObject({ heldOut: 1, records: 2, chargedUsd: expect.closeTo(1.85, 1) });
  expect(second.err).toMatch(/junk failed: substance/);
  const order = (file) => readLines(file).map(({ source }) => source.task);
  expect(order(join(out, "data.jsonl"))).toEqual(["focused", "wandering"]);
  expect(teacher.requests.filter(({ body }) => repliesIn(body) === 0)).toHaveLength(3);

  const exported = join(tempFolder(), "data.jsonl");
  await trajectory(
    "export",
    join(out, "runs/wandering"),
    join(out, "runs/focused"),
    "--out",
    exported,
    "--allow-unjudged",
  );
  expect(order(exported)).toEqual(["focused", "wandering"]);

  expect((await teach(3, { ...teacher.arm, model: "scripted/other" })).err).toContain("with another teacher");
  expect((await teach(3, teacher.arm, dataset({ ...focused, brief: "New" }))).err).toContain("focused has changed");
});

sandboxTest(
  "after an outage of the judge, only the judge is asked again, and it is charged to the one cap",
  async () => {
    const teacher = await scripted([READ_SOURCE, WRITE_PAGE]);
    let reply = { status: 401 };
    const judge = await scripted(() => reply);
    const [tasks, out] = [dataset(...tasksOf("focused")), join(tempFolder(), "out")];
    const arms = ["--arm", saved(teacher.arm), "--judge", saved(judge.arm)];
    const teach = () => trajectory("teach", tasks, ...arms, "--out", out, "--max-cost-usd", 2, "--json");

    const first = JSON.parse((await teach()).out);
    expect(first).toMatchObject({ records: 0, stopped: expect.stringMatching(/judge.*401/) });
    expect(existsSync(join(out, "data.jsonl"))).toBe(false);

    reply = { text: JSON.stringify({ claims: [TRUE_CLAIM] }), usage: { input: 10_000, output: 1000 } };
    const second = JSON.parse((await teach()).out);
    expect(second).toMatchObject({ records: 1, chargedUsd: expect.closeTo(first.chargedUsd + 0.045, 6) });
    expect(teacher.requests).toHaveLength(3);
    expect(readLines(join(out, "data.jsonl"))[0].receipts.evaluation.scores.claims).toEqual({ value: 1, faults: [] });
  },
);

sandboxTest("a judge that found too little of the run's cap gets more once the cap is raised", async () => {
  const teacher = await scripted([READ_SOURCE, WRITE_PAGE, { text: "Done.", usage: { input: 1000, output: 9000 } }]);
  const judge = await scripted([JSON.stringify({ claims: [TRUE_CLAIM] })]);
  const [tasks, out] = [dataset(...tasksOf("focused")), join(tempFolder(), "out")];
  const given = ["--arm", saved(teacher.arm), "--judge", saved(judge.arm), "--out", out, "--max-cost-usd", 2, "--json"];
  const teach = async (cap) => statuses(await trajectory("teach", tasks, ...given, "--run-cost-usd", cap));
  expect([await teach(0.17), await teach(1)]).toEqual([{ focused: "unjudged" }, { focused: "accepted" }]);
  expect(teacher.requests).toHaveLength(3);
});

sandboxTest("after Ctrl-C the command reports, and what the broken run may have cost stays charged", async () => {
  const teacher = await scripted(() => new Promise(() => child.kill("SIGINT")));
  const se = fileURLToPath(new URL("../../cli/dist/se.js", import.meta.url));
  const [tasks, out] = [dataset(...tasksOf("focused")), join(tempFolder(), "out")];
  const given = ["teach", tasks, "--arm", saved(teacher.arm), "--out", out, "--max-cost-usd", "2", "--allow-unjudged"];
  const child = spawn(process.execPath, [se, "trajectory", ...given], {
    env: { PATH: process.env.PATH, HOME: tempFolder() },
  });
  const [printed, [code]] = await Promise.all([text(child.stdout), once(child, "close")]);
  expect([code, printed]).toEqual([130, expect.stringContaining("Stopped: interrupted")]);
  expect((await trajectory(...given)).out).toContain("cannot cover another run");
});

test("teach refuses, before any call, what it could not export or would overwrite", async () => {
  const teacher = await scripted([]);
  const used = join(saved("mine", "notes.txt"), "..");
  const refusal = async (tasks, arm, out = join(tempFolder(), "out")) =>
    (await trajectory("teach", tasks, "--arm", saved({ ...teacher.arm, ...arm }), "--max-cost-usd", 5, "--out", out))
      .err;
  const tasks = dataset(...tasksOf("focused"));
  expect(await refusal(dataset(recordOf(repository(FILES), { split: "held-out" })))).toContain("all held out");
  expect(await refusal(tasks, { extension: "other.mjs" })).toContain("cannot be exported");
  expect(await refusal(tasks, { keyEnv: "NO_SUCH_KEY" })).toContain("Set NO_SUCH_KEY");
  expect(await refusal(tasks, {})).toContain("Give --judge, or --allow-unjudged");
  expect(await refusal(dataset({ ...tasksOf("repair")[0], ...REPAIR }), {}, used)).toContain("is not empty");
  expect([teacher.requests, readdirSync(used)]).toEqual([[], ["notes.txt"]]);
});

test("the best runs of each task are kept, with the records that came from elsewhere", () => {
  const run = (name, focus, calls) => {
    const record = trajectoryOf([...HISTORY, says(name)], { id: name });
    Object.assign(record.receipts.evaluation, { scores: { focus: { value: focus } }, calls });
    return record;
  };
  const [slow, quick, astray, foreign] = [
    run("slow", 1, 9),
    run("quick", 1, 3),
    run("astray", 0.5, 2),
    run("foreign", 0.7, 1),
  ];
  const file = dataOf(astray, foreign);
  const own = [astray, slow, quick];
  expect(mergeInto(file, own, new Set(own.map(({ sha256 }) => sha256.session)), 2)).toBe(3);
  expect(readLines(file).map(({ id }) => id)).toEqual(["quick", "slow", "foreign"]);
});
