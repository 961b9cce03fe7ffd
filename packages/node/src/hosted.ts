import type { Conversation, ConversationOptions, Event } from "@se/harness";
import type { Run } from "@se/harness/internal";
import { idsIn } from "./archive.ts";
import { answerInProject, type CommandAnswer, type CommandClient } from "./command.ts";
import type { Project } from "./project.ts";

interface Options extends Pick<ConversationOptions, "tools" | "wording" | "filtering"> {
  session: string;
  report(problem: string): void;
}

/** A conversation in a project, for a client whose events we keep in a file. */
export interface Hosted {
  conversation: Conversation;
  /** Takes up a session with these records in its file, and keeps the texts that they name from eviction. */
  resume(saved: readonly { type: string }[]): Promise<void>;
  /** Once the conversation has the client's messages: holds what they point to, and mends the archive. */
  checkArchive(originals: Parameters<Conversation["checkArchive"]>[0]): Promise<void>;
  /** Ends the run, and adds it to the telemetry. */
  record(model?: string): Promise<Run | undefined>;
  /** What to show for `/evolve WORDS`. */
  answer(words: string, client: CommandClient): Promise<CommandAnswer>;
}

const isRun = (record: { type: string }): record is Event & { type: "run" } => record.type === "run";

/** The options for a conversation in this project. */
export const optionsIn = (project: Project, { report, ...options }: Options): Omit<ConversationOptions, "log"> => ({
  ...project.options,
  ...options,
  hold: (handles) => project.archive.hold(handles.flatMap(idsIn)),
  onFault: (fault) => report(`${fault}. The agent goes on without it.`),
});

export function hostConversation(project: Project, conversation: Conversation, { report, session }: Options): Hosted {
  project.followSettings(conversation);

  return {
    conversation,
    async resume(saved) {
      await conversation.resume(saved.findLast(isRun) ?? {});
      await conversation.guard("keep this session's texts from eviction", () =>
        project.archive.hold([...new Set(saved.flatMap((record) => idsIn(JSON.stringify(record))))]),
      );
    },

    async checkArchive(originals) {
      const loss = await conversation.checkArchive(originals);
      if (loss) report(loss);
    },

    record: (model) =>
      conversation.guard("write telemetry", () => {
        const run = conversation.endRun();
        if (run) project.record(run, { session, model, profile: conversation.settings.profile });
        return run;
      }),

    answer: (words, client) => answerInProject(words, conversation, project, client),
  };
}
