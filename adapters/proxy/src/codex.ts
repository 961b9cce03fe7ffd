import { CODEX, parsedObject } from "@se/clients/codex";
import type { Settings } from "@se/harness";
import { lookUpModel, toolsOn } from "@se/harness/plumbing";
import type { Client, ClientRequest, Json } from "./client.ts";
import { codexFormat } from "./codex/format.ts";
import { UNSUPPORTED, withTools } from "./codex/tools.ts";

export interface CodexOptions {
  settings?: Settings;
  /** Codex's `model_context_window` and `model_auto_compact_token_limit`, if the user has set them. */
  window?: number;
  compactsAt?: number;
}

/** Codex compacts when a request fills this share of the window. */
const COMPACTS_AT = 0.9;

const metadataOf = ({ headers }: ClientRequest): Json => parsedObject(`${headers["x-codex-turn-metadata"]}`);
const stringOr = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

/** Codex also asks models for titles and memories, and to review an approval. Those requests go as they are. */
function isAgents(request: ClientRequest): boolean {
  const { request_kind: kind, thread_source: source } = metadataOf(request);
  const purpose = `${source} ${request.headers["x-openai-subagent"]}`;
  return (kind === "turn" || kind === "compaction") && !/title|guardian|memory/.test(purpose);
}

/**
 * Codex, for a proxy that serves one user. A login's token changes, so a conversation is known by its thread alone,
 * whose id is random.
 */
export function codexClient({ settings = {}, window, compactsAt }: CodexOptions = {}): Client {
  const tools = toolsOn({ bpe: settings.bpe ?? true });
  return {
    protocol: "responses",
    wording: CODEX,
    standIn: UNSUPPORTED,
    format: codexFormat,
    recognises: ({ headers }) => "thread-id" in headers,
    ownerOf: () => "codex",
    conversationOf: ({ headers }) => stringOr(headers["thread-id"]),
    parentOf: (request) =>
      stringOr(metadataOf(request).forked_from_thread_id ?? request.headers["x-codex-parent-thread-id"]),
    edit: (request) =>
      isAgents(request)
        ? withTools(request.body, tools, metadataOf(request).request_kind === "compaction")
        : request.body,
    facts(facts, request) {
      if (!isAgents(request)) return undefined;
      const whole = window ?? lookUpModel(facts.model.id)?.window ?? Number.POSITIVE_INFINITY;
      const room = Math.min(compactsAt ?? whole, Math.floor(whole * COMPACTS_AT));
      // A fold is to come before Codex's compaction, which loses the model's answers.
      return { ...facts, model: { ...facts.model, window: Number.isFinite(room) ? room : undefined } };
    },
  };
}
