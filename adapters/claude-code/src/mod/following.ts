// Keeps the helper's copy of each conversation level with the client's.

import { isAttached, isFollowed } from "../attachments.ts";
import type { Block, Facts, Output, Row, ToolCall } from "../protocol.ts";
import type { Client } from "./client.ts";
import { builtInTokensOf, settleDeferral } from "./deferral.ts";
import { filtersNow } from "./filters.ts";
import { ask, giveUp, isWorking, tell } from "./link.ts";
import { isLowered } from "./threshold.ts";

/** By loop, the rows that the helper has not been told of. They go in one batch, so that a reply arrives whole. */
const unsent = new Map<string | undefined, Row[]>();
/** The calls that have no result yet, by id. */
export const openCalls = new Map<string, ToolCall & { savedTo?: string }>();
/** After a compaction the client appends the rows that it kept again, so a loop's rows say nothing until it has caught up. */
const behind = new Set<string | undefined>([undefined]);
/** The loops that have had a result since their last prompt. */
const afterResult = new Set<string | undefined>();

/** Returns the row as it waits to be sent, if it does. */
export function noteRow({ uuid, door, origin, message }: Row, agentId?: string): Row | undefined {
  if (!isWorking() || behind.has(agentId) || door === "note") return undefined;
  const row = { uuid, door, origin, message };
  if (isAttached(row) && !isFollowed(row, afterResult.has(agentId))) return undefined;
  if (door === "tool-result") afterResult.add(agentId);
  else if (door === "prompt" || door === "command") afterResult.delete(agentId);
  for (const { type, id = "", name = "", input } of message.content) {
    if (type === "tool_use") openCalls.set(id, { id, name, input });
  }
  if (!unsent.has(agentId)) unsent.set(agentId, []);
  unsent.get(agentId)?.push(row);
  return row;
}

const isPicture = ({ type }: Block): boolean => type === "image";

/** The row of a mid-turn prompt is given to us without its pictures. Call it once the client has the next request. */
export async function addPictures($: Client, agentId?: string): Promise<void> {
  const prompts = unsent
    .get(agentId)
    ?.filter(({ door, origin }) => door === "delivery" && origin?.kind !== "task-notification");
  const row = prompts?.at(-1);
  if (!row || row.message.content.some(isPicture)) return;
  const sent = await $.session.messages({ as: "api", agentId });
  const newest = "deny" in sent ? [] : sent.slice(sent.findLastIndex(({ role }) => role === "assistant") + 1);
  const pictures = newest.flatMap(({ content }) => content).filter(isPicture);
  row.message = { ...row.message, content: [...row.message.content, ...pictures] };
}

export function sendRows(agentId?: string): void {
  const rows = unsent.get(agentId);
  unsent.delete(agentId);
  if (rows) tell("add", { agentId, rows });
}

export function loseTrack(agentId?: string): void {
  behind.add(agentId);
}

let lastFacts: Facts | undefined;

async function factsOf($: Client): Promise<Facts> {
  const wasLowered = isLowered();
  const { context, promptCache } = await $.session.usage({ breakdown: "summary" });
  const fixed = context.breakdown?.categories.filter(({ id, kind }) => kind === "used" && id !== "messages") ?? [];
  const limits = (wasLowered || isLowered()) && lastFacts;
  lastFacts = {
    model: await $.session.model(),
    window: limits ? limits.window : (context.breakdown?.rawMaxTokens ?? context.window),
    summarisesAt: limits ? limits.summarisesAt : context.breakdown?.autoCompactThreshold,
    fixedTokens: fixed.reduce((sum, { tokens }) => sum + tokens, 0),
    measuredTokens: context.tokens,
    cachesForAnHour: promptCache?.ttl === "1h",
    builtInTokens: builtInTokensOf(context),
    hasToolSearch: context.breakdown?.categories.some(({ kind }) => kind === "deferred"),
  };
  return lastFacts;
}

/** Catches up with whatever happened between prompts: a resume, a rewind, `/clear`, a compaction or a new model. */
export async function align($: Client): Promise<Output<"open"> | undefined> {
  if (!isWorking()) return undefined;
  try {
    sendRows();
    const id = await $.session.id();
    const { transcriptPath: transcript } = await $.session.info();
    const opened = await ask($, "open", { id, transcript, cwd: await $.session.root() });
    if (!opened) return giveUp($, "the session could not be opened.");
    const listed = await $.session.messages({ id });
    if ("deny" in listed) return giveUp($, listed.deny);
    const tools = (await $.tool.list()).map(({ name }) => name);
    await ask($, "align", { listed, tools, facts: await factsOf($), filters: await filtersNow($) });
    await settleDeferral($, id, listed);
    behind.delete(undefined);
    return opened;
  } catch (error) {
    return giveUp($, `this version of Claude Code lacks something that it needs. ${error}`);
  }
}

/** Before each request. */
export async function catchUp($: Client, agentId?: string): Promise<void> {
  await addPictures($, agentId);
  if (agentId) behind.delete(agentId);
  if (behind.has(agentId)) await align($);
  else sendRows(agentId);
}
