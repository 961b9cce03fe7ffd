// The planner's CPU time for a request, early and late in one long session. After a build:
// node packages/compact/bench/requests.ts
import { createHash } from "node:crypto";
import { type FoldOptions, type History, type Message, planFold } from "@se/compact";
import { generateSession } from "../../../tests/support/sessions.ts";
import { threadEffects } from "../../harness/src/calls/thread-effects.ts";

const PROMPTS = 200;
const PARTS = 5;
const { messages } = generateSession(1, PROMPTS);
const prices = { input: 1, cacheRead: 0.1, cacheWrite: 1.25 };

const SITUATIONS: Record<string, Partial<FoldOptions>> = {
  "by price": {},
  "a window of 32,000 tokens": { limit: 32_000 },
  "a fixed size that the thread outgrows": { foldAtTokens: 10_000 },
  "tools that are all unknown": { effectsOf: undefined },
};

for (const [name, options] of Object.entries(SITUATIONS)) {
  let history: History = { messages: [] };
  let drafts = 0;
  let folds = 0;
  const handleOf = (text: string): string => {
    drafts++;
    return `se://${createHash("sha256").update(text).digest("hex").slice(0, 12)}`;
  };
  function add(message: Message): void {
    const plan =
      message.role === "assistant" && planFold(history, { prices, handleOf, effectsOf: threadEffects, ...options });
    if (plan) folds++;
    const { memory, messages } = plan || history;
    history = { memory, messages: [...messages, message] };
  }
  const times = Array.from({ length: PARTS }, (_, n) => {
    const part = messages.slice((n * messages.length) / PARTS, ((n + 1) * messages.length) / PARTS);
    const start = process.cpuUsage();
    for (const message of part) add(message);
    const { user, system } = process.cpuUsage(start);
    return ((user + system) / 1000 / part.filter(({ role }) => role === "assistant").length).toFixed(2);
  });
  console.log(`${name}: ${times.join(", ")} ms a request in each fifth; ${folds} folds from ${drafts} drafts`);
}
