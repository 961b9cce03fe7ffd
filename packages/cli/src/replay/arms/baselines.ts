import type { Message } from "@se/compact";
import { type Arm, plainArm } from "./arm.ts";

const MASKING_TURNS = 10;
const CLEARING = { aboveTokens: 100_000, keptResults: 3 };

/** Blanks results for good. Each keeps one stand-in, which is then the same in every request. */
function createBlanker(): { blank(results: readonly Message[]): void; shown(message: Message): Message } {
  const blanks = new Map<Message, Message>();
  return {
    blank(messages) {
      for (const message of messages) {
        if (message.role !== "tool" || blanks.has(message)) continue;
        blanks.set(message, { ...message, text: "[output removed]", images: undefined });
      }
    },
    shown: (message) => blanks.get(message) ?? message,
  };
}

/** Only the last turns keep their results. */
function masking(): Arm {
  const plain = plainArm();
  const { blank, shown } = createBlanker();
  return {
    ...plain,
    history(sizeOf) {
      const messages = plain.history(sizeOf);
      const oldestKept = messages.filter(({ role }) => role === "assistant").at(-MASKING_TURNS);
      if (oldestKept) blank(messages.slice(0, messages.indexOf(oldestKept)));
      return messages.map(shown);
    },
  };
}

/** Whenever a request passes a threshold, all but the last few results go. */
function clearing(): Arm {
  const plain = plainArm();
  const { blank, shown } = createBlanker();
  return {
    ...plain,
    history(sizeOf) {
      const messages = plain.history(sizeOf);
      if (sizeOf(messages.map(shown)) > CLEARING.aboveTokens) {
        blank(messages.filter(({ role }) => role === "tool").slice(0, -CLEARING.keptResults));
      }
      return messages.map(shown);
    },
  };
}

export const BASELINES = { masking, clearing };
export type Baseline = keyof typeof BASELINES;
