// Tells the model of files that have changed since it saw them, for a host whose own notes on that end at a fold.
import { estimateTokens, quoteDifference } from "@se/compact";
import { maskSecrets } from "@se/store";

/** A text is `null` where there is no such file, and absent where it is not known. */
export interface FileChange {
  path: string;
  before?: string | null;
  after?: string | null;
  /** Only its time stamp is known to have moved. */
  mayBeSame?: boolean;
}

/** A checkout can change every file at once. Past the room for all, files are only named. */
const TOKENS = { each: 600, all: 3000 };
const ADVICE =
  "Someone may have meant these changes, so do not undo them. What you saw of these files before is out of date.";

function linesOf({ before, after }: FileChange): string {
  if (before === undefined || typeof after !== "string") return "";
  const { text, isCut } = quoteDifference(maskSecrets(before ?? ""), maskSecrets(after), TOKENS.each);
  return text && `${text}${isCut ? "\n[More has changed. Read the file to see it.]" : ""}`;
}

/** Without `mayQuote`, as when a filter of the user's might withhold some lines, it shows none. */
export function changesNote(changes: readonly FileChange[], mayQuote: boolean): string | undefined {
  if (changes.length === 0) return undefined;
  let room = mayQuote ? TOKENS.all : 0;
  const parts = changes.map((change) => {
    const name = JSON.stringify(change.path);
    if (change.after === null) return `${name} is no longer on disk.`;
    if (change.mayBeSame) return `${name} has a new time stamp, so its text may differ. Read it again if you need it.`;
    const lines = room > 0 ? linesOf(change) : "";
    room -= estimateTokens(lines);
    return lines ? `${name} changed on disk:\n${lines}` : `${name} changed on disk. Read it again if you need it.`;
  });
  const isKnown = changes.some(({ mayBeSame, after }) => !mayBeSame || after === null);
  return [...parts, ...(isKnown ? [ADVICE] : [])].join("\n");
}
