import { existsSync } from "node:fs";
import { join } from "node:path";
import { defaultUserFolder, settingsFiles } from "@se/node";
import { command } from "../arguments.ts";
import { usualPlaces } from "../sessions/find.ts";
import { openState } from "../state.ts";
import { label, print, styled } from "../terminal.ts";
import { findProgram } from "../wrap/become.ts";
import { type Client, isOlder, versionOf } from "../wrap/client.ts";
import { CLIENTS } from "../wrap/clients.ts";

const parser = command(
  "doctor",
  "Says whether each installed agent's version works with the harness, which settings apply here, and where the state is.",
  ["se doctor"],
);

type Known = Pick<Client, "title" | "tested">;
/** pi loads the harness as an extension, so `se wrap` does not know it. */
const KNOWN: Record<string, Known> = { pi: { title: "pi", tested: ["1.10.0"] }, ...CLIENTS };

function verdictOn(version: string | undefined, { tested }: Known): { text: string; isBad: boolean } {
  const ours = tested.join(" and ");
  if (!version) return { text: "its --version gave no version", isBad: true };
  if (tested.includes(version)) return { text: `${version}, which is tested`, isBad: false };
  if (isOlder(version, tested)) return { text: `${version}, older than the tested ${ours}. Update it`, isBad: true };
  return { text: `${version}, not tested yet. The tests run ${ours}`, isBad: false };
}

const row = (name: string, value: string): string => `  ${name.padEnd(10)}${label(value, 1000)}`;

export async function run(args: string[]): Promise<number> {
  parser.parse(args, { from: "user" });
  const places = usualPlaces();
  let isBad = false;
  for (const [name, client] of Object.entries(KNOWN)) {
    const program = findProgram(name);
    print(styled("bold", client.title));
    if (!program) {
      print(`  ${name} is not on the PATH`);
      continue;
    }
    const verdict = verdictOn(versionOf(program), client);
    isBad ||= verdict.isBad;
    print(row("version", verdict.text), row("program", program), row("sessions", places[client.title] ?? ""));
  }

  const state = openState();
  const { $schema, version, ...settings } = state.config;
  const files = settingsFiles(process.cwd(), defaultUserFolder()).filter((path) => existsSync(path));
  const changed = Object.entries(settings).map(([key, value]) => `  ${key}: ${label(JSON.stringify(value), 200)}`);
  print(
    styled("bold", "Settings in this folder, for every agent"),
    ...files.map((path) => row("file", path)),
    ...(process.env.SE_PROFILE?.trim() ? [row("variable", "SE_PROFILE")] : []),
    ...(changed.length > 0 ? changed : ["  the defaults"]),
    styled("bold", "State"),
    row("all", state.folder),
    row("here", join(state.folder, state.projectAt(".").key)),
  );
  return Number(isBad);
}
