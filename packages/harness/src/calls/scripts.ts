// What a script that calls other tools did, as far as its source makes that certain.
import type { Effect } from "@se/compact";
import type { Script } from "../dialects/index.ts";
import { type NamedCall, roleOf, stringArgument } from "./roles.ts";

const MAY_CHANGE_FILES = /\btools(?:\[|\.[\w.]{0,100}(?:edit|write|patch|replace|bash|shell|exec))/i;

export const sourceOf = ({ input }: NamedCall): string =>
  typeof input === "string" ? input : (stringArgument(input, "code") ?? "");

/** Nothing unless the call is a script that its dialect can read. */
export function scriptOf(call: NamedCall): (Script & { calls?: NamedCall[] }) | undefined {
  const { wording } = call;
  const script = roleOf(call) === "script" ? wording?.readScript?.(sourceOf(call)) : undefined;
  return script && { ...script, calls: script.calls?.map((inner) => ({ ...inner, wording })) };
}

/** The one call that a script makes, if the script's result is that call's own. Any other call stands for itself. */
export function innerCall(call: NamedCall): NamedCall {
  const script = scriptOf(call);
  return (script?.prints && script.calls?.[0]) || call;
}

/** The calls of such a script are not known, so any file may have changed. */
export function unknownScriptEffects(call: NamedCall): Effect[] | undefined {
  const command = sourceOf(call);
  return MAY_CHANGE_FILES.test(command) ? [{ kind: "change" }, { kind: "run", command }] : undefined;
}

const isEdit = ({ kind }: Effect): boolean => kind === "edit" || kind === "write";
const isLook = ({ kind }: Effect): boolean => kind === "look";

/** The effects of several calls that share one result, given each call's own. */
export function joinedEffects(perCall: readonly Effect[][]): Effect[] {
  const lines = perCall.map((effects) => effects.find((effect) => effect.kind === "command")?.line);
  const onFiles = perCall.flat().filter((effect) => effect.kind !== "command" && !isLook(effect));
  const look: Effect[] = perCall.every((effects) => effects.some(isLook)) ? [{ kind: "look" }] : [];
  // The record shows edits and then one command line. Calls in any other order are shown as the script was typed.
  const edits = perCall.findIndex((effects, at) => lines[at] !== undefined || !effects.every(isEdit));
  const commands = edits === -1 ? [] : lines.slice(edits);
  if (commands.length === 0) return onFiles;
  if (commands.includes(undefined)) return [...onFiles, { kind: "run", command: "" }];
  // Each call has a shell of its own, so a `cd` must not seem to hold for the next.
  const line = commands.map((one = "") => (commands.length > 1 && /\bcd /.test(one) ? `(${one})` : one)).join("\n");
  return [{ kind: "command", line, ...(edits > 0 && { afterEdit: true }) }, ...onFiles, ...look];
}
