import { cpSync, mkdirSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { hostSuite } from "@test/hosts/suite.ts";
import { startAgent } from "../host/agent.ts";

const model = { id: "claude-sonnet-4-6", window: 200_000, prices: { input: 3, cacheRead: 0.3, cacheWrite: 3.75 } };

hostSuite("The example host", {
  lacks: {
    sign: "It offers TOOLS as they are.",
    summary: "It relies on folds alone to stay within the window.",
    reasoning: "It asks for no thinking.",
  },
  async start({ server, root, cwd, settings }) {
    let stateDir = join(root, "state");
    mkdirSync(stateDir);
    const log = () => join(stateDir, "conversation.jsonl");
    const start = () => startAgent({ url: server.url, apiKey: "none", model, cwd, stateDir, settings });
    let agent = await start();
    let bytesBeforePrompt = 0;
    async function restart() {
      agent = await start();
    }
    return {
      prompt(text) {
        bytesBeforePrompt = statSync(log(), { throwIfNoEntry: false })?.size ?? 0;
        return agent.prompt(text);
      },
      restart,
      rewind() {
        truncateSync(log(), bytesBeforePrompt);
        return restart();
      },
      fork() {
        cpSync(stateDir, join(root, "fork"), { recursive: true });
        stateDir = join(root, "fork");
        return restart();
      },
      pin: (path) => agent.conversation.pin({ kind: "file", path }),
      turn: (on) => agent.conversation.turn(on),
      counts: () => agent.conversation.totals(),
      calls: {
        read: (path) => ({ name: "read", input: { path } }),
        shell: (command) => ({ name: "bash", input: { command } }),
        write: (path, content) => ({ name: "write", input: { path, content } }),
        recall: (input) => ({ name: "harness_recall", input }),
      },
    };
  },
});
