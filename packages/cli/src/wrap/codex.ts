import { resolve } from "node:path";
import { netSaving } from "@se/harness/internal";
import { counted } from "../format.ts";
import { warn } from "../terminal.ts";
import { type Client, flagAmong, type Invocation, type Launch } from "./client.ts";
import { type CommandLine, commandLineOf, installationId, readCodexConfig } from "./codex-config.ts";
import { directToLoopback, openAiFor, outboundEnv, trustAsCodexDoes } from "./codex-network.ts";

/** Commands that hold no conversation. Any word that is in neither list is a session's command or its prompt. */
const WITHOUT_MODEL = [
  ...["login", "logout", "mcp", "plugin", "completion", "update", "doctor", "sandbox", "debug", "features", "help"],
  ...["archive", "unarchive", "delete", "migrate-rollouts", "migrate-nfs-db"],
];
/** Their sessions run in a server that may outlive the command, and so the proxy. */
const IN_A_SERVER = ["agents", "queue", "app-server", "remote-control", "exec-server"];

async function withProxy({ args, env }: Invocation, line: CommandLine): Promise<Launch> {
  const { urlKey, url, ...ofCodex } = readCodexConfig(line);
  // The other clients start sooner without these.
  const [{ openProject }, { codexClient, startProxy }] = await Promise.all([import("@se/node"), import("@se/proxy")]);
  const project = openProject({ cwd: resolve(line.values("cd").at(-1) ?? "."), report: warn });
  const { settings, lessons, root } = project.options;
  trustAsCodexDoes(env);
  // Codex has the terminal until it ends.
  const warnings: string[] = [];
  const proxy = await startProxy({
    settings,
    root,
    upstream: url ?? openAiFor,
    env: outboundEnv(env),
    driver: line.has("ephemeral") ? undefined : project.archive.driver,
    maskSecrets: project.config.maskSecrets,
    clients: [
      codexClient({ ...ofCodex, settings, lessonsOf: (id) => (id === installationId() ? lessons : undefined) }),
    ],
    onRun: project.record,
    onWarning: (message) => warnings.push(message),
  });
  const address = proxy.url + (url ? new URL(url).pathname.replace(/\/+$/, "") : "");
  return {
    allArgs: args.toSpliced(line.afterOverrides, 0, "-c", `${urlKey}=${JSON.stringify(address)}`),
    env: directToLoopback(env),
    async close() {
      await proxy.close();
      await project.close();
      for (const message of warnings) warn(message);
      const totals = proxy.stats();
      const counts = `${counted(totals.receipts, "receipt")}, ${counted(totals.folds, "fold")}`;
      if (totals.requests > 0)
        warn(`${counted(totals.requests, "request")}, ${counts}; about ${netSaving(totals).text}`);
    },
  };
}

async function launch(invocation: Invocation): Promise<Launch> {
  const { args } = invocation;
  const line = commandLineOf(args);
  const { command = "" } = line;
  if (flagAmong(args, "-h", "--help", "-V", "--version") || WITHOUT_MODEL.includes(command)) return {};
  const elsewhere = IN_A_SERVER.includes(command) ? command : flagAmong(args, "--remote", "--cloud");
  if (elsewhere) return { obstacle: `with ${elsewhere} the session runs in another server` };
  if (line.has("oss"))
    return { obstacle: "--oss chooses its own address. Name the server under model_providers instead" };
  return withProxy(invocation, line).catch((error: Error) => ({ obstacle: error.message.replace(/\.$/, "") }));
}

export const codex: Client = {
  title: "Codex",
  tested: ["0.177.3"],
  launch,
  check: () => readCodexConfig(commandLineOf([])),
};
