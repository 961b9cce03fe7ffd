// The mod: each hook tells the helper what happened and applies its answer.
import type { Block, Row } from "../protocol.ts";
import type { Client, On } from "./client.ts";
import { measureDeferral, watchTools } from "./deferral.ts";
import { filtersNow, watchFilters } from "./filters.ts";
import { align, catchUp, loseTrack, noteRow, openCalls, sendRows } from "./following.ts";
import { ask, tell } from "./link.ts";

/** Given to a compaction that we ask for, so that it is told apart from the user's and the client's. */
const FOLD = "self-evolve fold";
const ASKED_FOLD = "self-evolve fold now";
const OUR_TOOLS = /^mcp__se__harness_/;
/** A hook on a tool turns off some of its features, such as a fetch in the background, so only these have one. */
const WRITING_TOOLS = ["Bash", "PowerShell", "Edit", "MultiEdit", "Write", "NotebookEdit"];
const IS_OFF = "self-evolve is not running. `se recall HANDLE` in a shell prints archived text.";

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

export function register(on: On): void {
  watchFilters(on);
  watchTools(on);

  on("classic.SessionStart", async ($, event, next) => {
    await $.env.set("SE_MOD_LOADED", "1");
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
    // Without a terminal only `/compact` can fold. It goes before the prompt, whose answer is then the last one.
    if (!isInteractive && opened && !opened.isStreamed && (await align($)) && (await ask($, "foldIsDue", {}))) {
      $.command.run({ command: "compact", args: FOLD }).catch(() => {});
    }
    return started;
  });

  on("prompt.submit", async ($, event, next) => {
    if (event.turnId === undefined) await align($);
    const text = await ask($, "beforePrompt", { text: event.text });
    return next(text ? { ...event, context: [...(event.context ?? []), text] } : event);
  });

  const doors = ["prompt", "command", "response", "tool-result", "tool-message", "delivery"];
  on("session.append", { door: doors }, async ($, event, next) => {
    const row = event.door === "tool-result" ? await shapeRow($, event, event.agentId) : event;
    // Noted before it is stored, since a call starts to run as soon as it is.
    const noted = noteRow(row, event.agentId);
    const stored = await next(row);
    // A mod after ours may have redacted the row, and a fold must quote what the model got.
    if (noted && stored.message) noted.message = stored.message;
    return stored;
  });

  on("turn.step", async function* ($, event, next) {
    await catchUp($, event.agentId);
    await measureDeferral($);
    const reply = yield* next(event);
    const calls = reply.toolUses.map(({ name }) => name);
    if (reply.usage) tell("afterReply", { agentId: event.agentId, usage: reply.usage, calls });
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
    const completed = await next(event);
    const { agentId } = event;
    sendRows(agentId);
    if (!agentId && isInteractive && (await align($)) && (await ask($, "foldIsDue", {}))) {
      // It is refused if the next turn has begun. The fold is then due again at that turn's end.
      await $.session.compact({ instructions: FOLD }).catch(() => {});
      // A prompt that was queued meanwhile starts with no further `prompt.submit`.
      await align($);
    }
    await ask($, "endRun", { agentId });
    return completed;
  });

  // Whatever goes wrong, a fold must not turn into a summary that nobody asked for.
  on("session.compact", { instructions: [FOLD, ASKED_FOLD] }, async ($, event) => {
    sendRows();
    const fold = await ask($, "fold", { listed: event.messages, isAsked: event.instructions === ASKED_FOLD });
    if (!fold?.listed) return { skip: fold?.notice ?? IS_OFF };
    loseTrack();
    $.ui.log(fold.notice);
    return { messages: fold.listed };
  }).catch(() => ({ skip: "self-evolve could not fold." }));

  on("session.compact", { trigger: ["manual", "auto", "plugin"] }, async ($, event, next) => {
    const { agentId } = event;
    if (agentId) sendRows(agentId);
    else await align($);
    await ask($, "beforeSummary", { agentId });
    const summary = await next(event);
    if (!summary.messages) return summary;
    if (!agentId) loseTrack();
    const messages = await ask($, "afterSummary", { agentId, listed: summary.messages });
    return messages ? { ...summary, messages } : summary;
  });

  // The client draws a digest as if the user had typed it. This changes only the screen.
  on("ui.render", { component: "UserMessage" }, (_$, event, next) => {
    const { text, isExpanded } = event.props;
    if (isExpanded || !text.startsWith("<folded>\n")) return next(event);
    return next({ ...event, props: { ...event.props, text: "[A digest of folded turns. Ctrl+O shows it.]" } });
  });

  on("command.run", { command: "evolve" }, async ($, event) => {
    await align($);
    if (event.args.trim().toLowerCase() === "fold") {
      // The client refuses a command that is run from within another, so this one follows ours.
      $.clock.after(0, () => {
        $.command
          .run({ command: "compact", args: ASKED_FOLD })
          .catch((error) => $.ui.log(`self-evolve could not fold: ${error}`));
      });
      return { text: "Folding.", isTextDisplayOnly: true };
    }
    return { text: (await ask($, "command", { args: event.args })) ?? IS_OFF, isTextDisplayOnly: true };
  });

  on("session.end", async ($, event, next) => {
    sendRows();
    await ask($, "close", {});
    loseTrack();
    return next(event);
  });
}
