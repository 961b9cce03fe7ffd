import { fieldsOf } from "../calls/roles.ts";
import type { Edit } from "../conversation/events.ts";
import type { Shown } from "../conversation/state.ts";
import { type BreakpointPlace, breakpointsFor, MOST_BREAKPOINTS } from "../providers/caching.ts";

type Fields = Record<string, unknown>;

export const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fieldsOf) : []);

/** The next fold writes the newest note again, and keeps what stands before its prompt. */
const settledBefore = (note: string, messages: readonly Fields[]): number =>
  messages.findLastIndex(({ content }) => listOf(content).some(({ text }) => text === note)) - 1;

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
  const at = settledBefore(note, messages);
  const content = listOf(messages[at]?.content);
  if (marks.length === 0 || marks.length >= MOST_BREAKPOINTS || content.at(-1)?.type !== "text") return undefined;
  // A longer lifetime must not follow a shorter one, so it has that of the last breakpoint.
  const marked = content.with(-1, { ...content.at(-1), cache_control: marks.at(-1) });
  return { ...request, messages: messages.with(at, { ...messages[at], content: marked }) };
}

const blocksIn = (content: unknown): Fields[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : listOf(content);

/** A tool's result may have a mark on a block within it. */
const marksIn = (blocks: unknown): unknown[] =>
  listOf(blocks).flatMap(({ content, cache_control: mark }) => [...marksIn(content), ...(mark ? [mark] : [])]);

/** The API takes no mark on thinking, an empty text or a tool that is not loaded. */
const takesMark = ({ type, text, defer_loading: isDeferred }: Fields): boolean =>
  !String(type).endsWith("thinking") && text !== "" && !isDeferred;

/** A request to the Messages API with the breakpoints that it needs besides the caller's. `edits` made its messages. */
export function withBreakpoints(request: Fields, edits: Iterable<Edit>): Fields {
  const messages = listOf(request.messages);
  const note = [...edits].flatMap((edit) => (edit.kind === "prompt" && edit.note) || []).at(-1);
  const settled = note ? settledBefore(note, messages) : -1;
  const onHistory = marksIn(messages);
  const places = breakpointsFor({
    modelId: String(request.model),
    onBedrock: false,
    automatic: !!request.cache_control,
    onFixed: marksIn(request.tools).length + marksIn(request.system).length,
    onHistory: onHistory.length,
  });
  // A longer lifetime must not follow a shorter one, so ours have that of the caller's next breakpoint.
  const mark = onHistory[0] ?? request.cache_control ?? { type: "ephemeral" };
  function marked(content: unknown): unknown {
    const blocks = blocksIn(content);
    const at = blocks.findLastIndex(takesMark);
    return at === -1 ? content : blocks.with(at, { ...blocks[at], cache_control: mark });
  }
  const indexOf: Partial<Record<BreakpointPlace, number>> = { settled, end: messages.length - 1 };
  const fixed = blocksIn(request.system).some(takesMark) ? "system" : "tools";
  return {
    ...request,
    ...(places.includes("fixed") && { [fixed]: marked(request[fixed]) }),
    messages: messages.map((message, at) =>
      places.some((place) => indexOf[place] === at) ? { ...message, content: marked(message.content) } : message,
    ),
  };
}
