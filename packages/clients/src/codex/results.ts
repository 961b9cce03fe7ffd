// Takes a tool's own text out of what Codex puts around it, and puts a shortened text back in its place.
import type { Call, Result } from "@se/compact";
import type { ToolOutput } from "@se/harness";
import { CODEX, kindIn, type Script } from "@se/harness/plumbing";
import { type Fields, fields, string } from "../fields.ts";
import { readScript } from "./script.ts";

/** The lines before a command's or a patch's output. Versions before 0.121 start with the command. */
const HEADER =
  /^(?:Command: .*?\n(?=Chunk ID))?(?:(?:Chunk ID:|Wall time:|Process (?:exited|running) with|Exit code:|Original token count:|Total output lines:) [^\n]*\n)+Output:\n?/s;
const EXITED = /^(?:Process exited with code|Exit code:) (-?\d+)$/m;
const RUNNING = /^Process running with session ID (\d+)$/m;
const SCRIPT_HEADER =
  /^(Script (?:completed|failed|terminated|running with cell ID (\S+)))\nWall time [^\n]*\nOutput:\n?/;

export interface Unframed extends Pick<Result, "text" | "details" | "frame" | "failed"> {
  exitCode?: number;
  /** The id by which a later call asks for more of a command or a script that has not ended. */
  session?: string;
  cell?: string;
  /** The parts of the result with another text in place of `text`. */
  framed(text: string): string[];
}

const asItIs = (parts: readonly string[]): Unframed => ({ text: parts.join("\n"), framed: (text) => [text] });

export function parsedObject(json: string): Fields {
  try {
    return fields(JSON.parse(json));
  } catch {
    return {};
  }
}

/** A command's result as an object: what a script prints of it, or the whole answer of an older version. */
function fromObject(json: string): Unframed | undefined {
  const value = parsedObject(json);
  const { output, session_id: session, ...rest } = value;
  if (typeof output !== "string") return undefined;
  const code = value.exit_code ?? fields(value.metadata).exit_code;
  const exitCode = typeof code === "number" ? code : undefined;
  const isRunning = typeof session === "number" && exitCode === undefined;
  return {
    text: output,
    details: isRunning ? `session_id: ${session}` : exitCode ? `exit_code: ${exitCode}` : undefined,
    frame: JSON.stringify({ session_id: session, ...rest }),
    failed: exitCode === undefined ? undefined : exitCode !== 0,
    exitCode,
    session: isRunning ? String(session) : undefined,
    framed: (text) => [JSON.stringify({ ...value, output: text })],
  };
}

/** Without a header, the answer is Codex's own: it refused the call, or the user aborted it. */
function fromProcess(parts: readonly string[]): Unframed {
  const whole = parts.join("\n");
  const [header] = HEADER.exec(whole) ?? [];
  if (!header) return fromObject(whole) ?? { ...asItIs(parts), failed: true };
  const [exited, code] = EXITED.exec(header) ?? [];
  const [running, session] = RUNNING.exec(header) ?? [];
  const exitCode = code === undefined ? undefined : Number(code);
  return {
    text: whole.slice(header.length),
    details: exitCode ? exited : running,
    frame: header.trimEnd(),
    failed: exitCode === undefined ? undefined : exitCode !== 0,
    exitCode,
    session,
    framed: (text) => [header + text],
  };
}

/** `Script completed` says nothing of a command's exit code, which is known only if the script printed the whole result. */
function fromScript(parts: readonly string[], prints: Script["prints"]): Unframed & { isOneCalls?: boolean } {
  const [first = "", ...others] = parts;
  const [header, status = "", cell] = SCRIPT_HEADER.exec(first) ?? [];
  if (!header) return { ...asItIs(parts), failed: true };
  const printed = first === header ? others : [first.slice(header.length), ...others];
  const whole = { text: printed.join("\n"), frame: header.trimEnd(), framed: (text: string) => [header, text] };
  if (cell) return { ...whole, details: status, cell };
  if (status !== "Script completed") return { ...whole, failed: true };

  const [own = "", ...after] = printed;
  const inner = prints === "result" ? fromObject(own) : prints && asItIs([own]);
  if (!inner) return whole;
  return {
    ...inner,
    isOneCalls: true,
    details: [inner.details, ...after].filter(Boolean).join("\n") || undefined,
    frame: [whole.frame, inner.frame].filter(Boolean).join("\n"),
    framed: (text) => [header, ...inner.framed(text), ...after],
  };
}

export interface ReadResult extends Unframed {
  /** Set if the result may be shortened. */
  output?: Partial<ToolOutput>;
}

type Named = Pick<Call, "name" | "input">;

/** Whether Codex puts something around this tool's text. */
export const isFramed = ({ name }: Named): boolean =>
  name === "wait" || ["script", "shell", "input", "editor"].includes(kindIn(CODEX, name) ?? "");

/**
 * Reads the results of one history, in order. The rest of a slow command's log comes from later calls that do not name
 * the command, so the reader remembers what was started under each id.
 */
export function createResultReader(): (call: Named, parts: readonly string[]) => ReadResult {
  const commands = new Map<string, unknown>();
  const scripts = new Map<string, Script | undefined>();

  /** The command may be a shell, so what follows a typed line is that line's output. */
  function commandOf({ session_id: session, chars }: Fields): unknown {
    const typed = string(chars) ?? "";
    return typed.trim() && /[\r\n]/.test(typed) ? { cmd: typed.trim() } : commands.get(String(session));
  }

  /** `outer` is the call that the model made, and `inner` the tool that gave this text. */
  function withOutput(result: Unframed, outer: Named, inner: Named): ReadResult {
    const kind = kindIn(CODEX, inner.name);
    if (kind !== "shell" && kind !== "input") return result;
    const input = kind === "input" ? commandOf(fields(inner.input)) : inner.input;
    if (result.session) commands.set(result.session, input);
    const { text, failed, exitCode } = result;
    const call = { name: outer.name, input: input ?? {}, role: "shell" as const };
    return { ...result, output: { call, text, failed, exitCode, partial: CODEX.noText.test(text) } };
  }

  function readOfScript(call: Named, parts: readonly string[], script: Script | undefined): ReadResult {
    const { isOneCalls, ...result } = fromScript(parts, script?.prints);
    // Once a script has printed, the first part of a later result is no longer its first print.
    if (result.cell) scripts.set(result.cell, result.text ? undefined : script);
    const [inner] = script?.calls ?? [];
    return isOneCalls && inner ? withOutput(result, call, inner) : result;
  }

  return (call, parts) => {
    const kind = kindIn(CODEX, call.name);
    if (kind === "script") return readOfScript(call, parts, readScript(string(call.input) ?? ""));
    if (call.name === "wait") return readOfScript(call, parts, scripts.get(String(fields(call.input).cell_id)));
    return isFramed(call) ? withOutput(fromProcess(parts), call, call) : { ...asItIs(parts), output: {} };
  };
}
