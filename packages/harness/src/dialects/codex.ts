import type { Dialect } from "./dialect.ts";

/**
 * The patterns are for a result that has been taken out of its frame. `@se/clients/codex` does that, and adds the reader
 * of scripts, so that other hosts need not carry a JavaScript parser.
 */
export const CODEX = {
  tools: {
    exec: "script",
    exec_command: "shell",
    shell: "shell",
    shell_command: "shell",
    write_stdin: "input",
    apply_patch: "editor",
    update_plan: "todo",
    request_user_input: "question",
    spawn_agent: "report",
    wait_agent: "report",
  },
  // Codex keeps both ends of a long output, so no line of it has a known place in the file.
  noText: /^(?:Warning: truncated output|Total output lines: \d+\n)|…\d+ (?:tokens|chars) truncated…/,
  unfinished: /^(?:Process running with session ID|Script running with cell ID|session_id:) /m,
} satisfies Dialect;
