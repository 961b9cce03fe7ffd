import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { SHELLS } from "@se/clients/pi";
import type { Call } from "@se/compact";
import type { Conversation } from "@se/harness";
import type { ShortenedDetails } from "../history/entries.ts";
import { type Part, textOf } from "../history/messages.ts";
import type { Session, SessionOf } from "../session.ts";
import { whenNeeded } from "../when-needed.ts";
import { neighboursOf } from "./neighbours.ts";
import { shellOutput } from "./shell-output.ts";
import { otherOutput } from "./whole-output.ts";

export interface PiResult {
  content: Part[];
  isError: boolean;
  details?: unknown;
  structuredContent?: unknown;
}

export const isBuiltIn = (pi: ExtensionAPI, name: string): boolean =>
  pi.getAllTools().some((tool) => tool.name === name && tool.sourceInfo.source === "builtin");

export const fullOutputPathIn = (details: unknown): string | undefined =>
  (details as { fullOutputPath?: string } | undefined)?.fullOutputPath;

/** Tells the conversation of a finished call, and returns what should replace the result's text, if anything. */
export function afterCall(
  pi: ExtensionAPI,
  { conversation, closed }: Session,
  call: Pick<Call, "name" | "input">,
  result: PiResult,
  options: { shape?: boolean; thenRun?: boolean },
): ReturnType<Conversation["afterCall"]> {
  return conversation.guard("shorten a result", () => {
    if (closed) return undefined;
    const text = textOf(result.content);
    const fullOutputPath = fullOutputPathIn(result.details);
    const { isError: failed, structuredContent } = result;
    const output = SHELLS.includes(call.name)
      ? shellOutput(call, { text, failed, structuredContent, builtIn: isBuiltIn(pi, call.name), fullOutputPath })
      : otherOutput(text, failed, fullOutputPath);
    const hasImages = result.content.some(({ type }) => type === "image");
    return conversation.afterCall({ call, ...output }, { ...options, hasImages });
  });
}

/** The details with the kind and handle of a shortened result, for its row on the screen. A tool's own form is left alone. */
export function detailsWith(details: unknown, { kind, handle }: { kind?: string; handle?: string } = {}): unknown {
  const takesFields = details === undefined || (!!details && Object.getPrototypeOf(details) === Object.prototype);
  return kind && handle && takesFields
    ? ({ ...details, selfEvolve: { kind, handle } } satisfies ShortenedDetails)
    : details;
}

export function registerResults(pi: ExtensionAPI, sessionOf: SessionOf): void {
  // A command that times out has no details, but its last update named the file with its whole output.
  const lastDetails = new Map<string, unknown>();
  pi.on("tool_execution_update", ({ toolCallId, partialResult }) => {
    if (fullOutputPathIn(partialResult?.details)) lastDetails.set(toolCallId, partialResult.details);
  });
  /** Calls, such as codemode's, that have read a file or the like through another tool. */
  const gotContent = new Set<string>();
  pi.on("tool_execution_end", ({ toolCallId }) => {
    lastDetails.delete(toolCallId);
    gotContent.delete(toolCallId);
  });

  async function replacementFor(
    session: Session,
    call: Pick<Call, "name" | "input">,
    result: PiResult,
    shape: boolean,
  ) {
    const shown = await afterCall(pi, session, call, result, { shape });
    if (!shown) return undefined;
    const content: Part[] = [
      { type: "text", text: shown.text },
      ...result.content.filter(({ type }) => type !== "text"),
    ];
    return { content, shown };
  }

  // We shorten last, so that the archive has only what passed the user's other extensions.
  const waiting = new Map<string, (content: Part[], isError: boolean) => ReturnType<typeof replacementFor>>();
  pi.on("agent_end", () => waiting.clear());
  pi.on("message_end", async ({ message }) => {
    if (message.role !== "toolResult") return undefined;
    const replace = waiting.get(message.toolCallId);
    waiting.delete(message.toolCallId);
    const replaced = await replace?.(message.content, message.isError);
    if (!replaced) return undefined;
    return {
      message: {
        ...message,
        content: replaced.content,
        details: detailsWith(message.details, replaced.shown) as typeof message.details,
      },
    };
  });

  pi.on("tool_result", async (event, ctx) => {
    const session = sessionOf(ctx);
    if (session.closed) return undefined;
    const { conversation } = session;
    const call = { name: event.toolName, input: event.input };
    const parent = event.parentToolCallId;
    if (
      parent &&
      (await conversation.guard("follow a call", () => conversation.isContent(call, textOf(event.content))))
    )
      gotContent.add(parent);
    const details = fullOutputPathIn(event.details) ? event.details : lastDetails.get(event.toolCallId);
    const result = { ...event, details };
    // A script reads a nested result, not the model.
    const shape = !parent && !gotContent.has(event.toolCallId);
    if (shape && neighboursOf(ctx).followResults) {
      waiting.set(event.toolCallId, (content, isError) =>
        replacementFor(session, call, { ...result, content, isError }, true),
      );
      return undefined;
    }
    const replaced = await replacementFor(session, call, result, shape);
    if (!replaced) return undefined;
    const { structuredContent } = event;
    return { content: replaced.content, details: detailsWith(event.details, replaced.shown), structuredContent };
  });

  // This event follows every `context` handler. It costs pi a copy of the history, so it is used only beside one.
  const watchRequests = whenNeeded(() =>
    pi.on("context_with_system", async ({ messages }, ctx) => {
      const { conversation } = sessionOf(ctx);
      const results = messages.flatMap((message) =>
        message.role === "toolResult" ? { callId: message.toolCallId, text: textOf(message.content) } : [],
      );
      await conversation.guard("follow a request", () => conversation.sent(results));
    }),
  );
  pi.on("turn_start", (_event, ctx) => watchRequests(neighboursOf(ctx).editRequests));
}
