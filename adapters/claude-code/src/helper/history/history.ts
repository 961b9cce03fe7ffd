// Tells a conversation of the client's rows, and turns its folds into rows for the client.

import { resolve } from "node:path";
import { readRows } from "@se/clients/claude-code";
import type { Conversation, FoldReport, RequestFacts, Shown } from "@se/harness";
import { isStanding } from "../../attachments.ts";
import type { Listed, Row } from "../../protocol.ts";
import type { Tie } from "./batches.ts";
import { mayHaveEditedIn, unwatchedIn } from "./files.ts";
import type { Journal } from "./journal.ts";
import { rebuild, withLoadedTools } from "./rebuild.ts";
import { isListed, keyOf, rowOf } from "./rows.ts";

export interface History extends Pick<Journal, "seeCall"> {
  add(rows: readonly Row[]): void;
  /** Follows a resume, a rewind or a fork, and adds the rows that came while we were not there. */
  align(listed: readonly Listed[]): Promise<void>;
  fold(
    listed: readonly Listed[],
    request: RequestFacts,
    isAsked: boolean,
  ): Promise<{ listed: Listed[]; report?: FoldReport } | undefined>;
  /** The files that the client stopped watching at a fold, and when the model was last asked. */
  unwatched(): { paths: string[]; lastRequestAt?: number };
  mayHaveEdited(): boolean;
  /** Whether a file was once found as a tool showed it. */
  wasOnDisk(cwd: string, path: string): boolean;
  beforeSummary(): Promise<void>;
  afterSummary(listed: readonly Listed[]): Listed[];
}

function tiesOf(rows: readonly Row[], ids: readonly (string | undefined)[] = []): Tie[] {
  return rows.flatMap((row, at) => {
    const key = isListed(row) && keyOf(row);
    return key ? { key, uuid: row.uuid, id: ids[at] } : [];
  });
}

/** The client gives new uuids to the rows that it takes back. */
const tiesOfNew = (listed: readonly Listed[], ids: readonly (string | undefined)[]): Tie[] =>
  tiesOf(listed.map(rowOf), ids).map(({ key, id }) => ({ key, id }));

const withKeys = (listed: readonly Listed[]): Listed[] => listed.filter((row, at) => keyOf(rowOf(row, at)));

export function createHistory(conversation: Conversation, journal: Journal): History {
  let handOver: { handle?: string; text: string } | undefined;

  /** With `cutFold`, these rows take the place of all that the conversation has. */
  function add(rows: readonly Row[], cutFold?: { handle?: string }): void {
    if (rows.length === 0) return;
    const { messages, ids } = readRows(rows);
    journal.startBatch();
    if (cutFold) {
      // As after a summary, the history starts anew while pins and facts stay. But there is no summary to show.
      conversation.add({
        type: "summary",
        message: { role: "notice", id: "rewind", text: "" },
        earlier: cutFold.handle,
      });
      conversation.add({ type: "edit", id: "rewind" });
    }
    const standing = new Set(rows.filter(isStanding).map(({ uuid }) => uuid));
    for (const message of messages) {
      const fixed = standing.has(message.id) || undefined;
      // The client attaches a rule again after a fold. Such a copy leaves with the next one.
      if (fixed && conversation.messages().some(({ text }) => text === message.text)) continue;
      const reasoning = message.role === "assistant" && message.reasoning !== undefined ? "signed" : undefined;
      conversation.add({ type: "message", message, reasoning, fixed });
    }
    journal.endBatch(tiesOf(rows, ids), !!cutFold || undefined);
  }

  async function align(listed: readonly Listed[]): Promise<void> {
    const rows = withKeys(listed).map(rowOf);
    const { ids, hasMoved, cutFold } = journal.align(tiesOf(rows));
    if (hasMoved) await conversation.resume();
    add(rows.slice(ids.length), cutFold);
  }

  return {
    add: (rows) => add(rows),
    align,
    seeCall: journal.seeCall,
    unwatched: () => unwatchedIn(journal.events()),
    wasOnDisk: (cwd, path) =>
      journal.events().some((event) => event.type === "on-disk" && resolve(cwd, event.path) === resolve(cwd, path)),
    mayHaveEdited: () => mayHaveEditedIn(journal.events()),

    async fold(listed, request, isAsked) {
      await align(listed);
      const rows = withKeys(listed);
      const rowById = new Map(journal.align(tiesOf(rows.map(rowOf))).ids.map((id, at) => [id, rows[at]]));
      const before: Shown[] = conversation.messages();
      let ties: Tie[] | undefined;
      journal.startBatch();
      try {
        const fold = isAsked ? await conversation.foldNow(request) : (await conversation.beforeRequest(request)).fold;
        if (!fold) return undefined;
        const rebuilt = withLoadedTools(rebuild(before, conversation.messages(), rowById), rows);
        ties = tiesOfNew(rebuilt.listed, rebuilt.ids);
        return { listed: rebuilt.listed, report: fold.report };
      } finally {
        journal.endBatch(ties, true);
      }
    },

    async beforeSummary() {
      handOver = await conversation.beforeSummary();
    },

    afterSummary([summary, ...kept]) {
      if (!summary) return [];
      const { handle, text } = handOver ?? {};
      const head: Listed[] = text ? [summary, { role: "user", text, toolUses: [] }] : [summary];
      const message = {
        role: "notice",
        id: `summary ${journal.saved().length}`,
        text: head.map((row) => row.text).join("\n"),
      } as const;
      journal.startBatch();
      conversation.add({ type: "summary", message, earlier: handle });
      conversation.afterSummary();
      journal.endBatch(tiesOfNew(head, [message.id]), true);
      return [...head, ...kept];
    },
  };
}
