import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { TOOLS, type ToolAnswer, type ToolName } from "@se/harness";
import { signed } from "@se/harness/internal";
import { imagePart } from "./history/messages.ts";
import { recallLegacy } from "./legacy-archive.ts";
import type { Session, SessionOf } from "./session.ts";

const NAMES = Object.keys(TOOLS) as ToolName[];

async function answer(
  name: ToolName,
  input: object,
  { conversation, project }: Session,
  cwd: string,
): Promise<ToolAnswer> {
  const legacy = name === "harness_recall" && (await recallLegacy(input, cwd, project.store));
  if (!legacy) return conversation.runTool(name, input);
  conversation.recalled(legacy);
  return { text: legacy };
}

/** Takes the BPE tools from the model while their switch is off, and gives back only those that it took. */
function followBpeSwitch(pi: ExtensionAPI, { conversation }: Session): () => void {
  let taken: string[] = [];
  return () => {
    const active = pi.getActiveTools();
    const bpe = conversation.settings.bpe ? [] : active.filter((name) => name in TOOLS && name !== "harness_recall");
    if (bpe.length > 0) {
      pi.setActiveTools(active.filter((name) => !bpe.includes(name)));
      taken = bpe;
    } else if (conversation.settings.bpe && taken.length > 0) {
      pi.setActiveTools([...active, ...taken]);
      taken = [];
    }
  };
}

export function registerTools(pi: ExtensionAPI, sessionOf: SessionOf): void {
  for (const name of NAMES) {
    const { description, parameters, guideline } = TOOLS[name];
    pi.registerTool({
      name,
      label: name.replace("_", " "),
      description: signed(name, description),
      parameters,
      promptGuidelines: guideline ? [guideline] : undefined,
      async execute(_id, input, _signal, _onUpdate, ctx) {
        const session = sessionOf(ctx);
        const { text, image } = await answer(name, input, session, ctx.cwd);
        return { content: [{ type: "text", text }, ...(image ? [imagePart(image)] : [])], details: undefined };
      },
    });
  }

  pi.on("session_start", (_event, ctx) => {
    const session = sessionOf(ctx);
    const follow = followBpeSwitch(pi, session);
    session.onConfigure.push(follow);
    follow();
  });

  pi.on("tool_call", async ({ toolName, input }, ctx) => {
    const reason = await sessionOf(ctx).conversation.beforeCall({ name: toolName, input });
    return reason ? { block: true, reason } : undefined;
  });
}
