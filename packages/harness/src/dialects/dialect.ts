import type { Call } from "@se/compact";

/** What a host's own tools add to an output, so that it is not taken for a file's text. Patterns must not be global. */
export interface HostWording {
  /** The notice after a part of a file, with the line breaks before it. */
  partNotice?: RegExp;
  /** The notice after a command's output of which only the end was kept. */
  cutNotice?: RegExp;
  /** A remark that stands in place of the text, such as that there was none. */
  noText?: RegExp;
  /** What the host's tools take off the start of a path, as pi did with an `@` before 1.11. */
  pathMark?: RegExp;
}

/** A `script` calls other tools. An `input` tool types into a command that is running, and gets more of its output. */
export type ToolKind = NonNullable<Call["role"]> | "script" | "input";

/** What the source of a script shows. */
export interface Script {
  /** The value of each string in it. */
  strings: string[];
  /** All the calls that it makes unless one fails, in order. Absent if they depend on more than the source. */
  calls?: Pick<Call, "name" | "input">[];
  /** It makes one call, and the first thing that it prints is that call's whole result, or the output in it. */
  prints?: "result" | "output";
}

/** What an agent's shell adds to a command's output. */
export interface ShellForm {
  /** The status and the line breaks around it. The group `status` is its text, and `code` the exit code, if it has one. */
  status: RegExp;
  /** The mark that stands where a long output was cut. */
  cut: RegExp;
}

/** How an agent's reader shows a file. */
export interface ReaderForm {
  /** The tool's name and its argument for the file. A reader that has no frame is recognised by these. */
  tool: string;
  pathArgument: string;
  /** What stands around the text. The closing's group `end` matches only if the text reaches the end of the file. */
  frame?: { opening: RegExp; closing: RegExp };
  /** The start of each line. Its first group is the number. */
  lineNumber?: RegExp;
  /** The reader stops at this many lines without saying so. */
  mostLines?: number;
  /** An answer that is a remark of the reader's, with none of the file's text. */
  remark?: RegExp;
  /** The tags around what the agent adds after the text, and the line by which that brings a folder's rule file. */
  reminder?: { opening: string; closing: string; rules: RegExp };
}

/** An agent's tools, as data. It is passed as the option `wording`. */
export interface Dialect extends HostWording {
  /** By exact name. The setting `toolKinds` overrides these, and the kind of any other tool is guessed from its name. */
  tools?: Readonly<Record<string, ToolKind>>;
  shell?: ShellForm;
  reader?: ReaderForm;
  /** Matches the `details` of a result that came before its command or script had ended. */
  unfinished?: RegExp;
  /** For an agent whose history has a script, but not the calls that the script made. */
  readScript?(source: string): Script | undefined;
}

export const kindIn = ({ tools = {} }: Dialect, name: string): ToolKind | undefined =>
  Object.hasOwn(tools, name) ? tools[name] : undefined;
