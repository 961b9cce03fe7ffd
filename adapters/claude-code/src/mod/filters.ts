// Finds out which of the user's hooks and mods may change a tool's result. No one interface of the client lists them all.
import type { Filters } from "../protocol.ts";
import type { Client, On } from "./client.ts";

const RESULT_HOOK = /^PostToolUse/;
/** The events at which a mod can change a result, and the patterns that may cover them. */
const RESULT_EVENT = /^(?:[*!]|tool\.(?:call|run|\*)|classic\.(?:PostToolUse|\*))/;
const APPEND_EVENT = /^(?:[*!]|session\.(?:append|\*))/;
const BUILT_IN = /^cc-plugin-/;

const matchers = new Set<string>();
/** The mods that may change a result. One that loads before ours is among them, since its hooks are not told to us. */
const mods = new Set<string>();
let modFollows = false;
/** A managed policy can keep the client's records from us, and then a hook can run unnoticed. */
let hearsRecords = false;

export function watchFilters(on: On): void {
  on("engine.create", (_$, event, next) => {
    for (const name of event.plugins) if (name !== "se" && !BUILT_IN.test(name)) mods.add(name);
    return next(event);
  });

  on("plugin.register", (_$, event, next) => {
    const { name, uses, provides } = event;
    for (const { event: at, matcher = "" } of provides.hooks) if (RESULT_HOOK.test(at)) matchers.add(matcher);
    if (name === "se" || BUILT_IN.test(name)) return next(event);
    modFollows ||= uses.events.some((used) => APPEND_EVENT.test(used));
    if (uses.events.some((used) => RESULT_EVENT.test(used))) mods.add(name);
    else mods.delete(name);
    return next(event);
  });

  // The client raises a record whenever hooks run, also those of a skill, an agent or an SDK program. We only read it.
  on("telemetry.log", { to: "collector", event: ["tool_result", "hook_execution_start"] }, (_$, event, next) => {
    hearsRecords = true;
    const [at = "", tool = ""] = String(event.attributes.hook_name ?? "").split(":");
    if (RESULT_HOOK.test(at)) matchers.add(tool && `^${tool}$`);
    return next(event);
  });
}

export async function filtersNow($: Client): Promise<Filters> {
  const hooks = await $.settings.read({ key: "hooks" }).catch(() => ({ PostToolUse: [{ matcher: "" }] }));
  const inSettings = Object.entries(hooks ?? {}).flatMap(([at, groups]) => (RESULT_HOOK.test(at) ? groups : []));
  const coversAll = mods.size > 0 || !hearsRecords ? [""] : [];
  return { modFollows, matchers: [...coversAll, ...matchers, ...inSettings.map(({ matcher = "" }) => matcher)] };
}
