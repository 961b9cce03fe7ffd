import type { Message } from "@se/compact";
import type { Conversation, Event, RequestFacts } from "@se/harness";
import type { Source } from "@se/harness/internal";
import type { Added, Compaction, Edit } from "../../sessions/recording.ts";

export type Fold = Extract<Event, { type: "fold" }>;

export interface Change {
  source: Source;
  tokens: number;
}

/** One way to manage the context, which is given the same recorded steps as all the others. */
export interface Arm {
  /** Whether the extension's tools are in each request. */
  hasTools: boolean;
  apply(step: Added | Edit | Compaction): Promise<void> | void;
  /** Another request will follow, and the host allows a fold now. */
  endTurn?(next: RequestFacts): Promise<Fold | undefined>;
  /** Told of each request as this arm sent it, before the reply is applied. */
  afterReply?: Conversation["afterReply"];
  /** Whether it would stop the host from summarising a request of this size. */
  declinesSummary?(tokens: number, next: RequestFacts): boolean;
  /** For the harness: the tokens that each mechanism kept out of this message, or, if negative, added to it. */
  changesTo?(id: string): Change[];
  /** The history for the next request. `sizeOf` tells how large the provider would find a request with some history. */
  history(sizeOf: (messages: readonly Message[]) => number): readonly Message[];
}

/** What the recorded requests held. */
export function recordedArm(hasTools: boolean): Arm {
  /** A message that is removed keeps its place, since an unfold puts it back there. */
  let places: { id: string; message?: Message }[] = [];
  const placed = (message: Message) => ({ id: message.id, message });
  return {
    hasTools,
    history: () => places.flatMap(({ message }) => message ?? []),
    apply(step) {
      if (step.kind === "message") places.push(placed(step.message));
      else if (step.kind === "compaction") {
        places = [placed(step.summary), ...places.filter(({ id }) => step.kept.has(id))];
      } else for (const place of places) if (place.id === step.id) place.message = step.replacement;
    },
  };
}

/** The host alone: the recording, less whatever the extension did in it. */
export function plainArm(): Arm {
  const arm = recordedArm(false);
  return {
    ...arm,
    apply(step) {
      if (step.kind !== "compaction" && step.ours) return;
      return arm.apply(step.kind === "message" ? { ...step, message: step.original ?? step.message } : step);
    },
  };
}
