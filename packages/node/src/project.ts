import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { ConversationOptions, Settings } from "@se/harness";
import { labelled, type Run, type RunLabels, telemetryLine } from "@se/harness/internal";
import { createStore, type Driver, type Store } from "@se/store";
import { appendLine } from "./append-line.ts";
import { openArchive, type SessionArchive } from "./archive.ts";
import { checkoutOf } from "./checkout.ts";
import { type Config, loadConfig, saveToProject, settingsIn } from "./config.ts";
import { projectFileToWrite, readProjectFile } from "./files.ts";
import { lessonFiles } from "./lesson-files.ts";
import { placeOf } from "./place.ts";
import { defaultUserFolder, projectsFolderIn } from "./projects.ts";
import { createSharedSettings, type SharedSettings } from "./shared-settings.ts";

export interface ProjectOptions {
  cwd: string;
  /** Holds the user's config.json, and the state unless that says otherwise. */
  userFolder?: string;
  /** The keys of other projects that the session has run in. */
  earlierKeys?(): Iterable<string>;
  recallTool?: string;
  report(problem: string): void;
}

/** All that a host on the user's machine keeps on disk. */
export interface Project extends SharedSettings {
  config: Config;
  key: string;
  /** The project's archive, lessons and telemetry. */
  folder: string;
  archive: SessionArchive;
  store: Store;
  /** To spread into the options of `createConversation`. */
  options: Pick<ConversationOptions, "settings" | "store" | "lessons" | "root" | "readFile" | "recallTool">;
  saveSettings(change: Settings): void;
  /** Adds a run to the telemetry, if that is on. */
  record(run: Run, labels: Pick<RunLabels, "session" | "profile" | "model">): void;
  close(): Promise<void>;
}

/** About 10,000 runs. */
const TELEMETRY_BYTES = 8 * 1024 * 1024;
const MEBIBYTE = 1024 * 1024;

function telemetryFile(cwd: string, folder: string, label: string): string {
  if (label) return projectFileToWrite(cwd, `telemetry-${label.replace(/[/\\:*?"<>|]/g, "_")}.jsonl`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return join(folder, "telemetry.jsonl");
}

/** Adds a run to the telemetry in a state folder, or to that of its label under `cwd`. */
export function recordRun(cwd: string, folder: string, ...[run, labels]: Parameters<Project["record"]>): void {
  const { SE_RUN: label, SE_TEST: test } = process.env;
  const line = telemetryLine(run, { ...labels, label, test, time: new Date() });
  appendLine(telemetryFile(cwd, folder, labelled(label)), line, TELEMETRY_BYTES);
}

export function openProject(options: ProjectOptions): Project {
  const { cwd, userFolder = defaultUserFolder(), earlierKeys = () => [], recallTool, report } = options;
  const { config, userFileIsBad } = loadConfig(cwd, userFolder, report);
  const projects = projectsFolderIn(userFolder, config.stateDir);
  const place = placeOf(projects, cwd, report);
  const { top } = checkoutOf(cwd);
  const folder = join(projects, place.key);
  const archive = openArchive(projects, place, earlierKeys, {
    // The user's settings may raise the cap, so nothing is evicted while they cannot be read.
    maxBytes: userFileIsBad ? Number.POSITIVE_INFINITY : config.maxArchiveMiB && config.maxArchiveMiB * MEBIBYTE,
    onEvictionError: ({ message }) => report(`could not evict old texts: ${message}`),
  });
  // Record the project's identity with every write: the process may be killed, and without it the state cannot follow a rename.
  const write: Driver["write"] = (stored) => archive.driver.write(stored).then(place.remember);
  const lessons = lessonFiles(join(folder, "lessons"), report);
  const store = createStore({ driver: { ...archive.driver, write }, maskSecrets: config.maskSecrets, recallTool });

  return {
    ...createSharedSettings(),
    config,
    folder,
    archive,
    store,
    key: place.key,
    options: {
      store,
      recallTool,
      root: cwd,
      settings: settingsIn(config),
      lessons: { ...lessons, save: (...change) => lessons.save(...change).then(place.remember) },
      readFile: (path) => readProjectFile(cwd, top, path),
    },
    saveSettings: (change) => saveToProject(cwd, userFolder, change),
    record(run, labels) {
      if (config.telemetry !== false) recordRun(cwd, folder, run, labels);
      place.remember();
    },
    close: archive.close,
  };
}
