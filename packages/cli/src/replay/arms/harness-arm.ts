import type { Message } from "@se/compact";
import { createConversation, type Settings, type Shown, THEN_RUN, TOOLS } from "@se/harness";
import { SOURCE_OF } from "@se/harness/internal";
import type { Added, Compaction, Recording } from "../../sessions/recording.ts";
import type { Scale } from "../billing/anchor.ts";
import { countTokens, withoutReasoning } from "../blocks.ts";
import type { Sizes } from "../sizes/sizes.ts";
import type { Arm, Change } from "./arm.ts";

export type Profile = NonNullable<Settings["profile"]>;

/** The harness's tools, its lines in the system prompt, and `then_run` on two editors. */
export const OVERHEAD_TOKENS = countTokens(JSON.stringify([TOOLS, THEN_RUN, THEN_RUN]));

/** The same, as the provider counts them. */
export const toolTokens = ({ tokenizer }: Scale): number => tokenizer * OVERHEAD_TOKENS;

/** What the replay tells the harness, in place of a live host. */
interface Host {
  sizes: Sizes;
  /** The recorded time. */
  now(): number;
  onFault(fault: string): void;
}

/** Replay as a host like any other, with an archive in memory. */
export function harnessArm(profile: Profile, { cwd, dialect }: Recording, { sizes, now, onFault }: Host): Arm {
  const { blockOf } = sizes;
  const conversation = createConversation({
    settings: { profile },
    root: cwd,
    wording: dialect,
    onFault,
    now,
    tools: () => Object.keys(TOOLS),
  });
  /** A prompt with its note, as one message that stays the same object for as long as its text does. */
  const joined = new WeakMap<Shown, Message>();
  const changes = new Map<string, Change[]>();
  /** The conversation keeps a reply's reasoning for the archive, so it is the host that leaves it out of a request. */
  const droppedReasoning = new Set<string>();

  function asSent(message: Shown): Message {
    if (message.role === "assistant" && droppedReasoning.has(message.id)) return withoutReasoning(message);
    if (message.note && !joined.has(message))
      joined.set(message, { ...message, text: `${message.text}\n${message.note}` });
    return joined.get(message) ?? message;
  }

  async function add({ original, message: recorded, output, lead = "", offered = "", pinned }: Added): Promise<void> {
    const message = original ?? recorded;
    const isResult = output && message.role === "tool";
    const shown = isResult ? await conversation.afterCall(output, { hasImages: !!message.images }) : undefined;
    const reasoning = message.role === "assistant" && message.reasoning !== undefined ? "signed" : undefined;
    const shortened = shown?.kind && shown.handle ? { kind: shown.kind, handle: shown.handle } : undefined;
    const shaped = shown && isResult ? { ...message, text: lead + shown.text, shortened } : message;
    // A replay has no lessons of its own, so it is charged for those that the recorded run added.
    const sent = offered ? { ...shaped, text: shaped.text + offered } : shaped;
    if (sent !== message) {
      changes.set(message.id, [
        {
          source: shown?.kind ? SOURCE_OF[shown.kind] : "tools",
          tokens: blockOf(message).tokens - blockOf(shaped).tokens,
        },
        { source: "tools", tokens: blockOf(shaped).tokens - blockOf(sent).tokens },
      ]);
    }
    conversation.add({ type: "message", message: sent, fixed: pinned, reasoning });
  }

  /** The host's summary is taken as it was recorded, although with the harness there might have been no need for one. */
  async function compact({ summary, kept }: Compaction): Promise<void> {
    const { handle, text } = await conversation.beforeSummary();
    conversation.add({ type: "summary", message: summary, kept: [...kept], earlier: handle });
    if (text) conversation.add({ role: "user", id: `${summary.id} handed over`, text });
  }

  return {
    hasTools: true,
    history: () => conversation.messages().map(asSent),
    async apply(step) {
      if (step.kind === "compaction") await compact(step);
      else if (step.kind === "message") {
        // Recorded calls of our tools stay, since the harness has those tools. Its notices belong to the recorded run.
        if (!step.ours || step.message.role !== "notice") await add(step);
      } else if (!step.ours) conversation.add({ type: "edit", id: step.id, message: step.replacement });
    },
    changesTo: (id) => changes.get(id) ?? [],
    declinesSummary: conversation.summaryIsNeedless,
    afterReply: conversation.afterReply,
    async endTurn(next) {
      const { edits, fold } = await conversation.beforeRequest(next);
      for (const { id, kind } of edits) if (kind === "drop-reasoning") droppedReasoning.add(id);
      return fold;
    },
  };
}
