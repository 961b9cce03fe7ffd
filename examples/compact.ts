import { type History, type Message, planFold } from "@se/compact";
import { createStore } from "@se/store";

const store = createStore();
const prices = { input: 3, cacheRead: 0.3, cacheWrite: 3.75 };
let history: History = { messages: [{ role: "user", id: "task", text: "Check each region's report." }] };

for (let turn = 1; turn <= 40; turn++) {
  const call = { id: `call-${turn}`, name: "report", input: { region: turn } };
  const step: Message[] = [
    { role: "assistant", id: `reply-${turn}`, text: "", calls: [call] },
    { role: "tool", id: `result-${turn}`, callId: call.id, text: `Region ${turn} is in order.\n`.repeat(200) },
  ];
  history = { ...history, messages: [...history.messages, ...step] };

  const plan = planFold(history, { prices, handleOf: store.handleOf });
  if (!plan) continue;
  for (const { text, ...about } of plan.archive) await store.put(text, about);
  // From here on, a request is plan.thread, each prompt with its note, and then history.messages.
  history = { memory: plan.memory, messages: plan.messages };
  console.log(
    `After turn ${turn}: ${plan.tokensBefore} tokens fold to ${plan.tokensAfter}; see ${plan.checkpoint.handle}`,
  );
}
