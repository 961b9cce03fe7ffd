import type { BranchState } from "@se/bpe";
import type { Message } from "@se/compact";
import type { NamedCall } from "../calls/roles.ts";
import type { RequestFacts } from "../providers/model.ts";
import type { FilteringOf } from "../results/filters.ts";
import type { Shaped, ToolOutput } from "../results/shape.ts";
import type { FullSettings, Settings } from "../settings.ts";
import type { Lessons } from "../tools/lessons.ts";
import type { ToolAnswer, ToolName } from "../tools/tools.ts";
import type { Accounts } from "./accounts.ts";
import type { HarnessOptions } from "./applier.ts";
import type { Disk } from "./disk.ts";
import type { Edit, Event, FoldEvent, FoldReport, Log } from "./events.ts";
import type { SentResult } from "./filtered.ts";
import type { Reminding } from "./reminding.ts";
import type { RepairSources } from "./repair.ts";
import type { Shown } from "./state.ts";
import type { Activity } from "./steering/notices.ts";
import type { Steering } from "./steering/steering.ts";

export interface ConversationOptions extends Omit<HarnessOptions, "state" | "disk">, Pick<RepairSources, "hold"> {
  /** In memory unless given. */
  log?: Log;
  /** The names of the tools that the model has now. Nothing is removed unless the recall tool is among them. */
  tools(): readonly string[];
  /** Reads a file of the project, so that a fold can check what it shows against the disk. */
  readFile?: Disk["read"];
  /** For a host in which the user's hooks or plugins can change what a tool returned. */
  filtering?: FilteringOf;
  onEvent?(activity: Activity): void;
}

/** What the model should see in place of a result. `kind` and `handle` are set if the result was shortened. */
export type Replacement = Pick<Shaped, "text"> & Partial<Shaped>;

/** `saving` is for each later request, and 0 for a model with no prices. */
export type DueFold = Pick<FoldReport, "tokensBefore" | "tokensAfter" | "saving">;

export type Added = Event & { type: "message" };

/** The loop that every host runs: it is told what happens, decides, archives, and gives back edits. */
export interface Conversation extends Steering, Reminding, Accounts {
  /** As they apply now: every switch is off while the conversation is. */
  readonly settings: FullSettings;
  readonly lessons: Lessons;
  configure(change: Settings): void;
  /** Switches everything off, or back on, for this conversation. What was already shortened or folded stays so. */
  turn(on: boolean): void;
  isOn(): boolean;
  canRecall(): boolean;
  /** Runs work that must not stop the agent. A fault is reported, and the result is then `undefined`. */
  guard<T>(what: string, work: () => Promise<T> | T): Promise<T | undefined>;

  /** Tells it of a message as the model sees it, or of another event. A host whose `log` reads these itself does not. */
  add(event: Message | Event): void;
  /** Text to put after the user's prompt, in the same message. */
  beforePrompt(prompt: string): Promise<string | undefined>;
  /** Why a call must not run, if it must not. */
  beforeCall(call: NamedCall): Promise<string | undefined>;
  /** For every finished call, before its result is added. With `shape: false` it is only noted, as for a script's call. */
  afterCall(output: ToolOutput & { callId?: string }, options?: AfterCall): Promise<Replacement | undefined>;
  /** Whether the model asked to see this result. The output of a script that got one should not be shaped. */
  isContent(call: NamedCall, text: string): boolean;
  /** Folds if that is due. What the fold removes is archived first. `messages` is what the model is then to see. */
  beforeRequest(request: RequestFacts): Promise<{ edits: Edit[]; fold?: FoldEvent }>;
  /** Folds whatever the price, as the user asked. Rejects with the reason, for the user, if it cannot. */
  foldNow(request: RequestFacts): Promise<FoldEvent & { report: FoldReport }>;
  /** Whether `beforeRequest` would fold, now or after one more message. For a host in which being ready to edit is costly. */
  wouldFold(next: Added | undefined, request: RequestFacts): boolean;
  /** The fold that `beforeRequest` would make now, for a host that must ask the user first. */
  dueFold(request: RequestFacts): DueFold | undefined;
  /** Whether the provider has dropped the history from its cache by now, so that a fold costs nothing. */
  cacheHasExpired(request: RequestFacts): boolean;
  messages(): Shown[];
  /** The results and prompts as a request really held them, if a filter of the user's may have changed them after the harness. */
  sent(results: readonly SentResult[]): void;
  /** Whether a summary that the host is about to make would gain nothing over the next fold. */
  summaryIsNeedless(tokens: number, request: RequestFacts): boolean;
  /** Before the host summarises: archives the history, and returns a message to put after the summary. */
  beforeSummary(): Promise<{ handle?: string; text: string; images: string[] }>;
  afterSummary(): void;
  runTool(name: ToolName, input: unknown): Promise<ToolAnswer>;
  /** Belief and Progress. */
  state(): BranchState;
  /** After a restart: archives lost texts again, from the log and the host's `originals`. Returns a notice if any were lost. */
  checkArchive(originals?: RepairSources["originals"]): Promise<string | undefined>;
}

interface AfterCall {
  shape?: boolean;
  /** Equal text says nothing of the images beside it, so such a result is never called a repeat. */
  hasImages?: boolean;
  /** This is the command of an edit's `then_run`, which was noted when it ran. */
  thenRun?: boolean;
}
