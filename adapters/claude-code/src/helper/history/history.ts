// Tells a conversation of the client's rows, and turns its folds into rows for the client.

import { resolve } from "node:path";
import { readRows } from "@se/clients/claude-code";
import type { Conversation, FoldReport, RequestFacts, Shown } from "@se/harness";
import type { Decision } from "@se/harness/internal";
import { isStanding } from "../../attachments.ts";
import type { Listed, Row } from "../../protocol.ts";
import type { Tie } from "./batches.ts";
import { afterRebuildIn, mayHaveEditedIn, unwatchedIn } from "./files.ts";
import type { Journal } from "./journal.ts";
import { rebuild } from "./rebuild.ts";
import { isListed, keyOf, rowOf } from "./rows.ts";
import { unlistedIn } from "./transcript.ts";

export interface History extends Pick<Journal, "seeCall" | "cut"> {
  /** The rows that were stored since the last request began. */
  add(rows: readonly Row[]): void;
  /** Follows a resume, a rewind or a fork, and adds the rows that came while we were not there. */
  align(listed: readonly Listed[]): Promise<void>;
  /**
   * After a resume the client has only the rows of the last fold, and a rewind to an earlier prompt leaves the start of
   * those. The next compaction then restores the history of that time. This says whether one should be made now.
   */
  mustRestore(): boolean;
  /** Without a `report` it only restores. */
  fold(
    listed: readonly Listed[],
    request: RequestFacts,
    isAsked: boolean,
  ): Promise<{ listed: Listed[]; report?: FoldReport } | undefined>;
  /** The files that the client stopped watching at a fold, and when the model was last asked. */
  unwatched(): { paths: string[]; lastRequestAt?: number };
  mayHaveEdited(): boolean;
  /** From a fold until its first request is answered: the pins that earlier prompts brought back, and it now shows itself. */
  justFolded(): { pinTexts: string[] } | undefined;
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

/** The pins that prompts brought back, before the last fold and since. */
function pinsOfferedIn(events: readonly Decision[]): Record<"before" | "since", { keys: string[]; text: string }[]> {
  const at = events.findLastIndex(({ type }) => type === "fold") + 1;
  const pinsOf = (event: Decision) => (event.type === "offer" && event.pins) || [];
  return { before: events.slice(0, at).flatMap(pinsOf), since: events.slice(at).flatMap(pinsOf) };
}

export function createHistory(conversation: Conversation, journal: Journal, transcript = ""): History {
  let handOver: { handle?: string; text: string } | undefined;

  function add(rows: readonly Row[], ofOneRequest?: boolean): void {
    if (rows.length === 0) return;
    const { messages, ids } = readRows(rows, ofOneRequest);
    journal.startBatch();
    const standing = new Set(rows.filter(isStanding).map(({ uuid }) => uuid));
    for (const message of messages) {
      const fixed = standing.has(message.id) || undefined;
      // The client attaches a rule again after a fold. Such a copy leaves with the next one.
      if (fixed && conversation.messages().some(({ text }) => text === message.text)) continue;
      const reasoning = message.role === "assistant" && message.reasoning !== undefined ? "signed" : undefined;
      conversation.add({ type: "message", message, reasoning, fixed });
    }
    journal.endBatch(tiesOf(rows, ids));
  }

  async function align(listed: readonly Listed[]): Promise<void> {
    const rows = withKeys(listed).map(rowOf);
    const { ids, hasMoved } = journal.align(tiesOf(rows));
    if (hasMoved) await conversation.resume();
    const missed = rows.slice(ids.length);
    const hasResults = missed.some(({ message }) => message.content[0]?.type === "tool_result");
    const unlisted = hasResults ? unlistedIn(transcript) : undefined;
    add(missed.flatMap((row) => [row, ...(unlisted?.get(row.uuid) ?? [])]));
  }

  function mustRestore(): boolean {
    const cut = journal.cut();
    // It drops all thinking, which some models refuse in the middle of a prompt.
    return !!cut && (cut.isLast || conversation.messages().findLast(({ role }) => role !== "notice")?.role !== "tool");
  }

  function restore(): void {
    conversation.add({ type: "reasoning-refused" });
    // The later fold took these out of their prompts. Pinned anew, they come back with the next one.
    const offered = pinsOfferedIn(journal.events()).since.flatMap(({ keys }) => keys);
    for (const pin of conversation.pins())
      if (offered.includes(pin.kind === "file" ? pin.path : pin.id)) conversation.pin(pin);
  }

  return {
    add: (rows) => add(rows, true),
    align,
    mustRestore,
    cut: journal.cut,
    seeCall: journal.seeCall,
    unwatched: () => unwatchedIn(journal.events()),
    wasOnDisk: (cwd, path) =>
      journal.events().some((event) => event.type === "on-disk" && resolve(cwd, event.path) === resolve(cwd, path)),
    mayHaveEdited: () => mayHaveEditedIn(journal.events()),
    justFolded() {
      const events = journal.events();
      const at = afterRebuildIn(events);
      if (at === 0 || events.slice(at).some(({ type }) => type === "counted")) return undefined;
      const { before, since } = pinsOfferedIn(events);
      return { pinTexts: before.flatMap(({ text }) => (since.some((again) => again.text === text) ? [] : text)) };
    },

    async fold(listed, request, isAsked) {
      await align(listed);
      const rows = withKeys(listed);
      const { ids } = journal.align(tiesOf(rows.map(rowOf)));
      const rowById = new Map<string | undefined, Listed | undefined>(ids.map((id, at) => [id, rows[at]]));
      for (const id of journal.cut()?.lacks ?? []) rowById.set(id, undefined);
      const before: Shown[] = conversation.messages();
      let ties: Tie[] | undefined;
      journal.startBatch();
      try {
        const isForced = isAsked && !mustRestore();
        const fold = isForced ? await conversation.foldNow(request) : (await conversation.beforeRequest(request)).fold;
        if (!fold && !mustRestore()) return undefined;
        if (!fold) restore();
        const rebuilt = rebuild(before, conversation.messages(), rows, rowById);
        ties = tiesOfNew(rebuilt.listed, rebuilt.ids);
        return { listed: rebuilt.listed, report: fold?.report };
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
