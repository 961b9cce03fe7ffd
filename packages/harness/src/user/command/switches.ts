// The words that change the settings, the on/off switch or the counters.
import { type MECHANISMS, PROFILES, type Settings } from "../../settings.ts";
import { singleLine } from "../wording.ts";
import { type Answer, linesOf } from "./answer.ts";
import type { Asked, CommandHost } from "./host.ts";

export type Mechanism = (typeof MECHANISMS)[number];

function apply(change: Settings, { conversation, host }: Asked): void {
  conversation.configure(change);
  host.shareSettings?.(change);
  host.onChange?.();
}

/** Answers with the `outcome`, and with whether the change will last. */
function save(change: Settings, outcome: string, host: CommandHost): Answer {
  if (!host.saveSettings) return outcome;
  try {
    return `${outcome} Saved in ${host.saveSettings(change)}.`;
  } catch (error) {
    const warning = `Not saved, so the change lasts for this session only. ${singleLine((error as Error).message)}`;
    return [...linesOf(outcome), ...linesOf(warning, "warning")];
  }
}

export function profile(asked: Asked): Answer {
  const { argument, conversation, host } = asked;
  const current = conversation.settings.profile;
  const wanted = PROFILES.find((name) => name === argument);
  if (!wanted) return `The profile is ${current}. Use /evolve profile ${PROFILES.join("|")}`;
  const change = { profile: wanted };
  if (host.profileFixedBy) return save(change, `${host.profileFixedBy} is set, so the profile stays ${current}.`, host);
  apply(change, asked);
  return save(change, `The profile is ${wanted}.`, host);
}

export function toggle(name: Mechanism, asked: Asked): Answer {
  const { argument, conversation, host } = asked;
  if (!conversation.isOn()) throw new Error("Everything is off for this session. Use /evolve on first.");
  const on = argument ? argument === "on" : !conversation.settings[name];
  const change = { [name]: on };
  apply(change, asked);
  return save(change, `${name} is ${on ? "on" : "off"}.`, host);
}

export function turn(on: boolean, { conversation, host }: Asked): Answer {
  conversation.turn(on);
  host.onChange?.();
  return on
    ? "On again."
    : "Off for this session: nothing more is shortened or folded. What already was stays so, and can be recalled.";
}

export function reset({ conversation, host }: Asked): Answer {
  conversation.resetTotals();
  host.onChange?.();
  return "Counters reset.";
}
