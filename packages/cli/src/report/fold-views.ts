import type { Shown } from "@se/harness";
import { describeFold } from "@se/harness/internal";
import { type Block, blockOf } from "../replay/blocks.ts";
import type { Measure } from "../replay/score.ts";
import type { Added } from "../sessions/recording.ts";
import { label } from "../terminal.ts";
import type { FoldViews, Part } from "./page-data.ts";
import { quoted, subjectLine, subjectOf } from "./quoting.ts";

/** A digest is what the reader came to see, so it gets the most room. Of a longer text the page shows the two ends. */
const SHOWN_CHARS = { digest: 60_000, conversation: 4000, rest: 800 };
/** What the folds may add to the page, in characters: for one session, and for all. */
export const ROOM = { session: 1_000_000, page: 5_000_000 };

export const noViews = (): FoldViews => ({ parts: [], folds: [] });

function partsOf(block: Block, recorded: Added | undefined, cwd: string | undefined): Omit<Part, "key">[] {
  const { text, tokens, added } = block;
  const message: Shown = block.message;
  if (message.role === "tool") {
    const call = recorded?.output?.call;
    const title = `Result of ${label(call?.name ?? "a tool", 40)}${message.failed ? " (failed)" : ""}`;
    return [
      { title, subject: subjectLine(subjectOf(call).subject, cwd), text: quoted(text, SHOWN_CHARS.rest), tokens },
    ];
  }
  const hasCalls = message.role === "assistant" && message.calls.length > 0;
  const title = { user: "Prompt", notice: "Notice", assistant: hasCalls ? "Call" : "Reply" }[message.role];
  // A digest was joined to the end of its prompt.
  const { note = "" } = message;
  const own = note ? text.slice(0, -note.length - 1) : text;
  const part = {
    title,
    subject: label(message.role === "assistant" && message.text ? message.text : own, 160),
    text: quoted(own, SHOWN_CHARS[hasCalls ? "rest" : "conversation"]),
  };
  if (!note) return [{ ...part, tokens }];
  const ownTokens = added
    ? tokens - added
    : (tokens * blockOf({ ...message, text: own }).tokens) / blockOf(message).tokens;
  return [
    { ...part, tokens: ownTokens },
    {
      title: "Digest of folded turns",
      isDigest: true,
      text: quoted(note, SHOWN_CHARS.digest),
      tokens: tokens - ownTokens,
    },
  ];
}

/** `afterFolds` has the requests of one session that followed a fold, by their place from 0. */
export function foldViewsOf(
  afterFolds: ReadonlyMap<number, Measure>,
  recorded: ReadonlyMap<string, Added>,
  cwd: string | undefined,
): FoldViews {
  const views = noViews();
  const byBlock = new Map<Block, number[]>();
  const byContent = new Map<string, number>();
  const keys = new Map<string, number>();
  let size = 0;

  /** A prompt that a fold only joins a digest to is the same part before and after. */
  function placeOf(content: Omit<Part, "key">, id: string): number {
    const name = `${content.isDigest ? "digest" : "message"} ${id}`;
    const part = { key: keys.get(name) ?? keys.size, ...content, tokens: Math.round(content.tokens) };
    keys.set(name, part.key);
    const text = JSON.stringify(part);
    const place = byContent.get(text) ?? views.parts.push(part) - 1;
    if (!byContent.has(text)) size += text.length + 1;
    byContent.set(text, place);
    return place;
  }
  function placesOf(block: Block): number[] {
    const { id } = block.message;
    const places = byBlock.get(block) ?? partsOf(block, recorded.get(id), cwd).map((part) => placeOf(part, id));
    byBlock.set(block, places);
    return places;
  }

  for (const [index, { fold, size: sentSize, sent, scale }] of afterFolds) {
    if (!fold) continue;
    const known = views.parts.length;
    const view = {
      request: index + 1,
      summary: fold.report?.summary && describeFold(fold.report.summary),
      fixed: Math.max(0, Math.round(sentSize - scale.ratio * sent.tokens)),
      ratio: scale.ratio,
      before: fold.before.flatMap(placesOf),
      after: fold.after.flatMap(placesOf),
    };
    size += JSON.stringify(view).length;
    if (size > ROOM.session) return { ...views, parts: views.parts.slice(0, known) };
    views.folds.push(view);
  }
  return views;
}
