import type { Dialect } from "./dialect.ts";

export const OPENCODE = {
  tools: {
    bash: "shell",
    read: "reader",
    edit: "editor",
    multiedit: "editor",
    write: "editor",
    apply_patch: "editor",
    grep: "search",
    glob: "search",
    list: "search",
    todowrite: "todo",
    todoread: "todo",
    skill: "instructions",
    question: "question",
    task: "report",
  },
  shell: {
    // It only says that the command timed out or was stopped. The exit code is not in the text.
    status: /\n\n(?<status><shell_metadata>\n[^<]*<\/shell_metadata>)$/,
    cut: /^\.\.\.output truncated\.\.\.\n\nFull output saved to: [^\n]*\n\n/,
  },
  reader: {
    tool: "read",
    pathArgument: "filePath",
    frame: {
      opening: /^<path>.*<\/path>\n(?:<type>file<\/type>\n)?<content>\n?/,
      closing: /\n\n\((?<end>End of file)?[^\n]*\)\n?<\/content>$|\n?<\/content>$/,
    },
    lineNumber: /^ *(\d+)(?:\t|→|: ?|$)/,
    remark: /^<path>.*\n<type>directory/,
    reminder: { opening: "<system-reminder>", closing: "</system-reminder>", rules: /^Instructions from:/m },
  },
  noText: /^(?:\(no output\)$|\.\.\.output truncated\.\.\.\n|Image read )/,
} satisfies Dialect;

/** A session that version 1 began keeps that version's calls. */
export const OPENCODE_2 = {
  tools: { ...OPENCODE.tools, shell: "shell", patch: "editor", subagent: "report", execute: "script" },
  shell: {
    status: /\n(?<status>Exited with code (?<code>-?\d+)|Killed by \w+|Timed out before completion)$/,
    cut: /\n\n\[showing lines \d+-\d+ of \d+; full output saved to (?<path>[^\n]*)\]$/,
  },
  reader: {
    tool: "read",
    pathArgument: "path",
    frame: {
      opening: /^Read file .*, lines \d+-\d+\n/,
      closing: /\n\[Output truncated\. [^\n]*\]$|$(?<=(?<end>[\s\S]))/,
    },
    lineNumber: /^(\d+): ?/,
    remark: /^Read (?:directory .*, (?:entries \d+-\d+\n|0 entries$)|file .*, 0 lines$)/,
  },
  cutNotice: /\n\n\[showing lines \d+-\d+ of \d+; full output saved to [^\n]*\]$/,
  noText: /^(?:\(no output\)$|(?:Image|PDF) read )/,
} satisfies Dialect;
