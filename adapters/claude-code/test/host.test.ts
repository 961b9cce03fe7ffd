import { steeringThrough } from "../../../tests/hosts/host.ts";
import { hostSuite } from "../../../tests/hosts/suite.ts";
import { isolate, resumingBefore, skip } from "./claude.ts";

hostSuite("Claude Code", {
  skip,
  looksUpPrices: true,
  lacks: { thinkingAfterRewind: "A fold's rows replace the earlier ones, and a mod can build only text and calls." },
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
