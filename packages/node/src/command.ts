// `/evolve` in a project on this machine: the files that the core's command needs, and its answer made safe for a terminal.
import { homedir } from "node:os";
import { sep } from "node:path";
import type { Conversation } from "@se/harness";
import { answerCommand, type CommandHost, type Tone } from "@se/harness/internal";
import { maskSecrets } from "@se/store";
import { writePrivately } from "./drafts.ts";
import { isFileIn } from "./files.ts";
import type { Project } from "./project.ts";
import { printable } from "./terminal.ts";

type FromProject = "archive" | "stateFolder" | "isFile" | "file" | "shareSettings" | "saveSettings" | "profileFixedBy";

/** What a client adds to what its project gives. */
export interface CommandClient extends Omit<CommandHost, FromProject> {
  /** The project's store unless given. */
  archive?: CommandHost["archive"];
  /** For a client with no pager. `se gc` must know the path. */
  file?: { path: string; maxLines: number };
  paint?(tone: Tone, text: string): string;
}

export interface CommandAnswer {
  /** Empty if there is nothing more to show. */
  text: string;
  failed: boolean;
}

const withTilde = (path: string): string =>
  path.startsWith(homedir() + sep) ? `~${path.slice(homedir().length)}` : path;

function privateFile({ path, maxLines }: NonNullable<CommandClient["file"]>, { config }: Project): CommandHost["file"] {
  function save(raw: string): string {
    const text = `${printable(raw)}\n`;
    writePrivately(path, config.maskSecrets === false ? text : maskSecrets(text));
    return path;
  }
  return { maxLines, save };
}

export async function answerInProject(
  typed: string,
  conversation: Conversation,
  project: Project,
  { file, paint, archive = project.store, ...client }: CommandClient,
): Promise<CommandAnswer> {
  const { lines, failed } = await answerCommand(typed, conversation, {
    ...client,
    archive,
    stateFolder: withTilde(project.folder),
    isFile: isFileIn(project.options.root ?? "."),
    file: file && privateFile(file, project),
    shareSettings: project.shareSettings,
    saveSettings(change) {
      project.saveSettings(change);
      return ".self-evolve/config.json";
    },
    profileFixedBy: process.env.SE_PROFILE?.trim() === conversation.settings.profile ? "SE_PROFILE" : undefined,
  });
  const shown = lines.map((line) =>
    line.map(({ text, tone }) => (tone && paint ? paint(tone, printable(text)) : printable(text))).join(""),
  );
  return { text: shown.join("\n"), failed };
}
