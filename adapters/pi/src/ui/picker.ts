import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { oneLine } from "@se/node";

export async function pick<T>(
  ctx: ExtensionContext,
  title: string,
  items: readonly T[],
  label: (item: T) => string,
): Promise<T | undefined> {
  const rows = new Map<string, T>();
  for (const item of items) {
    const text = oneLine(label(item));
    // pi answers with the row's text, so no two may be the same.
    rows.set(rows.has(text) ? `${text} (${rows.size + 1})` : text, item);
  }
  return rows.get((await ctx.ui.select(title, [...rows.keys()])) ?? "");
}
