import { isComplete, type KnownFile } from "../../memory/files.ts";
import type { Fragment } from "../../memory/known-text.ts";

/** Consecutive lines of a file. `joined` says that they follow the part before them with no gap. */
export interface Part extends Fragment {
  joined?: boolean;
}

/** Parts of a file in order, with a mark for each gap. */
export function withGaps(file: KnownFile, parts: Part[]): string {
  const lines: string[] = [];
  let next: number | undefined = 1;
  for (const { start, lines: own, joined } of parts) {
    if (!joined && (start === undefined || start !== next)) {
      if (start === undefined) lines.push(next === undefined ? "⋮" : "⋮ the parts below may be anywhere in the file");
      else
        lines.push(next !== undefined && next < start ? `⋮ lines ${next}-${start - 1}` : `⋮ lines up to ${start - 1}`);
    }
    lines.push(own.map(({ text }) => text).join("\n"));
    next = start === undefined ? undefined : start + own.length;
  }
  const total = isComplete(file) ? file.fragments[0]?.lines.length : undefined;
  if (next === undefined) lines.push("⋮");
  else if (total === undefined) lines.push(`⋮ any lines from ${next}`);
  else if (next <= total) lines.push(`⋮ lines ${next}-${total}`);
  return lines.join("\n");
}

/** All that is known of a file. */
export const knownText = (file: KnownFile): string => withGaps(file, file.fragments);

/** The newest text that was seen of a file, even if it is out of date. `checked` is the file as the disk has it. */
export function lastSeen(known: KnownFile, checked: KnownFile): { text: string; caveat?: string } | undefined {
  if (checked.fragments.length > 0) return { text: knownText(checked), caveat: caveatOf(checked) };
  const fragments = [known.fragments, known.glimpses].find(({ length }) => length > 0);
  const isStale = checked.doubted || checked.differs;
  const caveat = checked.removed ? "the file is gone" : isStale ? "it may have changed since" : undefined;
  return fragments && { text: knownText({ ...known, fragments }), caveat };
}

/** Why the text that is shown may not be the file's, or is not what the model last saw. */
export function caveatOf({ doubted, differs, fragments }: KnownFile): string | undefined {
  if (differs) return "changed on disk since you saw it; the lines here are current";
  return doubted && fragments.length > 0 ? "as last seen; it may have changed since" : undefined;
}
