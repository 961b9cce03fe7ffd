import type { Reader } from "@se/compact";
import { projectPath } from "../../calls/paths.ts";
import { globMatcher } from "../../globs.ts";

/** What the user wants kept whole through every fold. A `message` is a result or a reply, with its text as it was. */
export type Pin = { kind: "file"; path: string } | { kind: "message"; id: string; about: string; text: string };

export const pinKey = (pin: Pin): string => (pin.kind === "file" ? pin.path : pin.id);

/** The pins as the planner takes them. */
export function pinsFor(pins: readonly Pin[], globs: readonly string[], root?: string): Reader["pins"] {
  if (pins.length + globs.length === 0) return undefined;
  const paths = new Set(pins.flatMap((pin) => (pin.kind === "file" ? projectPath(pin.path, root) : [])));
  const matches = globMatcher(globs, root);
  return {
    texts: pins.filter((pin) => pin.kind === "message"),
    isPinnedFile: (path) => paths.has(path) || matches(path),
  };
}
