import type { SdkMessage } from "./prompt.ts";

/** A message's keys and values in order. It shares the message's strings, so it costs little to keep or compare. */
type Fingerprint = unknown[];

const OBJECT = Symbol("{");
const ARRAY = Symbol("[");
const END = Symbol("}");

/** Callers move their cache breakpoints at every step, so provider options count only where they sign reasoning. */
function flatten(value: unknown, inData: boolean, into: Fingerprint): void {
  if (typeof value !== "object" || value === null || value instanceof Uint8Array) return void into.push(value);
  const fields = value as Record<string, unknown>;
  if (typeof fields.toJSON === "function") return void into.push(JSON.stringify(value));
  into.push(Array.isArray(value) ? ARRAY : OBJECT);
  for (const key of Object.keys(value)) {
    if (fields[key] === undefined || (key === "providerOptions" && !inData && fields.type !== "reasoning")) continue;
    into.push(key);
    flatten(fields[key], inData || key === "input" || (key === "value" && fields.type !== "content"), into);
  }
  into.push(END);
}

export function fingerprintOf(message: SdkMessage): Fingerprint {
  const print: Fingerprint = [];
  flatten(message, false, print);
  return print;
}
