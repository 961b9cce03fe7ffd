import { amount, type Fields, fields, partsOfType, string, textOf } from "@se/clients/fields";
import { imagesOf, messageOf, outputOf, replyOf } from "@se/clients/pi";
import type { Call, Message, Reply } from "@se/compact";
import { TOOLS } from "@se/harness";
import { PI } from "@se/harness/internal";
import { abandonedNote, branchTo, idsFrom, type Linked } from "./branch.ts";
import { withStandIns } from "./images.ts";
import type { Added, Recording, Request, Step, Usage } from "./recording.ts";
import { timeOf } from "./times.ts";

const NEWEST_FORMAT = 3;
const OURS = "self-evolve-";
/** pi-self-evolve added one of these to each prompt. */
const LEGACY_GUIDE = `${OURS}guide`;
const LEGACY_NOTE =
  "pi-self-evolve shortened its outputs and history, so plain is understated and the ratios are too high";
const STEER_NOTE = "its pins, unfolds and switches are not played";

interface Entry extends Linked {
  record: Fields;
}

export const isPiSession = ([header]: Fields[]): boolean => header?.type === "session";

const isReply = ({ record }: Entry): boolean => fields(record.message).role === "assistant";
const isOurs = (record: Fields): boolean => string(record.customType)?.startsWith(OURS) ?? false;
/** The edits that directly follow such an entry carry out a fold, or undo one. */
const startsOurEdits = ({ customType, data }: Fields): boolean =>
  customType === `${OURS}fold` || (customType === `${OURS}steer` && fields(data).type === "unfold");
const isOurTool = ({ name }: Pick<Call, "name">): boolean => Object.hasOwn(TOOLS, name);

function usageOf(recorded: unknown): Usage {
  const amounts = ({ input, output, cacheRead, cacheWrite }: Fields) => ({
    input: amount(input),
    output: amount(output),
    cacheRead: amount(cacheRead),
    cacheWrite: amount(cacheWrite),
  });
  const usage = fields(recorded);
  const cost = amounts(fields(usage.cost));
  const priced = cost.input + cost.cacheRead + cost.cacheWrite > 0;
  return {
    ...amounts(usage),
    cacheWrite1h: amount(usage.cacheWrite1h),
    ...(priced ? { cost } : { free: usage.cost !== undefined }),
  };
}

/** pi's converter gives an empty text both for hidden reasoning and for none. */
function replyIn(id: string, message: Fields): Reply {
  const reply = replyOf(id, message);
  return partsOfType(message.content, "thinking").length > 0 ? reply : { ...reply, reasoning: undefined };
}

function requestOf({ id, record }: Entry): Request {
  const message = fields(record.message);
  const { provider, model, usage } = message;
  const recorded = replyIn(id, message);
  const reply = recorded.unsent ? undefined : recorded;
  return {
    kind: "request",
    key: `${id} ${string(record.timestamp)}`,
    provider: string(provider) ?? "",
    model: string(model) ?? "",
    usage: usageOf(usage),
    sentAt: timeOf(message.timestamp ?? record.timestamp),
    answeredAt: timeOf(record.timestamp),
    reply,
    ours: !!reply?.calls.length && reply.calls.every(isOurTool),
  };
}

/**
 * Takes off the lessons or pins that the extension put after a prompt or a result. `offers` holds the texts that it
 * has announced and that no message has claimed yet.
 */
function withoutOffer<Own extends Message>(message: Own, offers: string[]): { own: Own; offered?: string } {
  const gap = message.role === "tool" ? "\n\n" : "\n";
  const at = offers.findIndex((offer) => message.text === offer || message.text.endsWith(gap + offer));
  if (at === -1) return { own: message };
  const offered = message.text.slice(-(gap + offers.splice(at, 1)[0]).length);
  return { own: { ...message, text: message.text.slice(0, -offered.length) }, offered };
}

function promptOrResult(message: Message, last: Request | undefined, offers: string[]): Added | undefined {
  if (message.role !== "tool") {
    const { own, offered } = withoutOffer(message, offers);
    return { kind: "message", message, original: own, offered };
  }
  const call = last?.reply?.calls.find(({ id }) => id === message.callId);
  if (!call) return undefined;
  const { own, offered } = withoutOffer(message, offers);
  return { kind: "message", message, original: own, offered, output: outputOf(call, own), ours: last?.ours };
}

function addedBy({ id, record }: Entry, last: Request | undefined, offers: string[]): Added | undefined {
  const message = record.type === "message" ? fields(record.message) : record;
  const converted = messageOf(id, message);
  if (converted) return promptOrResult(withStandIns(converted), last, offers);
  const notice = (text: string): Added => ({
    kind: "message",
    message: { role: "notice", id, text },
    pinned: true,
    ours: isOurs(message),
  });
  switch (message.role ?? record.type) {
    case "bashExecution":
      return message.excludeFromContext ? undefined : notice(`${string(message.command)}\n${string(message.output)}`);
    case "custom_message":
      return { ...notice(textOf(message.content)), pinned: !isOurs(message) };
    case "custom":
    case "hookMessage":
      return record.type === "message" ? notice(textOf(message.content)) : undefined;
    case "branch_summary":
      return notice(string(record.summary) ?? "");
    default:
      return undefined;
  }
}

function edited(target: Message, content: unknown): Message {
  if (target.role === "assistant") return replyIn(target.id, { content });
  const text = textOf(content);
  if (target.role === "notice") return { ...target, text };
  const { images } = imagesOf(content);
  return withStandIns(
    target.role === "tool" ? { ...target, text, images, shortened: undefined } : { ...target, text, images },
  );
}

function stepsOf(branch: Entry[]): Step[] {
  const steps: Step[] = [];
  const messages = new Map<unknown, Message | undefined>();
  let last: Request | undefined;
  const offers: string[] = [];
  let folding = false;
  for (const [index, entry] of branch.entries()) {
    const { id, record } = entry;
    if (record.type !== "context_edit") folding = startsOurEdits(record);
    const offer = record.customType === `${OURS}offered` && string(fields(record.data).text);
    if (offer) offers.push(offer);
    if (isReply(entry)) {
      last = requestOf(entry);
      messages.set(id, last.reply);
      steps.push(last);
    } else if (record.type === "context_edit") {
      const target = messages.get(record.targetId);
      const replacement = target && record.replacement ? edited(target, fields(record.replacement).content) : undefined;
      if (target) steps.push({ kind: "edit", id: target.id, replacement, ours: folding });
    } else if (record.type === "compaction") {
      const first = string(record.firstKeptEntryId) ?? `entry ${amount(record.firstKeptEntryIndex)}`;
      const summary: Message = { role: "notice", id, text: string(record.summary) ?? "" };
      steps.push({ kind: "compaction", summary, kept: idsFrom(branch, first, index) });
    } else {
      const added = addedBy(entry, last, offers);
      messages.set(id, added?.message);
      if (added) steps.push(added);
    }
  }
  return steps;
}

export function readPiSession([header = {}, ...records]: Fields[]): Recording {
  if (amount(header.version) > NEWEST_FORMAT) {
    throw new Error(`it has pi's session format ${header.version}, and this release reads 1 to ${NEWEST_FORMAT}`);
  }
  if (records.some(({ type }) => type === "session")) throw new Error("it holds several sessions; give each a file");
  // Format 1 has no ids: its entries follow one another, and a compaction names one by its place in the file.
  const entries = records.map(
    (record, index): Entry => ({
      record,
      id: string(record.id) ?? `entry ${index + 1}`,
      parent: record.parentId === null ? null : string(record.parentId),
    }),
  );
  const branch = branchTo(entries, entries.length - 1);
  const system = branch.map(({ record }) => fields(record.message)).find(({ role }) => role === "system");
  const tools = Array.isArray(system?.toolsAdded) ? system.toolsAdded : [];
  const prompt = [textOf(system?.content), ...Object.values(fields(system?.sections)).map(string)];
  return {
    format: "pi",
    dialect: PI,
    id: string(header.id) ?? "",
    continues: !!(header.parentSession ?? header.branchedFrom),
    name: string(records.findLast(({ type }) => type === "session_info")?.name),
    cwd: string(header.cwd),
    started: string(header.timestamp),
    system: system && [...prompt, JSON.stringify(tools)].join("\n"),
    harnessed:
      branch.some(({ record }) => isOurs(record)) || tools.some((tool) => fields(tool).name === "harness_recall"),
    steps: stepsOf(branch),
    notes: [
      ...abandonedNote(entries.filter(isReply).length - branch.filter(isReply).length),
      ...(branch.some(({ record }) => record.customType === LEGACY_GUIDE) ? [LEGACY_NOTE] : []),
      ...(branch.some(({ record }) => record.customType === `${OURS}steer`) ? [STEER_NOTE] : []),
    ],
  };
}
