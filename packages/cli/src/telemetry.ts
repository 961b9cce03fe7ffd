import { type Fields, fields, string } from "@se/clients/fields";
import type { Split } from "@se/harness";
import { balanced, bySource, SOURCE_NAMES } from "@se/harness/internal";
import type { Amount } from "./format.ts";
import { damageNote, readJsonLines } from "./input.ts";
import { sumOfAmounts } from "./savings.ts";
import { warn } from "./terminal.ts";

const MAX_MIB = 256;
const FORMAT = 1;

/** Our names for the fields of a telemetry line that add up. */
const FIELDS = {
  requests: "requests",
  input: "input",
  output: "output",
  cacheRead: "cacheRead",
  cacheWrite: "cacheWrite",
  tokensSaved: "tokensSavedEst",
  costSaved: "costSavedEst",
  receipts: "reducedCount",
  excerpts: "packedCount",
  pointers: "pointerCount",
  folds: "compactedCount",
  recalls: "recallCount",
  faults: "faultCount",
} as const;

export type Amounts = Record<keyof typeof FIELDS, number>;

/** The agent's work from a prompt to its answer. */
export interface Run extends Amounts {
  time: Date;
  project: string;
  model: string;
  profile: string;
  label: string;
  /** None if an earlier release wrote the line, or if its parts are not those of its saving. */
  split?: Split;
}

const amountsOf = (pick: (name: keyof Amounts) => number): Amounts =>
  Object.fromEntries(Object.keys(FIELDS).map((name) => [name, pick(name as keyof Amounts)])) as Amounts;

export const sumOf = (runs: Run[]): Amounts => amountsOf((name) => runs.reduce((sum, run) => sum + run[name], 0));

const figure = (value: unknown): number => (Number.isFinite(value) ? (value as number) : 0);

/** Each part was rounded when it was written, by less than this. */
const ROUNDING = { tokens: 1, cost: 1e-6 };

function splitOf(written: unknown, net: Amount): Split | undefined {
  const parts = bySource((source) => {
    const { tokens, cost } = fields(fields(written)[source]);
    return { tokens: figure(tokens), cost: figure(cost) };
  });
  const sum = sumOfAmounts(Object.values(parts));
  const addsUp = (key: keyof Amount): boolean => Math.abs(sum[key] - net[key]) <= ROUNDING[key] * SOURCE_NAMES.length;
  return written && addsUp("tokens") && addsUp("cost") ? balanced(parts, net) : undefined;
}

function runOf(line: Fields, project: string): Run[] {
  const time = new Date(string(line.ts) ?? "");
  if (line.version !== FORMAT || Number.isNaN(time.getTime())) return [];
  const amounts = amountsOf((name) => figure(line[FIELDS[name]]));
  const [model = "", profile = "", label = ""] = [line.model, line.profile, line.label].map(string);
  const split = splitOf(line.split, { tokens: amounts.tokensSaved, cost: amounts.costSaved });
  return [{ ...amounts, time, project, model, profile, label, split }];
}

/** Lines with no version are pi-self-evolve's. Their savings are not net of the cache, so they are not added to ours. */
export async function readRuns(path: string, project: string): Promise<Run[]> {
  const { records, damaged } = await readJsonLines(path, MAX_MIB);
  const runs = records.flatMap((line) => runOf(line, project));
  if (runs.length === 0 && records.length + damaged.length > 0) {
    if (records.some((line) => line.version === undefined && "tokensSavedEst" in line)) {
      throw new Error("pi-self-evolve wrote it, and its savings ignore the cache");
    }
    throw new Error(`it holds no telemetry of format ${FORMAT}`);
  }
  if (damaged.length > 0) warn(`${path}: ${damageNote(damaged)}.`);
  if (runs.length < records.length) {
    warn(`${path}: lines that are not telemetry of format ${FORMAT} are left out: ${records.length - runs.length}.`);
  }
  return runs;
}
