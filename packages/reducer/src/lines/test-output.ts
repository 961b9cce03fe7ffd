import type { Line } from "./line.ts";
import { isCrossed } from "./roles.ts";

/**
 * Some runners announce a test, let it print, and give its result much later. This settles each announcement: it
 * becomes the title of a failure if that test failed and printed something, and routine progress otherwise.
 */
export function claimTestOutput(lines: readonly Line[]): void {
  if (!lines.some(({ role }) => role === "start")) return;
  const failed = new Set<string>();
  for (const { role, body } of lines) if (role === "title") for (const word of body.split(" ")) failed.add(word);
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as Line;
    if (line.role !== "start") continue;
    const next = lines[index + 1]?.role;
    const printed = next !== "start" && next !== "pass";
    line.role = printed && failed.has(line.body.slice(line.body.lastIndexOf(" ") + 1)) ? "title" : "pass";
  }
}

/** In TAP each result has a record of its duration and the like, from `---` to `...`. That of a pass is progress too. */
export function claimRecordsOfPasses(lines: readonly Line[]): void {
  for (let index = 1; index < lines.length; index++) {
    const { role, body, indent } = lines[index] as Line;
    if (role === "pass" || indent === 0 || body !== "---" || lines[index - 1]?.role !== "pass") continue;
    for (let line = lines[index]; line && line.indent >= indent; line = lines[++index]) {
      line.role = "pass";
      if (line.body === "...") break;
    }
  }
}

/** What a runner puts around the name of a test that it crosses out: the mark, a label, a number and a duration. */
const AROUND_NAME = /^\S+ +(?:\[\w+\]:? +|\d+ +)?| \([\d.]+ ?m?s\)$/g;
/** Bounds the work. No receipt has room for this many. */
const MAX_CROSSED = 1000;

/**
 * Some runners cross a test out as it fails, and later head its details with the bare name, which has no word of failure.
 * Such a line stands alone, and becomes a title.
 */
export function claimBareTitles(lines: readonly Line[]): void {
  const names = new Set<string>();
  let crossed = 0;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as Line;
    if (line.role === "error" || line.role === "title") {
      if (isCrossed(line.body) && crossed++ < MAX_CROSSED) addName(names, line.body.replace(AROUND_NAME, ""));
    } else if (crossed > 0 && line.role !== "blank") {
      const standsAlone = lines[index - 1]?.role === "blank" && lines[index + 1]?.role === "blank";
      if (standsAlone && names.has(line.body)) line.role = "title";
    }
  }
}

/** The reason may follow the name with nothing between them, so the name may end at any word. */
function addName(names: Set<string>, text: string): void {
  names.add(text);
  for (const { index } of text.matchAll(/ /g)) names.add(text.slice(0, index));
}
