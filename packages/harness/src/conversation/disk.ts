import type { Effect, FoldOptions } from "@se/compact";
import { maskSecrets } from "@se/store";

/** A host's view of the project's files. Paths are relative to `root`, unless they lie outside it. */
export interface Disk {
  /** `null` if there is no such file, and nothing if it cannot be read. */
  read(path: string): string | null | undefined;
  /** The files that were once found as a tool showed them. Tools may work elsewhere, so no other file is compared. */
  matched: { has(path: string): boolean; add(path: string): void };
  /** Whether the model may be shown lines that no tool showed it. Not if a filter of the user's might withhold them. */
  mayQuote?(): boolean;
}

const unix = (text: string): string => text.replaceAll("\r\n", "\n");

/** The texts that the file must hold if the tool worked on this disk. */
function evidenceOf(effect: Effect): string[] {
  if (effect.kind === "edit") return [effect.newText];
  if (effect.kind === "write") return [effect.text];
  if (effect.kind !== "read" || !effect.text) return [];
  return effect.scattered ? effect.text.split("\n").filter((line) => line !== "--") : [effect.text];
}

/** Call it as soon as a call has finished. */
export function noteMatches(disk: Disk, effects: readonly Effect[]): void {
  for (const effect of effects) {
    if (!("path" in effect) || effect.path === undefined || disk.matched.has(effect.path)) continue;
    const evidence = evidenceOf(effect).flatMap((text) => unix(text).trim() || []);
    const text = evidence.length > 0 ? unix(disk.read(effect.path) ?? "") : "";
    if (text && evidence.every((part) => text.includes(part))) disk.matched.add(effect.path);
  }
}

/** Only documents and pinned files are shown anew from the disk, and a secret may have been added to one. */
const DOCUMENT = /\.(?:md\w?|markdown|txt|rst|org|adoc)$|rules$|(?:^|\/)[A-Z]+$/;

export function currentTextOn(
  disk: Disk | undefined,
  isPinned?: (path: string) => boolean,
): FoldOptions["currentText"] {
  return (path) => {
    const text = disk?.matched.has(path) ? disk.read(path) : undefined;
    if (!text || !(DOCUMENT.test(path) || isPinned?.(path))) return text;
    return disk?.mayQuote?.() === false ? undefined : maskSecrets(text);
  };
}
