// The process that `watchLoad` starts. It speaks only when the client has ended, since the screen is the client's.
import { existsSync, readFileSync, rmSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { LOADED } from "@se/node/load";
import { label } from "../terminal.ts";
import { type Client, isOlder, versionOf } from "./client.ts";
import { CLIENTS } from "./clients.ts";

/** That of `se wrap`. */
const STDERR = 3;
const [parent, file = "", name = "", program = ""] = process.argv.slice(2);
const announced = (): string => (existsSync(file) ? readFileSync(file, "utf8") : "");

function whySilent({ tested, suspects = "" }: Client): string {
  const version = versionOf(program);
  if (version && isOlder(version, tested))
    return `this is version ${version}, and the harness is tested with ${tested.join(" and ")}. Update it.`;
  return `it ended without starting the plugin. ${suspects}`;
}

while (announced() !== LOADED && process.ppid === Number(parent)) await sleep(50);
const [outcome, client] = [announced(), CLIENTS[name]];
rmSync(dirname(file), { recursive: true, force: true });
if (client && outcome !== LOADED)
  writeSync(STDERR, `se: ${client.title} ran without the harness: ${label(outcome || whySilent(client), 2000)}\n`);
