import { type Message, ratesAt } from "@se/compact";
import { money } from "../../accounting/comparison.ts";
import { projectPath } from "../../calls/paths.ts";
import { commandOf, pathOf } from "../../calls/roles.ts";
import { limitOf } from "../../providers/limits.ts";
import type { RequestFacts } from "../../providers/model.ts";
import { withKnownFacts } from "../../providers/pricing.ts";
import { isChecked, reasoningRule } from "../../providers/reasoning.ts";
import { targetOf } from "../../results/repeats.ts";
import type { Applier } from "../applier.ts";
import { entriesSinceFold, PROMPTS_AFTER_UNFOLD } from "../context.ts";
import { fixedTokensOf, scaleOf, totalOf } from "../counting.ts";
import { withoutReasoning } from "../edits.ts";
import type { Edit, Event } from "../events.ts";
import { type Context, isSent } from "../state.ts";
import { type Pin, pinKey } from "./pins.ts";
import { type FixedText, type ViewPart, viewOf } from "./view.ts";

export interface Unfolded {
  turns: number;
  tokensBefore: number;
  tokensAfter: number;
  /** What it costs once, and what each request then costs more. Both are 0 for a model with no prices. */
  cost: number;
  costPerRequest: number;
  /** For this many prompts, only the window forces a fold. */
  heldForPrompts: number;
}

/** What lets a user see and change what the model is sent. */
export interface Steering {
  /** The next request, part by part. */
  view(fixed?: FixedText): ViewPart[];
  pins(): readonly Pin[];
  /** What could be pinned, newest first: the files seen, and the replies and results in view or last folded. */
  pinnable(): Pin[];
  /** It is kept whole through every fold. One that is folded away already comes back with the next prompt. */
  pin(pin: Pin): void;
  /** Takes a file's path or a message's id. Returns whether that was pinned. */
  unpin(key: string): boolean;
  /** Brings the last fold's turns back. Throws an error for the user if it cannot. */
  unfold(request: RequestFacts): Unfolded;
}

/** Above this share of the limit, the window would force the fold again at once. */
const ROOM_TO_UNFOLD = 0.8;
const ABOUT_CHARS = 80;

export const aboutCall = (call: { name: string; input: unknown }): string =>
  `${call.name} ${commandOf(call) || pathOf(call) || ""}`.trim().slice(0, ABOUT_CHARS).toWellFormed();

/** A pin for each reply and result that has text. */
export function messagePins(messages: readonly Message[]): Pin[] {
  const calls = new Map<string, string>();
  return messages.flatMap((message): Pin[] => {
    const { id } = message;
    const { text } = targetOf(message, messages) ?? message;
    if (message.role === "assistant") for (const call of message.calls) calls.set(call.id, aboutCall(call));
    if (!text.trim() || !isSent(message)) return [];
    if (message.role === "assistant") return [{ kind: "message", id, text, about: "a reply" }];
    if (message.role !== "tool") return [];
    return [
      {
        kind: "message",
        id,
        text,
        about: `${calls.get(message.callId) ?? "a result"}${message.failed ? " (failed)" : ""}`,
      },
    ];
  });
}

/** The new pins that the model cannot see, as text for it, and the keys of all that are then settled. */
export function pinsToBringBack(applier: Applier, context: Context): { keys: string[]; text: string } {
  const texts = context.pins.flatMap((pin) => {
    if (!context.newPins.includes(pinKey(pin))) return [];
    if (pin.kind === "message") {
      const isInView = [...context.shown.values()].some(({ message }) => message.text.includes(pin.text));
      return isInView ? [] : `[harness] The user pinned this, from earlier (${pin.about}):\n${pin.text}`;
    }
    const file = applier.lookUp(context).file(pin.path);
    const onDisk = !file && applier.textOnDisk(pin.path);
    if (onDisk) return `[harness] The user pinned ${pin.path}. It now has this text:\n${onDisk}`;
    if (!file || applier.lookUp({ messages: context.messages }).file(pin.path)?.text === file.text) return [];
    return `[harness] The user pinned ${file.path}. As last seen${file.caveat ? ` (${file.caveat})` : ""}:\n${file.text}`;
  });
  return { keys: context.newPins, text: texts.join("\n\n") };
}

export function createSteering(
  applier: Applier,
  current: () => Context,
  write: (event: Event) => void,
  root?: string,
): Steering {
  function unfold(request: RequestFacts): Unfolded {
    const context = current();
    const { undo, shown } = context;
    if (!undo) throw new Error("There is no fold to undo. Only the last one can be, and none from before a summary.");
    const since = entriesSinceFold(context);
    const { model } = request;
    const fixedTokens = fixedTokensOf(context, request.fixedTokens);
    const now = totalOf(shown.values(), scaleOf(context));
    const restored = totalOf([...undo.shown, ...since], scaleOf(context));
    const tokensBefore = Math.round(fixedTokens + now);
    const tokensAfter = Math.round(fixedTokens + restored);
    const room = Math.round((limitOf(model) ?? Number.POSITIVE_INFINITY) * ROOM_TO_UNFOLD);
    if (tokensAfter > room) {
      const [needed, free] = [tokensAfter, room].map((tokens) => tokens.toLocaleString("en"));
      throw new Error(
        `The turns do not fit: the request would have ${needed} tokens, and there is room for ${free}. Pin what you need instead.`,
      );
    }

    const later = since.filter(({ at }) => at >= undo.count);
    const before = new Set([...undo.shown, ...since].map(({ message }) => message.id));
    const isBound = reasoningRule(model) === "bound";
    const edits = [
      ...[...shown.keys()].filter((id) => !before.has(id)).map((id): Edit => ({ kind: "remove", id })),
      ...undo.shown
        .filter((entry) => !entry.fixed && shown.get(entry.message.id)?.message !== entry.message)
        .map(({ message: { id } }): Edit => ({ kind: "restore", id })),
      ...withoutReasoning(later.filter(({ reasoning }) => isBound && isChecked(reasoning, model))),
    ];
    write({ type: "unfold", edits });
    // Until a request has been sent with the fold, the provider's cache still holds the old history.
    const rewritten = later.some(({ message }) => message.role === "assistant") ? restored : 0;
    applier.meter.folded(now - restored, rewritten);
    const { prices } = withKnownFacts(model, applier.settings);
    const rates = ratesAt(prices, tokensAfter);
    return {
      tokensBefore,
      tokensAfter,
      heldForPrompts: PROMPTS_AFTER_UNFOLD,
      turns: undo.folded.filter(({ role }) => role === "assistant").length,
      cost: money(rewritten * (rates.write - rates.read), prices),
      costPerRequest: money((tokensAfter - tokensBefore) * rates.read, prices),
    };
  }

  return {
    unfold,
    view(fixed = {}) {
      const context = current();
      const text = context.on ? pinsToBringBack(applier, context).text : "";
      const returning = text ? [{ message: { role: "notice" as const, id: "pins", text } }] : [];
      return viewOf([...context.shown.values(), ...returning], fixed);
    },
    pins: () => current().pins,
    pinnable() {
      const context = current();
      const entries = [...(context.undo?.shown ?? []), ...entriesSinceFold(context)];
      const files = applier.lookUp(context).files();
      const all = [
        ...files.map(({ path }): Pin => ({ kind: "file", path })),
        ...messagePins(entries.map(({ message }) => message)).reverse(),
      ];
      const pinned = new Set(context.pins.map(pinKey));
      return all.filter((pin) => !pinned.has(pinKey(pin)));
    },
    pin: (pin) =>
      write({ type: "pin", pin: pin.kind === "file" ? { ...pin, path: projectPath(pin.path, root) } : pin }),
    unpin(asked) {
      const key = current()
        .pins.map(pinKey)
        .find((one) => one === asked || one === projectPath(asked, root));
      if (key !== undefined) write({ type: "unpin", key });
      return key !== undefined;
    },
  };
}
