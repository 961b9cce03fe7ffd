// Hosts change their formats without notice, and their files can be damaged. So a field of the wrong type counts as absent.

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const fields = (value: unknown): Fields => (isFields(value) ? value : {});
export const string = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

/** No request has a count or a cost outside this range, and one such figure would spoil the total of all sessions. */
const PLAUSIBLE = { least: 1e-12, most: 1e9 };

export const amount = (value: unknown): number =>
  typeof value === "number" && value >= PLAUSIBLE.least && value <= PLAUSIBLE.most ? value : 0;

/** Content is a string or a list of typed parts. */
export function allParts(content: unknown): Fields[] {
  if (typeof content === "string") return [{ type: "text", text: content }];
  return Array.isArray(content) ? content.filter(isFields) : [];
}

export const partsOfType = (content: unknown, type: string): Fields[] =>
  allParts(content).filter((part) => part.type === type);

/** Joins the parts of one type. Each keeps its text in a field that is named after the type. */
export const textOf = (content: unknown, type: "text" | "thinking" = "text"): string =>
  partsOfType(content, type)
    .map((part) => string(part[type]) ?? "")
    .join("\n");

/** To spread into a message, which has no `images` field if there are none. */
export const imagesField = (images: string[]): { images?: string[] } => (images.length > 0 ? { images } : {});
