/** A recorded time, given as a date or in milliseconds since 1970. Nothing if it is neither. */
export function timeOf(recorded: unknown): number | undefined {
  if (typeof recorded !== "string" && typeof recorded !== "number") return undefined;
  return new Date(recorded).getTime() || undefined;
}
