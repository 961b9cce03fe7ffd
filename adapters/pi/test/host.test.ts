import { steeringThrough } from "@test/hosts/host.ts";
import { hostSuite } from "@test/hosts/suite.ts";
import { onServer, PRICES, startPi } from "./pi.ts";

/** With the prices that the other hosts are given. pi sends `drop_block` only to a model whose effort it manages. */
const changed = (mayDropBlocks) => (model) => ({
  ...model,
  cost: PRICES,
  compat: mayDropBlocks ? model.compat : { ...model.compat, supportsMidConvoEffort: false },
});

hostSuite("pi", {
  marksSettled: true,
  async start({ server, root, mayDropBlocks }) {
    let pi = await startPi({
      root,
      settings: { retry: { enabled: true, baseDelayMs: 10 }, compaction: { keepRecentTokens: 1 } },
      thinkingLevel: "high",
      realModel: onServer(server.url, "anthropic", "claude-sonnet-5-5", changed(mayDropBlocks)),
    });
    return {
      prompt: (text) => pi.play([], text),
      async restart() {
        pi = await pi.restart();
      },
      rewind: () => pi.session.navigateTree(pi.session.getUserMessagesForForking().at(-1).entryId),
      fork: () => pi.runtime.fork(pi.session.sessionManager.getLeafId(), { position: "at" }),
      summarise: () => pi.session.compact(),
      ...steeringThrough((words) => pi.command(`/evolve ${words}`.trim())),
      calls: {
        read: (path) => ({ name: "read", input: { path } }),
        shell: (command) => ({ name: "bash", input: { command } }),
        write: (path, content) => ({ name: "write", input: { path, content } }),
        recall: (input) => ({ name: "harness_recall", input }),
      },
    };
  },
});
