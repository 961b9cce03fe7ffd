import type { Message, Reply } from "@se/compact";
import type { ToolOutput } from "@se/harness";
import type { Dialect, ReportedUsage } from "@se/harness/internal";

/** As the provider reported it. */
export interface Usage extends ReportedUsage {
  cacheWrite1h: number;
  /** The host recorded a cost of 0. */
  free?: boolean;
  /** In dollars, if the host recorded it. */
  cost?: Record<"input" | "output" | "cacheRead" | "cacheWrite", number>;
}

export interface Added {
  kind: "message";
  message: Message;
  /** Folds leave it alone: the user's own shell command, a summary, or another extension's message. */
  pinned?: boolean;
  /** It is there only because the extension was on. */
  ours?: boolean;
  /** For a result: what the host would hand to the harness. */
  output?: ToolOutput;
  /** What stands before `output` in the result, if that is the output of an edit's `then_run`. */
  lead?: string;
  /** The end of the text, if the extension added it: lessons or pins. */
  offered?: string;
  /** For a message that the extension changed: what the host alone would have shown. */
  original?: Message;
}

export interface Request {
  kind: "request";
  /** The same in each file that holds a copy of this request. */
  key?: string;
  provider: string;
  model: string;
  usage?: Usage;
  /** When it was sent, and when its reply was complete, in milliseconds since 1970. */
  sentAt?: number;
  answeredAt?: number;
  /**
   * None if the request failed or was aborted, since such a reply is never sent again. Its `reasoning` is absent if it
   * has none, and empty if the provider hid it.
   */
  reply?: Reply;
  /** The reply only calls the extension's tools. */
  ours?: boolean;
}

export interface Edit {
  kind: "edit";
  id: string;
  /** None if the message is removed. */
  replacement?: Message;
  /** Part of a fold that the extension made or undid. */
  ours?: boolean;
}

/** The host summarised the history. */
export interface Compaction {
  kind: "compaction";
  summary: Message;
  /** Ids of the messages that stay. */
  kept: ReadonlySet<string>;
}

export type Step = Added | Request | Edit | Compaction;

/** The active branch of a session, in terms that hold for any host. */
export interface Recording {
  format: "pi" | "claude-code" | "opencode" | "codex";
  dialect: Dialect;
  id: string;
  /** It may start with a copy of another session. */
  continues: boolean;
  isSubagent?: boolean;
  name?: string;
  cwd?: string;
  started?: string;
  /** The system prompt and the tools, if the host recorded them. */
  system?: string;
  /** Recorded with the extension on, so its usage is not the plain host's. */
  harnessed: boolean;
  steps: Step[];
  /** What the reader of a report should know about this session. */
  notes: string[];
}
