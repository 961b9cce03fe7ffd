// The words of `/evolve` that change a conversation. Each gives its answer for the user, or throws an error for them.
import type { Conversation } from "../conversation/conversation.ts";
import { type Pin, pinKey } from "../conversation/steering/pins.ts";
import type { RequestFacts } from "../providers/model.ts";
import { count, dollars, foldNotice, pinLabel, short } from "./wording.ts";

/** A path as users type it: quoted, or with the `@` of a host's file completion. */
const pathIn = (typed: string): string => typed.replace(/^@/, "").replace(/^(["'])(.*)\1$/, "$2");

const known = (conversation: Conversation): Pin[] => [...conversation.pinnable(), ...conversation.pins()];

export const listPins = (word: "pin" | "unpin", pins: readonly Pin[]): string =>
  [
    `Use /evolve ${word} with a path or an id:`,
    ...pins.map((pin) => (pin.kind === "file" ? pinLabel(pin) : `${pin.id}  ${pinLabel(pin)}`)),
  ].join("\n");

export function pinNamed(conversation: Conversation, typed: string, isFile: (path: string) => boolean): Pin {
  const asked = pathIn(typed);
  const pin = known(conversation).find((one) => pinKey(one) === asked);
  if (pin || isFile(asked)) return pin ?? { kind: "file", path: asked };
  throw new Error(`"${asked}" is not a file, nor the id of a result or a reply. /evolve pin lists those.`);
}

export function addPin(conversation: Conversation, pin: Pin): string {
  const seen = known(conversation).map(pinKey);
  conversation.pin(pin);
  const isSeen = seen.includes(pinKey(conversation.pins().at(-1) ?? pin));
  return `Pinned ${pinLabel(pin)}. It stays whole through every fold${isSeen ? "" : ", once the model has read it"}.`;
}

/** With nothing typed, it lists the pins. */
export function removePin(conversation: Conversation, typed: string): string {
  const pins = conversation.pins();
  if (pins.length === 0) return "Nothing is pinned here. Files that the pinFiles setting names are unpinned there.";
  if (!typed) return listPins("unpin", pins);
  // A path that starts with `@` may be meant as it stands.
  const exact = pins.find((pin) => pinKey(pin) === typed);
  const key = exact ? typed : pathIn(typed);
  if (!conversation.unpin(key)) throw new Error(`"${key}" is not pinned. /evolve unpin lists the pins.`);
  return `Unpinned ${exact ? pinLabel(exact) : key}. The next fold may put it away.`;
}

/** How things stand for the host's next request. It knows no `request` before its first. */
export interface Next {
  isAtWork: boolean;
  request?: RequestFacts;
}

/** Resolves with the fold's notice. */
export async function foldNow(conversation: Conversation, { isAtWork, request }: Next): Promise<string> {
  if (isAtWork) throw new Error("The agent is at work. Fold when it has stopped.");
  if (!request) throw new Error("There is nothing to fold yet.");
  return foldNotice((await conversation.foldNow(request)).report);
}

export function undoFold(conversation: Conversation, { isAtWork, request }: Next): string {
  if (isAtWork) throw new Error("The agent is at work. Unfold when it has stopped.");
  if (!request) throw new Error("There is no fold to undo.");
  // These hosts go by the provider's count, so no margin for an estimate is needed.
  const done = conversation.unfold({ ...request, measuredTokens: 0 });
  const { turns, tokensBefore, tokensAfter, cost, costPerRequest, heldForPrompts } = done;
  const once = cost > 0 ? `~${dollars(cost)} once, and ` : "";
  const price =
    costPerRequest > 0
      ? `${once}~${dollars(costPerRequest)} more a request`
      : `~${short(tokensAfter - tokensBefore)} more tokens a request`;
  return `Brought back ${count(turns, "turn")}: ${short(tokensBefore)} → ${short(tokensAfter)} tokens. That costs ${price}. Nothing is folded during your next ${count(heldForPrompts, "prompt")}, unless the window fills.`;
}

export function turnTo(conversation: Conversation, on: boolean): string {
  conversation.turn(on);
  return on
    ? "On again."
    : "Off for this session: nothing more is shortened or folded. What already was stays so, and can be recalled.";
}
