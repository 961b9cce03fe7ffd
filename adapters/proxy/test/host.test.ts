import { startGateway } from "@test/hosts/gateway.ts";
import { breakableDriver } from "@test/hosts/host.ts";
import { hostSuite } from "@test/hosts/suite.ts";
import { onTestFinished } from "vitest";
import { startProxy } from "../src/index.ts";
import { AGENTS, CALLS } from "./agents.ts";

const prices = { "*": { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 } };

for (const [protocol, startAgent] of Object.entries(AGENTS)) {
  hostSuite(`The proxy on the ${protocol} protocol`, {
    marksSettled: protocol === "anthropic",
    lacks: {
      summary: "A client's summary starts another conversation, since the proxy is not told of it.",
      sign: "The tools are those of se mcp, which leaves the answers to the proxy.",
      off: "There is no switch. A client uses the provider's own URL instead.",
      reasoning: protocol === "chat" && "The protocol has none.",
    },
    async start({ server, root, cwd, settings }) {
      const upstream = protocol === "anthropic" ? server.url : await startGateway(server);
      const { driver, breakStore } = breakableDriver();
      const options = { upstream, driver, window: 200_000, env: {}, settings: { ...settings, prices }, onWarning() {} };
      let proxy = await startProxy(options);
      onTestFinished(() => proxy.close());
      async function restart() {
        await proxy.close();
        proxy = await startProxy(options);
      }
      const work = await startAgent({ cwd, home: root, stream: true });
      let history = [];
      let beforePrompt = [];
      return {
        async prompt(content) {
          beforePrompt = history;
          history = await work(proxy.url, [...history, { role: "user", content }]);
        },
        restart,
        fork: restart,
        rewind() {
          history = beforePrompt;
        },
        pin(file) {
          options.settings.pinFiles = [file];
          return restart();
        },
        counts: () => proxy.stats(),
        breakStore,
        calls: CALLS,
      };
    },
  });
}
