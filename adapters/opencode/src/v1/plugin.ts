import type { Hooks, PluginInput } from "@opencode-ai/plugin";
import type { AssistantMessage, Config, Model } from "@opencode-ai/sdk/v2";
import { distinct, type Stored, typedIn } from "@se/clients/opencode";
import { estimateTokens } from "@se/compact";
import { openProject, reporter } from "@se/node";
import { announceLoad } from "@se/node/load";
import { COMMAND_DESCRIPTION, modelKey } from "../harnessed.ts";
import { messageOf, trackSessions } from "../sessions.ts";
import { clientOf } from "./client.ts";
import { modelFacts } from "./model.ts";
import { openSession } from "./session.ts";
import { toolDefinitions } from "./tools.ts";

/** OpenCode's own agents that make one request beside the session's. */
const ASIDES = ["title", "summary", "compaction"];
/** The template reaches the model only on a version that does not let a plugin answer a command. */
const COMMAND = {
  description: COMMAND_DESCRIPTION,
  template: "Tell me in one line that this version of OpenCode does not let self-evolve answer /evolve.",
};
const ANSWER_SECONDS = 20;
/** Counts our copies on the client that a project's plugins share. `se wrap` loads a second if one is installed. */
const COPIES = Symbol.for("self-evolve.opencode");
const copiesIn = ({ client }: PluginInput): number => Number((client as { [COPIES]?: number })[COPIES] ?? 0);

function hooksFor(input: PluginInput, report: (problem: string) => void): Hooks {
  const client = clientOf(input);
  const projects = new Set<string>();
  const project = openProject({ cwd: input.directory, earlierKeys: () => projects, report });
  let config: Config = {};
  const hasOtherPlugins = (): boolean => (config.plugin?.length ?? Number.POSITIVE_INFINITY) > copiesIn(input);
  const surroundings = { project, projects, hasOtherPlugins, report, tell: (text: string) => void client.tell(text) };
  const sessions = trackSessions((id) => openSession(id, surroundings, client), report);
  /** By session, the messages of the request that is being built. Plugins that follow ours change them in place. */
  const requests = new Map<string, Stored[]>();
  const called = new Set<keyof Hooks>();
  const definitions = new Map<string, string>();
  const systems = new Map<string, string>();
  const fixedText = (id: string) => ({ system: systems.get(id), tools: [...definitions.values()].join("\n") });

  /** OpenCode passes over a hook that it does not know, so only the silence shows it. */
  function expectCalled(hook: keyof Hooks, loss: string): void {
    if (!called.has(hook)) report(`this version of OpenCode does not call the ${hook} hook, so ${loss}.`);
  }

  return {
    tool: toolDefinitions(project, (id, name, args) =>
      sessions.use(id, ({ harnessed }) => harnessed.conversation.runTool(name, args)),
    ),

    async config(given) {
      config = given as Config;
      config.command = { evolve: COMMAND, ...config.command };
    },

    async "tool.definition"({ toolID }, { description }) {
      definitions.set(toolID, `${toolID}: ${description}`);
    },

    async "experimental.chat.system.transform"({ sessionID = "" }, { system }) {
      // The request for a title has the same session, and a far shorter system prompt.
      const text = system.join("\n");
      if (text.length > (systems.get(sessionID)?.length ?? 0)) systems.set(sessionID, text);
    },

    "chat.message": ({ sessionID }, { message, parts }) =>
      sessions.attempt(sessionID, "read the session", async (session) => {
        systems.delete(sessionID);
        await session.refresh();
        const prompt = { info: message, parts } as Stored;
        const typed = typedIn(prompt);
        const first = parts.find((part) => part.type === "text");
        if (first) first.metadata = { ...first.metadata, selfEvolve: { session: sessionID } };
        const last = typed.at(-1);
        const text = typed.map((part) => part.text).join("\n");
        const offer = last && (await session.harnessed.conversation.beforePrompt(text));
        if (offer) parts.push({ ...last, id: `${last.id}se`, text: offer, synthetic: true, metadata: undefined });
      }),

    async "experimental.chat.messages.transform"(_input, { messages }) {
      called.add("experimental.chat.messages.transform");
      const sessionID = messages[0]?.info.sessionID;
      await sessions.attempt(sessionID, "prepare a request", async (session) => {
        const prepared = await session.prepare(distinct(messages as Stored[]));
        // OpenCode goes on with the array that it passed.
        messages.splice(0, messages.length, ...(prepared as typeof messages));
        if (hasOtherPlugins() && sessionID) requests.set(sessionID, messages as Stored[]);
      });
    },

    async "chat.params"({ sessionID, agent, model }, params) {
      called.add("chat.params");
      if (ASIDES.includes(agent)) return;
      expectCalled("experimental.chat.messages.transform", "nothing is shortened or folded");
      const sent = requests.get(sessionID);
      requests.delete(sessionID);
      if (sent) await sessions.attempt(sessionID, "follow a request", (session) => session.sent(sent));
      await sessions.attempt(sessionID, "read the model's limits", (session) => {
        session.harnessed.facts = {
          for: modelKey(model.providerID, model.id),
          model: modelFacts(model as Model, params, config),
          fixedTokens: estimateTokens(Object.values(fixedText(sessionID)).join("")),
        };
      });
    },

    async "tool.execute.before"({ sessionID, tool }, { args }) {
      called.add("tool.execute.before");
      expectCalled("chat.params", "nothing is folded");
      const refusal = await sessions.attempt(sessionID, "check a call", ({ harnessed }) =>
        harnessed.conversation.beforeCall({ name: tool, input: args }),
      );
      if (refusal) throw new Error(refusal);
    },

    async "tool.execute.after"() {
      expectCalled("tool.execute.before", "an edit that writes a masked secret is not refused");
    },

    async "experimental.session.compacting"({ sessionID }) {
      called.add("experimental.session.compacting");
      await sessions.attempt(sessionID, "archive the history", (session) => session.beforeSummary());
    },

    async "command.execute.before"({ command, sessionID, arguments: words }) {
      if (command !== "evolve" || config.command?.evolve !== COMMAND) return;
      const { text, failed } = await sessions
        .use(sessionID, (session) => session.answer(words, fixedText(sessionID)))
        .catch((error) => ({ text: messageOf(error), failed: true }));
      await client.tell(text, failed ? "error" : "info", ANSWER_SECONDS);
      // A plugin has no other way to keep a command from being sent to the model.
      throw new Error("/evolve was answered by self-evolve, and nothing was sent to the model.");
    },

    async event({ event }) {
      if (event.type === "message.updated" && event.properties.info.role === "assistant") {
        const info = event.properties.info as AssistantMessage;
        await sessions.ifOpen(info.sessionID, "count a request", (session) => session.replied(info));
      } else if (event.type === "session.idle") {
        const { sessionID } = event.properties;
        await sessions.ifOpen(sessionID, "write telemetry", (session) => session.endRun());
      } else if (event.type === "session.compacted") {
        expectCalled("experimental.session.compacting", "its summary does not name the archived turns");
      } else if (event.type === "session.deleted") {
        await sessions.remove(event.properties.info.id);
      }
    },

    async dispose() {
      await sessions.close();
      await project.close();
    },
  };
}

export async function server(input: PluginInput): Promise<Hooks> {
  const report = reporter((problem) => void clientOf(input).tell(problem, "warning"));
  Object.assign(input.client, { [COPIES]: copiesIn(input) + 1 });
  if (copiesIn(input) > 1) return {};
  try {
    const hooks = hooksFor(input, report);
    await announceLoad();
    return hooks;
  } catch (error) {
    report(`could not start: ${messageOf(error)}. OpenCode goes on without it.`);
    await announceLoad(messageOf(error));
    return {};
  }
}
