// A session's conversation with its journal: all of a session that is the same in both versions of OpenCode.
import type { Message } from "@se/compact";
import type { Conversation, Incoming, RequestFacts, Usage } from "@se/harness";
import {
  type CommandHost,
  commandHint,
  createFollower,
  type Dialect,
  foldNotice,
  type Point,
} from "@se/harness/internal";
import { type Hosted, hostConversation, openCodeFiles, optionsIn, type Project } from "@se/node";
import { type SessionJournal, sessionJournal } from "./journal.ts";
import { messageOf } from "./sessions.ts";

export interface Surroundings {
  project: Project;
  /** The keys of the projects that the open sessions have run in. */
  projects: Set<string>;
  /** Whether the user has another plugin. OpenCode does not say which hooks a plugin has, so any may be a filter. */
  hasOtherPlugins(): boolean;
  /** Shows the user a line about this session. */
  tell(text: string, session: string): void;
  report(problem: string): void;
}

/** How one version of OpenCode gives its history. */
export interface Source {
  wording: Dialect;
  points(): Point<Incoming[]>[];
  /** The messages from which a decision under this key may quote a secret, the likeliest first. */
  sourcesFor(key: string): Message[];
}

export interface Harnessed {
  conversation: Conversation;
  follower: ReturnType<typeof createFollower<Incoming[]>>;
  journal: SessionJournal;
  /** Those of the last request. `for` is the key of its model. */
  facts?: RequestFacts & { for?: string };
  /** The names of the tools that the model is offered. */
  tools: string[];
  /** It has not read its journal yet, or another OpenCode has added to that. */
  mustOpen(): boolean;
  /** Follows the history from its start, once the journal is open. `originals` are OpenCode's copies of outputs. */
  open(originals: Parameters<Hosted["checkArchive"]>[0]): Promise<void>;
  /** Follows the history as OpenCode stored it, but for what the user's plugins withheld from the last request. */
  follow(): Promise<void>;
  /** Shortens the results that have not been sent yet and, if the request is known, folds if that is due. */
  decide(request: RequestFacts | undefined): Promise<void>;
  count(usage: Usage, calls: string[]): Promise<void>;
  /** Archives the history, and saves what is to follow the summary that has this key. */
  handOver(key: string): Promise<void>;
  /** Answers `/evolve WORDS`. */
  answer(words: string, now: Pick<CommandHost, "fixedText" | "isAtWork">): ReturnType<Hosted["answer"]>;
  record(): Promise<void>;
}

/** OpenCode registers its tools once, and has neither `then_run` nor the reminder to verify. */
const ABILITIES: CommandHost["can"] = ["unfold"];
export const COMMAND_DESCRIPTION = `What self-evolve has saved ${commandHint(ABILITIES)}`;
/** An answer cannot be scrolled. It has room for so many lines, and for so many of each kind in a list. */
const ANSWER = { maxLines: 30, listed: 5 };

export const modelKey = (providerID: string, modelID: string): string => `${providerID}/${modelID}`;

export function harness(id: string, surroundings: Surroundings, source: Source): Harnessed {
  const { project, projects, hasOtherPlugins, tell, report } = surroundings;
  const journal = sessionJournal(id, project, source.sourcesFor, () => ({ request: self.facts, project: project.key }));
  const options = {
    report,
    session: id,
    wording: source.wording,
    tools: () => self.tools,
    filtering: () => (hasOtherPlugins() ? ("before" as const) : ("none" as const)),
  };
  const follower = createFollower<Incoming[]>({
    ...optionsIn(project, options),
    journal,
    format: { read: (incoming) => incoming },
  });
  const { conversation, announce } = follower.engine;
  const hosted = hostConversation(project, conversation, options);
  let isOpen = false;
  /** The results of the last request by id, as the plugins before ours left them. */
  let requested = new Map<string, string>();

  /** It goes under the result's own key, and so also holds for a turn that has been folded since. */
  function saveWithheld({ key, message: incoming }: Point<Incoming[]>): void {
    for (const { message } of incoming) {
      const { id } = message;
      const text = requested.get(id) ?? message.text;
      const isSaved = () =>
        journal.get(key).some((one) => (one.type === "result" || one.type === "filtered") && one.id === id);
      if (text !== message.text && !isSaved()) journal.add(key, { type: "filtered", id, text });
    }
  }

  const self: Harnessed = {
    conversation,
    follower,
    journal,
    tools: [],
    mustOpen: () => !isOpen || journal.isStale(),

    async open(originals) {
      for (const { project: key } of journal.runs()) if (key) projects.add(key);
      self.facts ??= journal.runs().at(-1)?.request;
      follower.rewind(0);
      await follower.follow(source.points());
      await hosted.resume(journal.saved());
      isOpen = true;
      await hosted.checkArchive(originals);
    },

    async follow() {
      const points = source.points();
      points.forEach(saveWithheld);
      await follower.follow(points);
    },

    async decide(request) {
      const points = source.points();
      const seen = hasOtherPlugins() ? points.flatMap((point) => point.message) : [];
      requested = new Map(seen.flatMap(({ message }) => (message.role === "tool" ? [[message.id, message.text]] : [])));
      const newest = journal.saved().findLast(({ type }) => type === "fold-asked" || type === "prepared")?.type;
      for (const activity of await follower.prepare(points, { requestAt: () => request })) {
        await announce(activity);
        if (activity.type === "fold") tell(foldNotice(activity), id);
      }
      if (request && newest === "fold-asked")
        tell(await conversation.foldNow(request).then(({ report }) => foldNotice(report), messageOf), id);
    },

    async count(usage, calls) {
      if (self.facts && Object.values(usage).some(Boolean)) await conversation.afterReply({ usage, calls }, self.facts);
    },

    async handOver(key) {
      const { handle, text } = await conversation.beforeSummary();
      journal.add(key, { type: "hand-over", text, handle });
    },

    async answer(words, now) {
      // Outside a request the history is as OpenCode stored it, with all that a filter of the user's would withhold.
      if (hasOtherPlugins() && words.trim().toLowerCase() === "fold") {
        journal.save({ type: "fold-asked", after: "fold-asked" });
        return { text: "It folds at the next request, once your other plugins have seen the history.", failed: false };
      }
      return hosted.answer(words, {
        ...now,
        name: "OpenCode",
        can: ABILITIES,
        listed: ANSWER.listed,
        file: { path: openCodeFiles(id).view, maxLines: ANSWER.maxLines },
        request: self.facts,
      });
    },

    record: async () => void (await hosted.record(self.facts?.for)),
  };
  return self;
}
