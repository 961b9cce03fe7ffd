import { type Archived, isTranscript, transcribe } from "@se/compact";
import type { Store } from "@se/store";
import { applyEvent, type Refold } from "./context.ts";
import type { Event, Log } from "./events.ts";
import { type Context, emptyContext } from "./state.ts";

const HANDLE = /se:\/\/[0-9a-f]{12}/g;
/** A transcript names the originals of its shortened results, its images and the transcript before it. */
const NAMED_IN_TRANSCRIPT =
  /^(?:## (?:failed )?result\n(?:.*\n+\[.*then_run.*\n)?\[[^\n]{0,60}|\[image |# Folded turns\. .*)(se:\/\/[0-9a-f]{12})/gm;
const MOST_NAMED = 5;

export interface RepairSources {
  store: Store;
  log: Log;
  refold: Refold;
  /** Keeps texts from eviction while the conversation runs. */
  hold?(handles: string[]): void;
  /** The host's own copies of outputs. A copy is archived only if its hash is that of a missing text. */
  originals?(): AsyncIterable<string> | Iterable<string>;
}

/** The handles in view. The value is false for one that may be mere text, such as an example in a file. */
function handlesInView({ shown, memory }: Context): Map<string, boolean> {
  const handles = new Map<string, boolean>();
  for (const { message } of shown.values()) {
    for (const handle of `${message.text}\n${message.note ?? ""}`.match(HANDLE) ?? [])
      handles.set(handle, handles.get(handle) ?? false);
    const original = message.role === "tool" && message.shortened?.handle;
    if (original) handles.set(original, true);
  }
  return memory.last ? handles.set(memory.last.handle, true) : handles;
}

/** Holds all that can be reached from the view. Returns what the archive lacks, and whether each is known to be ours. */
async function findMissing(context: Context, { store, hold }: RepairSources): Promise<Map<string, boolean>> {
  const reachable = handlesInView(context);
  const missing: string[] = [];
  hold?.([...reachable.keys()]);
  for (const handle of reachable.keys()) {
    try {
      const { text } = await store.get(handle);
      if (!isTranscript(text)) continue;
      const named = Array.from(text.matchAll(NAMED_IN_TRANSCRIPT), ([, found = ""]) => found);
      hold?.(named);
      for (const found of named) reachable.set(found, true);
    } catch (error) {
      missing.push(handle);
      if ((error as Error).message.includes("evicted")) reachable.set(handle, true);
    }
  }
  return new Map(missing.map((handle) => [handle, reachable.get(handle) ?? false]));
}

/** Plays a history again, and gives each text that it may have archived. */
function* textsOf(events: Iterable<Event>, { store, refold }: RepairSources): Generator<Archived> {
  const context = emptyContext();
  const transcriptOf = (end?: number): Archived[] =>
    transcribe(context.messages.slice(0, end), store.handleOf, context.memory.last?.handle).archive;
  for (const event of events) {
    if (event.type === "fold")
      yield* transcriptOf(context.messages.findIndex(({ id }) => id === event.checkpoint.keepFrom));
    else if (event.type === "summary") yield* transcriptOf();
    // A pointer's original is an earlier result.
    else if (event.type === "message" && event.message.role === "tool")
      yield { text: event.message.text, kind: "text", label: "" };
    applyEvent(context, event, refold);
  }
  yield* transcriptOf();
}

/** Archives again whatever is missing and on record. Returns how many texts that was. */
async function restore(missing: ReadonlyMap<string, boolean>, sources: RepairSources): Promise<number> {
  const { store, log, originals } = sources;
  const wanted = new Set(missing.keys());
  async function offer({ text, ...about }: Archived): Promise<void> {
    if (wanted.delete(store.handleOf(text, about.kind))) await store.put(text, about);
  }
  for (const events of [[...log.read(true).events], ...(log.summarised?.() ?? [])]) {
    for (const text of textsOf(events, sources)) if (wanted.size > 0) await offer(text);
  }
  if (wanted.size > 0) {
    for await (const text of originals?.() ?? []) await offer({ text, kind: "text", label: "a restored output" });
  }
  return missing.size - wanted.size;
}

/**
 * Checks every handle that a resumed conversation can reach, and restores what the log or the host still has. Returns a
 * notice for the user if anything was missing.
 */
export async function repairArchive(context: Context, sources: RepairSources): Promise<string | undefined> {
  let missing = await findMissing(context, sources);
  let restored = 0;
  const tried = new Set<string>();
  // A restored transcript can name further texts that are missing.
  while ([...missing].some(([handle, isOurs]) => isOurs && !tried.has(handle))) {
    for (const handle of missing.keys()) tried.add(handle);
    restored += await restore(missing, sources);
    missing = await findMissing(context, sources);
  }

  const gone = [...missing].flatMap(([handle, isOurs]) => (isOurs ? [handle] : []));
  if (restored + gone.length === 0) return undefined;
  const more = gone.length > MOST_NAMED ? ` and ${gone.length - MOST_NAMED} more` : "";
  return [
    "the archive has lost texts of this session.",
    restored > 0 && `Archived again from the session: ${restored}.`,
    gone.length > 0
      ? `These are gone, and the model cannot recall them: ${gone.slice(0, MOST_NAMED).join(", ")}${more}.`
      : "Nothing is missing now.",
  ]
    .filter(Boolean)
    .join(" ");
}
