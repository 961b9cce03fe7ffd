/**
 * The name under which JSON holds a value. That is its key, except in `{ name: "DB_PASSWORD", value: "…" }` and in
 * `["DB_PASSWORD", "…"]`.
 */
export function fieldName(holder: object, key: string): string {
  const { name, key: ownKey } = holder as { name?: unknown; key?: unknown };
  const first: unknown = Array.isArray(holder) && holder.length === 2 && key === "1" ? holder[0] : undefined;
  const beside = key === "value" ? (name ?? ownKey) : first;
  return typeof beside === "string" && /^[\w .-]{1,80}$/.test(beside) ? beside : key;
}

/** As `JSON.stringify`, with what `replace` makes of each string and number. It is given the name of the field, and whether that is among a call's arguments. */
export function stringifyFields(
  data: unknown,
  replace: (value: string | number, name: string, isInCall: boolean) => unknown,
): string {
  const inCall = new WeakSet<object>();
  return JSON.stringify(data, function (this: object, key, value: unknown) {
    if (typeof value === "object" && value && (key === "input" || key === "arguments" || inCall.has(this)))
      inCall.add(value);
    if (typeof value !== "string" && typeof value !== "number") return value;
    // Outside a call's arguments, a `key` is an id of our own.
    return replace(value, key === "key" && !inCall.has(this) ? "" : fieldName(this, key), inCall.has(this));
  });
}
