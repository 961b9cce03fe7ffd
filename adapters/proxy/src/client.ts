import type { IncomingHttpHeaders } from "node:http";
import type { Dialect, Format, LessonStorage, ResponsesMessage } from "@se/harness";
import type { HistoryRequest } from "@se/harness/plumbing";

export type Json = Record<string, unknown>;

/** A request to a model. Its body must not be changed in place. */
export interface ClientRequest {
  /** With its query, as the client sent it. */
  path: string;
  headers: IncomingHttpHeaders;
  body: Json;
}

/** What is particular to a client that we know. `M` is a message of the protocol that it speaks. */
export interface Client<M = ResponsesMessage> {
  protocol: "responses" | "chat" | "anthropic";
  recognises(request: ClientRequest): boolean;
  /** The body to work on, such as one with the recall tool added. All that follows is given this body. */
  edit?(request: ClientRequest): Json;
  /** The conversation's id. Without one, a conversation is known by how it starts. */
  conversationOf?(request: ClientRequest): string | undefined;
  /** The id of the conversation with a copy of whose history this one may start. */
  parentOf?(request: ClientRequest): string | undefined;
  /** Whose conversation it is, for a login whose token changes. The request's key unless given. */
  ownerOf?(request: ClientRequest): string | undefined;
  /** The lessons that this request's owner may read and add to. */
  lessonsFor?(request: ClientRequest): LessonStorage | undefined;
  /** Corrects what was read of the request. With nothing, the body goes on with its history as it is. */
  facts?(facts: HistoryRequest, request: ClientRequest): HistoryRequest | undefined;
  /** Called once for each conversation. The history has none of the instructions with which a request starts. */
  format?(format: Format<M>): Format<M>;
  wording?: Dialect;
  /** What the client returns for a call of one of our tools, if not `STAND_IN`. The answer takes its place. */
  standIn?: RegExp;
}
