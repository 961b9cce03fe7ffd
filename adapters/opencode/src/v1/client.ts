import { isMainThread } from "node:worker_threads";
import type { PluginInput } from "@opencode-ai/plugin";
import type { Agent, Session, UserMessage } from "@opencode-ai/sdk/v2";
import { distinct, type Stored } from "@se/clients/opencode";
import { printable } from "@se/node";

/** What we ask of OpenCode, through the client that it gives a plugin. */
export interface Client {
  /** The session's messages, oldest first, without those that the user has undone. */
  messages(session: string): Promise<Stored[]>;
  /** Those of these tools that the model is offered while it works on this prompt. */
  offered(tools: readonly string[], prompt: UserMessage): Promise<string[]>;
  tell(text: string, variant?: "info" | "warning" | "error", seconds?: number): Promise<void>;
}

/** In OpenCode's rules `*` stands for any text, and `?` for one character. */
const matches = (rule: string, name: string): boolean =>
  new RegExp(`^${rule.replace(/[^\w*?]/g, "\\$&").replace(/[*?]/g, (mark) => (mark === "*" ? ".*" : "."))}$`).test(
    name,
  );

export function clientOf({ client }: PluginInput): Client {
  const sessionOf = async (id: string) =>
    (await client.session.get({ path: { id }, throwOnError: true })).data as unknown as Session;
  return {
    async messages(id) {
      const [{ revert }, { data }] = await Promise.all([
        sessionOf(id),
        client.session.messages({ path: { id }, throwOnError: true }),
      ]);
      const undone = data.findIndex(({ info }) => info.id === revert?.messageID);
      return distinct(data.slice(0, undone === -1 ? undefined : undone) as Stored[]);
    },

    async offered(tools, prompt) {
      const [session, agents] = await Promise.all([
        sessionOf(prompt.sessionID),
        client.app.agents({ throwOnError: true }),
      ]);
      const agent = (agents.data as unknown as Agent[]).find(({ name }) => name === prompt.agent);
      const rules = [...(agent?.permission ?? []), ...(session.permission ?? [])];
      return tools.filter((name) => {
        const rule = rules.findLast(({ permission }) => matches(permission, name));
        return prompt.tools?.[name] !== false && !(rule?.action === "deny" && rule.pattern === "*");
      });
    },

    async tell(text, variant = "info", seconds = 8) {
      // The terminal interface runs plugins in a worker. Without it nobody may be there to see a toast.
      if (isMainThread) console.error(`self-evolve: ${printable(text)}`);
      const body = { title: "self-evolve", message: printable(text), variant, duration: seconds * 1000 };
      await client.tui?.showToast?.({ body }).catch(() => {});
    },
  };
}
