// Plays recorded sessions through generateText and the middleware, with a mock model, and scores what that model was
// sent as `se replay --fixed-prices --until-compaction` does. Usage: node packages/cli/bench/ai-sdk.ts FOLDER
import { createHarness } from "@se/ai-sdk";
import type { Message } from "@se/compact";
import { TYPICAL_PRICES } from "@se/harness/internal";
import { createStore } from "@se/store";
import { generateText, type ModelMessage, pruneMessages, wrapLanguageModel } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { type Arm, plainArm } from "../src/replay/arms/arm.ts";
import { BASELINES, type Baseline } from "../src/replay/arms/baselines.ts";
import type { Tally } from "../src/replay/figures.ts";
import { play } from "../src/replay/play.ts";
import { findSessions } from "../src/sessions/find.ts";
import { readRecording } from "../src/sessions/read.ts";

function toSdk(messages: readonly Message[]): ModelMessage[] {
  const names = new Map<string, string>();
  return messages.map((message): ModelMessage => {
    const { role, text } = message;
    if (role === "tool") {
      const output = { type: message.failed ? ("error-text" as const) : ("text" as const), value: text };
      const toolName = names.get(message.callId) ?? "unknown";
      return { role, content: [{ type: "tool-result", toolCallId: message.callId, toolName, output }] };
    }
    if (role !== "assistant") return { role: "user", content: text };
    for (const { id, name } of message.calls) names.set(id, name);
    return {
      role,
      content: [
        ...(message.reasoning ? [{ type: "reasoning" as const, text: message.reasoning }] : []),
        ...(text ? [{ type: "text" as const, text }] : []),
        ...message.calls.map(({ id, name, input }) => ({
          type: "tool-call" as const,
          toolCallId: id,
          toolName: name,
          input,
        })),
      ],
    };
  });
}

function fromSdk({ role, content }: ModelMessage): Message[] {
  const parts = typeof content === "string" ? [{ type: "text" as const, text: content }] : [...content];
  const textOf = (type: string): string =>
    parts.flatMap((part) => (part.type === type && "text" in part ? part.text : [])).join("\n");
  if (role === "tool") {
    return parts.flatMap((part) =>
      part.type === "tool-result" && "value" in part.output
        ? { role, id: "", callId: part.toolCallId, text: String(part.output.value) }
        : [],
    );
  }
  if (role !== "assistant") return [{ role: "user", id: "", text: textOf("text") }];
  const calls = parts.flatMap((part) =>
    part.type === "tool-call" ? { id: part.toolCallId, name: part.toolName, input: part.input } : [],
  );
  return [{ role, id: "", text: textOf("text"), reasoning: textOf("reasoning"), calls }];
}

/** An arm whose requests are what `send` makes of the plain history. */
function armOf(hasTools: boolean, send: (messages: ModelMessage[]) => Promise<ModelMessage[]> | ModelMessage[]): Arm {
  const plain = plainArm();
  // A message is tokenized once for as long as it is the same object.
  const known = new Map<string, Message[]>();
  let shown: Message[] = [];
  async function update(): Promise<undefined> {
    const history = plain.history(() => 0);
    if (history.at(-1)?.role === "assistant") return;
    const answered = new Set(history.map((message) => message.role === "tool" && message.callId));
    // The SDK refuses a call that has no result, which an aborted turn leaves.
    const paired = history.map((message) =>
      message.role === "assistant"
        ? { ...message, calls: message.calls.filter(({ id }) => answered.has(id)) }
        : message,
    );
    shown = (await send(toSdk(paired))).flatMap((message) => {
      const key = JSON.stringify(message);
      if (!known.has(key)) known.set(key, fromSdk(message));
      return known.get(key) ?? [];
    });
  }
  return {
    hasTools,
    history: () => shown,
    endTurn: update,
    async apply(step) {
      await plain.apply(step);
      if (step.kind !== "message" || !["assistant", "tool"].includes(step.message.role)) await update();
    },
  };
}

function middlewareArm(root: string | undefined): Arm {
  const { middleware, tools } = createHarness({ prices: TYPICAL_PRICES, root });
  const mock = new MockLanguageModelV4({
    doGenerate: {
      content: [],
      finishReason: { unified: "stop", raw: undefined },
      usage: {
        inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
        outputTokens: { total: 0, text: 0, reasoning: 0 },
      },
      warnings: [],
    },
  });
  return armOf(true, async (messages) => {
    await generateText({ model: wrapLanguageModel({ model: mock, middleware }), tools, messages });
    return mock.doGenerateCalls.pop()?.prompt as ModelMessage[];
  });
}

const pruning = (kept: number): Arm =>
  armOf(false, (messages) =>
    pruneMessages({ messages, reasoning: "before-last-message", toolCalls: `before-last-${kept}-messages` }),
  );

if (process.argv.length < 3) throw new Error("Name the session files or folders to play.");
const sums = new Map<string, Pick<Tally, "context" | "bill" | "misses" | "rewrites">>();
let requests = 0;
for (const { path } of await findSessions(process.argv.slice(2))) {
  const recording = await readRecording(path, createStore);
  const arms = {
    middleware: () => middlewareArm(recording.cwd),
    "pruneMessages, last 2": () => pruning(2),
    "pruneMessages, last 20": () => pruning(20),
  };
  Object.assign(BASELINES, arms);
  const baselines = Object.keys(arms) as Baseline[];
  const played = await play(
    recording,
    { profiles: ["balanced"], baselines, fixedPrices: TYPICAL_PRICES, coldRewrites: false, untilCompaction: true },
    { isCopy: () => false },
  );
  requests += played.requests;
  for (const [name, tally] of Object.entries(played.arms)) {
    const sum = sums.get(name) ?? { context: 0, bill: 0, misses: 0, rewrites: 0 };
    for (const key of ["context", "bill", "misses", "rewrites"] as const) sum[key] += tally[key];
    sums.set(name, sum);
  }
}

const share = (part: number, whole = 1): number => Number((part / whole).toFixed(3));
const rows = [...sums].map(([arm, { context, bill, misses, rewrites }]) => ({
  arm: arm === "balanced" ? "as in pi" : arm,
  context: share(context, sums.get("plain")?.context),
  bill: share(bill, sums.get("plain")?.bill),
  "misses in 100": share(100 * misses, requests),
  "rewrites in 100": share(100 * rewrites, requests),
}));
console.table(rows);
