interface Base {
  id: string;
  text: string;
  /** Whatever else the message holds, as text. It is counted and archived, but not read. */
  details?: string;
}

/** The user's own words. They stay in the context, and a note on the work that followed is attached to them. */
export interface Prompt extends Base {
  role: "user";
  /** As `data:` URLs. */
  images?: string[];
}

/** A reminder from the host or the harness. It folds with the turns around it. */
export interface Notice extends Base {
  role: "notice";
  /** Set if it must outlast a fold, as the text of a skill or the report of a subagent must. */
  kind?: "instructions" | "report";
}

export interface Call {
  id: string;
  name: string;
  input: unknown;
  /** What kind of tool it is, if the host knows. */
  role?: "shell" | "reader" | "editor" | "search" | "question" | "instructions" | "todo" | "report";
}

export interface Reply extends Base {
  role: "assistant";
  images?: string[];
  reasoning?: string;
  calls: Call[];
  /** It was aborted or ended in an error, and the host does not send it to the model. */
  unsent?: boolean;
  /** Just before it stands a user-role message that the host keeps out of the history, and so out of folds. */
  afterHostMessage?: boolean;
}

/** Says that a text stands for a longer one. */
export interface Shortened {
  kind: "receipt" | "excerpt" | "pointer";
  /** Where the original is archived. */
  handle: string;
}

export interface Result extends Base {
  role: "tool";
  callId: string;
  images?: string[];
  failed?: boolean;
  /** What the host put around the text, such as a header of timings. It is counted and archived, but never quoted. */
  frame?: string;
  /**
   * Set if the text, or the output of the command that an edit ran, was shortened, and `null` if it is known to be
   * whole. It is neither counted nor archived.
   */
  shortened?: Shortened | null;
}

export type Message = Prompt | Notice | Reply | Result;

export interface Todo {
  id?: string;
  title: string;
  /** What else was said of it, such as a description. */
  detail?: string;
  /** In the tool's own word. */
  status?: string;
  closed?: boolean;
}

/** What a call did, in terms that hold for any set of tools. */
export type Effect =
  /** `text` is the file's own text from `line` on, or `scattered` lines of it. Without it, the file is only in use. */
  | { kind: "read"; path: string; text?: string; line?: number; whole?: boolean; scattered?: boolean }
  /** `all` says that every match was replaced. */
  | { kind: "edit"; path: string; oldText: string; newText: string; all?: boolean }
  | { kind: "write"; path: string; text: string }
  /** A file or folder may have changed in a way that the call does not show. Without a path, any file may have. */
  | { kind: "change"; path?: string; removed?: boolean }
  /** The call is this command line or, with `afterEdit`, ran it after making its edits. */
  | { kind: "command"; line: string; afterEdit?: boolean }
  /** It ran a program or a script, which may have done anything. */
  | { kind: "run"; command: string }
  /** It is certain to have changed nothing. */
  | { kind: "look" }
  /** Its result cannot be had again, such as a skill, a report or an answer. With `call`, nor can its arguments. */
  | { kind: "whole"; call?: boolean }
  /** The end of its result is a text to work from that the host added, such as a folder's rules. */
  | { kind: "attachment"; text: string }
  /** Items are matched by id, else by title. `replace` says that they are the whole list. */
  | { kind: "todos"; items: Partial<Todo>[]; replace?: boolean };

/** The results that answer the reply at `index`. Some providers reuse call ids, so the search ends at the next reply. */
export function resultsOf(messages: readonly Message[], index: number): Map<string, Result> {
  const results = new Map<string, Result>();
  for (let at = index + 1; at < messages.length; at++) {
    const message = messages[at];
    if (message?.role === "assistant") break;
    if (message?.role === "tool") results.set(message.callId, message);
  }
  return results;
}

/** A call's arguments as `name: value` lines, with strings unescaped so that they can be searched and copied. */
export function argumentLines(value: unknown, name = ""): string[] {
  if (value === undefined) return [];
  const fields = value && typeof value === "object" ? Object.entries(value) : [];
  if (fields.length > 0) return fields.flatMap(([key, field]) => argumentLines(field, name ? `${name}.${key}` : key));
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return [name ? `${name}:${text.includes("\n") ? "\n" : " "}${text}` : text];
}
