import type { Block } from "../blocks/block.ts";
import type { Line } from "../lines/line.ts";
import type { Repeats } from "../lines/repeats.ts";
import type { Steps } from "./steps.ts";

/**
 * Every line gets a worth, and the receipt takes lines in that order. `ESSENTIAL` lines come first in even the smallest
 * budget. From `NEEDED` up, a line may use the whole budget; from `USEFUL` up, only the allowance for context.
 */
export const ESSENTIAL = 2;
export const NEEDED = 0.6;
export const USEFUL = 0.2;

/** Longest quote of a needed line and of any other. Assertions print long values; context seldom earns its length. */
export const LINE_LIMIT = { needed: 700, useful: 240 };

/** No receipt has room for more failures than this. */
export const FLOOD_FAILURES = 150;

/** How far above a block or a verdict its context is looked for. */
export const LOOK_BACK = 150;

export interface Evidence {
  lines: readonly Line[];
  blocks: readonly Block[];
  repeats: Repeats;
  /** Whether the run failed, or may have. */
  troubled: boolean;
  /** Whether a CI service ran it and said which steps failed. */
  hosted: boolean;
  /** Whether the command asked for warnings or figures. */
  wantsReport: boolean;
}

export type Marks = Record<"summary" | "verdict" | "result" | "prompt", number[]>;

/** What the rules that weigh lines share. All but `weighDistinct` only raise a worth. */
export interface Scale extends Evidence {
  /** Whether a stated failure accounts for the trouble. If none does, weaker signs count for more. */
  explained: boolean;
  /** The same for the line at an index. Each step that a CI service reports as failed needs a failure of its own. */
  isExplained(index: number): boolean;
  /** Whether the tool names its failures and gives their details. Stray signs of trouble then say little. */
  reported: boolean;
  /** The indexes of the lines that give the run its structure. */
  marks: Marks;
  steps: Steps;
  /** Gives a line this worth, unless it has more. */
  raise(index: number, worth: number): void;
}
