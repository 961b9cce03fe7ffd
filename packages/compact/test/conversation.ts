import { createHash } from "node:crypto";
import { planFold } from "@se/compact";

export const PRICES = { input: 1, output: 5, cacheRead: 0.1, cacheWrite: 1.25 };
export const handleOf = (text) => `se://${createHash("sha256").update(text).digest("hex").slice(0, 12)}`;
export const filler = (tokens) => "abc ".repeat(tokens);
export const source = (name, count = 40) =>
  Array.from({ length: count }, (_, i) => `function ${name}Step${i}() {\n  return "${name} ${i}";\n}\n`).join("\n");

/** Drives the planner as a host would. A turn is given by its effects. */
export function conversation(options = {}) {
  const effects = new WeakMap();
  const reader = { handleOf, effectsOf: (_call, result) => effects.get(result) };
  const outline = (text) => [...text.matchAll(/function (\w+)/g)].map(([, name]) => ({ name }));
  let ids = 0;
  const self = {
    reader,
    history: { messages: [] },
    prompts: [],
    all: [],
    plans: [],
    archive: new Map(),
    add(message) {
      const added = { id: `m${ids++}`, ...message };
      self.history = { ...self.history, messages: [...self.history.messages, added] };
      self.all.push(added);
      return added;
    },
    user: (text, more) => self.add({ role: "user", text, ...more }),
    answer(text) {
      self.add({ role: "assistant", text, calls: [] });
      return self.plan();
    },
    turn(effect, { say = "", name = "tool", input = effect, output = effect?.text ?? effect?.output ?? "ok" } = {}) {
      self.add({
        role: "assistant",
        text: say,
        calls: [{ id: "reused", name, input: effect?.kind === "read" ? effect.path : input }],
      });
      effects.set(self.add({ role: "tool", callId: "reused", text: output }), effect && [effect].flat());
      return self.plan();
    },
    idle(turns, tokens = 300) {
      for (let i = 0; i < turns; i++) self.turn({ kind: "look" }, { input: "idle", output: filler(tokens) });
    },
    plan(more) {
      const plan = planFold(self.history, {
        prices: PRICES,
        fixedTokens: 1000,
        minFoldTokens: 0,
        outline,
        ...reader,
        ...options,
        ...more,
      });
      if (!plan) return undefined;
      for (const { text } of plan.archive) self.archive.set(handleOf(text), text);
      self.plans.push(plan);
      self.prompts = plan.thread.filter(({ role }) => role === "user");
      self.history = { memory: plan.memory, messages: plan.messages };
      return plan;
    },
    /** Works on until the next fold, and returns its digest. */
    digest() {
      for (const before = self.plans.length; self.plans.length === before; ) self.idle(1, 4000);
      return self.prompts.map(({ note }) => note).join("\n");
    },
    request: () => [...self.prompts, ...self.history.messages],
  };
  return self;
}
