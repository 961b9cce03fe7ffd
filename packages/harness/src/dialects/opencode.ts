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
