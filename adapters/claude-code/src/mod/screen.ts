// Keeps a fold off the screen. None of this changes what the model gets.
import type { Listed } from "../protocol.ts";
import type { Client, On } from "./client.ts";

/** The client draws our rows as if the user had typed them. These are how they start, and what is drawn instead. */
const LABELS = [
  ["<folded>\n", "A digest of folded turns"],
  ["[harness] ", "The way back to the summarised turns"],
] as const;

/** The rows that a fold has handed back. The client would draw them again, under their originals. */
const copies = new Set<string>();
/** A fold whose rows the client has not listed yet: how many they are, and the first row that it had before. */
let landing: { count: number; firstBefore?: string } | undefined;

export function expectCopies(before: readonly Listed[], after: readonly Listed[]): void {
  landing = { count: after.length, firstBefore: before[0]?.handle };
}

export function noteCopy(uuid: string): void {
  copies.add(uuid);
}

/** A session that is loaded anew has only the copies. */
export function showCopies(): void {
  copies.clear();
}

/** A mod is not told of the rows from a compaction that it has started, so it reads them from the client's list. */
export async function findCopies($: Client): Promise<void> {
  const expected = landing;
  const listed = expected && (await $.session.messages({ id: await $.session.id() }));
  if (!listed || "deny" in listed || listed[0]?.handle === expected.firstBefore) return;
  for (const { handle = "" } of listed.slice(0, expected.count)) noteCopy(handle);
  if (landing !== expected) return;
  landing = undefined;
  $.ui.invalidate("ui.render");
}

export function quietenScreen(on: On): void {
  on("ui.render", { component: ["UserMessage", "AssistantMessage"] }, async ($, event, next) => {
    const { text, isExpanded } = event.props;
    const [, label] = (event.component === "UserMessage" && LABELS.find(([start]) => text.startsWith(start))) || [];
    if (label && isExpanded) return next(event);
    await findCopies($);
    if (copies.has(event.requestId)) return $.ui.resolve(event).Box({});
    return next(label ? { ...event, props: { ...event.props, text: `[${label}. Ctrl+O shows it.]` } } : event);
  });
}
