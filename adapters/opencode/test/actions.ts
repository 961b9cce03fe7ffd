// What a user does in each version of OpenCode, through its server's API.
export const MODEL = "claude-sonnet-5-5";
export const VERSIONS = [1, 2];

export function actionsOf1(opencode) {
  const { api } = opencode;
  const inSession = (path, body) => api(`/session/${opencode.session}/${path}`, body);
  return {
    async newSession() {
      opencode.session = (await api("/session", { title: "Work" })).id;
    },
    async prompt(text, more) {
      const { info } = await inSession("message", { parts: [{ type: "text", text }], ...more });
      return { error: info?.error, promptId: info?.parentID };
    },
    command: (command, words) => inSession("command", { command, arguments: words }),
    undo: (messageID) => inSession("revert", { messageID }),
    async fork() {
      opencode.session = (await inSession("fork", {})).id;
    },
    async summarise() {
      await inSession("summarize", { providerID: "anthropic", modelID: MODEL });
      return opencode.server.asides.at(-1);
    },
    stored: () => inSession("message"),
    deleteSession: () => api(`/session/${opencode.session}`, undefined, "DELETE"),
    asked: async () => (await api("/permission")).map(({ id, patterns }) => ({ id, what: patterns })),
    allow: ({ id }) => api(`/permission/${id}/reply`, { reply: "once" }),
    unload: () => api("/instance/dispose", {}),
  };
}

export function actionsOf2(opencode) {
  const { server, cwd } = opencode;
  async function api(path, ...rest) {
    const answer = await opencode.api(`/api${path}`, ...rest);
    if (answer?._tag) throw new Error(JSON.stringify(answer));
    return answer?.data;
  }
  const inSession = (path, body) => api(`/session/${opencode.session}/${path}`, body);
  const untilIdle = () => api(`/experimental/session/${opencode.session}/wait`, {});
  return {
    async newSession() {
      opencode.session = (await api("/session", { title: "Work", location: { directory: cwd } })).id;
    },
    async prompt(text, { agent } = {}) {
      if (agent) await inSession("agent", { agent });
      const { id } = await inSession("prompt", { text });
      await untilIdle();
      return { error: (await inSession("context")).at(-1).error, promptId: id };
    },
    command: (name, text) => inSession("command", { name, text }),
    undo: (messageID) => inSession("revert/stage", { messageID }),
    async fork() {
      opencode.session = (await inSession("fork", {})).id;
    },
    // It asks for a summary with the session's tools, and accepts only one that has its headings.
    async summarise() {
      server.steps.push("## Objective\nA few words.");
      await inSession("compact", {});
      await untilIdle();
      return server.requests.at(-1);
    },
    stored: () => inSession("context"),
    deleteSession: () => api(`/session/${opencode.session}`, undefined, "DELETE"),
    asked: async () => (await inSession("permission")).map(({ id, resources }) => ({ id, what: resources })),
    allow: ({ id }) => inSession(`permission/${id}/reply`, { decision: "once" }),
    unload: () => api("/location/reload", {}),
  };
}

/** The calls that a model makes of this version's tools. */
export function callsOf(version) {
  const path = version === 1 ? "filePath" : "path";
  return {
    read: (file) => ({ name: "read", input: { [path]: file } }),
    write: (file, content) => ({ name: "write", input: { [path]: file, content } }),
    edit: (file, oldString, newString) => ({ name: "edit", input: { [path]: file, oldString, newString } }),
    shell: (command) =>
      version === 1
        ? { name: "bash", input: { command, description: "Run it" } }
        : { name: "shell", input: { command } },
    delegate: (agent) => ({
      name: version === 1 ? "task" : "subagent",
      input: { description: "Test", prompt: "Test it.", [version === 1 ? "subagent_type" : "agent"]: agent },
    }),
    recall: (input) => ({ name: "harness_recall", input }),
  };
}
