// Samples of mined tasks with a share and with variables, and of a comparison with a judge. They are never edited or made again.
import { join } from "node:path";
import { expect, test } from "vitest";
import { PlanSchema } from "../packages/tasks/src/compare/plan.ts";
import { readJson } from "../packages/tasks/src/files.ts";
import { EvaluationSchema } from "../packages/tasks/src/judge/evaluate.ts";
import { withDataset } from "../packages/tasks/src/task/dataset.ts";
import { ROOT } from "./repository.ts";

const sample = (path) => join(ROOT, "tests/formats/promotion-v1", path);

test("a page with a share of its requirements, and a repair with a variable", async () => {
  expect(await withDataset(sample("tasks.jsonl"), async ({ records }) => records)).toMatchObject([
    { requirements: { share: 0.5 } },
    { env: { CARGO_TARGET_DIR: "/tmp/target" } },
  ]);
});

test("a plan with a judge, and the evaluation of a page that was written unread", () => {
  expect(readJson(sample("plan.json"), PlanSchema).judge.model).toBe("scripted/script");
  expect(readJson(sample("evaluation.json"), EvaluationSchema).untidy).toMatchObject([{ rule: "unread-source" }]);
});
