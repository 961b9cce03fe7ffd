import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { savedOutputs } from "@se/node";
import type { ShortenedDetails } from "../history/entries.ts";
import { fullOutputPathIn } from "./results.ts";

/** pi's own copies of the outputs that it cut and we shortened, while its temporary folder still has them. */
export function originalsIn(entries: readonly SessionEntry[]): AsyncIterable<string> {
  return savedOutputs(
    entries.flatMap((entry) => {
      const details = entry.type === "message" && entry.message.role === "toolResult" && entry.message.details;
      return ((details as ShortenedDetails | undefined)?.selfEvolve && fullOutputPathIn(details)) || [];
    }),
  );
}
