import type { Conversation } from "../../conversation/conversation.ts";
import { type Pin, pinKey } from "../../conversation/steering/pins.ts";
import { pinLabel } from "../wording.ts";
import type { Answer } from "./answer.ts";
import { type Asked, type Completion, firstOf, type Typing } from "./host.ts";

/** A path as users type it: quoted, or with the `@` of a host's file completion. */
const pathIn = (typed: string): string => typed.replace(/^@/, "").replace(/^(["'])(.*)\1$/, "$2");

const knownTo = (conversation: Conversation): Pin[] => [...conversation.pinnable(), ...conversation.pins()];

function list(word: "pin" | "unpin", pins: readonly Pin[]): string {
  const rows = pins.map((pin) => (pin.kind === "file" ? pinLabel(pin) : `${pin.id}  ${pinLabel(pin)}`));
  return [`Use /evolve ${word} with a path or an id:`, ...rows].join("\n");
}

function byKind(pins: readonly Pin[]): { name: string; pins: Pin[] }[] {
  const isReply = (pin: Pin): boolean => pin.kind === "message" && pin.about === "a reply";
  const kinds = [
    { name: "A file", pins: pins.filter(({ kind }) => kind === "file") },
    { name: "A result", pins: pins.filter((pin) => pin.kind === "message" && !isReply(pin)) },
    { name: "A reply", pins: pins.filter(isReply) },
  ];
  return kinds.filter((kind) => kind.pins.length > 0);
}

function named({ argument, conversation, host }: Asked): Pin {
  const key = pathIn(argument);
  const known = knownTo(conversation).find((pin) => pinKey(pin) === key);
  if (known) return known;
  if (host.isFile(key)) return { kind: "file", path: key };
  throw new Error(`"${key}" is not a file, nor the id of a result or a reply. /evolve pin lists those.`);
}

function add(pin: Pin, conversation: Conversation): string {
  const seen = knownTo(conversation).map(pinKey);
  conversation.pin(pin);
  // The conversation makes a path relative to the project, so compare the pin as it was stored.
  const isSeen = seen.includes(pinKey(conversation.pins().at(-1) ?? pin));
  return `Pinned ${pinLabel(pin)}. It stays whole through every fold${isSeen ? "" : ", once the model has read it"}.`;
}

export async function pin(asked: Asked): Promise<Answer> {
  const { argument, conversation, host } = asked;
  if (argument) return add(named(asked), conversation);
  const kinds = byKind(conversation.pinnable());
  if (kinds.length === 0) return "There is nothing to pin yet. /evolve pin PATH pins a file.";
  if (!host.pick) {
    const newest = kinds.flatMap(({ pins }) => firstOf(pins, host));
    return list("pin", newest);
  }
  const kind = await host.pick("Keep whole through every fold", kinds, ({ name }) => name);
  const chosen = kind && (await host.pick("Newest first", kind.pins, pinLabel));
  return chosen && add(chosen, conversation);
}

function remove(typed: string, conversation: Conversation): string {
  // A path that starts with `@` may be meant as it stands.
  const exact = conversation.pins().find((pin) => pinKey(pin) === typed);
  const key = exact ? typed : pathIn(typed);
  if (!conversation.unpin(key)) throw new Error(`"${key}" is not pinned. /evolve unpin lists the pins.`);
  return `Unpinned ${exact ? pinLabel(exact) : key}. The next fold may put it away.`;
}

export async function unpin({ argument, conversation, host }: Asked): Promise<Answer> {
  const pins = conversation.pins();
  if (pins.length === 0) return "Nothing is pinned here. Files that the pinFiles setting names are unpinned there.";
  if (argument) return remove(argument, conversation);
  if (!host.pick) return list("unpin", pins);
  const chosen = await host.pick("Unpin", pins, pinLabel);
  return chosen && remove(pinKey(chosen), conversation);
}

const completionOf = (pin: Pin): Completion => ({ value: pinKey(pin), label: pinLabel(pin) });

export function completePin({ conversation }: Typing): Completion[] {
  const files = conversation.pinnable().filter(({ kind }) => kind === "file");
  return files.map(completionOf);
}

export const completeUnpin = ({ conversation }: Typing): Completion[] => conversation.pins().map(completionOf);
