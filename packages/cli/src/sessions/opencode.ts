import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fields, string } from "@se/clients/fields";
import { upgradeJournal } from "@se/clients/opencode";
import type { SessionRows } from "@se/clients/opencode-database";
import type { Message } from "@se/compact";
import type { Edit } from "@se/harness";
import { OPENCODE, OPENCODE_2 } from "@se/harness/internal";
import { openCodeFiles, readJournal, type Saved } from "@se/node";
import { counted } from "../format.ts";
import { abandonedNote } from "./branch.ts";
import { turnsOfVersion1 } from "./opencode-1.ts";
import { turnsOfVersion2 } from "./opencode-2.ts";
import type { Turn } from "./opencode-turns.ts";
import type { Recording, Step } from "./recording.ts";

/** What the plugin's edit made of a message. Nothing if it removed it. */
function edited(message: Message, edit: Edit): Message | undefined {
  if (edit.kind === "prompt") return { ...message, text: `${edit.text}\n${edit.note}` };
  if (edit.kind === "reply") return { role: "assistant", id: edit.id, text: edit.text, calls: [] };
  if (edit.kind === "result") return { ...message, text: edit.text };
  if (edit.kind === "drop-reasoning" && message.role === "assistant") return { ...message, reasoning: undefined };
  return edit.kind === "remove" ? undefined : message;
}

/** OpenCode stores the history as it would be without the plugin. The plugin's own file says what was sent. */
function stepsOf(turns: Turn[], saved: Saved[]): Step[] {
  const shortened = new Map(saved.flatMap((event) => (event.type === "result" ? [[event.id, event.text]] : [])));
  const savedAfter = Map.groupBy(saved, ({ after }) => after);
  const steps: Step[] = [];
  const messages = new Map<string, Message>();
  for (const turn of turns) {
    for (const step of turn.steps) {
      const message = step.kind === "message" ? step.message : step.kind === "request" && step.reply;
      const text = message && string(shortened.get(message.id));
      if (message) messages.set(message.id, message);
      steps.push(
        text && step.kind === "message" ? { ...step, original: message, message: { ...message, text } } : step,
      );
    }
    for (const edit of (savedAfter.get(turn.key) ?? []).flatMap((event) => ("edits" in event && event.edits) || [])) {
      const message = messages.get(edit.id);
      if (message) steps.push({ kind: "edit", id: edit.id, replacement: edited(message, edit), ours: true });
    }
  }
  return steps;
}

/** `source` is the database or the exported file that the rows came from. */
export function readOpenCodeSession(source: string, { version, session, messages, damaged }: SessionRows): Recording {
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
    dialect: version === 1 ? OPENCODE : OPENCODE_2,
    id,
    continues: true,
    harnessed: saved.length > 0,
    name: title?.startsWith("New session - ") ? undefined : title,
    cwd: string(session.directory),
    started: created.toJSON() ?? undefined,
    steps: stepsOf(version === 1 ? turnsOfVersion1(rows) : turnsOfVersion2(rows), saved),
    notes: [
      ...(damaged > 0 ? [`left out: ${counted(damaged, "damaged row")}`] : []),
      ...abandonedNote(
        messages.slice(rows.length).filter(({ info }) => (info.role ?? info.type) === "assistant").length,
      ),
    ],
  };
}
