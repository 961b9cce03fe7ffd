import type { AssistantMessage, UserMessage } from "@opencode-ai/sdk/v2";
import { idOf, isReply, partsOf, type Stored, sinceSummary, usageOf } from "@se/clients/opencode";
import type { Conversation, Incoming, RequestFacts } from "@se/harness";
import { type CommandHost, createFollower, foldNotice, OPENCODE } from "@se/harness/internal";
import { type Hosted, hostConversation, openCodeFiles, optionsIn, type Project } from "@se/node";
import type { Client } from "./client.ts";
import { createHistory } from "./history.ts";
import { sessionJournal } from "./journal.ts";
import { originalsIn, resultsIn } from "./outputs.ts";
import { render } from "./render.ts";
import { toolsOf } from "./tools.ts";

export interface Surroundings {
  project: Project;
  client: Client;
  /** The keys of the projects that the open sessions have run in. */
  projects: Set<string>;
  /** Whether the user has another plugin. OpenCode does not say which hooks a plugin has, so any may be a filter. */
  hasOtherPlugins(): boolean;
  report(problem: string): void;
}

export interface Session {
  conversation: Conversation;
  /** OpenCode names the model only after it has built a request, so these are of the last one. `for` is its key. */
  facts?: RequestFacts & { for?: string };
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
  answer(words: string, fixedText: CommandHost["fixedText"]): ReturnType<Hosted["answer"]>;
  endRun(): Promise<void>;
}

/** OpenCode registers its tools once, and has neither `then_run` nor the reminder to verify. */
export const ABILITIES: CommandHost["can"] = ["unfold"];
/** A toast cannot be scrolled. It has room for so many lines, and for so many of each kind in a list. */
const TOAST = { maxLines: 30, listed: 5 };

export const modelKey = (providerID: string, modelID: string): string => `${providerID}/${modelID}`;

export function openSession(id: string, surroundings: Surroundings): Session {
  const { project, client, projects, hasOtherPlugins, report } = surroundings;
  const history = createHistory();
  const journal = sessionJournal(id, project, history, () => ({ request: session.facts, project: project.key }));
  let tools: { names: string[]; prompt?: string } = { names: [] };
  const options = {
    report,
    session: id,
    wording: OPENCODE,
    tools: () => tools.names,
    filtering: () => (hasOtherPlugins() ? ("before" as const) : ("none" as const)),
  };
  const follower = createFollower<Incoming[]>({
    ...optionsIn(project, options),
    journal,
    format: { read: (incoming) => incoming },
  });
  const { conversation, announce } = follower.engine;
  const hosted = hostConversation(project, conversation, options);
  /** The request that is under way: the last reply before it, and its own once that has its usage. */
  let pending: { lastReply?: string; reply?: AssistantMessage } | undefined;
  let lastSent: ReturnType<typeof resultsIn> = [];
  let isOpen = false;
  let isSummarising = false;

  async function count(reply: AssistantMessage | undefined, calls: string[]): Promise<void> {
    const usage = pending && reply && usageOf(reply);
    pending = undefined;
    if (usage && session.facts && Object.values(usage).some(Boolean))
      await conversation.afterReply({ usage, calls }, session.facts);
  }

  async function open(): Promise<void> {
    for (const { project: key } of journal.runs()) if (key) projects.add(key);
    session.facts ??= journal.runs().at(-1)?.request;
    follower.rewind(0);
    await follower.follow(history.points());
    await hosted.resume(journal.saved());
    isOpen = true;
  }

  /** Takes the messages that OpenCode would send. `stored` are all of the session's, if they were just read. */
  async function see(messages: readonly Stored[], stored?: readonly Stored[]): Promise<void> {
    const mustOpen = !isOpen || journal.isStale();
    const all = stored ?? (mustOpen ? await client.messages(id) : undefined);
    if (all) history.seeAll(all);
    history.see(messages);
    if (all && mustOpen) {
      journal.open(all);
      await open();
      await hosted.checkArchive(() => originalsIn(all));
    }
    const prompt = messages.findLast(({ info }) => info.role === "user")?.info as UserMessage | undefined;
    if (prompt && prompt.id !== tools.prompt) {
      const names = await conversation.guard("read the agent's permissions", () =>
        client.offered(toolsOf(project), prompt),
      );
      tools = { prompt: prompt.id, names: names ?? [] };
    }
    const reply = messages.findLast(isReply);
    if (pending && reply && reply.info.id !== pending.lastReply)
      await count(
        reply.info,
        partsOf(reply, "tool").map(({ tool }) => tool),
      );
  }

  /** Shortens the results that have not been sent yet and, if the request is known, folds if that is due. */
  async function decide(request: RequestFacts | undefined): Promise<void> {
    for (const activity of await follower.prepare(history.points(), { requestAt: () => request })) {
      await announce(activity);
      if (activity.type === "fold") void client.tell(foldNotice(activity));
    }
  }

  const session: Session = {
    conversation,
    async refresh() {
      const all = await client.messages(id);
      const isHalfWritten = pending && !all.findLast(isReply)?.info.time.completed;
      if (isHalfWritten) return all;
      await see(sinceSummary(all), all);
      await follower.follow(history.points());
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
      const facts =
        model && session.facts?.for === modelKey(model.providerID, model.modelID) ? session.facts : undefined;
      await decide(facts);
      return render(messages, follower.changes());
    },

    sent(messages) {
      lastSent = resultsIn(messages);
      conversation.sent(lastSent);
    },

    async beforeSummary() {
      const request = (await session.refresh()).findLast(({ parts }) =>
        parts.some(({ type }) => type === "compaction"),
      );
      isSummarising = true;
      if (!request) return;
      if (!hasOtherPlugins()) await decide(undefined);
      const { handle, text } = await conversation.beforeSummary();
      journal.add(idOf(request), { type: "hand-over", text, handle });
    },

    replied(info) {
      if (info.summary && info.finish && !info.error) conversation.afterSummary();
      else if (pending && !info.summary) pending.reply = info;
    },

    async answer(words, fixedText) {
      await session.refresh();
      return hosted.answer(words, {
        name: "OpenCode",
        can: ABILITIES,
        listed: TOAST.listed,
        file: { path: openCodeFiles(id).view, maxLines: TOAST.maxLines },
        fixedText,
        request: session.facts,
        isAtWork: !!pending,
      });
    },

    async endRun() {
      await count(pending?.reply, []);
      await hosted.record(session.facts?.for);
    },
  };
  return session;
}
