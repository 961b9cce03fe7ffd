import { type BranchState, emptyState, renderState } from "@se/bpe";
import {
  type Checkpoint,
  emptyMemory,
  estimateTokens,
  type History,
  lookUp,
  type Memory,
  type Message,
  type Result,
  remember,
  transcribe,
} from "@se/compact";
import { createStore, type Store } from "@se/store";
import { createMeter, type Meter } from "../accounting/meter.ts";
import { SOURCE_OF } from "../accounting/split.ts";
import { effectsOf } from "../calls/effects.ts";
import { maskRefusal } from "../calls/mask-guard.ts";
import { type NamedCall, roleOf, withKind } from "../calls/roles.ts";
import type { HostWording } from "../dialects/index.ts";
import { runnersFrom } from "../results/runners.ts";
import { isContent, type Shaped, type ShapeOptions, shapeResult, type ToolOutput } from "../results/shape.ts";
import { withWayToFile } from "../results/stubs.ts";
import { type FullSettings, parseSettings, type Settings, withDefaults } from "../settings.ts";
import { createLessons, type LessonStorage, lessonsInMemory, type ProjectLessons } from "../tools/lessons.ts";
import { TOOLS, type ToolAnswer, type ToolContext, type ToolName } from "../tools/tools.ts";
import { createVerification, type Verification } from "../tools/verification.ts";
import { currentTextOn, type Disk, noteMatches } from "./disk.ts";
import { archiveAll, type Fold, type FoldTerms, imageHandles, planFor, type Reading, readerFor } from "./fold.ts";
import { type Pin, pinsFor } from "./steering/pins.ts";

/** Whatever is left out lives in memory. */
export interface HarnessOptions {
  settings?: Settings;
  store?: Store;
  lessons?: LessonStorage;
  /** Belief and Progress, which a host with branches keeps for each branch. */
  state?: ToolContext["state"];
  /** The project's folder, so that a relative and an absolute path are known to be one file. */
  root?: string;
  /** Lets a fold check what it shows of a file against the disk. It needs `observe` to be told of every call. */
  disk?: Disk;
  /** The name under which the model has the recall tool, if the host gives it a prefix. */
  recallTool?: string;
  /** What the host's own tools add to their output. */
  wording?: HostWording;
  /** Recorded as the source of lessons. */
  session?: string;
  now?: () => number;
  /** Told once of each kind of fault. The original text is left in place. */
  onFault?: (message: string) => void;
}

/** A history, with what the user has pinned in it. */
export type PinnedHistory = History & { pins?: readonly Pin[]; summarisedFiles?: readonly string[] };

/** The one place that archives and counts. It keeps no history: each method is given one. */
export interface Applier {
  readonly settings: FullSettings;
  readonly store: Store;
  readonly meter: Meter;
  readonly lessons: ProjectLessons;
  readonly verification: Verification;
  readonly recallTool: string;
  configure(settings: Settings): void;
  guard<T>(what: string, work: () => Promise<T> | T): Promise<T | undefined>;
  /** The call with the kind that the settings give its tool. */
  known(call: NamedCall): NamedCall;
  refusal(call: NamedCall): string | undefined;
  isContent(call: NamedCall, text: string): boolean;
  observe(call: NamedCall, result: Pick<Result, "text" | "failed">): void;
  /** `history` has the results that this one may repeat. */
  shape(output: ToolOutput, history: History): Promise<Shaped | undefined>;
  /** Decides on a fold and changes nothing. */
  plan(history: PinnedHistory, terms: FoldTerms): Fold | undefined;
  /** Archives what a fold removes, and tells the meter its size. The fold may be applied once this has resolved. */
  commit(fold: Fold, fixedTokens: number, cacheIsCold?: boolean): Promise<void>;
  refold(history: PinnedHistory, checkpoint: Checkpoint): { memory: Memory; messages: Message[] };
  lookUp(history: PinnedHistory): ReturnType<typeof lookUp>;
  /** With its secrets masked, if the file is known to be on this disk. */
  textOnDisk(path: string): string | undefined;
  handOver(history: PinnedHistory): Promise<{ handle?: string; text: string; images: string[] }>;
  /** It counts nothing. `state` stands in for the branch's own. */
  runTool(name: ToolName, input: unknown, history: PinnedHistory, state?: ToolContext["state"]): Promise<ToolAnswer>;
  countToolCall(name: ToolName): void;
  /** What a call of one of our tools and its answer add to the history. */
  countToolText(input: unknown, answer: string): void;
  reminder(): string | undefined;
}

function stateInMemory(): ToolContext["state"] {
  let state: BranchState = emptyState();
  return {
    get: () => state,
    set(next) {
      state = next;
    },
  };
}

/** `scale` gives the provider's tokens for each estimated one. */
export function createApplier(options: HarnessOptions, scale?: () => number): Applier {
  const { now = Date.now, state = stateInMemory(), root, disk, wording, onFault } = options;
  const { recallTool = "harness_recall", store = createStore({ now, recallTool: options.recallTool }) } = options;
  const lessons = createLessons(options.lessons ?? lessonsInMemory(), options.session ?? "unnamed", now);
  const meter = createMeter(scale);
  const verification = createVerification((path) => (disk?.matched.has(path) ? disk.read(path) : undefined));
  const reported = new Set<string>();
  let settings = withDefaults(parseSettings(options.settings ?? {}));

  async function guard<T>(what: string, work: () => Promise<T> | T): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      meter.count("faults");
      if (!reported.has(what)) onFault?.(`could not ${what}: ${error instanceof Error ? error.message : error}`);
      reported.add(what);
      return undefined;
    }
  }

  const savedState = (): string => (settings.bpe ? renderState(state.get()) : "");
  const known = (call: NamedCall): NamedCall => ({ ...withKind(call, settings.toolKinds), wording });
  const onSlowRunners = (problem: string): void => void guard("apply every runner", () => Promise.reject(problem));
  const shapeOptions = (): ShapeOptions => ({
    recallTool,
    wording,
    runners: runnersFrom(settings.runners, onSlowRunners),
  });
  const textOnDisk = (path: string): string | undefined => currentTextOn(disk, () => true)?.(path) ?? undefined;
  function readingOf(history: PinnedHistory): Reading {
    const pins = pinsFor(history.pins ?? [], settings.pinFiles ?? [], root);
    // The folds no longer know a file that was seen before the host's summary, so its text comes from the disk.
    const forgotten = (history.summarisedFiles ?? []).flatMap((path) => {
      const text = pins?.isPinnedFile?.(path) && textOnDisk(path);
      return text ? { about: path, text } : [];
    });
    const all = pins && { ...pins, texts: [...(pins.texts ?? []), ...forgotten] };
    return { handleOf: store.handleOf, settings, root, wording, pins: all };
  }
  const currentTextFor = ({ pins }: Reading): FoldTerms["currentText"] => currentTextOn(disk, pins?.isPinnedFile);
  function lookUpIn(history: PinnedHistory): ReturnType<typeof lookUp> {
    const reading = readingOf(history);
    return lookUp(history, { ...readerFor(history.messages, reading), currentText: currentTextFor(reading) });
  }

  return {
    store,
    lessons,
    meter,
    verification,
    recallTool,
    guard,
    known,
    textOnDisk,
    lookUp: lookUpIn,
    refusal: (call) => maskRefusal(known(call)),
    isContent: (call, text) => isContent(known(call), text, shapeOptions()),

    get settings() {
      return settings;
    },
    configure(next) {
      settings = withDefaults(parseSettings(next));
    },

    observe(call, result) {
      // A script's calls are observed one by one.
      const effects = roleOf(known(call)) === "script" ? [] : (effectsOf(known(call), result, root) ?? []);
      if (disk) noteMatches(disk, effects);
      verification.observe(effects);
    },

    async shape(output, history) {
      const handle = history.memory?.last?.handle;
      const folded = handle && { handle, recallTool, root, lookUp: () => lookUpIn(history) };
      const shaped = await guard(
        "shorten a result",
        () =>
          (folded && withWayToFile({ ...output, call: known(output.call) }, folded)) ||
          shapeResult(output, history.messages, store, settings, shapeOptions()),
      );
      if (!shaped) return undefined;
      const hidden = estimateTokens(output.text + (output.status ?? "")) - estimateTokens(shaped.text);
      meter.shaped(hidden, SOURCE_OF[shaped.kind]);
      return shaped;
    },

    plan(history, terms) {
      const reading = readingOf(history);
      return planFor(
        history,
        { ...terms, recallTool, pinned: savedState(), currentText: currentTextFor(reading) },
        reading,
      );
    },

    async commit(fold, fixedTokens, cacheIsCold) {
      await archiveAll(fold.archive, store);
      meter.folded(fold.tokensBefore - fold.tokensAfter, fold.tokensAfter - fixedTokens, cacheIsCold);
    },

    refold(history, checkpoint) {
      const { memory = emptyMemory(), messages } = history;
      const at = messages.findIndex(({ id }) => id === checkpoint.keepFrom);
      const folded = messages.slice(0, Math.max(0, at));
      // This runs while the log is being read, and a look at the disk would read the log again. A memory needs no pin's text.
      const reading = readingOf({ ...history, summarisedFiles: [] });
      return {
        memory: remember(memory, folded, checkpoint, readerFor(folded, reading)),
        messages: messages.slice(folded.length),
      };
    },

    async handOver(history) {
      const earlier = history.memory?.last?.handle;
      const { archive, text } = transcribe(history.messages, store.handleOf, earlier);
      const stored = await guard("archive the history", () =>
        archiveAll(archive, store).then(() => store.handleOf(text)),
      );
      const handle = stored ?? earlier;
      const way = handle && `The turns before this point are in ${handle}, which ${recallTool} reads.`;
      const open = await guard("list the open work", () => lookUpIn(history).openWork());
      const parts = [way, open, savedState() && `Your saved state:\n${savedState()}`].filter(Boolean);
      return {
        handle,
        images: imageHandles(archive, store),
        text: parts.length > 0 ? `[harness] ${parts.join("\n")}` : "",
      };
    },

    runTool: (name, input, history, given = state) =>
      TOOLS[name].run(input, { store, lessons, state: given, root, history: () => lookUpIn(history) }),
    countToolCall: (name) => meter.count(name === "harness_recall" ? "recalls" : "bpeCalls"),
    countToolText: (input, answer) => meter.shaped(-estimateTokens(JSON.stringify(input) + answer), "tools"),

    reminder() {
      const text = settings.fusion ? verification.take() : undefined;
      if (!text) return undefined;
      meter.count("reminders");
      meter.shaped(-estimateTokens(text), "reminders");
      return text;
    },
  };
}
