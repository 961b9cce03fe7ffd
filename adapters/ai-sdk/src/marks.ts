// A reply carries what instances must agree on, in provider metadata that the SDK keeps with the message and that no
// provider is sent. It is a stored format: `se.outage` and `se.request`, each with its version.
import type { Mark } from "@se/harness";
import { fieldsOf } from "@se/harness/plumbing";
import { Type } from "typebox";
import { Value } from "typebox/value";
import { partsOf, type SdkMessage } from "./history/prompt.ts";

const VERSION = 1;

const amount = Type.Number({ minimum: 0, maximum: 1e9 });
/** An app may take its history from a browser, so the numbers are checked. */
const RequestMark = Type.Object({
  version: Type.Literal(VERSION),
  cold: Type.Optional(Type.Boolean()),
  counted: Type.Optional(
    Type.Object({
      size: amount,
      output: amount,
      at: Type.Number(),
      model: Type.String(),
      fixedTokens: Type.Optional(amount),
      fold: Type.Optional(Type.String()),
      cacheRead: Type.Optional(amount),
      cachedLonger: Type.Optional(Type.Boolean()),
    }),
  ),
});

export function markOf(reply: SdkMessage): Mark {
  const marks = partsOf(reply).map(({ providerOptions }) => fieldsOf(providerOptions?.se));
  const { request } = marks.findLast((mark) => mark.request) ?? {};
  const { cold, counted }: Mark = Value.Check(RequestMark, request) ? request : {};
  return { held: marks.some(({ outage }) => outage === VERSION), cold, counted };
}

function withFields(part: unknown, se: object, inherited?: unknown): unknown {
  const fields = fieldsOf(part);
  const metadata = fieldsOf(fields.providerMetadata ?? inherited);
  return { ...fields, providerMetadata: { ...metadata, se: { ...fieldsOf(metadata.se), ...se } } };
}

/** Marks a part of a result or of a stream as answering a request whose new results went whole. */
export function withOutageMark(part: unknown): unknown {
  const { type, providerMetadata } = fieldsOf(part);
  // A text's later chunks replace its metadata if they have any.
  const isChunk = !!providerMetadata && (type === "text-delta" || type === "text-end");
  const takesMark = type === "text" || type === "tool-call" || type === "text-start" || isChunk;
  return takesMark ? withFields(part, { outage: VERSION }) : part;
}

/** Whether the SDK stores this part's metadata. It drops a text that is empty. */
export function canCarryMark(part: unknown): boolean {
  const { type, text, providerExecuted } = fieldsOf(part);
  return (type === "text" && !!text) || type === "text-end" || (type === "tool-call" && !providerExecuted);
}

/** `inherited` is the metadata of a text's earlier chunks. */
export function withRequestMark(part: unknown, { cold, counted }: Mark, inherited?: unknown): unknown {
  if (!cold && !counted) return part;
  // The SDK takes only plain JSON there, with no field that is undefined.
  return withFields(part, { request: JSON.parse(JSON.stringify({ version: VERSION, cold, counted })) }, inherited);
}
