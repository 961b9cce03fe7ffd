import { argumentLines, type Call, type Message, type Reply } from "./message.ts";
import { countLines } from "./prose.ts";

/** A text that must be in the archive before a plan is applied. */
export interface Archived {
  text: string;
  kind: "text" | "image";
  label: string;
}

export type HandleOf = (text: string, kind: Archived["kind"]) => string;

export interface Transcript {
  /** The images, then the text that names their handles. */
  archive: Archived[];
  text: string;
  /** The line at which each message starts, and one more for the end. */
  starts: number[];
}

/** Where something is in the archive. */
export interface Place {
  handle: string;
  from: number;
  to: number;
}

export const cite = ({ handle, from, to }: Place): string => `${handle} lines ${from}-${to}`;

const TITLE = "# Folded turns";
const LINK = `${TITLE}. The turns before these are in `;

export const isTranscript = (text: string): boolean => text.startsWith(TITLE);

/** The handle of the transcript before this one, if the text is a transcript and has one. */
export const earlierTranscript = (text: string): string | undefined =>
  text.startsWith(LINK) ? /^\S+/.exec(text.slice(LINK.length, LINK.length + 100))?.[0] : undefined;

/** The lines of a message's own text, given the place of the whole message. */
export function placeOfText(message: Message, { handle, from }: Place): Place {
  const reasoning = message.role === "assistant" && message.reasoning ? 1 + countLines(message.reasoning) : 0;
  return { handle, from: from + reasoning + 1, to: from + reasoning + countLines(message.text) };
}

const callText = (call: Call): string => [`## call ${call.name}`, ...argumentLines(call.input)].join("\n");

/** The lines of each call of a reply, given the place of the whole reply. */
export function placesOfCalls(reply: Reply, place: Place): Place[] {
  // A reply without text has no heading for it either.
  let next = placeOfText(reply, place).to + (reply.text ? 1 : -1);
  return reply.calls.map((call) => {
    const from = next;
    next += countLines(callText(call));
    return { handle: place.handle, from, to: next - 1 };
  });
}

const imagesOf = (message: Message): string[] => ("images" in message && message.images) || [];

function bodyOf(message: Message): string[] {
  if (message.role === "tool") return [message.failed ? "## failed result" : "## result", message.text];
  if (message.role !== "assistant") return [`## ${message.role}`, message.text];
  return [
    ...(message.reasoning ? ["## reasoning", message.reasoning] : []),
    ...(message.text ? ["## assistant", message.text] : []),
    ...message.calls.map(callText),
  ];
}

/** Messages as one text, every string verbatim. It names the transcript before it, so the newest handle leads to all. */
export function transcribe(messages: readonly Message[], handleOf: HandleOf, earlier?: string): Transcript {
  const parts = [earlier ? LINK + earlier : TITLE];
  const starts = [2];
  for (const message of messages) {
    const images = imagesOf(message).map((image) => `[image ${handleOf(image, "image")}]`);
    const frame = message.role === "tool" && message.frame ? ["## its frame", message.frame] : [];
    const part = [...bodyOf(message), ...(message.details ? [message.details] : []), ...frame, ...images].join("\n");
    parts.push(part);
    starts.push((starts.at(-1) ?? 0) + countLines(part));
  }
  const text = parts.join("\n");
  const turns = messages.filter(({ role }) => role === "assistant").length;
  const topic = messages.find(({ role, text }) => text && (role === "user" || role === "assistant"))?.text ?? "";
  const archive: Archived[] = [
    ...messages.flatMap(imagesOf).map((image): Archived => ({ text: image, kind: "image", label: "" })),
    { text, kind: "text", label: `${turns} folded turns${topic && `: ${topic.slice(0, 2000)}`}` },
  ];
  return { archive, text, starts };
}
