import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { initTheme } from "@earendil-works/pi-coding-agent";
import { claimSuite } from "@test/hosts/claim/suite.ts";
import { onServer, startPi } from "./pi.ts";

claimSuite("pi", {
  async start({ server, root, withHarness }) {
    initTheme("dark");
    let footer = "";
    const pi = await startPi({
      root,
      ...(!withHarness && { extensions: [] }),
      thinkingLevel: "high",
      realModel: onServer(server.url, "anthropic", "claude-sonnet-5-5"),
      ui: {
        setStatus(_key, text) {
          footer = stripVTControlCharacters(text);
        },
      },
    });
    return {
      prompt: (text) => pi.play([], text),
      calls: {
        read: (path) => ({ name: "read", input: { path } }),
        shell: (command) => ({ name: "bash", input: { command } }),
      },
      shown: () => footer,
      sessions: join(pi.agentDir, "sessions"),
      agentDir: pi.agentDir,
    };
  },
});
