export { counted, countedUngrouped } from "./counted.ts";
export { clip, sliceWhole, splitsPair } from "./cut.ts";
export * from "./failure.ts";
export { countLines, countNewlines, withLineFeeds } from "./lines.ts";
export { taper } from "./taper.ts";
export { CHARS_PER_TOKEN, textTokens } from "./tokens.ts";
