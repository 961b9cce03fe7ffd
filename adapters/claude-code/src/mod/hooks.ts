// The mod: each hook tells the helper what happened and applies its answer.
import type { Block, Row } from "../protocol.ts";
import { keepAttachments, noteMode } from "./attachments.ts";
import { chooseAgain } from "./checkpoints.ts";
import type { Client, On } from "./client.ts";
import { measureDeferral, watchTools } from "./deferral.ts";
import { filtersNow, watchFilters } from "./filters.ts";
import {
  askBeforePrompt,
  endRequest,
  endTurn,
  foldAfterAnswer,
  foldBeforeRequest,
  foldOnRequest,
  isCopying,
  landed,
  registerFolding,
  startFolding,
  startRequest,
} from "./folding.ts";
import { addPictures, align, catchUp, loseTrack, noteRow, openCalls, sendRows } from "./following.ts";
import { ask, IS_OFF, tell } from "./link.ts";
import { noteCopy, quietenScreen, showCopies } from "./screen.ts";

const OUR_TOOLS = /^mcp__se__harness_/;
/** A hook on a tool turns off some of its features, such as a fetch in the background, so only these have one. */
const WRITING_TOOLS = ["Bash", "PowerShell", "Edit", "MultiEdit", "Write", "NotebookEdit"];

let isInteractive = false;

async function shapeBlock($: Client, result: Block, agentId?: string): Promise<Block> {
  const known = openCalls.get(result.tool_use_id ?? "");
  if (!known) return result;
  const { savedTo, ...call } = known;
  openCalls.delete(call.id);
  const text = await ask($, "afterCall", { agentId, call, result, savedTo, filters: await filtersNow($) });
  if (text === undefined) return result;
  const others = Array.isArray(result.content) ? result.content.filter(({ type }) => type !== "text") : [];
  return { ...result, content: others.length > 0 ? [{ type: "text", text }, ...others] : text };
}

async function shapeRow<R extends Row>($: Client, row: R, agentId?: string): Promise<R> {
  const content: Block[] = [];
  for (const block of row.message.content) content.push(await shapeBlock($, block, agentId));
  return content.every((block, at) => block === row.message.content[at])
    ? row
    : { ...row, message: { ...row.message, content } };
}

function imageBlock(url: string): Block {
  const [, media_type, data] = /^data:([^;]+);base64,(.*)$/s.exec(url) ?? [];
  return { type: "image", source: { type: "base64", media_type, data } as Block["source"] };
}

async function showStatus($: Client): Promise<void> {
  if (isInteractive) $.ui.status(await ask($, "status", {}));
}

export function register(on: On): void {
  watchFilters(on);
  watchTools(on);
  // Registered first, so that it runs before a fold.
  on("session.compact", { trigger: "auto" }, async ($, event, next) => {
    await addPictures($, event.agentId);
    return next(event);
  });
  registerFolding(on);
  keepAttachments(on);
  quietenScreen(on);

  on("classic.SessionStart", async ($, event, next) => {
    await $.env.set("SE_MOD_LOADED", "1");
    if (event.source !== "compact") showCopies();
    return next(event);
  });

  on("session.start", async ($, event, next) => {
    isInteractive = event.isInteractive;
    const opened = await align($);
    for (const tool of opened?.tools ?? []) await $.tool.register({ ...tool, isDeferred: false });
    await $.command.register({
      name: "evolve",
      description: "What self-evolve has saved, and what the model sees",
      argumentHint: opened?.commandHint,
    });
    const started = await next(event);
    if (opened) await startFolding($, { ...opened, isInteractive });
    await showStatus($);
    return started;
  });

  on("prompt.submit", async ($, event, next) => {
    const isQueued = event.turnId !== undefined;
    // The client also compacts a session that is idle.
    if (!isQueued) landed();
    if (!isQueued) await align($);
    if (event.origin.kind === "composer") await askBeforePrompt($);
    const notes = [await ask($, "beforePrompt", { text: event.text }), !isQueued && (await ask($, "changedFiles", {}))];
    const added = notes.flatMap((note) => note || []);
    return next(added.length > 0 ? { ...event, context: [...(event.context ?? []), ...added] } : event);
  });

  const doors = ["prompt", "command", "response", "tool-result", "tool-message", "delivery", "note"];
  on("session.append", { door: [...doors, "attachment", "hook-context"] }, async ($, event, next) => {
    const { door, agentId } = event;
    if (isCopying(agentId)) {
      noteCopy(event.uuid);
      return next(event);
    }
    const row = door === "tool-result" ? await shapeRow($, event, agentId) : event;
    // Noted before it is stored, since a call starts to run as soon as it is.
    const noted = noteRow(row, agentId);
    const stored = await next(row);
    // A mod after ours may have redacted the row, and a fold must quote what the model got.
    if (noted && stored.message) noted.message = stored.message;
    if (noted && door === "prompt" && !agentId) await foldBeforeRequest($);
    return stored;
  });

  on("classic.PostToolBatch", async ($, event, next) => {
    const verdict = await next(event);
    const agentId = event.agent_id;
    if (!agentId) noteMode(event.permission_mode);
    const text = await ask($, "changedFiles", { agentId });
    if (text) await $.session.append({ agentId, message: { type: "user", content: [{ type: "text", text }] } });
    await foldBeforeRequest($, agentId);
    if (!agentId) await showStatus($);
    return verdict;
  });

  on("turn.step", async function* ($, event, next) {
    const { agentId } = event;
    await startRequest($, agentId);
    await catchUp($, agentId);
    await measureDeferral($);
    const reply = yield* next(event);
    endRequest(agentId, !!reply.usage);
    const calls = reply.toolUses.map(({ name }) => name);
    if (reply.usage) tell("afterReply", { agentId, usage: reply.usage, calls });
    return reply;
  });

  on("tool.call", { tool: WRITING_TOOLS }, async ($, event, next) => {
    const { tool: name, tool_use_id: id, agentId, ...input } = event;
    const refusal = await ask($, "beforeCall", { agentId, call: { id, name, input } });
    if (refusal) return { deny: refusal };
    const answer = await next(event);
    const call = openCalls.get(id);
    if (call) call.savedTo = answer.result?.persistedOutputPath;
    return answer;
  });

  on("tool.run", { tool: ["Bash", "PowerShell"] }, async ($, event, next) => {
    await ask($, "beforeCommand", { callId: event.tool_use_id });
    return next(event);
  });

  on("tool.offer", { tool: OUR_TOOLS }, async (_$, event, next) => {
    const answer = await next(event);
    if (answer.isOffered && event.agentId) tell("offered", { agentId: event.agentId, tool: event.tool });
    return answer;
  });

  // Our tools touch only our own files, so they need no approval unless a rule or a hook of the user's asks for it.
  on("tool.check", { tool: OUR_TOOLS }, async (_$, event, next) => {
    const verdict = await next(event);
    const isDefault = verdict.decision === "ask" && !verdict.rule && !verdict.hook && !verdict.plugin;
    return isDefault ? { decision: "allow" } : verdict;
  });

  on("tool.run", { tool: OUR_TOOLS }, async ($, event) => {
    const { tool: name, tool_use_id: id, agentId, ...input } = event;
    const answer = (await ask($, "runTool", { agentId, call: { id, name, input } })) ?? { error: IS_OFF };
    if ("error" in answer) return { deny: answer.error };
    const { text, image } = answer;
    return image ? { result: text, content: [{ type: "text", text }, imageBlock(image)] } : { result: text };
  });

  on("classic.Stop", async ($, event, next) => {
    const verdict = await next(event);
    if (verdict.block) return verdict;
    sendRows();
    const block = await ask($, "beforeStop", { repeatAnswer: !isInteractive });
    return block ? { ...verdict, block } : verdict;
  });

  on("turn.complete", async ($, event, next) => {
    const { agentId } = event;
    await endTurn($, agentId);
    const completed = await next(event);
    sendRows(agentId);
    if (!agentId && event.reason === "answer") await foldAfterAnswer($);
    await ask($, "endRun", { agentId });
    await showStatus($);
    return completed;
  });

  on("command.run", { command: "evolve" }, async ($, event) => {
    await align($);
    const word = event.args.trim().toLowerCase();
    if (word === "fold") return { text: await foldOnRequest($), isTextDisplayOnly: true };
    const text =
      word === "checkpoints" && isInteractive ? await chooseAgain($) : await ask($, "command", { args: event.args });
    await showStatus($);
    return { text: text ?? IS_OFF, isTextDisplayOnly: true };
  });

  on("session.load", async ($, event, next) => {
    const loaded = await next(event);
    // A rewind may have cut into a fold. The client refuses `$.session.compact` here, but runs the command afterwards.
    const isRewound = event.id && event.messages && (await align($));
    if (isRewound && (await ask($, "dueFold", {}))?.isRestoring) await foldOnRequest($);
    return loaded;
  });

  on("session.end", async ($, event, next) => {
    sendRows();
    await ask($, "close", {});
    loseTrack();
    return next(event);
  });
}
