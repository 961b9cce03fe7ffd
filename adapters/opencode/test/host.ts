import { steeringThrough } from "@test/hosts/host.ts";
import { callsOf } from "./actions.ts";
import { NO_SANDBOX, startOpenCode } from "./opencode.ts";

/** This version of OpenCode, for the suite that every host passes. */
export const driverOf = (version) => ({
  skip: NO_SANDBOX,
  async start({ server, root, mayDropBlocks }) {
    const opencode = await startOpenCode({
      server,
      root,
      version,
      modelOptions: mayDropBlocks ? undefined : { thinking: { type: "adaptive", blockBinding: false } },
      config: { compaction: { preserve_recent_tokens: 1 } },
    });
    let lastPromptId = "";
    return {
      async prompt(text) {
        lastPromptId = (await opencode.prompt(text)).promptId;
      },
      restart: opencode.restart,
      rewind: () => opencode.undo(lastPromptId),
      fork: opencode.fork,
      summarise: opencode.summarise,
      ...steeringThrough(opencode.evolve),
      calls: callsOf(version),
    };
  },
});
