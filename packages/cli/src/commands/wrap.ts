import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Argument } from "commander";
import { command } from "../arguments.ts";
import { warn } from "../terminal.ts";
import { become, findProgram } from "../wrap/become.ts";
import type { Launch } from "../wrap/client.ts";
import { CLIENTS } from "../wrap/clients.ts";
import { watchLoad } from "../wrap/watch.ts";

/** As a shell exits when it finds no such command. */
const NOT_FOUND = 127;

const parser = command(
  "wrap",
  "Starts your own coding agent with the harness, for this run only. It changes none of the agent's settings.",
  ["se wrap claude", "se wrap claude --continue -p 'Run the tests'"],
)
  .addArgument(new Argument("<client>", "the agent's command").choices(Object.keys(CLIENTS)))
  .argument("[arguments...]", "passed to it as they are");

export async function run(args: string[]): Promise<number> {
  // All that follows the client's name is the client's, `--help` and `--` included.
  const [name = ""] = parser.parse(args.slice(0, 1), { from: "user" }).args;
  const client = CLIENTS[name];
  const program = findProgram(name);
  if (!client || !program) {
    warn(`${name} is not on the PATH. Install ${client?.title} first.`);
    return NOT_FOUND;
  }
  const invocation = { program, args: args.slice(1), env: process.env };
  const folder = fileURLToPath(new URL(`adapters/${client.adapter ?? ""}`, import.meta.url));
  const launch: Launch = existsSync(folder)
    ? await client.launch(invocation, folder)
    : { obstacle: `${folder} is missing. Install se again` };
  if (launch.obstacle) warn(`${client.title} starts without the harness: ${launch.obstacle}.`);
  return become({
    program,
    args: launch.allArgs ?? [...(launch.args ?? []), ...invocation.args],
    env: { ...process.env, ...launch.env, ...(launch.announces && watchLoad(name, program)) },
    close: launch.close,
  });
}
