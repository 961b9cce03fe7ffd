export { counted, countedUngrouped } from "./counted.ts";
export { clip, sliceWhole, splitsPair } from "./cut.ts";
export * from "./failure.ts";
export { countLines, countNewlines, withLineFeeds } from "./lines.ts";
export { taper } from "./taper.ts";
export { charsForTokens, textTokens } from "./tokens.ts";
