// A coding agent on the AI SDK, with real tools in a temporary project. Put your own model in place of the script.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createHarness } from "@se/ai-sdk";
import { stepCountIs, ToolLoopAgent, tool, wrapLanguageModel } from "ai";
import { z } from "zod";
import { writeProject } from "./demo/project.ts";
import { type Decision, lastResult, type Prompt, scriptedModel } from "./scripted-model.ts";

const root = mkdtempSync(join(tmpdir(), "se-agent-"));
writeProject(root);

const bash = tool({
  inputSchema: z.object({ command: z.string() }),
  execute({ command }) {
    const { stdout, stderr, status } = spawnSync(command, { cwd: root, shell: true, encoding: "utf8" });
    return { stdout, stderr, exitCode: status };
  },
});
const editFile = tool({
  inputSchema: z.object({ path: z.string(), oldText: z.string(), newText: z.string() }),
  execute({ path, oldText, newText }) {
    const text = readFileSync(join(root, path), "utf8");
    if (!text.includes(oldText)) throw new Error(`${path} does not hold that text.`);
    writeFileSync(
      join(root, path),
      text.replace(oldText, () => newText),
    );
    return "Edited.";
  },
});

function fixFirstFailure(prompt: Prompt): Decision {
  const log = lastResult(prompt)?.text;
  if (!log) return { tool: "bash", input: { command: "npm test" } };
  const [, name, expected, actual] = /test\/\d-(\w+)\.test\.js.*?expected: (\d+).*?actual: (\d+)/.exec(log) ?? [];
  if (!name) return log.includes("# fail 0") ? "The suite passes." : "The log does not show what failed.";
  const edit = { path: `src/${name}.js`, oldText: `= ${actual};`, newText: `= ${expected};` };
  return { tool: "editFile", input: { ...edit, then_run: "npm test" } };
}

const harness = createHarness({ root });
const agent = new ToolLoopAgent({
  model: wrapLanguageModel({ model: scriptedModel(fixFirstFailure), middleware: harness.middleware }),
  tools: { bash, editFile: harness.withThenRun(editFile, bash, { allowCommand: true }), ...harness.tools },
  stopWhen: stepCountIs(10),
});
const { text } = await agent.generate({ prompt: "Two specs fail. Fix them." });
rmSync(root, { recursive: true });

const { requests, input, receipts, fusedRuns, tokensSaved } = harness.stats();
console.log(`The scripted model says: ${text}`);
console.log(`${requests} requests, ${receipts} receipts, ${fusedRuns} fused checks`);
console.log(`${input} tokens sent, and about ${tokensSaved} not sent`);
