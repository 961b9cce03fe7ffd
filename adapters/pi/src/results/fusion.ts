import {
  createEditToolDefinition,
  createWriteToolDefinition,
  type ExtensionAPI,
  type ExtensionContext,
  type ToolDefinition,
} from "@earendil-works/pi-coding-agent";
import { SHELLS } from "@se/clients/pi";
import { THEN_RUN, thenRunReport } from "@se/harness";
import { type TObject, Type } from "typebox";
import { textOf } from "../history/messages.ts";
import type { Session, SessionOf } from "../session.ts";
import { neighboursOf } from "./neighbours.ts";
import { afterCall, detailsWith, fullOutputPathIn, isBuiltIn } from "./results.ts";

type Editor = ToolDefinition<TObject>;

const activeShell = (pi: ExtensionAPI): string | undefined => SHELLS.find((name) => pi.getActiveTools().includes(name));

function withThenRun(pi: ExtensionAPI, session: Session, editor: Editor): Editor {
  return {
    ...editor,
    parameters: Type.Object({ ...editor.parameters.properties, then_run: THEN_RUN }),
    // The check must see the edits that the model sent before it in the same reply.
    executionMode: "sequential",
    async execute(id, { then_run: command, ...input }, signal, onUpdate, ctx) {
      const edited = await editor.execute(id, input, signal, onUpdate, ctx);
      if (typeof command !== "string" || !command.trim() || edited.isError) return edited;

      const call = { name: activeShell(pi) ?? "bash", input: { command } };
      const report = (output: string, failed: boolean) => ({
        ...edited,
        content: [...edited.content, { type: "text" as const, text: thenRunReport(output, failed) }],
      });
      // Other modes get the command's own updates from pi.
      const progress = ctx.mode === "tui" ? onUpdate : undefined;
      progress?.(report("", false));
      let details: unknown;
      const { result, isError } = await ctx.executeTool(call.name, call.input, {
        signal,
        onUpdate(update) {
          details = update.details;
          progress?.(report(textOf(update.content), false));
        },
      });
      if (fullOutputPathIn(result.details)) details = result.details;
      const shown = await afterCall(pi, session, call, { ...result, isError, details }, { thenRun: true });
      const output = shown?.text ?? textOf(result.content);
      return { ...report(output, isError), details: detailsWith(edited.details, shown), isError };
    },
  };
}

/** Gives `then_run` to the editors that are pi's own, while the switch is on and there is a shell to run it. */
function followFusionSwitch(pi: ExtensionAPI, session: Session, ctx: ExtensionContext): () => void {
  const { cwd } = ctx;
  const all = [createEditToolDefinition(cwd), createWriteToolDefinition(cwd)] as unknown as Editor[];
  let fused: Editor[] = [];
  const taken = new Set<string>();
  return () => {
    // Inside an edit's result, a command's output would get past a filter for the shell's results.
    const wanted =
      session.conversation.settings.fusion && activeShell(pi) !== undefined && !neighboursOf(ctx).editMessages;
    if (wanted === fused.length > 0) return;
    const active = pi.getActiveTools();
    for (const editor of fused) pi.registerTool(editor);
    fused = wanted ? all.filter(({ name }) => active.includes(name) && (taken.has(name) || isBuiltIn(pi, name))) : [];
    for (const editor of fused) {
      taken.add(editor.name);
      pi.registerTool(withThenRun(pi, session, editor));
    }
  };
}

export function registerFusion(pi: ExtensionAPI, sessionOf: SessionOf): void {
  // This follows every `session_start` handler, in which another extension may have replaced an editor.
  pi.on("resources_discover", (_event, ctx) => {
    const session = sessionOf(ctx);
    const follow = followFusionSwitch(pi, session, ctx);
    session.onConfigure.push(follow);
    follow();
  });
}
