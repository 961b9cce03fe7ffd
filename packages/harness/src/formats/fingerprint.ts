/** Callers move these at every step. The first is Anthropic's, which gateways take in any protocol, and the second OpenAI's. */
const CACHE_MARKS = ["cache_control", "prompt_cache_breakpoint"];

/** A message or a part of one, without its cache marks. */
export function unmarked<T extends object>(part: T): T {
  const kept = Object.entries(part).filter(([key]) => !CACHE_MARKS.includes(key));
  const isList = (key: string, value: unknown): value is object[] =>
    (key === "content" || key === "output") && Array.isArray(value);
  return Object.fromEntries(kept.map(([key, value]) => [key, isList(key, value) ? value.map(unmarked) : value])) as T;
}

/** Keys and values in turn, so that a secret is found by the name before it. */
export function flatten(value: unknown, into: unknown[] = []): unknown[] {
  if (typeof value !== "object" || value === null) {
    into.push(value);
    return into;
  }
  into.push("{");
  for (const [key, field] of Object.entries(value)) {
    into.push(key);
    flatten(field, into);
  }
  into.push("}");
  return into;
}
