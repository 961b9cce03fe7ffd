import type { Plugin } from "@opencode/plugin";
import type { SessionContext } from "@opencode/plugin/promise/session";
import { usageOf } from "@se/clients/opencode";
import { callsIn, isReply, isSummary, type Row, rowsOf } from "@se/clients/opencode-2";
import { estimateTokens } from "@se/compact";
import { type CommandHost, type Decision, OPENCODE_2 } from "@se/harness/internal";
import { type Harnessed, harness, modelKey, type Surroundings } from "../harnessed.ts";
import { toolsOf } from "../tools.ts";
import { keyBefore, messagesIn, originalsIn, pointsOf } from "./history.ts";
import { modelFacts } from "./model.ts";
import { render, resultsIn, type Sent, type Turn, turnsIn } from "./request.ts";
import { summarisedReader } from "./summarised.ts";

export interface Session {
  harnessed: Harnessed;
  /** Reads the session from OpenCode, for work outside a request. */
  refresh(): Promise<void>;
  /** Each of these gives a request's messages as the model is to see them: for its work, a summary or a side question. */
  prepare(request: SessionContext): Promise<Sent[]>;
  beforeSummary(request: SessionContext): Promise<Sent[]>;
  aside(request: SessionContext): Promise<Sent[]>;
  /** Tells it of a request's messages once every plugin has had them. */
  sent(messages: readonly Sent[]): void;
  /** Answers `/evolve WORDS`. */
  answer(words: string): ReturnType<Harnessed["answer"]>;
  endRun(): Promise<void>;
}

/** Of a history's decisions, those that still count once a summary has replaced it. */
function outlasting(decisions: readonly Decision[]): Decision[] {
  const every = decisions.filter(({ type }) => ["pin", "unpin", "offer", "on-disk"].includes(type));
  const state = decisions.findLast(({ type }) => type === "state");
  const filtered = decisions.findLast((decision) => decision.type === "filtered" && !decision.isPrompt);
  const newest = [state, filtered].flatMap((decision) => decision ?? []);
  const run = decisions.findLast((decision) => decision.type === "run");
  return [...every, ...newest, ...(run ? [{ type: "prepared" as const, position: run.position }] : [])];
}

const lastReplyIn = (rows: readonly Row[]) => rows.filter(isReply).findLast(({ tokens }) => tokens);

export function openSession(sessionID: string, surroundings: Surroundings, client: Plugin.Context): Session {
  const { project, hasOtherPlugins } = surroundings;
  let turns: readonly Turn[] = [];
  const readSummarised = summarisedReader(sessionID, surroundings.report);
  const summarised = () => readSummarised(turns[0]?.row);
  const harnessed = harness(sessionID, surroundings, {
    wording: OPENCODE_2,
    points: () => pointsOf(turns),
    sourcesFor(key) {
      const end = turns.findIndex(({ row }) => row.key === key) + 1 || turns.length;
      // Only the reply that follows: a later message could be undone while the decision stays.
      const reply = turns.slice(end, end + 1).filter(({ row }) => isReply(row));
      return [...[...reply, ...turns.slice(0, end).reverse()].flatMap(messagesIn), ...summarised().toReversed()];
    },
  });
  const { conversation, follower, journal } = harnessed;
  // Until a request names the agent's tools.
  harnessed.tools = toolsOf(project);
  /** The request that is under way, with the last reply before it. */
  let pending: { lastReply?: string } | undefined;
  let fixedText: CommandHost["fixedText"];
  let lastSent: ReturnType<typeof resultsIn> = [];

  const storedRows = async (): Promise<Row[]> => rowsOf(await client.session.context({ sessionID }));

  async function count(rows: readonly Row[]): Promise<void> {
    const reply = lastReplyIn(rows);
    if (!pending || !reply || reply.id === pending.lastReply) return;
    pending = undefined;
    await harnessed.count(
      usageOf(reply),
      callsIn(reply).map(({ name }) => name),
    );
  }

  function carryOver(summary: Row, decisions: readonly Decision[]): void {
    for (const decision of outlasting(decisions)) journal.add(keyBefore(summary), decision);
  }

  async function handOver(summary: Row): Promise<void> {
    await harnessed.handOver(summary.key);
    carryOver(summary, follower.branch.events());
  }

  /** Takes the history that OpenCode would send, and the rows as it stores them. */
  async function see(now: readonly Turn[], rows: readonly Row[]): Promise<void> {
    const summary = rows.find(isSummary);
    const isNew = (): boolean => !!summary && journal.get(keyBefore(summary)).length === 0;
    if (harnessed.mustOpen()) {
      const { fork } = await client.session.get({ sessionID });
      turns = now;
      const messages = () => [...summarised(), ...rows.flatMap((row) => messagesIn({ row }))];
      journal.open({ messages, parent: fork?.sessionID, keys: pointsOf(turns).map(({ key }) => key) });
      // The summary was made in version 1, or without the plugin.
      const shown = new Set(rows.map(({ key }) => key));
      if (summary && isNew())
        carryOver(
          summary,
          journal.saved().flatMap((line) => (line.type === "fold-asked" || shown.has(line.after) ? [] : line)),
        );
      await harnessed.open(() => originalsIn(rows));
    } else if (summary && summary.key !== turns[0]?.row.key) {
      // OpenCode can prepare a summary ahead, and then calls no hook when it puts that in place.
      if (isNew()) await handOver(summary);
      conversation.afterSummary();
    }
    turns = now;
    await count(rows);
  }

  /** For a history that may not have passed the plugins that filter a request. It saves what they withheld of it. */
  async function follow(): Promise<void> {
    await harnessed.follow();
    if (hasOtherPlugins()) conversation.sent(lastSent);
  }

  async function seeRequest({ messages, tools }: SessionContext): Promise<Row[]> {
    const rows = await storedRows();
    harnessed.tools = Object.keys(tools);
    await see(turnsIn(messages, rows), rows);
    return rows;
  }

  async function factsOf({ model: ref, system, tools }: SessionContext): Promise<Harnessed["facts"]> {
    const definitions = Object.entries(tools).map(([name, tool]) => `${name}: ${JSON.stringify(tool)}`);
    fixedText = { system: system.map(({ text }) => text).join("\n"), tools: definitions.join("\n") };
    const { data } = await client.model.list();
    const model = data.find(({ id, providerID }) => id === ref.id && providerID === ref.providerID);
    return {
      for: modelKey(ref.providerID, ref.id),
      model: model ? modelFacts(model, ref.variant) : { id: ref.id },
      fixedTokens: estimateTokens(Object.values(fixedText).join("")),
    };
  }

  const session: Session = {
    harnessed,

    async refresh() {
      const [stored, { revert }] = await Promise.all([storedRows(), client.session.get({ sessionID })]);
      const reply = stored.findLast(isReply);
      if (pending && reply && !reply.time.completed) return;
      const undone = stored.findIndex(({ id }) => id === revert?.messageID);
      const rows = undone === -1 ? stored : stored.slice(0, undone);
      // A prompt or a summary stays in the words of the last request, which only OpenCode can give it.
      const texts = new Map(turns.map((turn) => [turn.row.id, turn.texts]));
      await see(
        rows.map((row) => ({ row, texts: texts.get(row.id) })),
        rows,
      );
      await follow();
    },

    async prepare(request) {
      const rows = await seeRequest(request);
      pending = { lastReply: lastReplyIn(rows)?.id };
      harnessed.facts = await factsOf(request);
      await harnessed.decide(harnessed.facts);
      return render(request.messages, rows, follower.changes());
    },

    async beforeSummary(request) {
      const rows = await seeRequest(request);
      if (hasOtherPlugins()) await follow();
      else await harnessed.decide(undefined);
      const summary = rows.findLast((row) => row.type === "compaction" && row.status === "running");
      if (summary) await handOver(summary);
      return render(request.messages, rows, follower.changes());
    },

    async aside(request) {
      // It may come in the middle of a turn, so it takes the decisions that there are.
      if (!pending) await session.refresh();
      return render(request.messages, await storedRows(), follower.changes());
    },

    sent(messages) {
      const prompts = turnsIn(
        messages,
        turns.flatMap(({ row }) => (row.type === "user" ? row : [])),
      );
      const typed = prompts.flatMap(messagesIn).map(({ id, text }) => ({ callId: id, text }));
      lastSent = [...resultsIn(messages), ...typed];
      conversation.sent(lastSent);
    },

    async answer(words) {
      await session.refresh();
      return harnessed.answer(words, { fixedText, isAtWork: !!pending });
    },

    async endRun() {
      if (pending) await count(await storedRows());
      pending = undefined;
      await harnessed.record();
      // For a summary after a restart, when the last request is no longer known.
      if (hasOtherPlugins()) await session.refresh();
    },
  };
  return session;
}
