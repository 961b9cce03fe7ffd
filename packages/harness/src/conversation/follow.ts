import type { Applier } from "./applier.ts";
import { applyEvent, type Refold } from "./context.ts";
import type { Log } from "./events.ts";
import type { Fold } from "./fold.ts";
import { type Context, emptyContext } from "./state.ts";

/** A refold that spares working out again the memory of the fold that was just planned. */
export function refolding(applier: () => Applier): { refold: Refold; planned(fold: Fold, context: Context): void } {
  let last: { fold: Fold; before: Context["memory"] } | undefined;
  return {
    planned(fold, { memory }) {
      last = { fold, before: memory };
    },
    refold(context, checkpoint) {
      const known = last?.before === context.memory && last.fold.checkpoint.handle === checkpoint.handle && last.fold;
      last = undefined;
      const cut = context.messages.findIndex(({ id }) => id === checkpoint.keepFrom);
      if (!known || cut === -1) return applier().refold(context, checkpoint);
      return { memory: known.memory, messages: context.messages.slice(cut) };
    },
  };
}

/** Gives the context as the log now has it, reading only what is new. */
export function follow(log: Log, refold: Refold): () => Context {
  let context = emptyContext();
  let isWhole = false;
  return () => {
    const fromTheStart = !isWhole;
    // A fault half way leaves events unread, so the next call reads them all again.
    isWhole = false;
    const { all, events } = log.read(fromTheStart);
    if (all) context = emptyContext();
    for (const event of events) applyEvent(context, event, refold);
    isWhole = true;
    return context;
  };
}
