import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { AutocompleteItem } from "@earendil-works/pi-tui";
import { type CommandHost, completeCommand } from "@se/harness/internal";
import { answerInProject, type CommandClient, oneLine } from "@se/node";
import { withLegacyTexts } from "../legacy-archive.ts";
import { fixedText } from "../model.ts";
import type { Session, SessionOf } from "../session.ts";
import { page } from "./pager.ts";
import { pick } from "./picker.ts";
import { tell } from "./text.ts";

const ABILITIES: CommandHost["can"] = ["unfold", "change-tools", "then_run", "remind"];

const inTerminal = (ctx: ExtensionContext): Partial<CommandClient> => ({
  pick: (title, items, label) => pick(ctx, title, items, label),
  page: (title, text) => page(ctx, title, text),
  paint: (tone, text) => ctx.ui.theme.fg(tone, text),
  // The notice is drawn from the fold's own entry.
  showsFolds: true,
});

const clientOf = (pi: ExtensionAPI, session: Session, ctx: ExtensionContext): CommandClient => ({
  name: "pi",
  can: ABILITIES,
  archive: withLegacyTexts(session.project.store, ctx.cwd),
  fixedText: fixedText(pi, ctx),
  request: session.request(ctx),
  isAtWork: !ctx.isIdle(),
  onFold: () => session.log.appendDrafts(),
  onChange() {
    for (const follow of session.onConfigure) follow();
  },
  ...(ctx.mode === "tui" ? inTerminal(ctx) : {}),
});

async function completions(prefix: string, { conversation, project }: Session): Promise<AutocompleteItem[]> {
  const items = await completeCommand(prefix, conversation, { can: ABILITIES, archive: project.store });
  return items.map(({ value, label, description }) => ({
    value: oneLine(value),
    label: oneLine(label),
    description: description && oneLine(description),
  }));
}

export function registerCommand(pi: ExtensionAPI, sessionOf: SessionOf): void {
  let current: Session | undefined;
  pi.on("session_start", (_event, ctx) => {
    current = sessionOf(ctx);
  });

  pi.registerCommand("evolve", {
    description: "See what the model is sent and what that saves; pin, fold, unfold, or switch parts",
    async getArgumentCompletions(prefix) {
      const items = current ? await completions(prefix, current).catch(() => []) : [];
      return items.length > 0 ? items : null;
    },
    async handler(typed, ctx) {
      const session = sessionOf(ctx);
      const { conversation, project } = session;
      const { text, failed } = await answerInProject(typed, conversation, project, clientOf(pi, session, ctx));
      if (text && !session.closed) tell(ctx, text, failed ? "error" : "info");
    },
  });
}
