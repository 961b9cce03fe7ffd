import { outputOf, readRows, resultOf, rowOfLine, usageOf } from "@se/clients/claude-code";
import { type Fields, fields, partsOfType, string, textOf } from "@se/clients/fields";
import type { Reply } from "@se/compact";
import { CLAUDE_CODE, withShortened } from "@se/harness/internal";
import { counted } from "../format.ts";
import { abandonedNote, branchTo, idsFrom, type Linked } from "./branch.ts";
import { withStandIns } from "./images.ts";
import type { Added, Recording, Request, Step, Usage } from "./recording.ts";
import { timeOf } from "./times.ts";

/** The model of a message that Claude Code wrote itself, such as the report of an API error. */
const NO_MODEL = "<synthetic>";
const DIGEST_START = /^<folded>$/m;
const HARNESSED_NOTE = "the harness was on when it was recorded, so plain is understated and the ratios are too high";

interface Entry extends Linked {
  record: Fields;
  message: Fields;
}

export const isClaudeCodeTranscript = (records: Fields[]): boolean =>
  records.some(
    (record) =>
      (typeof record.uuid === "string" && "parentUuid" in record) ||
      (record.type === "summary" && "leafUuid" in record) ||
      record.type === "file-history-snapshot",
  );

const isReply = ({ record, message }: Entry): boolean => record.type === "assistant" && message.model !== NO_MODEL;
const replyId = ({ id, message }: Entry): string => string(message.id) ?? id;
const preservedBy = (record: Fields): Fields => fields(fields(record.compactMetadata).preservedSegment);

/** One entry for each uuid, linked so that a path leads through each compaction and on to what it summarised. */
function linked(records: Fields[]): Entry[] {
  const entries = new Map<string, Entry>();
  const summaryAfter = new Map<unknown, string | undefined>();
  for (const record of records) {
    const id = string(record.uuid);
    if (!id || entries.has(id)) continue;
    let parent = record.parentUuid === null ? null : (summaryAfter.get(record.parentUuid) ?? string(record.parentUuid));
    if (record.subtype === "compact_boundary") {
      parent = string(record.logicalParentUuid);
      const { tailUuid, anchorUuid } = preservedBy(record);
      if (entries.has(string(tailUuid) ?? "")) summaryAfter.set(tailUuid, string(anchorUuid));
    }
    entries.set(id, { id, parent, record, message: fields(record.message) });
  }
  return [...entries.values()];
}

/** Every line of a reply repeats its usage, and the early ones have only a part of the output. */
function usageOfReply(lines: Entry[]): Usage {
  const all = lines.map(({ message }) => usageOf(message.usage));
  const most = (name: keyof (typeof all)[number]): number => Math.max(...all.map((usage) => usage[name] ?? 0));
  return {
    input: most("input"),
    output: most("output"),
    cacheRead: most("cacheRead"),
    cacheWrite: most("cacheWrite"),
    cacheWrite1h: most("cacheWrite1h"),
  };
}

function replyOf(id: string, lines: Entry[]): Reply {
  const reply = readRows(lines.map(({ record }) => rowOfLine(record))).messages[0] as Reply;
  // A line may repeat a call of an earlier line.
  const calls = new Map(reply.calls.map((call) => [call.id, call]));
  return { ...reply, id, calls: [...calls.values()] };
}

/** Parallel calls and their results lie on side branches, so a turn is gathered by ids, not by parents. */
function turnOf(id: string, lines: Entry[], results: Map<unknown, Fields>, sentAt?: number): Step[] {
  const reply = replyOf(id, lines);
  const request: Request = {
    kind: "request",
    key: lines[0] && replyId(lines[0]),
    provider: "anthropic",
    model: string(lines[0]?.message.model) ?? "",
    usage: usageOfReply(lines),
    sentAt,
    answeredAt: timeOf(lines.at(-1)?.record.timestamp),
    reply,
  };
  const answers = reply.calls.flatMap((call): Added[] => {
    const block = results.get(call.id);
    if (!block) return [];
    const message = withStandIns({ ...resultOf(block), id: `${id} ${call.id}` });
    return [{ kind: "message", message, output: outputOf(call, message) }];
  });
  return [request, ...answers];
}

/** What the user typed, also while the model was at work, or what Claude Code put in on its own. */
function promptOf({ record }: Entry): Added[] {
  const { type, prompt, isMeta } = fields(record.attachment);
  if (record.type !== "user" && type !== "queued_command") return [];
  const row = rowOfLine({ ...record, isMeta: record.isMeta || isMeta }, prompt);
  const prompts = readRows([row]).messages.filter(({ role }) => role === "user" || role === "notice");
  return prompts.map((message) => ({ kind: "message", message: withStandIns(message) }));
}

function stepsOf(branch: Entry[], entries: Entry[]): Step[] {
  const replies = Map.groupBy(entries.filter(isReply), replyId);
  const results = new Map(
    entries
      .flatMap(({ message }) => partsOfType(message.content, "tool_result"))
      .map((part) => [part.tool_use_id, part]),
  );
  const steps: Step[] = [];
  let kept = new Set<string>();
  // A reply's own lines are dated as they end, so a request was sent at the time of the newest line before them.
  let newest: number | undefined;
  for (const [index, entry] of branch.entries()) {
    const { id, record, message } = entry;
    if (isReply(entry)) {
      const lines = replies.get(replyId(entry));
      replies.delete(replyId(entry));
      if (lines) steps.push(...turnOf(id, lines, results, newest));
    } else if (record.subtype === "compact_boundary") {
      kept = idsFrom(branch, string(preservedBy(record).headUuid), index);
      for (const step of steps) {
        if (step.kind === "message" && kept.has(step.message.id.split(" ")[0] ?? "")) kept.add(step.message.id);
      }
    } else if (record.isCompactSummary) {
      steps.push({ kind: "compaction", summary: { role: "notice", id, text: textOf(message.content) }, kept });
      kept = new Set();
    } else steps.push(...promptOf(entry));
    newest = Math.max(newest ?? 0, timeOf(record.timestamp) ?? 0) || undefined;
  }
  return steps;
}

/** A transcript keeps only the text that the harness wrote, with no field that says so. */
function showsOurWork(step: Step): boolean {
  if (step.kind === "compaction") return DIGEST_START.test(step.summary.text);
  if (step.kind !== "message") return false;
  const { message } = step;
  return message.role === "tool" ? !!withShortened(message).shortened : DIGEST_START.test(message.text);
}

export function readClaudeCodeTranscript(records: Fields[]): Recording {
  // A subagent's own file is a session. In its parent's file, its turns were never in the parent's context.
  const isSubagent = !records.some(({ type, isSidechain }) => type === "assistant" && !isSidechain);
  const entries = linked(records.filter(({ isSidechain }) => isSubagent || !isSidechain));
  const leaf = entries.findLastIndex(({ record }) => record.type === "assistant" || record.type === "user");
  const branch = branchTo(entries, leaf);
  const requestsIn = (some: Entry[]): number => new Set(some.filter(isReply).map(replyId)).size;
  const aside = isSubagent ? 0 : requestsIn(linked(records.filter(({ isSidechain }) => isSidechain)));
  const steps = stepsOf(branch, entries);
  const first = branch[0]?.record;
  const last = branch.at(-1)?.record;
  return {
    format: "claude-code",
    dialect: CLAUDE_CODE,
    id: `${string(last?.sessionId)} ${string(last?.agentId)}`,
    continues: true,
    isSubagent,
    name: string(records.findLast(({ type }) => type === "custom-title")?.customTitle),
    cwd: string(first?.cwd),
    started: string(first?.timestamp),
    harnessed: false,
    steps,
    notes: [
      ...abandonedNote(requestsIn(entries) - requestsIn(branch)),
      ...(aside > 0 ? [`left out: ${counted(aside, "request")} of subagents`] : []),
      ...(steps.some(showsOurWork) ? [HARNESSED_NOTE] : []),
    ],
  };
}
