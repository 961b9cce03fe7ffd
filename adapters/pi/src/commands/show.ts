import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { short } from "@se/harness/plumbing";
import { oneLine, printable } from "@se/node";
import { legacyText } from "../legacy-archive.ts";
import type { Session } from "../session.ts";
import { page } from "../ui/pager.ts";
import { pick } from "../ui/picker.ts";

/** Without a terminal, only the newest are listed. */
const LISTED = 10;

/** The time of day, with the date if that is not today. */
function when(time: Date): string {
  const day = time.toDateString() === new Date().toDateString() ? {} : ({ month: "short", day: "numeric" } as const);
  return time.toLocaleString("en", { ...day, hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
}

/** The project's archived texts, newest first. */
export async function archived({ project: { store } }: Session): Promise<{ handle: string; about: string }[]> {
  const texts = (await store.list()).filter(({ kind }) => kind === "text");
  return texts.map(({ id, label, chars, createdAt }) => ({
    handle: `se://${id}`,
    about: `${when(new Date(createdAt))} ${oneLine(label).slice(0, 50).toWellFormed()} (${short(chars)} chars)`,
  }));
}

/** `/evolve show`. Returns the answer where there is no terminal to page it in. */
export async function show(
  asked: string | undefined,
  session: Session,
  ctx: ExtensionContext,
): Promise<string | undefined> {
  let handle = asked;
  if (!handle) {
    const rows = (await archived(session)).map((row) => `${row.handle} ${row.about}`);
    if (rows.length === 0) return "Nothing has been archived in this project yet.";
    if (ctx.mode !== "tui") return rows.slice(0, LISTED).join("\n");
    handle = (await pick(ctx, "Newest in this project's archive", rows, String))?.split(" ")[0];
    if (!handle) return undefined;
  }
  const old = legacyText(handle, ctx.cwd);
  const { text, kind, label } = old ? { ...old, kind: "text", label: "" } : await session.project.store.get(handle);
  if (kind === "image") return "That is an image. The model can see it again with harness_recall.";
  if (ctx.mode !== "tui") return printable(text);
  await page(ctx, `${handle} ${label}`, text);
  return undefined;
}
