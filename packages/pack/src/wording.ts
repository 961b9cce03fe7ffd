/** A range of the original text, spelled as recall takes it. */
export function lineRange(first: number, last: number): string {
  return first === last ? `line ${first}` : `lines ${first}-${last}`;
}

export function gapMark(first: number, last: number): string {
  return `[… ${lineRange(first, last)}]`;
}
