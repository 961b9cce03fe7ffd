import type { AssistantMessage, UserMessage } from "@opencode-ai/sdk/v2";
import { idOf, isReply, partsOf, type Stored, sinceSummary, usageOf } from "@se/clients/opencode";
import { type CommandHost, OPENCODE } from "@se/harness/internal";
import { type Harnessed, harness, modelKey, type Surroundings } from "../harnessed.ts";
import { toolsOf } from "../tools.ts";
import type { Client } from "./client.ts";
import { createHistory, sourcesIn } from "./history.ts";
import { originalsIn, sentIn } from "./outputs.ts";
import { render } from "./render.ts";

export interface Session {
  /** OpenCode names the model only after it has built a request, so its `facts` are set from outside. */
  harnessed: Harnessed;
  /** Reads the session from OpenCode, for work outside a request. Returns all of its messages. */
  refresh(): Promise<Stored[]>;
  /** Gives the messages of a request as the model is to see them. */
  prepare(messages: readonly Stored[]): Promise<Stored[]>;
  /** Tells it of a request's messages once every plugin has had them. */
  sent(messages: readonly Stored[]): void;
  /** The next messages to be prepared are for OpenCode's summary. */
  beforeSummary(): Promise<void>;
  /** Tells it of a reply that OpenCode has stored. */
  replied(info: AssistantMessage): void;
  /** Answers `/evolve WORDS`. */
  answer(words: string, fixedText: CommandHost["fixedText"]): ReturnType<Harnessed["answer"]>;
  endRun(): Promise<void>;
}

/** The session that the last prompt was typed in. In a fork that is the parent. */
function originOf(all: readonly Stored[]): string | undefined {
  const marks = all.map((message) => partsOf(message, "text")[0]?.metadata?.selfEvolve as { session?: unknown });
  const origin = marks.map((mark) => mark?.session).findLast(Boolean);
  return typeof origin === "string" ? origin : undefined;
}

export function openSession(id: string, surroundings: Surroundings, client: Client): Session {
  const { project, hasOtherPlugins } = surroundings;
  const history = createHistory();
  const harnessed = harness(id, surroundings, { ...history, wording: OPENCODE });
  const { conversation, follower } = harnessed;
  /** The prompt for which the tools were asked. */
  let toolsFor: string | undefined;
  /** The request that is under way: the last reply before it, and its own once that has its usage. */
  let pending: { lastReply?: string; reply?: AssistantMessage } | undefined;
  let lastSent: ReturnType<typeof sentIn> = [];
  let isSummarising = false;

  async function count(reply: AssistantMessage | undefined, calls: string[]): Promise<void> {
    const usage = pending && reply && usageOf(reply);
    pending = undefined;
    if (usage) await harnessed.count(usage, calls);
  }

  /** Takes the messages that OpenCode would send. `stored` are all of the session's, if they were just read. */
  async function see(messages: readonly Stored[], stored?: readonly Stored[]): Promise<void> {
    const mustOpen = harnessed.mustOpen();
    const all = stored ?? (mustOpen ? await client.messages(id) : undefined);
    if (all) history.seeAll(all);
    history.see(messages);
    if (all && mustOpen) {
      harnessed.journal.open({ messages: () => all.flatMap(sourcesIn), parent: originOf(all), keys: all.map(idOf) });
      await harnessed.open(() => originalsIn(all));
    }
    const prompt = messages.findLast(({ info }) => info.role === "user")?.info as UserMessage | undefined;
    if (prompt && prompt.id !== toolsFor) {
      const names = await conversation.guard("read the agent's permissions", () =>
        client.offered(toolsOf(project), prompt),
      );
      toolsFor = prompt.id;
      harnessed.tools = names ?? [];
    }
    const reply = messages.findLast(isReply);
    if (pending && reply && reply.info.id !== pending.lastReply)
      await count(
        reply.info,
        partsOf(reply, "tool").map(({ tool }) => tool),
      );
  }

  const session: Session = {
    harnessed,
    async refresh() {
      const all = await client.messages(id);
      const isHalfWritten = pending && !all.findLast(isReply)?.info.time.completed;
      if (isHalfWritten) return all;
      await see(sinceSummary(all), all);
      await harnessed.follow();
      // These are the stored messages, which have not passed the plugins that change a request.
      if (hasOtherPlugins()) conversation.sent(lastSent);
      return all;
    },

    async prepare(messages) {
      if (isSummarising) {
        isSummarising = false;
        return render(messages, follower.changes());
      }
      await see(messages);
      pending = { lastReply: messages.findLast(isReply)?.info.id };
      const { model } = (messages.findLast(({ info }) => info.role === "user")?.info ?? {}) as Partial<UserMessage>;
      const { facts } = harnessed;
      await harnessed.decide(model && facts?.for === modelKey(model.providerID, model.modelID) ? facts : undefined);
      return render(messages, follower.changes());
    },

    sent(messages) {
      lastSent = sentIn(messages);
      conversation.sent(lastSent);
    },

    async beforeSummary() {
      const request = (await session.refresh()).findLast(({ parts }) =>
        parts.some(({ type }) => type === "compaction"),
      );
      isSummarising = true;
      if (!request) return;
      if (!hasOtherPlugins()) await harnessed.decide(undefined);
      await harnessed.handOver(idOf(request));
    },

    replied(info) {
      if (info.summary && info.finish && !info.error) conversation.afterSummary();
      else if (pending && !info.summary) pending.reply = info;
    },

    async answer(words, fixedText) {
      await session.refresh();
      return harnessed.answer(words, { fixedText, isAtWork: !!pending });
    },

    async endRun() {
      await count(pending?.reply, []);
      await harnessed.record();
      // For a summary after a restart, when the last request is no longer known.
      if (hasOtherPlugins()) await session.refresh();
    },
  };
  return session;
}
