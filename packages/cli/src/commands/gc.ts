import { existsSync, lstatSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { archiveFolder } from "@se/node";
import { type Amount, prune } from "@se/store/fs";
import bytes from "bytes";
import { InvalidArgumentError, Option } from "commander";
import { age, command } from "../arguments.ts";
import { counted } from "../format.ts";
import { keysOf, openState } from "../state.ts";
import { label, print } from "../terminal.ts";
import { needlessSessionFiles } from "../wrap/session-files.ts";

interface Flags {
  maxSize?: number;
  maxAge?: number;
  all?: boolean;
  project?: string;
  dryRun?: boolean;
}

/** A size needs its unit: whoever types 500 does not mean bytes. */
function size(text: string): number {
  const [, number, unit] = /^(\d+(?:\.\d+)?) ?(?=[a-z])([kmgt]?)(?:i?b)?$/i.exec(text) ?? [];
  const parsed = text === "0" ? 0 : number && bytes.parse(`${number}${unit}b`);
  if (typeof parsed !== "number") throw new InvalidArgumentError("It must be a size such as 500MB or 2GB.");
  return parsed;
}

const parser = command(
  "gc",
  "Removes archived texts, the longest unused first. Their handles stop working, in old sessions too. With no limit given, it only shows what is stored.",
  ["se gc --max-age 30d --max-size 500MB --dry-run", "se gc --all --project ."],
)
  .option("--max-size <size>", "shrink the archives to this size in all, such as 500MB", size)
  .option("--max-age <age>", "remove texts that were not used for this long, such as 30d", age)
  .addOption(new Option("--all", "remove all archives, lessons and telemetry").conflicts(["maxSize", "maxAge"]))
  .option("--project <folder>", "only this project (default: all)")
  .option("--dry-run", "say what would be removed, and remove nothing");

const described = ({ texts, bytes: size }: Amount): string =>
  `${counted(texts, "archived text")} (${bytes.format(size, { unitSeparator: " ", decimalPlaces: 1 })})`;

const isFolder = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

function removeIfEmpty(...folders: string[]): void {
  for (const path of folders) if (isFolder(path) && readdirSync(path).length === 0) rmdirSync(path);
}

/** Only files that the harness writes are removed, and a folder only once it is empty. */
function removeTheRest(folders: string[], dryRun?: boolean): string {
  const lessons = folders
    .map((folder) => join(folder, "lessons"))
    .filter(isFolder)
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((path) => path.endsWith(".json"));
  const telemetry = folders.map((folder) => join(folder, "telemetry.jsonl")).filter((path) => existsSync(path));
  if (!dryRun) {
    for (const path of [...lessons, ...telemetry]) rmSync(path, { force: true });
    for (const folder of folders) {
      removeIfEmpty(join(folder, "archive"), join(folder, "lessons"));
      // This file leads to the archive after a rename, so it stays while a running session holds texts there.
      if (!isFolder(join(folder, "archive"))) rmSync(join(folder, "project.json"), { force: true });
      removeIfEmpty(folder);
    }
  }
  return `, ${counted(lessons.length, "lesson")} and the telemetry of ${counted(telemetry.length, "project")}`;
}

export async function run(args: string[]): Promise<number> {
  const { maxSize, maxAge, all, project, dryRun } = parser.parse(args, { from: "user" }).opts<Flags>();
  const state = openState();
  const projects = project === undefined ? state.projects() : keysOf(state.projectAt(project));
  const archives = projects.map((key) => archiveFolder(state.folder, key));
  const where = label(join(state.folder, project === undefined ? "" : (projects[0] ?? "")), 1000);

  if (maxSize === undefined && maxAge === undefined && !all) {
    const { kept } = await prune(archives, { dryRun: true });
    print(`${described(kept)} in ${where}`, "Nothing was removed: give --max-size, --max-age or --all.");
    return 0;
  }
  if (state.userFileIsBad && !dryRun) {
    throw new Error(
      "Nothing was removed, since your settings may name another folder for the archives. Mend them first.",
    );
  }
  const { removed, kept, held } = await prune(archives, {
    maxBytes: maxSize,
    maxAge: all ? -Infinity : maxAge,
    dryRun,
  });
  const folders = projects.map((key) => join(state.folder, key));
  print(
    `${dryRun ? "Would remove" : "Removed"} ${described(removed)}${all ? removeTheRest(folders, dryRun) : ""}.`,
    `${dryRun ? "That would leave" : "That leaves"} ${described(kept)} in ${where}`,
  );
  // These files do not say which project they are of, and are small beside an archive.
  const isAsked = project === undefined && (all || maxAge !== undefined);
  const files = isAsked ? needlessSessionFiles(Date.now() - (maxAge ?? -Infinity)) : [];
  if (!dryRun) for (const path of files) rmSync(path, { force: true });
  if (files.length > 0)
    print(
      `${dryRun ? "Would remove" : "Removed"} ${counted(files.length, "file")} that no session of Claude Code or OpenCode needs.`,
    );
  if (held.texts > 0) print(`Kept for running sessions: ${described(held)}.`);
  return 0;
}
