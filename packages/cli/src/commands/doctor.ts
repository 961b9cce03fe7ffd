import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { defaultUserFolder, settingsFiles } from "@se/node";
import { command } from "../arguments.ts";
import { reasonOf } from "../input.ts";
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

type Known = Pick<Client, "title" | "tested" | "check">;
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

/** The reason, if the check throws one. */
function problemOf(check: () => unknown): string | undefined {
  try {
    check();
    return undefined;
  } catch (error) {
    return reasonOf(error);
  }
}

/** A folder that is missing is made when it is first needed. */
function checkWritable(folder: string): void {
  if (!existsSync(folder)) checkWritable(dirname(folder));
  else if (statSync(folder).isDirectory()) accessSync(folder, constants.W_OK);
  else throw new Error(`${folder} is not a folder`);
}

export async function run(args: string[]): Promise<number> {
  parser.parse(args, { from: "user" });
  const places = usualPlaces();
  let isBad = false;
  function report(problem: string): void {
    isBad = true;
    print(row("problem", problem));
  }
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
    const obstacle = problemOf(() => client.check?.());
    if (obstacle) report(`se wrap would start it without the harness: ${obstacle}`);
  }

  const problems: string[] = [];
  const state = openState((problem) => problems.push(problem));
  const { $schema, version, ...settings } = state.config;
  const files = settingsFiles(process.cwd(), defaultUserFolder()).filter((path) => existsSync(path));
  const changed = Object.entries(settings).map(([key, value]) => `  ${key}: ${label(JSON.stringify(value), 200)}`);
  print(
    styled("bold", "Settings in this folder, for every agent"),
    ...files.map((path) => row("file", path)),
    ...(process.env.SE_PROFILE?.trim() ? [row("variable", "SE_PROFILE")] : []),
    ...(changed.length > 0 ? changed : ["  the defaults"]),
  );
  problems.forEach(report);
  print(styled("bold", "State"), row("all", state.folder), row("here", join(state.folder, state.projectAt(".").key)));
  const unwritable = problemOf(() => checkWritable(state.folder));
  if (unwritable) report(`nothing can be archived, and so nothing is shortened: ${unwritable}`);
  return Number(isBad);
}
