import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Call, Message, Result } from "@se/compact";
import type { Edit, Event } from "@se/harness";
import { fileLog, openCodeFiles } from "@se/node";
import { counted } from "../format.ts";
import type { Fields } from "../input.ts";
import { abandonedNote } from "./branch.ts";
import { amount, fields, partsOf, string, textOf } from "./fields.ts";
import { readSession, type SessionRows } from "./opencode-database.ts";
import type { Added, Recording, Request, Step, Usage } from "./recording.ts";

type Row = SessionRows["messages"][number];
/** An event of our plugin, with the message that it came after. */
type Saved = Event & { after?: string };

const STATUS = /\n\n(<shell_metadata>\n[^<]*<\/shell_metadata>)$/;

/** As the plugin names a message. A fork's copy has the same time, and so the same name. */
const nameOf = ({ id, info }: Row): string => {
  const { created } = fields(info.time);
  return typeof created === "number" ? `${string(info.role)?.[0]}${created.toString(36)}` : id;
};
const isOurs = ({ name }: Call): boolean => name.startsWith("harness_");

/** Only their number matters to a replay, so each image is a short stand-in. */
function imagesIn(files: unknown): { images?: string[] } {
  const media = partsOf(files, "file").filter(({ mime }) => /^image\/|\/pdf$/.test(string(mime) ?? ""));
  return media.length > 0 ? { images: media.map((_, index) => `data:image/png;base64,${btoa(`${index}`)}`) } : {};
}

function usageOf(info: Fields): Usage | undefined {
  const { input, output, reasoning, cache } = fields(info.tokens);
  const [cacheRead, cacheWrite] = [amount(fields(cache).read), amount(fields(cache).write)];
  const usage = { input: amount(input), output: amount(output) + amount(reasoning), cacheRead, cacheWrite };
  return Object.values(usage).some(Boolean) ? { ...usage, cacheWrite1h: 0 } : undefined;
}

function resultOf(call: Call, state: Fields, id: string): Added {
  const { exit, outputPath } = fields(state.metadata);
  const isDone = state.status === "completed";
  const text = string(isDone ? state.output : state.error) ?? "[Tool execution was interrupted]";
  const isShell = isDone && call.name === "bash";
  const failed = !isDone || (isShell && exit !== 0 && exit !== undefined);
  const message: Result = { role: "tool", id, callId: call.id, text, failed, ...imagesIn(state.attachments) };
  const status = isShell ? STATUS.exec(text) : null;
  const exitCode = isShell && typeof exit === "number" ? exit : undefined;
  const output = { call, text: text.slice(0, status?.index), status: status?.[1], failed, exitCode };
  // The plugin leaves the text of a tool's error as it is.
  return { kind: "message", message, ...(isDone && { output: { ...output, partial: !!outputPath } }) };
}

function turnOf(row: Row): Step[] {
  const [{ info, parts }, id] = [row, nameOf(row)];
  const [text, usage] = [textOf(parts), usageOf(info)];
  const tools = partsOf(parts, "tool").map((part) => ({
    call: { id: string(part.callID) ?? "", name: string(part.tool) ?? "", input: fields(part.state).input ?? {} },
    state: fields(part.state),
  }));
  const calls = tools.map(({ call }) => call);
  const isSent = (text || calls.length > 0) && (!info.error || fields(info.error).name === "MessageAbortedError");
  const thoughts = partsOf(parts, "reasoning").map((part) => string(part.text) ?? "");
  const reply = { role: "assistant" as const, id, text, reasoning: thoughts.join("\n"), calls };
  const ours = calls.length > 0 && calls.every(isOurs);
  const request: Request = {
    ...{ kind: "request", key: `opencode ${id} ${JSON.stringify(usage)}`, usage, ours },
    provider: string(info.providerID) ?? "",
    model: string(info.modelID) ?? "",
  };
  if (!isSent) return usage ? [request] : [];
  const results = tools.map(({ call, state }, at) => ({ ...resultOf(call, state, `${id}-${at}`), ours }));
  // A command that the user ran is stored as a reply, for which no request was made.
  const isAsked = usage || partsOf(parts, "step-start").length > 0;
  return [isAsked ? { ...request, reply } : { kind: "message", message: reply }, ...results];
}

function promptOf(row: Row): Step[] {
  const parts = row.parts.filter(({ ignored }) => !ignored);
  const [text, details] = [false, true].map((added) => textOf(parts.filter(({ synthetic }) => !!synthetic === added)));
  const body = { id: nameOf(row), text: text ?? "", ...imagesIn(parts), ...(details && { details }) };
  if (!text && details?.startsWith("<task"))
    return [{ kind: "message", message: { role: "notice", kind: "report", id: body.id, text: details } }];
  return text || details || body.images ? [{ kind: "message", message: { role: "user", ...body } }] : [];
}

function compactionOf(summary: Row, rows: Row[], steps: Step[]): Step[] {
  const { finish, error, parentID } = summary.info;
  if (!finish || error) return [];
  const end = rows.findIndex(({ id }) => id === parentID);
  const start = rows.findIndex(({ id }) => id === partsOf(rows[end]?.parts, "compaction")[0]?.tail_start_id);
  const kept = new Set(start === -1 ? [] : rows.slice(start, end).map(nameOf));
  for (const step of steps) {
    if (step.kind === "message" && kept.has(step.message.id.split("-")[0] ?? "")) kept.add(step.message.id);
  }
  return [{ kind: "compaction", summary: { role: "notice", id: nameOf(summary), text: textOf(summary.parts) }, kept }];
}

/** What the plugin's edit made of a message. Nothing if it removed it. */
function edited(message: Message, edit: Edit): Message | undefined {
  if (edit.kind === "prompt") return { ...message, text: `${edit.text}\n${edit.note}` };
  if (edit.kind === "reply") return { role: "assistant", id: edit.id, text: edit.text, calls: [] };
  if (edit.kind === "result") return { ...message, text: edit.text };
  if (edit.kind === "drop-reasoning" && message.role === "assistant") return { ...message, reasoning: "" };
  return edit.kind === "remove" ? undefined : message;
}

/** OpenCode stores the history as it would be without the plugin. The plugin's own file says what was sent. */
function stepsOf(rows: Row[], saved: Saved[]): Step[] {
  const shortened = new Map(saved.flatMap((event) => (event.type === "edit" ? [[event.id, event.message?.text]] : [])));
  const savedAfter = Map.groupBy(saved, ({ after }) => after);
  const [steps, messages]: [Step[], Map<string, Message>] = [[], new Map()];
  for (const row of rows) {
    const { role, summary } = row.info;
    const own = role !== "assistant" ? promptOf(row) : summary ? compactionOf(row, rows, steps) : turnOf(row);
    for (const step of own) {
      const message = step.kind === "message" ? step.message : step.kind === "request" && step.reply;
      const text = message && string(shortened.get(message.id));
      if (message) messages.set(message.id, message);
      steps.push(
        text && step.kind === "message" ? { ...step, original: message, message: { ...message, text } } : step,
      );
    }
    for (const edit of (savedAfter.get(nameOf(row)) ?? []).flatMap(
      (event) => ("edits" in event && event.edits) || [],
    )) {
      const message = messages.get(edit.id);
      if (message) steps.push({ kind: "edit", id: edit.id, replacement: edited(message, edit), ours: true });
    }
  }
  return steps;
}

export function readOpenCodeSession(database: string, id: string): Recording {
  const { session, messages, damaged } = readSession(database, id);
  // The log lies beside a copied database, but stays in the usual folder when OPENCODE_DB moves the database.
  const usual = openCodeFiles(id).log;
  const beside = join(dirname(database), "self-evolve", basename(usual));
  const saved = [...fileLog(existsSync(beside) ? beside : usual).read(true).events];
  const undone = messages.findIndex((row) => row.id === fields(session.revert).messageID);
  const rows = undone === -1 ? messages : messages.slice(0, undone);
  const [title, created] = [string(session.title), new Date(Number(session.time_created))];
  return {
    ...{ format: "opencode", id, continues: true, harnessed: saved.length > 0 },
    name: title?.startsWith("New session - ") ? undefined : title,
    cwd: string(session.directory),
    started: created.toJSON() ?? undefined,
    steps: stepsOf(rows, saved),
    notes: [
      ...(damaged > 0 ? [`left out: ${counted(damaged, "damaged row")}`] : []),
      ...abandonedNote(messages.slice(rows.length).filter(({ info }) => info.role === "assistant").length),
    ],
  };
}
