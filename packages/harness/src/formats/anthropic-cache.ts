import { fieldsOf } from "../calls/roles.ts";
import type { Shown } from "../conversation/state.ts";
import { MOST_BREAKPOINTS } from "../providers/caching.ts";

const listOf = (value: unknown): Record<string, unknown>[] => (Array.isArray(value) ? value.map(fieldsOf) : []);

/**
 * A request to the Messages API, with a cache breakpoint behind the part of the thread that the next fold leaves alone.
 * Nothing if there is no such part, or no breakpoint to spare. `shown` is what the request was made from.
 */
export function withSettledMarked(body: unknown, shown: readonly Shown[]): object | undefined {
  const note = shown.findLast((message) => message.note)?.note;
  if (!note) return undefined;
  const request = fieldsOf(body);
  const messages = listOf(request.messages);
  const blocks = [
    ...listOf(request.tools),
    ...listOf(request.system),
    ...messages.flatMap(({ content }) => listOf(content)),
  ];
  const marks = [...blocks, request].flatMap(({ cache_control: mark }) => mark ?? []);
  // The next fold writes the newest note again, and keeps what stands before its prompt.
  const at = messages.findLastIndex(({ content }) => listOf(content).some(({ text }) => text === note)) - 1;
  const content = listOf(messages[at]?.content);
  if (marks.length === 0 || marks.length >= MOST_BREAKPOINTS || content.at(-1)?.type !== "text") return undefined;
  // A longer lifetime must not follow a shorter one, so it has that of the last breakpoint.
  const marked = content.with(-1, { ...content.at(-1), cache_control: marks.at(-1) });
  return { ...request, messages: messages.with(at, { ...messages[at], content: marked }) };
}
