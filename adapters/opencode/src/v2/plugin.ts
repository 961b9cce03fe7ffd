import type { Plugin } from "@opencode/plugin";
import type { SessionContext } from "@opencode/plugin/promise/session";
import { TOOLS } from "@se/harness";
import { descriptionOf } from "@se/harness/internal";
import { openProject, printable, reporter } from "@se/node";
import { announceLoad } from "@se/node/load";
import { COMMAND_DESCRIPTION, type Surroundings } from "../harnessed.ts";
import { messageOf, type Sessions, trackSessions } from "../sessions.ts";
import { mimeOf, toolsOf } from "../tools.ts";
import { ID, NOTICES, type Notice, WRAPPED_ID } from "./notices.ts";
import { openSession, type Session } from "./session.ts";

type Context = Plugin.Context;
type Notify = (notice: Notice) => void;

async function addTools(client: Context, sessions: Sessions<Session>, { project }: Surroundings): Promise<void> {
  await client.tool.transform((editor) => {
    for (const name of toolsOf(project))
      editor.add({
        name,
        description: descriptionOf(name),
        input: JSON.parse(JSON.stringify(TOOLS[name].parameters)),
        // A receipt names the tool, so the model must be able to call it without a script.
        options: { codemode: false },
        async execute(input, { sessionID, agent, messageID, id }) {
          const source = { type: "tool", messageID, id } as const;
          await client.permission.assert({ sessionID, agent, source, action: name, resources: ["*"], save: ["*"] });
          const { text, image } = await sessions.use(sessionID, ({ harnessed }) =>
            harnessed.conversation.runTool(name, input),
          );
          const pictures = image ? [{ type: "file" as const, mime: mimeOf(image), uri: image }] : [];
          return { content: [{ type: "text", text }, ...pictures] };
        },
      });
  });
  await client.tool.hook("execute.before", async ({ sessionID, tool, input }) => {
    const refusal = await sessions.attempt(sessionID, "check a call", ({ harnessed }) =>
      harnessed.conversation.beforeCall({ name: tool, input }),
    );
    if (refusal) throw new Error(refusal);
  });
}

async function addCommand(
  client: Context,
  sessions: Sessions<Session>,
  notify: Notify,
  lookForPlugins: () => Promise<void>,
): Promise<void> {
  await client.command.transform((editor) =>
    editor.add({
      name: "evolve",
      description: COMMAND_DESCRIPTION,
      async execute({ sessionID, prompt }) {
        const { text, failed } = await sessions
          .use(sessionID, async (session) => {
            await lookForPlugins();
            return session.answer(prompt.text);
          })
          .catch((error) => ({ text: messageOf(error), failed: true }));
        notify({ text, kind: failed ? "refusal" : "answer", session: sessionID });
      },
    }),
  );
}

async function followEvents(client: Context, sessions: Sessions<Session>, signal: AbortSignal): Promise<void> {
  for await (const event of client.event.subscribe({ signal })) {
    const { type } = event;
    if (type === "session.deleted") void sessions.remove(event.data.sessionID);
    // At once, since the parent may go on, or be deleted, before the fork is used.
    else if (type === "session.forked" && event.location?.directory === client.location.directory)
      void sessions.attempt(event.data.sessionID, "follow a fork", (session) => session.refresh());
    else if (
      type === "session.execution.succeeded" ||
      type === "session.execution.failed" ||
      type === "session.execution.interrupted"
    )
      void sessions.ifOpen(event.data.sessionID, "write telemetry", (session) => session.endRun());
  }
}

async function start(client: Context, notify: Notify): Promise<Plugin.Cleanup> {
  /** No terminal listens yet while the plugin starts, so the problems of that time wait for the first prompt. */
  let waiting: string[] | undefined = [];
  const warn = (text: string): void => (waiting ? void waiting.push(text) : notify({ text, kind: "warning" }));
  const report = reporter(warn);
  const projects = new Set<string>();
  const project = openProject({ cwd: client.location.directory, earlierKeys: () => projects, report });
  let hasOtherPlugins = true;
  const surroundings: Surroundings = {
    project,
    projects,
    report,
    hasOtherPlugins: () => hasOtherPlugins,
    tell: (text, session) => notify({ text, kind: "info", session }),
  };
  const sessions = trackSessions((id) => openSession(id, surroundings, client), report);
  /** By session, the request that is being built. Plugins that follow ours change it. */
  const requests = new Map<string, SessionContext>();

  /** OpenCode loads and unloads plugins while it runs. */
  async function lookForPlugins(): Promise<void> {
    const { data } = await client.plugin.list();
    hasOtherPlugins = data.some(
      ({ id, source, features }) => id !== ID && id !== WRAPPED_ID && source.type !== "builtin" && features.server,
    );
  }

  const editing = (how: "prepare" | "beforeSummary" | "aside") => (request: SessionContext) =>
    sessions.attempt(request.sessionID, "prepare a request", async (session) => {
      await lookForPlugins();
      request.messages = await session[how](request);
      if (hasOtherPlugins && how === "prepare") requests.set(request.sessionID, request);
    });

  await client.session.hook("context", editing("prepare"));
  await client.session.hook("compaction", editing("beforeSummary"));
  await client.session.hook("generate", editing("aside"));
  await client.session.hook("model.request", async ({ sessionID, kind }) => {
    const request = requests.get(sessionID);
    if (kind !== "primary" || !request) return;
    requests.delete(sessionID);
    await sessions.attempt(sessionID, "follow a request", (session) => session.sent(request.messages));
  });
  await client.session.hook("prompt", async (typed) => {
    const early = waiting ?? [];
    waiting = undefined;
    early.forEach(warn);
    const offer = await sessions.attempt(typed.sessionID, "read the session", async (session) => {
      await lookForPlugins();
      await session.refresh();
      return session.harnessed.conversation.beforePrompt(typed.prompt.text);
    });
    if (offer) typed.metadata = { ...typed.metadata, selfEvolve: { offer } };
  });
  await addTools(client, sessions, surroundings);
  await addCommand(client, sessions, notify, lookForPlugins);
  const stopping = new AbortController();
  followEvents(client, sessions, stopping.signal).catch((error) => {
    if (!stopping.signal.aborted) report(`could not follow OpenCode's events: ${messageOf(error)}.`);
  });

  return async () => {
    stopping.abort();
    await sessions.close();
    await project.close();
  };
}

/** If this throws, OpenCode takes back what it has registered, goes on without it, and lists it as failed. */
export async function setup(client: Context): Promise<Plugin.Cleanup> {
  try {
    const { events } = await client.rpc.register(NOTICES, {});
    const stop = await start(client, (notice) => {
      const text = printable(notice.text);
      // For a server with no terminal interface.
      console.error(`${ID}: ${text}`);
      events.emit("notice", { ...notice, text }).catch(() => {});
    });
    await announceLoad();
    return stop;
  } catch (error) {
    await announceLoad(messageOf(error));
    throw error;
  }
}
