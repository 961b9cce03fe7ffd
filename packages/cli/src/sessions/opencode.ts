import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fields, string, textOf } from "@se/clients/fields";
import {
  distinct,
  eventsOf,
  idOf,
  isReply,
  isSummary,
  keptBy,
  outputOf,
  partsOf,
  type Stored,
  upgradeJournal,
  usageOf,
} from "@se/clients/opencode";
import type { Call, Message } from "@se/compact";
import type { Edit } from "@se/harness";
import { OPENCODE } from "@se/harness/internal";
import { openCodeFiles, readJournal, type Saved } from "@se/node";
import { counted } from "../format.ts";
import { abandonedNote } from "./branch.ts";
import { withStandIns } from "./images.ts";
import type { SessionRows } from "./opencode-database.ts";
import type { Added, Recording, Request, Step } from "./recording.ts";
import { timeOf } from "./times.ts";

const isOurs = ({ name }: Call): boolean => name.startsWith("harness_");

/** OpenCode marks an old result when it clears it. The times are dropped, so that each result is as it was first sent. */
function storedOf({ id, info, parts }: SessionRows["messages"][number]): Stored {
  const asSent = parts.map((part) => ({ ...part, state: { ...fields(part.state), time: undefined } }));
  // The converter checks each field that it reads.
  return { info: { ...info, id }, parts: asSent } as unknown as Stored;
}

const addedBy = (row: Stored): Added[] =>
  eventsOf(row).map(({ message, fixed }) => ({ kind: "message", message: withStandIns(message), pinned: fixed }));

function turnOf(row: Stored & { info: { role: "assistant" } }): Step[] {
  const counts = usageOf(row.info);
  const usage = Object.values(counts).some(Boolean)
    ? { ...counts, cacheWrite1h: 0, free: row.info.cost === 0 }
    : undefined;
  const time = fields(fields(row.info).time);
  const request: Request = {
    kind: "request",
    key: `opencode ${idOf(row)} ${JSON.stringify(usage && counts)}`,
    provider: string(row.info.providerID) ?? "",
    model: string(row.info.modelID) ?? "",
    usage,
    sentAt: timeOf(time.created),
    answeredAt: timeOf(time.completed ?? time.created),
  };
  const [first, ...answers] = addedBy(row);
  if (first?.message.role !== "assistant") return usage ? [request] : [];
  const reply = first.message;
  const ours = reply.calls.length > 0 && reply.calls.every(isOurs);
  const tools = partsOf(row, "tool");
  const results = answers.map((answer, at): Added => {
    const part = tools[at];
    // The plugin leaves the text of a tool's error as it is.
    return { ...answer, ours, output: part?.state.status === "completed" ? outputOf(part) : undefined };
  });
  // A command that the user ran is stored as a reply, for which no request was made.
  const isAsked = usage || partsOf(row, "step-start").length > 0;
  return [isAsked ? { ...request, reply, ours } : first, ...results];
}

function compactionOf(summary: Stored, rows: Stored[]): Step {
  const kept = keptBy(summary, rows).flatMap((row) => eventsOf(row).map(({ message }) => message.id));
  const message: Message = { role: "notice", id: idOf(summary), text: textOf(summary.parts) };
  return { kind: "compaction", summary: message, kept: new Set(kept) };
}

/** The steps of one message, as they would be without the plugin. */
function plainStepsOf(row: Stored, rows: Stored[]): Step[] {
  if (isReply(row)) return turnOf(row);
  if (isSummary(row)) return [compactionOf(row, rows)];
  // What is left of the assistant's is a summary that failed.
  return row.info.role === "assistant" ? [] : addedBy(row);
}

/** What the plugin's edit made of a message. Nothing if it removed it. */
function edited(message: Message, edit: Edit): Message | undefined {
  if (edit.kind === "prompt") return { ...message, text: `${edit.text}\n${edit.note}` };
  if (edit.kind === "reply") return { role: "assistant", id: edit.id, text: edit.text, calls: [] };
  if (edit.kind === "result") return { ...message, text: edit.text };
  if (edit.kind === "drop-reasoning" && message.role === "assistant") return { ...message, reasoning: undefined };
  return edit.kind === "remove" ? undefined : message;
}

/** OpenCode stores the history as it would be without the plugin. The plugin's own file says what was sent. */
function stepsOf(rows: Stored[], saved: Saved[]): Step[] {
  const shortened = new Map(saved.flatMap((event) => (event.type === "result" ? [[event.id, event.text]] : [])));
  const savedAfter = Map.groupBy(saved, ({ after }) => after);
  const steps: Step[] = [];
  const messages = new Map<string, Message>();
  for (const row of rows) {
    for (const step of plainStepsOf(row, rows)) {
      const message = step.kind === "message" ? step.message : step.kind === "request" && step.reply;
      const text = message && string(shortened.get(message.id));
      if (message) messages.set(message.id, message);
      steps.push(
        text && step.kind === "message" ? { ...step, original: message, message: { ...message, text } } : step,
      );
    }
    for (const edit of (savedAfter.get(idOf(row)) ?? []).flatMap((event) => ("edits" in event && event.edits) || [])) {
      const message = messages.get(edit.id);
      if (message) steps.push({ kind: "edit", id: edit.id, replacement: edited(message, edit), ours: true });
    }
  }
  return steps;
}

/** `source` is the database or the exported file that the rows came from. */
export function readOpenCodeSession(source: string, { session, messages, damaged }: SessionRows): Recording {
  const id = String(session.id);
  // The log lies beside a copied database, but stays in the usual folder when OPENCODE_DB moves the database.
  const usual = openCodeFiles(id).log;
  const beside = join(dirname(source), "self-evolve", basename(usual));
  const saved = readJournal(existsSync(beside) ? beside : usual, upgradeJournal);
  const undone = messages.findIndex((row) => row.id === fields(session.revert).messageID);
  const rows = undone === -1 ? messages : messages.slice(0, undone);
  const title = string(session.title);
  const created = new Date(Number(session.time_created));
  return {
    format: "opencode",
    dialect: OPENCODE,
    id,
    continues: true,
    harnessed: saved.length > 0,
    name: title?.startsWith("New session - ") ? undefined : title,
    cwd: string(session.directory),
    started: created.toJSON() ?? undefined,
    steps: stepsOf(distinct(rows.map(storedOf)), saved),
    notes: [
      ...(damaged > 0 ? [`left out: ${counted(damaged, "damaged row")}`] : []),
      ...abandonedNote(messages.slice(rows.length).filter(({ info }) => info.role === "assistant").length),
    ],
  };
}
