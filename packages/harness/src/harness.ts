import type { Checkpoint, History, Memory, Message, Result } from "@se/compact";
import type { Meter } from "./accounting/meter.ts";
import type { NamedCall } from "./calls/roles.ts";
import { createApplier, type HarnessOptions } from "./conversation/applier.ts";
import type { Fold, FoldRequest } from "./conversation/fold.ts";
import { withShortened } from "./results/old-data.ts";
import type { ToolOutput } from "./results/shape.ts";
import type { FullSettings, Settings } from "./settings.ts";
import type { Lessons } from "./tools/lessons.ts";
import type { ToolAnswer, ToolName } from "./tools/tools.ts";

/** The mechanisms one by one, for a program that keeps the history itself. `createConversation` does that too. */
export interface Harness {
  readonly settings: FullSettings;
  configure(settings: Settings): void;
  /** What the model should see in place of a new result, if anything. `history` ends with the reply that made the call. */
  shape(output: ToolOutput, history?: readonly Message[]): Promise<string | undefined>;
  /** Whether the model asked to see this result. The output of a script that got one should not be shaped. */
  isContent(call: NamedCall, text: string): boolean;
  /** Before a request: the fold to apply, if one is due. What it removes is already in the archive. */
  fold(history: History, request?: FoldRequest): Promise<Fold | undefined>;
  /** After a restart: the history as it was after the fold with this checkpoint. */
  refold(history: History, checkpoint: Checkpoint): { memory: Memory; messages: Message[] };
  /** Before the host summarises the history itself: archives it, and returns a message to put after the summary. */
  handOver(history: History): Promise<{ handle?: string; text: string; images: string[] }>;
  /** Recall finds a file or a prompt in `history`, which is the one last given to `fold` if left out. */
  runTool(name: ToolName, input: unknown, history?: History): Promise<ToolAnswer>;
  /** Why a call must not run, if it must not. */
  refusal(call: NamedCall): string | undefined;
  /** Tell it of every finished call, so that it knows what has not been verified. */
  observe(call: NamedCall, result: Pick<Result, "text" | "failed">): void;
  /** When the model is about to stop: a request to verify its changes, if one is due. */
  reminder(): string | undefined;
  endRun(): void;
  /** Runs work that must not stop the agent. A fault is reported, and the result is then `undefined`. */
  guard<T>(what: string, work: () => Promise<T> | T): Promise<T | undefined>;
  readonly lessons: Lessons;
  readonly meter: Meter;
}

/** A program may keep only the text of a result that was shortened. */
const entered = (history: History): History => ({ ...history, messages: history.messages.map(withShortened) });

/** The program gets back its own objects for the messages that a fold left as they were. */
function withOwnMessages<After extends { messages: Message[] }>(after: After, given: History, read: History): After {
  const own = new Map(read.messages.map((message, index) => [message, given.messages[index]]));
  return { ...after, messages: after.messages.map((message) => own.get(message) ?? message) };
}

export function createHarness(options: HarnessOptions = {}): Harness {
  const applier = createApplier(options);
  const { lessons, meter, guard, refusal, isContent, observe, configure, reminder, verification } = applier;
  let latest: History = { messages: [] };

  return {
    lessons,
    meter,
    guard,
    refusal,
    isContent,
    observe,
    configure,
    reminder,
    endRun: verification.endRun,
    get settings() {
      return applier.settings;
    },
    async shape(output, history = []) {
      const shaped = await applier.shape(output, entered({ memory: latest.memory, messages: history }));
      if (shaped) meter.count(`${shaped.kind}s`);
      return shaped?.text;
    },
    async fold(history, request = {}) {
      const fold = await guard("fold the history", async () => {
        const read = entered(history);
        const plan = applier.plan(read, request);
        if (plan) await applier.commit(plan, request.fixedTokens ?? 0);
        return plan && withOwnMessages(plan, history, read);
      });
      if (fold) meter.count("folds");
      latest = fold ?? history;
      return fold;
    },
    refold(history, checkpoint) {
      const read = entered(history);
      return withOwnMessages(applier.refold(read, checkpoint), history, read);
    },
    handOver: (history) => applier.handOver(entered(history)),
    async runTool(name, input, history = latest) {
      applier.countToolCall(name);
      const answer = await applier.runTool(name, input, entered(history));
      applier.countToolText(input, answer.text);
      return answer;
    },
  };
}
