// Answers the mod's questions from the core.
import { join } from "node:path";
import { fileOf, imagesOf, usageOf } from "@se/clients/claude-code";
import { TOOLS } from "@se/harness";
import {
  type CommandHost,
  commandHint,
  descriptionOf,
  foldNotice,
  foldOffer,
  ownToolOf,
  statusParts,
  toolsOn,
} from "@se/harness/internal";
import { CLAUDE_CODE_FILES } from "@se/node";
import { counted } from "@se/text";
import type { Input, Operation, Output } from "../protocol.ts";
import { createDeferring } from "./deferral/deferral.ts";
import { storesCheckpoints } from "./history/transcript.ts";
import { clientIsStreamed } from "./launch.ts";
import { outputOf } from "./results/output.ts";
import { openSession, type Session } from "./session.ts";

export type Handlers = { [Name in Operation]: (input: Input<Name>) => Output<Name> | Promise<Output<Name>> };

/** Claude Code registers its tools once, and lets a plugin change the history only in a compaction. */
const ABILITIES: CommandHost["can"] = ["remind", "checkpoints"];
/** A longer answer of `/evolve` would push the conversation far up the screen. */
const ANSWER_LINES = 60;
const RESTORED = "Brought back the turns before this point, without their thinking.";

export function createHandlers(report: (problem: string) => void): Handlers {
  let current: Session | undefined;
  let isStreamed: boolean | undefined;
  function session(): Session {
    if (!current) throw new Error("no session is open");
    return current;
  }
  const conversationOf = (agentId?: string) => session().loop(agentId).conversation;
  const deferring = createDeferring(session);

  return {
    async open(wanted) {
      if (current?.id !== wanted.id) {
        await current?.close();
        current = openSession(wanted, report);
      }
      const tools = toolsOn({ bpe: session().project.options.settings?.bpe !== false });
      isStreamed ??= clientIsStreamed();
      return {
        isStreamed,
        hadCheckpoints: session().hadCheckpoints,
        commandHint: commandHint(ABILITIES),
        tools: tools.map((name) => ({ name, description: descriptionOf(name), inputSchema: TOOLS[name].parameters })),
      };
    },

    async align({ listed, facts, tools, filters }) {
      const { main } = session();
      if (facts.model !== session().facts.model) main.model = undefined;
      session().facts = facts;
      session().filters = filters;
      main.tools.clear();
      for (const tool of tools) main.tools.add(tool);
      await main.history.align(listed);
      await session().takeUp();
    },
    chooseDeferred: deferring.choose,
    deferred: deferring.record,
    add: ({ agentId, rows }) => session().loop(agentId).history.add(rows),
    offered: ({ agentId, tool }) => void session().loop(agentId).tools.add(tool),
    beforePrompt: ({ text }) => conversationOf().beforePrompt(text),

    beforeCall: ({ agentId, call }) => conversationOf(agentId).beforeCall(call),
    beforeCommand: ({ callId }) => session().spool.expect(callId),

    async afterCall({ agentId, call, result, savedTo, filters }) {
      const { spool } = session();
      session().filters = filters;
      deferring.afterCall(result, agentId);
      if (!result.is_error) session().loop(agentId).watch.stop(fileOf(call));
      try {
        const output = { ...outputOf(call, result, savedTo, spool.filesOf(call.id)), callId: call.id };
        // As with images, no result may then be replaced by a pointer to an earlier one, which the model may lack.
        const hasImages = !!imagesOf(result.content).images || !!session().loop(agentId).history.cut();
        return (await conversationOf(agentId).afterCall(output, { hasImages }))?.text;
      } finally {
        spool.release(call.id);
      }
    },

    async runTool({ agentId, call }) {
      const name = ownToolOf(call.name);
      if (!name) return { error: `There is no tool ${call.name}.` };
      session().loop(agentId).history.seeCall(call);
      return conversationOf(agentId)
        .runTool(name, call.input)
        .catch((error: Error) => ({ error: error.message }));
    },

    afterReply({ agentId, usage: reported, calls }) {
      const loop = session().loop(agentId);
      loop.model = reported.model;
      return loop.conversation.afterReply({ usage: usageOf(reported), calls }, session().requestOf(agentId));
    },

    beforeStop: (how) => conversationOf().beforeStop(how),
    endRun: ({ agentId }) => session().endRun(agentId),
    changedFiles: ({ agentId }) => session().loop(agentId).watch.changes(),
    justFolded: ({ agentId }) => current?.loop(agentId).history.justFolded(),
    status() {
      const { folds } = conversationOf().totals();
      const parts = statusParts(conversationOf()).map(({ text }) => text);
      return [...parts, ...(folds > 0 ? [counted(folds, "fold")] : [])].join(" · ");
    },
    hasCheckpoints() {
      const { main, transcript } = session();
      // A rewind into a fold leaves only copies of prompts, which have none.
      return !main.history.cut()?.isLast && (main.history.mayHaveEdited() || storesCheckpoints(transcript));
    },
    dueFold({ agentId }) {
      const { facts } = session();
      const hasThreshold = facts.summarisesAt !== undefined;
      // A restoring costs no checkpoint between prompts, so only a stream gets it inside one. The client then counts
      // only the few rows that are left, so it takes the lowest threshold.
      if (session().loop(agentId).history.mustRestore())
        return { tokens: 0, window: facts.window, hasThreshold: hasThreshold && !!isStreamed, isRestoring: true };
      const due = conversationOf(agentId).dueFold(session().requestOf(agentId));
      if (!due) return undefined;
      return { tokens: due.tokensBefore, window: facts.window, hasThreshold, gain: foldOffer(due) };
    },
    async fold({ agentId, listed, isAsked }) {
      try {
        const { history, watch } = session().loop(agentId);
        const fold = await history.fold(listed, session().requestOf(agentId), isAsked);
        const { paths, lastRequestAt } = history.unwatched();
        // Before a request the client has just looked for changes itself. After an answer it has not.
        if (fold) watch.start(paths, listed.at(-1)?.role === "assistant" ? lastRequestAt : undefined);
        if (!fold) return { notice: "self-evolve has nothing to fold." };
        return { listed: fold.listed, notice: fold.report ? foldNotice(fold.report).replace("\n", ". ") : RESTORED };
      } catch (error) {
        if (!isAsked) throw error;
        return { notice: (error as Error).message };
      }
    },
    beforeSummary: ({ agentId }) => session().loop(agentId).history.beforeSummary(),
    afterSummary({ agentId, listed }) {
      const { history, watch } = session().loop(agentId);
      watch.start([]);
      return history.afterSummary(listed);
    },
    async command({ args }) {
      const { main, folder, facts } = session();
      const { text } = await main.answer(args, {
        name: "Claude Code",
        can: ABILITIES,
        file: { path: join(folder, CLAUDE_CODE_FILES.view), maxLines: ANSWER_LINES },
        fixedTokens: facts.fixedTokens,
        model: { id: facts.model },
      });
      return text;
    },
    async close() {
      deferring.close();
      await current?.close();
      // After `/clear` the process goes on, and work that was under way may still ask.
      if (current) current.id = "";
    },
  };
}
