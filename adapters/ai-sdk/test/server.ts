// A server instance in a process of its own: it is sent a history, and answers with the prompt that its model got.
import { createHarness } from "@se/ai-sdk";
import { unstorageDriver } from "@se/store/unstorage";
import { generateText, wrapLanguageModel } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { connect } from "../../../packages/store/test/redis.ts";

const driver = unstorageDriver(connect(Number(process.argv[2])), { timeoutMs: 1500 });
const harnesses = new Map();

process.on("message", async ({ conversationId, settings, messages, recall }) => {
  const warnings = harnesses.get(conversationId)?.warnings ?? [];
  const harness =
    harnesses.get(conversationId)?.harness ??
    createHarness({ ...settings, driver, conversationId, onWarning: (text) => warnings.push(text) });
  harnesses.set(conversationId, { harness, warnings });
  if (recall)
    return process.send({
      text: await harness.tools.harness_recall.execute(recall, {}).catch(({ message }) => message),
    });

  const usage = { inputTokens: {}, outputTokens: {} };
  const model = new MockLanguageModelV4({
    doGenerate: { content: [{ type: "text", text: "OK" }], finishReason: { unified: "stop" }, usage, warnings: [] },
  });
  const { text, responseMessages: reply } = await generateText({
    model: wrapLanguageModel({ model, middleware: harness.middleware }),
    tools: harness.tools,
    messages,
  });
  process.send({ text, reply, warnings, prompt: model.doGenerateCalls[0].prompt });
});
process.on("disconnect", () => process.exit());
