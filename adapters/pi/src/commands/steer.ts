import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Pin, renderView } from "@se/harness";
import { addPin, foldNow, listPins, pinKey, pinLabel, pinNamed, removePin, undoFold } from "@se/harness/plumbing";
import { isFileIn, oneLine, printable } from "@se/node";
import { fixedText } from "../model.ts";
import type { Session } from "../session.ts";
import { page } from "../ui/pager.ts";
import { pick } from "../ui/picker.ts";

/** Without a terminal, the newest of each kind are listed. */
const LISTED = 10;

const labelOf = (pin: Pin): string => oneLine(pinLabel(pin));

export async function view(
  pi: ExtensionAPI,
  { conversation }: Session,
  ctx: ExtensionContext,
): Promise<string | undefined> {
  const text = renderView(conversation.view(fixedText(pi, ctx)));
  if (ctx.mode !== "tui") return printable(text);
  await page(ctx, "What the model is sent next", text);
  return undefined;
}

async function choose(all: Pin[], ctx: ExtensionContext): Promise<Pin | string | undefined> {
  const isReply = (pin: Pin): boolean => pin.kind === "message" && pin.about === "a reply";
  const kinds = Object.entries({
    "A file": all.filter(({ kind }) => kind === "file"),
    "A result": all.filter((pin) => pin.kind === "message" && !isReply(pin)),
    "A reply": all.filter(isReply),
  }).filter(([, pins]) => pins.length > 0);
  if (kinds.length === 0) return "There is nothing to pin yet. /evolve pin PATH pins a file.";
  if (ctx.mode !== "tui")
    return listPins(
      "pin",
      kinds.flatMap(([, pins]) => pins.slice(0, LISTED)),
    );
  const kind = await pick(ctx, "Keep whole through every fold", kinds, ([name]) => name);
  return kind && pick(ctx, "Newest first", kind[1], labelOf);
}

export async function pin(
  typed: string,
  { conversation }: Session,
  ctx: ExtensionContext,
): Promise<string | undefined> {
  const chosen = typed ? pinNamed(conversation, typed, isFileIn(ctx.cwd)) : await choose(conversation.pinnable(), ctx);
  return chosen && printable(typeof chosen === "string" ? chosen : addPin(conversation, chosen));
}

export async function unpin(
  typed: string,
  { conversation }: Session,
  ctx: ExtensionContext,
): Promise<string | undefined> {
  const pins = conversation.pins();
  if (typed || pins.length === 0 || ctx.mode !== "tui") return printable(removePin(conversation, typed));
  const chosen = await pick(ctx, "Unpin", pins, labelOf);
  return chosen && printable(removePin(conversation, pinKey(chosen)));
}

export async function fold(session: Session, ctx: ExtensionContext): Promise<string | undefined> {
  const { conversation, request, log } = session;
  const notice = await foldNow(conversation, { isAtWork: !ctx.isIdle(), request: request(ctx) });
  log.appendDrafts();
  for (const follow of session.onConfigure) follow();
  // A terminal draws the notice from the fold's own entry.
  return ctx.mode === "tui" ? undefined : printable(notice);
}

export const unfold = ({ conversation, request }: Session, ctx: ExtensionContext): string =>
  undoFold(conversation, { isAtWork: !ctx.isIdle(), request: request(ctx) });
