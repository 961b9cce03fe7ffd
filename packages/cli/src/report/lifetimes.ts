import { dollars } from "../format.ts";
import type { LifetimeChoice } from "../replay/figures.ts";

const NAMES = { "5m": "5-minute", "1h": "1-hour" };

/** What the other cache lifetime would have cost. It is advice only where that is clearly less. */
export function lifetimeNote({ client, used, other, bill, otherBill, setting, advised }: LifetimeChoice): string {
  const cost = `would have cost ~${dollars(otherBill)} on your pauses, against ${dollars(bill)} with the ${NAMES[used]} one`;
  if (!advised) return `In ${client} alone, the ${NAMES[other]} cache (${setting}) ${cost}.`;
  const percent = Math.round(100 * (1 - otherBill / bill));
  return `In ${client} alone, the ${NAMES[other]} cache ${cost}. To save that ${percent}%, set ${setting}.`;
}
