import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { steeringThrough } from "../../../tests/hosts/host.ts";
import { hostSuite } from "../../../tests/hosts/suite.ts";
import { isolate, skip } from "./claude.ts";

/** The flags that resume the one session that there is, from just before the prompt with these words. */
function resumingBefore(words, home) {
  const [transcript] = globSync(join(home, ".claude/projects/*/*.jsonl"));
  const lines = readFileSync(transcript, "utf8").trim().split("\n");
  const rows = lines.map((line) => JSON.parse(line));
  const prompt = rows.findLastIndex(({ type, message }) => type === "user" && message.content === words);
  const { sessionId, parentUuid } = rows[prompt];
  return ["--resume", sessionId, `--resume-session-at=${parentUuid}`];
}

hostSuite("Claude Code", {
  skip,
  looksUpPrices: true,
  lacks: { rewindPastFold: "A resumed session has only the rows that its last fold left." },
  async start({ server, root, cwd }) {
    const { prompt, calls, home, allowed } = await isolate({ server: server.server, root, cwd });
    let lastWords = "";
    const nextFlags = [];
    return {
      prompt(words) {
        lastWords = words;
        return prompt(words, { flags: [allowed, ...nextFlags.splice(0)] });
      },
      // Every prompt starts the client again.
      restart() {},
      rewind: () => nextFlags.push(...resumingBefore(lastWords, home)),
      fork: () => nextFlags.push("--fork-session"),
      summarise() {
        // The client asks for its summary with the tools, so that request takes a step.
        server.steps.push("<summary>A few words.</summary>");
        return prompt("/compact");
      },
      ...steeringThrough((words) => prompt(`/evolve ${words}`.trim())),
      calls,
    };
  },
});
