import type { Message, Result } from "@se/compact";
import type { Replacement } from "./conversation.ts";

/** A host adds the results of one step soon after it has asked about them. */
const MOST_KEPT = 64;

/** Remembers what became of the newest results, since a host may hand back only their text. */
export interface UnaddedResults {
  note(shown: Replacement): void;
  /** The message, with its `shortened` if it is one of those results. */
  withField(message: Message): Message;
}

export function unaddedResults(): UnaddedResults {
  let newest: Pick<Result, "text" | "shortened">[] = [];
  return {
    note({ text, kind, handle }) {
      newest = [...newest.slice(1 - MOST_KEPT), { text, shortened: kind && handle ? { kind, handle } : null }];
    },
    withField(message) {
      const known = message.role === "tool" && newest.findLast(({ text }) => text === message.text);
      return known ? { shortened: known.shortened, ...message } : message;
    },
  };
}
