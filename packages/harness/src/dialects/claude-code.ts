import type { Dialect } from "./dialect.ts";

export const CLAUDE_CODE = {
  tools: {
    Bash: "shell",
    PowerShell: "shell",
    Read: "reader",
    Edit: "editor",
    MultiEdit: "editor",
    Write: "editor",
    Grep: "search",
    Glob: "search",
    LS: "search",
    TodoWrite: "todo",
    TaskCreate: "todo",
    TaskUpdate: "todo",
    TaskList: "todo",
    TaskGet: "todo",
    Skill: "instructions",
    ExitPlanMode: "instructions",
    AskUserQuestion: "question",
    Agent: "report",
    Task: "report",
    TaskOutput: "report",
  },
  shell: {
    status: /^(?<status>Exit code (?<code>-?\d+))(?:\n|$)/,
    // Only a failure is cut. A large success is saved to a file, and a preview stands in its place.
    cut: /\n\n\.\.\. \[\d+ characters truncated\] \.\.\.\n\n/,
  },
  reader: {
    tool: "Read",
    pathArgument: "file_path",
    lineNumber: /^ *(\d+)(?:\t|→|: ?|$)/,
    mostLines: 2000,
    remark: /^(?:<system-reminder>|<persisted-output>|File unchanged since|Wasted call)/,
    reminder: { opening: "<system-reminder>", closing: "</system-reminder>", rules: /^Contents of /m },
  },
  noText: /^(?:<persisted-output>|\(\w+ completed with no output\)$)/,
} satisfies Dialect;
