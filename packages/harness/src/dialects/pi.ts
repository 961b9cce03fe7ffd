import type { Dialect } from "./dialect.ts";

/** The shell keeps the end of a long output. */
const CUT = /\n\[Showing [^\n]*\]\s*$/;

/** The patterns also cover sessions that an older pi began. */
export const PI = {
  tools: {
    bash: "shell",
    powershell: "shell",
    read: "reader",
    edit: "editor",
    write: "editor",
    grep: "search",
    find: "search",
    ls: "search",
    codemode: "script",
  },
  shell: {
    status: /(?:^|\n\n)(?<status>Command (?:exited with code (?<code>-?\d+)|aborted|terminated|timed out)[^\n]*)$/,
    cut: CUT,
  },
  reader: { tool: "read", pathArgument: "path" },
  partNotice: /\n\n(?:\[(?:Showing |\d+ more lines)[^\n]*\]|\.{3} \(\d+ more lines[^\n]*\))\s*$/,
  cutNotice: CUT,
  noText: /^(?:\[Line \d|\(no output\)$|Read image file)/,
} satisfies Dialect;
