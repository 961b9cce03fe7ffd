export { type Excerpt, type PackOptions, packText } from "./pack-text.ts";
export { outline } from "./source/outline.ts";
