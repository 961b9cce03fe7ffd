import { asksForHelp, type Client, flagAmong } from "./client.ts";

/** A single word, such as `mcp` or `update`, is taken for one of the client's commands, which load no plugin. */
const isCommand = ([first = ""]: readonly string[]): boolean => /^[a-z][a-z-]*$/.test(first);

export const claude: Client = {
  title: "Claude Code",
  adapter: "claude-code",
  tested: ["2.1.358"],
  launch({ args, env }, folder) {
    const flag = flagAmong(args, "--bare", "--safe-mode");
    if (flag) return { obstacle: `${flag} switches mods off` };
    return {
      args: [`--plugin-dir=${folder}`],
      env: { SE_NODE: env.SE_NODE || process.execPath },
      announces: !asksForHelp(args) && !isCommand(args),
    };
  },
  suspects:
    "The setting disableAllHooks, a managed policy or an untrusted folder switches mods off, and SE_NODE, if you set " +
    "it, must be Node 22.19 or later. Its --debug log gives the cause.",
};
