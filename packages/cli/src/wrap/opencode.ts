import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { applyEdits, findNodeAtLocation, modify, parseTree } from "jsonc-parser";
import { asksForHelp, type Client, flagAmong, type Invocation, type Launch, versionOf } from "./client.ts";

/**
 * The user's `OPENCODE_CONFIG_CONTENT` with these entries added to its plugins. It is edited as text, since OpenCode allows
 * comments in it, and fills in `{env:NAME}` before it parses.
 */
function withPlugins(content: string | undefined, entries: string[]): string {
  const text = content?.trim() ? content : "{}";
  // Such a placeholder may stand outside a string. A number of its length keeps every offset.
  const plain = text.replace(/\{(?:env|file):[^}]+\}/g, (placeholder) => "1".padEnd(placeholder.length, "0"));
  const root = parseTree(plain, [], { allowTrailingComma: true });
  if (root?.type !== "object" || (findNodeAtLocation(root, ["plugin"])?.type ?? "array") !== "array")
    throw new Error("OPENCODE_CONFIG_CONTENT must be a JSON object, and its plugin setting a list.");
  const [first, ...rest] = entries;
  const edited = applyEdits(text, modify(plain, ["plugin", -1], first, {}));
  return rest.length > 0 ? withPlugins(edited, rest) : edited;
}

/** The first word that is neither a flag nor the value of one of those that may stand before a command. */
const commandIn = (args: readonly string[]): string | undefined =>
  args.find((arg, at) => !arg.startsWith("-") && !/^-(?!-print-logs|-standalone|-pure)[^=]*$/.test(args[at - 1] ?? ""));

function launch({ program, args, env }: Invocation, folder: string): Launch {
  const adding = (...entries: string[]) => ({
    OPENCODE_CONFIG_CONTENT: withPlugins(env.OPENCODE_CONFIG_CONTENT, entries),
  });
  if (asksForHelp(args)) return {};
  const command = commandIn(args);
  const isServer = command === "serve" || command === "web" || command === "acp";
  // The terminal interface takes a folder.
  const isSession =
    !command || command === "run" || command === "mini" || /[./\\]/.test(command) || existsSync(command);
  const server = command === "attach" ? command : flagAmong(args, "--attach", "--server");
  if (server) return { obstacle: `with ${server} the session runs in another server. Start that one with se wrap` };
  if (flagAmong(args, "--pure")) return { obstacle: "--pure switches plugins off" };
  if (Number.parseInt(versionOf(program) ?? "1", 10) < 2)
    return { env: adding(pathToFileURL(folder).href), announces: isSession };

  // Version 2 runs sessions in a service that outlives the command. One that is running would not see our variable,
  // and one that this command started would keep it.
  if (command === "service") return { obstacle: "its background service loads only the plugins that are installed" };
  // The minus switches off a copy that is installed.
  const withOurs = adding("-self-evolve", pathToFileURL(join(folder, "wrapped")).href);
  if (isServer) return { env: withOurs };
  if (!isSession) return {};
  return { env: withOurs, args: flagAmong(args, "--standalone") ? [] : ["--standalone"], announces: true };
}

export const opencode: Client = {
  title: "OpenCode",
  adapter: "opencode",
  tested: ["1.19.5", "2.2.5"],
  launch,
  suspects: "Its settings or a policy may switch the plugin off. With --print-logs it gives the cause.",
};
