import type { Filtering } from "@se/harness/internal";
import type { Filters } from "../../protocol.ts";

/** A matcher is `*`, a list of names or a regular expression. In doubt it counts as matching. */
function matches(matcher: string, tool: string): boolean {
  try {
    return new RegExp(matcher).test(tool) || matcher.includes(tool);
  } catch {
    return true;
  }
}

export function filteringOf({ matchers, modFollows }: Filters, tool = "Read"): Filtering {
  if (modFollows) return "after";
  return matchers.some((matcher) => matches(matcher, tool)) ? "before" : "none";
}
