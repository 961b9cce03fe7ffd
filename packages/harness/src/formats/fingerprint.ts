import { fieldsOf } from "../calls/roles.ts";

/** Callers move these at every step. The first is Anthropic's, which gateways take in any protocol, and the second OpenAI's. */
const CACHE_MARKS = ["cache_control", "prompt_cache_breakpoint"];
/** The fields in which a message has its parts. */
const PARTS = ["content", "output"];

function isMarked(part: unknown): boolean {
  const fields = fieldsOf(part);
  const holdsMark = (parts: unknown): boolean => Array.isArray(parts) && parts.some(isMarked);
  return CACHE_MARKS.some((key) => key in fields) || PARTS.some((key) => holdsMark(fields[key]));
}

/** A message or a part of one, without its cache marks. */
export function unmarked<T extends object>(part: T): T {
  if (!isMarked(part)) return part;
  const kept = Object.entries(part).filter(([key]) => !CACHE_MARKS.includes(key));
  return Object.fromEntries(
    kept.map(([key, value]) => [key, PARTS.includes(key) && Array.isArray(value) ? value.map(unmarked) : value]),
  ) as T;
}

/** Keys and values in turn, so that a secret is found by the name before it. */
export function flatten(value: unknown, into: unknown[] = []): unknown[] {
  if (typeof value !== "object" || value === null) {
    into.push(value);
    return into;
  }
  into.push("{");
  for (const key of Object.keys(value)) {
    into.push(key);
    flatten(fieldsOf(value)[key], into);
  }
  into.push("}");
  return into;
}
