import {
  agentMessageOf,
  CODEX,
  callOf,
  createResultReader,
  imagesOf,
  isNotification,
  isOfReply,
  isResult,
  messageOf,
  replyOf,
  textsOf,
} from "@se/clients/codex";
import { amount, type Fields, fields, isFields, string } from "@se/clients/fields";
import { type Call, estimateTokens, type Message } from "@se/compact";
import { sizeOf } from "@se/harness/internal";
import { withStandIns } from "./images.ts";
import type { Added, Recording, Request, Step, Usage } from "./recording.ts";
import { timeOf } from "./times.ts";

/** Leaves room for the error of an estimate. */
const SHRUNK = 0.9;

export const isCodexSession = (records: Fields[]): boolean =>
  records.some(({ type, payload }) => (type === "session_meta" || type === "response_item") && isFields(payload));

/** The input that Codex records includes what was read from the cache and written to it. */
function usageOf(counts: Fields): Usage | undefined {
  const size = amount(counts.input_tokens);
  const cacheRead = Math.min(size, amount(counts.cached_input_tokens));
  const cacheWrite = Math.min(size - cacheRead, amount(counts.cache_write_input_tokens));
  const output = amount(counts.output_tokens);
  return size > 0
    ? { input: size - cacheRead - cacheWrite, output, cacheRead, cacheWrite, cacheWrite1h: 0 }
    : undefined;
}

/** Converts the items that are not the model's. It must be shown the model's too, for their calls. */
function createItemReader(): (item: Fields, id: string) => Added | undefined {
  const calls = new Map<string | undefined, Call>();
  const readResult = createResultReader();
  return (item, id) => {
    const made = callOf(item);
    if (made) calls.set(made.id, made);
    if (isOfReply(item)) return undefined;
    if (isNotification(item))
      return { kind: "message", message: { role: "notice", id, text: textsOf(item.output).join("\n") } };
    const call = isResult(item) && calls.get(string(item.call_id));
    if (call) {
      const { text, details, frame, failed, output } = readResult(call, textsOf(item.output));
      const message: Message = {
        role: "tool",
        id,
        callId: call.id,
        text,
        details,
        frame,
        failed,
        ...imagesOf(item.output),
      };
      const ours = call.name.startsWith("harness_");
      return { kind: "message", message: withStandIns(message), ours, output: output && { call, text, ...output } };
    }
    const read = item.type === "message" ? messageOf : item.type === "agent_message" && agentMessageOf;
    if (!read) return { kind: "message", message: { role: "notice", id, text: JSON.stringify(item) }, pinned: true };
    const { message, fixed } = read(item, id);
    return { kind: "message", message: withStandIns(message), pinned: fixed };
  };
}

/** Removes the last prompts, and all that followed them. */
function rolledBack(steps: readonly Step[], prompts: number): Step[] {
  const gone = new Set(steps.flatMap((step) => (step.kind === "edit" ? step.id : [])));
  const messages = steps
    .slice(steps.findLastIndex(({ kind }) => kind === "compaction") + 1)
    .flatMap((step) => (step.kind === "message" ? step.message : (step.kind === "request" && step.reply) || []))
    .filter(({ id }) => !gone.has(id));
  const first = messages.filter(({ role }) => role === "user").slice(-prompts)[0];
  const removed = first && prompts > 0 ? messages.slice(messages.indexOf(first)) : [];
  return removed.reverse().map(({ id }) => ({ kind: "edit", id }));
}

function stepsOf(records: Fields[], meta: Fields): Step[] {
  const steps: Step[] = [];
  const readItem = createItemReader();
  const provider = string(meta.model_provider) ?? "openai";
  /** A subagent's file starts with its parent's history, for which it made no requests. */
  const ownFrom = amount(meta.subagent_history_start_ordinal);
  let model = "";
  /** When the last item that is not the model's was added. The next request follows at once. */
  let sentAt: number | undefined;
  /** The items of the reply that is being read. */
  let replying: { items: Fields[]; step: Request | Added; id: string } | undefined;
  /** The newest request, until its usage is known. That comes before or after the results, by version. */
  let unbilled: Request | undefined;
  let lastTotal = "";
  let hasUsageRecords = false;

  function addItem(item: Fields, id: string, time: number | undefined, isCopy: boolean): void {
    const added = readItem(item, id);
    if (added) {
      steps.push(added);
      replying = undefined;
      sentAt = time;
      return;
    }
    if (!replying) {
      const step: Request | Added = isCopy
        ? { kind: "message", message: replyOf([], id) }
        : { kind: "request", key: `codex ${string(item.id) ?? JSON.stringify(item)}`, provider, model, sentAt };
      replying = { items: [], step, id };
      unbilled = step.kind === "request" ? step : undefined;
      steps.push(step);
    }
    replying.items.push(item);
    const reply = replyOf(replying.items, replying.id);
    const ours = reply.calls.length > 0 && reply.calls.every(({ name }) => name.startsWith("harness_"));
    Object.assign(replying.step, isCopy ? { message: reply, ours } : { reply, answeredAt: time, ours });
  }

  /** Codex repeats the last usage whenever the rate limits change. Only a new request changes the total. */
  function addUsage(counts: unknown, total: unknown): void {
    const usage = usageOf(fields(counts));
    const identity = JSON.stringify([total, counts]);
    if (!usage || identity === lastTotal) return;
    lastTotal = identity;
    const request: Request = unbilled ?? { kind: "request", provider, model, sentAt };
    if (!unbilled) steps.push(request);
    // A fork's copied rows get new times, so the key is made of what stays the same.
    Object.assign(request, { usage, key: `codex ${identity} ${request.reply?.calls[0]?.id ?? request.reply?.text}` });
    unbilled = undefined;
    replying = undefined;
  }

  function addCompaction({ message, replacement_history: history }: Fields, id: string, time?: number): void {
    const items = Array.isArray(history) ? history.filter(isFields) : [];
    const summary: Message = { role: "notice", id, text: items.length > 0 ? "" : (string(message) ?? "") };
    steps.push({ kind: "compaction", summary, kept: new Set() });
    replying = undefined;
    for (const [at, item] of items.entries()) if (item.type !== "compaction") addItem(item, `${id}.${at}`, time, true);
    replying = undefined;
    unbilled = undefined;
  }

  for (const [index, row] of records.entries()) {
    const payload = fields(row.payload);
    const time = timeOf(row.timestamp);
    const isCopy = typeof row.ordinal === "number" && row.ordinal < ownFrom;
    const event = row.type === "event_msg" && payload.type;
    if (row.type === "turn_context") model = string(payload.model) ?? model;
    else if (row.type === "response_item") addItem(payload, `${index}`, time, isCopy);
    else if (row.type === "compacted") addCompaction(payload, `${index}`, time);
    else if (event === "thread_rolled_back") steps.push(...rolledBack(steps, amount(payload.num_turns)));
    else if (row.type === "token_usage_record" && !isCopy) {
      hasUsageRecords = true;
      addUsage(payload.usage, payload.thread_token_usage);
    } else if (event === "token_count" && !hasUsageRecords && !isCopy)
      addUsage(fields(payload.info).last_token_usage, fields(payload.info).total_token_usage);
  }
  return steps;
}

/**
 * Codex's file has the whole history, also where a proxy sent less. A request that shrank to below the size of that text
 * shows it, which dropped reasoning cannot bring about. The usage from then on is not plain Codex's, so it is taken out.
 * Returns whether there was any such.
 */
function dropUsageOfFolded(steps: readonly Step[]): boolean {
  let lastSize = 0;
  let textTokens = 0;
  let isFolded = false;
  for (const step of steps) {
    if (step.kind === "message") textTokens += estimateTokens(step.message);
    else if (step.kind !== "request") textTokens = 0;
    else {
      const size = step.usage ? sizeOf(step.usage) : lastSize;
      isFolded ||= size < SHRUNK * Math.min(lastSize, textTokens);
      lastSize = size;
      if (isFolded) step.usage = undefined;
      if (step.reply) textTokens += estimateTokens({ ...step.reply, reasoning: undefined });
    }
  }
  return isFolded;
}

export function readCodexSession(records: Fields[]): Recording {
  const meta = fields(records.find(({ type }) => type === "session_meta")?.payload);
  const steps = stepsOf(records, meta);
  const instructions = string(fields(meta.base_instructions).text) ?? "";
  // Newer versions have the instructions in the history too.
  const isInHistory = steps.some((step) => step.kind === "message" && step.message.text === instructions);
  return {
    format: "codex",
    dialect: CODEX,
    id: string(meta.id) ?? "",
    continues: meta.forked_from_id !== undefined,
    isSubagent: fields(meta.source).subagent !== undefined,
    cwd: string(meta.cwd),
    started: string(meta.timestamp),
    system: (!isInHistory && instructions) || undefined,
    harnessed: false,
    steps,
    notes: dropUsageOfFolded(steps)
      ? ["a proxy folded its history, so its plain figures are estimates from then on"]
      : [],
  };
}
