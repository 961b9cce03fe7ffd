import type { Entry, Store } from "@se/store";
import type { Conversation } from "../../conversation/conversation.ts";
import type { FixedText } from "../../conversation/steering/view.ts";
import type { ModelFacts, RequestFacts } from "../../providers/model.ts";
import type { Settings } from "../../settings.ts";

/** What only some hosts can do. A word that needs one is left out of the help, the hint and the completions without it. */
export type Ability = "unfold" | "change-tools" | "then_run" | "remind" | "checkpoints";

/** What a host gives to `/evolve`. Titles and labels may quote a tool or the model, so it must clean them for a terminal. */
export interface CommandHost {
  name: string;
  can: readonly Ability[];
  archive: {
    list: Store["list"];
    get(handle: string): Promise<Pick<Entry, "kind" | "label"> & { text: string }>;
  };
  /** The folder of the project's archive, lessons and telemetry. */
  stateFolder: string;
  isFile(path: string): boolean;

  /** The system prompt and the tools, for the view. */
  fixedText?: FixedText;
  /** The size of those, from a host that cannot give their text. */
  fixedTokens?: number;
  /** The next request. A host knows none before its first, and one that answers `fold` itself gives none. */
  request?: RequestFacts;
  /** The model in use, from a host that gives no `request`. */
  model?: ModelFacts;
  isAtWork?: boolean;

  /** How many of each kind a list has, where there is no picker. */
  listed?: number;
  /** Resolves with nothing if the user cancels. */
  pick?<T>(title: string, items: readonly T[], label: (item: T) => string): Promise<T | undefined>;
  page?(title: string, text: string): Promise<void>;
  /** For a host with no pager: where a view, an archived text or an answer of more than `maxLines` goes. */
  file?: {
    maxLines: number;
    /** Returns the path. */
    save(text: string): string;
  };
  /** The host shows the notice of every fold itself. */
  showsFolds?: boolean;

  /** Passes a change on to the other conversations that have the same settings. */
  shareSettings?(change: Settings): void;
  /** Keeps a change for later sessions, and returns the name of the file. */
  saveSettings?(change: Settings): string;
  /** The name of an environment variable that overrides the profile, if one does. */
  profileFixedBy?: string;
  /** Called after a fold, for a host that must then write the edits to its history. */
  onFold?(): void;
  /** Called when the settings, the on/off switch or the counters have changed. */
  onChange?(): void;
}

/** One use of the command. */
export interface Asked {
  /** What follows the word. */
  argument: string;
  conversation: Conversation;
  host: CommandHost;
}

/** A command that is still being typed. Completing it needs less of the host. */
export interface Typing extends Omit<Asked, "host"> {
  host: Pick<CommandHost, "can" | "archive">;
}

export interface Completion {
  value: string;
  label: string;
  description?: string;
}

const LISTED = 10;

/** The start of a list, for a host with no picker. */
export const firstOf = <T>(items: readonly T[], { listed = LISTED }: CommandHost): T[] => items.slice(0, listed);
