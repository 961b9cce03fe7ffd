import { CODEX, parsedObject } from "@se/clients/codex";
import type { LessonStorage, Settings } from "@se/harness";
import { lookUpModel, toolsOn } from "@se/harness/plumbing";
import type { Client, ClientRequest, Json } from "./client.ts";
import { codexFormat } from "./codex/format.ts";
import { UNSUPPORTED, withTools } from "./codex/tools.ts";
import { hashOf, ownerOf } from "./identity.ts";

export interface CodexOptions {
  settings?: Settings;
  /** Codex's `model_context_window` and `model_auto_compact_token_limit`, if the user has set them. */
  window?: number;
  compactsAt?: number;
  /** The provider's token comes from a command, and may be another in each request. */
  tokenChanges?: boolean;
  /** The lessons for the Codex that has this id. */
  lessonsOf?(installationId: string | undefined): LessonStorage | undefined;
}

/** Codex compacts when a request fills this share of the window. */
const COMPACTS_AT = 0.9;

const metadataOf = ({ headers }: ClientRequest): Json => parsedObject(`${headers["x-codex-turn-metadata"]}`);
const stringOr = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

/** It is random, and is kept beside the sessions, so whoever knows it can read those too. A thread's id shows in `ps`. */
const installationOf = (request: ClientRequest): string | undefined => stringOr(metadataOf(request).installation_id);

/** Codex also asks models for titles and memories, and to review an approval. Those requests go as they are. */
function isAgents(request: ClientRequest): boolean {
  const { request_kind: kind, thread_source: source } = metadataOf(request);
  const purpose = `${source} ${request.headers["x-openai-subagent"]}`;
  return (kind === "turn" || kind === "compaction") && !/title|guardian|memory/.test(purpose);
}

/** Codex, for a proxy that serves one user. Any program on the machine can reach that proxy. */
export function codexClient(options: CodexOptions = {}): Client {
  const { settings = {}, window, compactsAt, tokenChanges, lessonsOf } = options;
  const tools = toolsOn({ bpe: settings.bpe ?? true });
  return {
    protocol: "responses",
    wording: CODEX,
    standIn: UNSUPPORTED,
    format: codexFormat,
    recognises: ({ headers }) => "thread-id" in headers,
    ownerOf(request) {
      // A login's token is renewed within a conversation, so its account stands for it.
      const account = request.headers["chatgpt-account-id"];
      return hashOf(installationOf(request), account ?? (tokenChanges || ownerOf(request)));
    },
    lessonsFor: (request) => lessonsOf?.(installationOf(request)),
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
