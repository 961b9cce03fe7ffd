import { join } from "node:path";
import { claimSuite } from "@test/hosts/claim/suite.ts";
import { isolate, skip } from "./claude.ts";

claimSuite("Claude Code", {
  skip,
  async start({ server, root, cwd, withHarness }) {
    const { prompt, calls, home } = await isolate({ server: server.server, root, cwd });
    return {
      prompt: (words) => prompt(words, withHarness ? {} : { launch: ["claude"] }),
      calls,
      shown: () => prompt("/evolve"),
      sessions: join(home, ".claude/projects"),
      agentDir: join(home, ".pi/agent"),
    };
  },
});
