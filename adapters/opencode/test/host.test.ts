import { steeringThrough } from "@test/hosts/host.ts";
import { hostSuite } from "@test/hosts/suite.ts";
import { calls, MODEL, NO_SANDBOX, startOpenCode } from "./opencode.ts";

hostSuite("OpenCode", {
  skip: NO_SANDBOX,
  async start({ server, root, mayDropBlocks }) {
    const opencode = await startOpenCode({
      server,
      root,
      modelOptions: mayDropBlocks ? undefined : { thinking: { type: "adaptive", blockBinding: false } },
      config: { compaction: { preserve_recent_tokens: 1 } },
    });
    const { inSession } = opencode;
    let lastPromptId = "";
    return {
      async prompt(text) {
        lastPromptId = (await opencode.prompt(text)).info.parentID;
      },
      restart: opencode.restart,
      rewind: () => inSession("revert", { messageID: lastPromptId }),
      async fork() {
        opencode.session = (await inSession("fork", {})).id;
      },
      summarise: () => inSession("summarize", { providerID: "anthropic", modelID: MODEL }),
      ...steeringThrough(opencode.evolve),
      calls,
    };
  },
});
