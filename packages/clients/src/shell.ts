import type { Result } from "@se/compact";
import type { ToolOutput } from "@se/harness";
import { type Dialect, kindIn } from "@se/harness/internal";

export const isShellIn = (dialect: Dialect, name: string): boolean => kindIn(dialect, name) === "shell";

/** Splits a shell's text into the command's output and the status that the agent added. */
export function splitStatus({ shell }: Dialect, shown: string): Pick<ToolOutput, "text" | "status" | "exitCode"> {
  const match = shell?.status.exec(shown);
  if (!match) return { text: shown };
  const { status, code } = match.groups ?? {};
  const text = shown.slice(0, match.index) + shown.slice(match.index + match[0].length);
  return { text, status, exitCode: code ? Number(code) : undefined };
}

/** A result as the core takes it, from an agent whose shell adds a status only to a failure. */
export function outputIn(
  dialect: Dialect,
  call: ToolOutput["call"],
  { text, failed = false }: Pick<Result, "text" | "failed">,
): ToolOutput {
  if (!isShellIn(dialect, call.name)) return { call, text, failed };
  const output = failed ? splitStatus(dialect, text) : { text, exitCode: 0 };
  return { call, failed, exitCode: undefined, ...output, partial: dialect.shell?.cut.test(output.text) };
}
