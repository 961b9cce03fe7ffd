// The content of a message in OpenAI's two protocols, which differ only in how they spell a part.
import type { Message } from "@se/compact";
import { fieldsOf } from "../calls/roles.ts";
import type { Edit } from "../conversation/events.ts";
import { unmarked } from "./fingerprint.ts";
import { resultText } from "./results.ts";

export type Part = Readonly<Record<string, unknown>>;

export interface Spelling {
  text(text: string): Part;
  image(url: string): Part;
}

const TEXT_TYPES: unknown[] = ["text", "input_text", "output_text"];

const isText = ({ type, text }: Part): boolean => TEXT_TYPES.includes(type) && typeof text === "string";

export function partsOf(content: unknown, spelling: Spelling): Part[] {
  if (typeof content === "string") return [spelling.text(content)];
  return content ? [content].flat().map(fieldsOf) : [];
}

const textOf = (parts: readonly Part[]): string => parts.flatMap((part) => (isText(part) ? part.text : [])).join("\n");

/** A picture or a document that the part holds as a `data:` URL. */
function fileOf({ image_url: image, file_data: data, file }: Part): string | undefined {
  const url = fieldsOf(image).url ?? image ?? data ?? fieldsOf(file).file_data;
  return typeof url === "string" && url.startsWith("data:") ? url : undefined;
}

/** What is neither text nor a file is archived as JSON. */
export function bodyOf(parts: readonly Part[]): Pick<Message, "text" | "details"> & { images?: string[] } {
  const images = parts.flatMap((part) => fileOf(part) ?? []);
  const others = parts.filter((part) => !isText(part) && !fileOf(part));
  const details = others.map((part) => JSON.stringify(unmarked(part))).join("\n");
  return { text: textOf(parts), ...(images.length > 0 && { images }), ...(details && { details }) };
}

/** A document that the user attached is part of what was asked, so only pictures go. */
export function promptContent(content: unknown, edit: Edit & { kind: "prompt" }, spelling: Spelling): Part[] {
  const parts = partsOf(content, spelling);
  const isWhole = textOf(parts) === edit.text;
  const staying = parts.filter(
    (part) => (isWhole || !isText(part)) && (edit.keepsImages || !fileOf(part)?.startsWith("data:image")),
  );
  const said = (text: string): Part[] => (text ? [spelling.text(text)] : []);
  return [...said(isWhole ? "" : edit.text), ...staying, ...said(edit.note)];
}

/** A string stays a string, since some servers take nothing else. */
export function resultContent(content: unknown, text: string, spelling: Spelling): string | Part[] {
  const parts = partsOf(content, spelling);
  const sent = resultText(textOf(parts), text);
  if (typeof content === "string") return sent;
  return [{ ...parts.findLast(isText), ...spelling.text(sent) }, ...parts.filter((part) => !isText(part))];
}

/** A call's arguments. A model may write something that is not JSON. */
export function inputIn(json: unknown): unknown {
  try {
    return typeof json === "string" ? JSON.parse(json) : json;
  } catch {
    return json;
  }
}
