import { roleOf } from "../calls/roles.ts";
import type { Applier } from "./applier.ts";
import type { Context } from "./state.ts";

/** The reminder to verify, and the answer that it must not cost. */
export interface Reminding {
  /** Whether `beforeStop` would return a reminder now. */
  reminderIsDue(): boolean;
  /**
   * When the model is about to stop: a request to verify its changes, if one is due. A host that passes on only the last
   * reply either sets `repeatAnswer`, which asks the model to give its answer again, or uses `answerToKeep`.
   */
  beforeStop(options?: { repeatAnswer?: boolean }): string | undefined;
  /** For the reply that ends a run: the answer from before the reminder, if there was one and this reply lacks it. */
  answerToKeep(reply: string): string | undefined;
}

const REPEAT = "Only your last reply is passed on, so end by giving your full answer again, with that result.";

export function createReminding(applier: Applier, current: () => Context, tools: () => readonly string[]) {
  let asked: { text: string; answer: string; isAnswered: boolean } | undefined;
  const hasShell = (): boolean => tools().some((name) => roleOf(applier.known({ name, input: {} })) === "shell");
  const isDue = (): boolean => applier.verification.isDue() && applier.settings.fusion && hasShell();

  const reminding: Reminding = {
    reminderIsDue: isDue,
    beforeStop({ repeatAnswer } = {}) {
      const answer = isDue() ? current().messages.findLast(({ role }) => role === "assistant")?.text : undefined;
      const reminder = isDue() ? applier.reminder() : undefined;
      if (!reminder) return undefined;
      const text = repeatAnswer ? `${reminder} ${REPEAT}` : reminder;
      asked = { text, answer: answer?.trim() ?? "", isAnswered: !!asked?.isAnswered };
      return text;
    },
    answerToKeep: (reply) => (asked?.answer && !reply.includes(asked.answer) ? asked.answer : undefined),
  };
  return {
    reminding,
    /** Whether the request that was just answered would not have been made without a reminder. */
    causedRequest(): boolean {
      if (asked)
        asked.isAnswered ||= current()
          .messages.slice(-2)
          .some(({ text }) => text === asked?.text);
      return !!asked?.isAnswered;
    },
    /** The user has spoken, or the run is over. */
    forget(): void {
      asked = undefined;
    },
  };
}
