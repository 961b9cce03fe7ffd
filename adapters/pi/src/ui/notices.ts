import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import { foldNotice } from "@se/harness/internal";
import { printable } from "@se/node";
import { ENTRY, type FoldEntry, NOTICE, type OfferEntry } from "../history/entries.ts";
import { textOf } from "../history/messages.ts";

export function registerNotices(pi: ExtensionAPI): void {
  // Drawn from the fold's own entry, so it is there after a resume and is never part of a request.
  pi.registerEntryRenderer<FoldEntry>(ENTRY.fold, ({ data }, { expanded }, theme) => {
    if (!data?.report) return undefined;
    const more = expanded ? `\n/evolve show ${data.handle}` : "";
    return new Text(theme.fg("muted", printable(foldNotice(data.report) + more)), 1, 0);
  });

  pi.registerEntryRenderer<OfferEntry>(ENTRY.offer, ({ data }, _options, theme) =>
    data?.text ? new Text(theme.fg("muted", printable(data.text)), 1, 0) : undefined,
  );

  for (const type of [NOTICE.reminder, NOTICE.lessons]) {
    pi.registerMessageRenderer(
      type,
      ({ content }, { outputPad }, theme) => new Text(theme.fg("muted", printable(textOf(content))), outputPad, 0),
    );
  }
}
