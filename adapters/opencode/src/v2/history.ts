// A session's history since its last summary, which is all that OpenCode 2 shows a plugin.
import { fields, string } from "@se/clients/fields";
import { type CallPart, callsIn, eventsOf, isShell, isSummary, outputOf, type Row } from "@se/clients/opencode-2";
import type { Message } from "@se/compact";
import type { Incoming } from "@se/harness";
import { OPENCODE_2, type Point } from "@se/harness/internal";
import { savedOutputs } from "@se/node";
import { withCopy } from "../copies.ts";
import type { Turn } from "./request.ts";

/** A shell keeps the end of a long output, and any other tool its start. */
const CUT_END = /\n?\[showing (?:lines 1-\d+|0 lines) of \d+; full output saved to [^\n]*\]$/;

/** Where OpenCode put the whole of an output that it cut. For a command it says so only in the last line. */
function copyOf(part: CallPart): string | undefined {
  const output = outputOf(part);
  if (!output?.partial) return undefined;
  const saved = string(fields(fields(part.state).metadata).outputPath);
  return saved ?? OPENCODE_2.shell.cut.exec(output.text)?.groups?.path;
}

function wholeOutputOf(part: CallPart): Incoming["output"] {
  const [shown, file] = [outputOf(part), copyOf(part)];
  if (!shown || !file) return shown;
  if (isShell(part.name)) return withCopy(shown, file, shown.text.replace(OPENCODE_2.shell.cut, ""), "end");
  return withCopy(shown, file, shown.text.replace(CUT_END, ""), "start");
}

/** What OpenCode still has of each output: the text that it stored, and its copy of one that it cut. */
export async function* originalsIn(rows: readonly Row[]): AsyncGenerator<string> {
  const calls = rows.flatMap(callsIn);
  yield* calls.flatMap((part) => outputOf(part)?.text ?? []);
  yield* savedOutputs(calls.flatMap((part) => copyOf(part) ?? []));
}

export const messagesIn = ({ row, texts }: Turn): Message[] => eventsOf(row, texts).map(({ message }) => message);

/** The key of all that a summary has replaced. The pins and facts of those turns are saved under it. */
export const keyBefore = (summary: Row): string => `before-${summary.key}`;

export function pointsOf(turns: readonly Turn[]): Point<Incoming[]>[] {
  return turns.flatMap(({ row, texts }): Point<Incoming[]>[] => {
    const calls = callsIn(row);
    // A reply's own event comes first, and then one for each of its calls.
    const incoming = eventsOf(row, texts).map(({ message, fixed, reasoning }, at): Incoming => {
      const call = calls[at - 1];
      return { message, fixed, reasoning, output: call && wholeOutputOf(call), startsAnew: isSummary(row) };
    });
    if (incoming.length === 0) return [];
    // Plugins filter texts, so a row's key does not vouch for them.
    const fingerprint = incoming.flatMap(({ message }) => [message.text, fields(message).details]);
    const point = { key: row.key, message: incoming, fingerprint };
    return isSummary(row) ? [{ key: keyBefore(row), message: [], fingerprint: [] }, point] : [point];
  });
}
