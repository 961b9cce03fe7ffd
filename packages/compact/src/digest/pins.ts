import { clip } from "@se/text";
import { block, inline, section } from "../markup.ts";
import type { Pins } from "../memory/absorb.ts";
import { asOnDisk, type CurrentText } from "../memory/disk.ts";
import { isComplete, type KnownFile, textOf } from "../memory/files.ts";
import type { Memory } from "../memory/memory.ts";
import { oneLine } from "../prose.ts";
import { estimateTokens } from "../tokens.ts";
import { lastSeen } from "./workspace/file-text.ts";

export interface PinInput {
  pins?: Pins;
  /** With the folded turns absorbed, and with the turns that stay too. */
  memory: Memory;
  present: Memory;
  /** The texts that the model sees whole anyway. */
  inView: readonly string[];
  currentText?: CurrentText;
}

export interface Pinned {
  lines: string[];
  /** What the rest of the digest must not show again. */
  covers: Set<KnownFile>;
  tokens: number;
  kept: number;
  leftOut: number;
}

interface Pin {
  about: string;
  /** Empty if it is in view already. */
  text: string;
  covers: KnownFile[];
}

const ABOUT_CHARS = 200;
const MOST_NAMED = 20;

function textPins({ pins, present, inView }: PinInput): Pin[] {
  const texts = new Map(pins?.texts?.map(({ text, about }) => [text.trim(), clip(oneLine(about), ABOUT_CHARS)]));
  texts.delete("");
  if (texts.size === 0) return [];
  // The record indents what it quotes.
  const seen = inView.map(oneLine);
  return Array.from(texts, ([text, about]): Pin => {
    const flat = oneLine(text);
    if (seen.some((other) => other.includes(flat))) return { about, text: "", covers: [] };
    const file = present.files.find((one) => isComplete(one) && textOf(one.fragments).trim() === text);
    if (file && pins?.isPinnedFile?.(file.path)) return { about, text: "", covers: [] };
    return { about, text: block("quoted", text, { from: about, note: "as it was then" }), covers: file ? [file] : [] };
  });
}

function filePin(file: KnownFile, { memory, currentText }: PinInput): Pin {
  const { path, fragments } = file;
  const disk = currentText?.(path);
  const checked = asOnDisk(file, disk);
  const pin = (text: string): Pin => ({ about: path, text, covers: [file] });
  const shown = (text: string, note?: string): Pin => pin(block("file", text, { path, note }));
  if (checked.removed) return pin(`[${inline(path)} is gone]`);
  const isInView =
    isComplete(checked) && fragments.every(({ lines }) => lines.every(({ turn }) => turn > memory.turns));
  if (isInView && !checked.differs && !checked.doubted) return pin("");
  if (typeof disk === "string")
    return shown(
      disk.replace(/\r?\n$/, ""),
      checked.differs ? "changed on disk since you saw it; this is current" : "",
    );
  const seen = lastSeen(file, checked);
  if (!seen) return pin(`[The text of ${inline(path)} is not known: read it]`);
  const partly = !isComplete(checked) && "only these parts are known";
  return shown(seen.text, [partly, seen.caveat].filter(Boolean).join("; "));
}

/** Each pin whole and once. One that does not fit is named instead. */
export function pinnedWithin(input: PinInput, room: number): Pinned {
  const files = input.present.files.filter(({ path }) => input.pins?.isPinnedFile?.(path));
  // By path, so that using a file does not change which pins fit.
  files.sort((a, b) => (a.path < b.path ? -1 : 1));
  const all = [...textPins(input), ...files.map((file) => filePin(file, input))];
  const kept: Pin[] = [];
  const leftOut: Pin[] = [];
  let tokens = 0;
  for (const pin of all) {
    const size = estimateTokens(pin.text);
    const fits = size === 0 || tokens + size <= room;
    (fits ? kept : leftOut).push(pin);
    if (fits) tokens += size;
  }
  const names = leftOut.slice(0, MOST_NAMED).map(({ about }) => inline(about));
  if (leftOut.length > MOST_NAMED) names.push(`${leftOut.length - MOST_NAMED} more`);
  return {
    lines: section("The user pinned these:", [
      ...kept.flatMap(({ text }) => text || []),
      ...(names.length > 0 ? [`[Left out, because the window is too small: ${names.join("; ")}]`] : []),
    ]),
    covers: new Set(kept.flatMap(({ covers }) => covers)),
    tokens,
    kept: kept.length,
    leftOut: leftOut.length,
  };
}
