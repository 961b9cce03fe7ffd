import type { AssistantMessage, UserMessage } from "@opencode-ai/sdk/v2";
import { idOf, isReply, isSummary, partsOf, resultId, type Stored, sinceSummary, usageOf } from "@se/clients/opencode";
import { estimateTokens } from "@se/compact";
import type { Conversation, RequestFacts } from "@se/harness";
import { type CommandHost, foldNotice, OPENCODE } from "@se/harness/plumbing";
import { type Hosted, hostConversation, openCodeFiles, type Project } from "@se/node";
import type { Client } from "./client.ts";
import { savedIn, sessionLog } from "./log.ts";
import { originalsIn, outputOf, resultsIn } from "./outputs.ts";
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

/** The session that a prompt was typed in. In a fork that is the parent. */
const originOf = (message: Stored): unknown =>
  (partsOf(message, "text")[0]?.metadata?.selfEvolve as { session?: unknown } | undefined)?.session;

export function openSession(id: string, surroundings: Surroundings): Session {
  const { project, client, projects, hasOtherPlugins, report } = surroundings;
  const log = sessionLog(id, project.config, () => ({ request: session.facts, project: project.key }));
  let tools: { names: string[]; prompt?: string } = { names: [] };
  const hosted = hostConversation(project, {
    log,
    report,
    session: id,
    wording: OPENCODE,
    tools: () => tools.names,
    filtering: () => (hasOtherPlugins() ? "before" : "none"),
  });
  const { conversation } = hosted;
  /** The request that is under way, and its reply once that has its usage. */
  let pending: { reply?: AssistantMessage } | undefined;
  let lastSent: ReturnType<typeof resultsIn> = [];
  let [isOpen, isSummarising, lastTaken] = [false, false, ""];

  async function count(reply: AssistantMessage | undefined, calls: string[]): Promise<void> {
    const usage = pending && reply && usageOf(reply);
    pending = undefined;
    if (usage && session.facts && Object.values(usage).some(Boolean))
      await conversation.afterReply({ usage, calls }, session.facts);
  }

  /** The results of the newest reply have not been sent yet, so this is the one time at which they may be shortened. */
  async function take(reply: Stored & { info: AssistantMessage }): Promise<void> {
    const calls = partsOf(reply, "tool");
    const names = calls.map(({ tool }) => tool);
    await count(reply.info, names);
    for (const [at, part] of calls.entries()) {
      const [{ state, callID: callId }, result] = [part, resultId(reply, at)];
      if (state.status !== "completed" || log.isShortened(result)) continue;
      const shown = await conversation.afterCall(outputOf(part, state), { hasImages: !!state.attachments?.length });
      if (!shown) continue;
      const message = { role: "tool" as const, id: result, callId, text: shown.text };
      await conversation.guard("save a shortened result", () => log.write({ type: "edit", id: result, message }));
    }
  }

  async function open(messages: readonly Stored[], all: readonly Stored[]): Promise<void> {
    log.load(all);
    const parent = log.saved.length === 0 && all.map(originOf).findLast(Boolean);
    const shared = new Set(["", ...all.map(idOf)]);
    for (const event of typeof parent === "string" && parent !== id ? savedIn(parent, all) : []) {
      if (shared.has(event.after)) log.save(event.type === "run" ? { ...event, totals: {}, split: undefined } : event);
    }
    for (const { project: key } of log.saved) if (key) projects.add(key);
    session.facts ??= log.saved.findLast((event) => event.type === "run")?.request;
    log.follow(messages, all);
    await hosted.resume(log.saved);
    await hosted.checkArchive(() => originalsIn(all));
    isOpen = true;
  }

  async function follow(messages: readonly Stored[], given?: readonly Stored[]): Promise<void> {
    if (log.isStale()) isOpen = false;
    const all = given ?? (isOpen ? undefined : await client.messages(id));
    if (!isOpen) await open(messages, all ?? []);
    log.see(messages);
    const prompt = messages.findLast(({ info }) => info.role === "user")?.info as UserMessage | undefined;
    if (prompt && prompt.id !== tools.prompt) {
      const names = await conversation.guard("read the agent's permissions", () =>
        client.offered(toolsOf(project), prompt),
      );
      tools = { prompt: prompt.id, names: names ?? [] };
    }
    if (given && hasOtherPlugins()) {
      // These are the stored messages, which have not passed the plugins that change a request.
      log.follow(messages, all);
      return conversation.sent(lastSent);
    }
    const reply = messages.findLast(isReply);
    if (reply && idOf(reply) !== lastTaken && (pending || reply.parts.some(({ type }) => type === "tool"))) {
      log.follow(messages.slice(0, messages.indexOf(reply)), all);
      await take(reply);
    }
    lastTaken = reply ? idOf(reply) : "";
    log.follow(messages, all);
  }

  /** The provider's count for the last request and its reply, and an estimate of the rest. */
  function measure(messages: readonly Stored[]): number | undefined {
    const reply = messages.findLast(isReply);
    const summarised = messages.findLast(isSummary)?.info.time.created ?? 0;
    const counted = reply && reply.info.time.created > summarised ? Object.values(usageOf(reply.info)) : [];
    if (!counted.some(Boolean)) return undefined;
    const shown = conversation.messages();
    const added = shown.slice(shown.findLastIndex(({ role }) => role === "assistant") + 1);
    return [...counted, ...added.map((message) => estimateTokens(message))].reduce((a, b) => a + b);
  }

  const session: Session = {
    conversation,
    async refresh() {
      const all = await client.messages(id);
      const isHalfWritten = pending && !all.findLast(isReply)?.info.time.completed;
      if (isHalfWritten) log.see(sinceSummary(all));
      else await follow(sinceSummary(all), all);
      return all;
    },

    async prepare(messages) {
      if (isSummarising) {
        isSummarising = false;
        return render(messages, conversation.messages(), log);
      }
      await follow(messages);
      pending = {};
      const { model } = (messages.findLast(({ info }) => info.role === "user")?.info ?? {}) as Partial<UserMessage>;
      if (model && session.facts?.for === modelKey(model.providerID, model.modelID)) {
        const { fold } = await conversation.beforeRequest({ ...session.facts, measuredTokens: measure(messages) });
        if (fold?.report) void client.tell(foldNotice(fold.report));
      }
      return render(messages, conversation.messages(), log);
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
      const { handle, text } = await conversation.beforeSummary();
      const after = idOf(request);
      log.save({ type: "summary", after, message: { role: "notice", id: after, text }, earlier: handle });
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
