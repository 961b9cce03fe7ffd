import { lookUp, planFold } from "@se/compact";
import { outline } from "@se/pack";
import { threadEffects } from "../../harness/src/calls/thread-effects.ts";
import { lineChooser } from "../../harness/src/results/record-lines.ts";
import { secretGuard } from "../../harness/src/results/record-secrets.ts";
import { filler, handleOf, PRICES } from "./conversation.ts";

export const reader = {
  handleOf,
  effectsOf: (call, result) => threadEffects(call, result, "/shop"),
  chooseLines: lineChooser(),
  guardOf: secretGuard,
};

/** A request as the model reads it. */
export const textOf = (messages) =>
  messages
    .flatMap(({ text, note, calls = [] }) => [text, note, ...calls.map(({ input }) => JSON.stringify(input))])
    .filter(Boolean)
    .join("\n");

/** A text as the record quotes it. */
export const quoted = (text) => text.replace(/^(?=.)/gm, "  ");

/** What a request shows of files as they are now, as against what its record says was done to them. */
export const filesIn = (request) => request.match(/<file [\s\S]*?<\/file>/g)?.join("\n") ?? "";

export const times = (text, part) => text.split(part).length - 1;

/** An agent with real tools, whose calls are read as a host reads them. It folds only when told to. */
export function agent(options = {}, task = "Fix the basket's total.") {
  let ids = 0;
  const self = {
    history: { messages: [] },
    all: [],
    archive: new Map(),
    add(message) {
      const added = { id: `m${ids++}`, ...message };
      self.history = { ...self.history, messages: [...self.history.messages, added] };
      self.all.push(added);
      return self;
    },
    user: (text) => self.add({ role: "user", text }),
    reply: (text) => self.add({ role: "assistant", text, calls: [] }),
    call: (name, input, text, { say = "", failed = false, shortened } = {}) =>
      self
        .add({ role: "assistant", text: say, calls: [{ id: `c${ids}`, name, input }] })
        .add({ role: "tool", callId: `c${ids - 1}`, text, failed, shortened }),
    bash: (command, text = "", failed = false) => self.call("bash", { command }, text, { failed }),
    read: (path, text) => self.call("read", { path }, text),
    edit: (path, oldText, newText, answer = "Edited.") => self.call("edit", { path, oldText, newText }, answer),
    /** Routine work, with a remark at each step. */
    work(turns = 8, tokens = 1500) {
      for (let n = 0; n < turns; n++)
        self.call("bash", { command: `grep -r step${ids} .` }, filler(tokens), { say: `Step ${ids} is as expected.` });
      return self;
    },
    plan: (more) => planFold(self.history, { prices: PRICES, outline, ...reader, ...options, ...more }),
    apply(plan) {
      for (const { text } of plan.archive) self.archive.set(handleOf(text), text);
      self.last = plan;
      self.history = { memory: plan.memory, messages: plan.messages };
      return textOf([...plan.thread, ...plan.messages]);
    },
    /** Works on, folds, and returns the next request. */
    fold(more) {
      const plan = self.work().plan({ foldAtTokens: 1, ...more }) ?? self.work(40).plan({ foldAtTokens: 1, ...more });
      return self.apply(plan);
    },
    /** The same after several folds, with enough remarks between them to use up their room. */
    foldOften(more) {
      for (let n = 0; n < 3; n++) self.work(60, 100).fold(more);
      return self.fold(more);
    },
    lookUp: (more) => lookUp(self.history, { ...reader, ...options, ...more }),
    /** The archived lines at a place, or at the first one that a text names. */
    linesAt(place) {
      const [, handle, from, to] = /(se:\S+) lines (\d+)-(\d+)/.exec(place) ?? [0, place.handle, place.from, place.to];
      return self.archive
        .get(handle)
        .split("\n")
        .slice(from - 1, to)
        .join("\n");
    },
  };
  return self.user(task);
}

export const numbered = (count, line) => Array.from({ length: count }, (_, n) => line(n + 1)).join("\n");
