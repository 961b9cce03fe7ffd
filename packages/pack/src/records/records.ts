import { clip, findAlarm, isAlarming } from "@se/text";
import { range, roundRobin, sum } from "../collections.ts";
import { type Column, recordsBy } from "./columns.ts";

export type Profile = {
  /** The records that differ from the rest, with the fields that differ. Each reason comes before any repeat. */
  odd: Map<number, string[]>;
  /** What the fields hold over all records, one phrase each: `status: ok ×497, failed ×3`. */
  summary: string[];
};

/** A numeric column's distinct values as numbers, or NaN, and the numbers of all its cells in ascending order. */
type Numbers = { ofValues: number[]; sorted: Float64Array };
/** Records that are odd for one reason. A lower rank is more telling. */
type Finding = { field: string; records: number[]; rank: number };

/** With fewer records, nothing is usual enough for another to be odd. */
const MIN_RECORDS = 8;
/** A value is rare up to this share of its field. */
const RARE_SHARE = 0.05;
/** If more than this share of a field is rare, the field is just varied. */
const MAX_ODD_SHARE = 0.15;
/** A field with at most this many values is counted value by value. */
const MAX_COUNTED_VALUES = 6;
/** How many times the spread of the middle 90% a number must lie beyond it. */
const OUTLIER_SPREADS = 3;
/** An odd record keeps this many of its odd fields in view; more would push out the rest of it. */
const MAX_ODD_FIELDS = 3;
/** Bounds the work. No excerpt shows this many records that are odd for the same reason. */
const MAX_ODD_RECORDS = 2_000;
/** A field with more wordings than this names its record, and does not say what kind it is. */
const MAX_KINDS = 50;
const VALUE_CHARS = 40;
const ALARM_CHARS = 200;

const NUMBER = /^-?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i;
const RANK = { alarm: 0, value: 1, outlier: 2, form: 3, presence: 4, mention: 5 };

export function profileRecords(columns: Column[], total: number): Profile {
  const findings: Finding[][] = [];
  const summaries: { text: string; rank: number }[] = [];
  for (const column of columns) {
    findings.push(alarms(column));
    if (total < MIN_RECORDS) continue;
    const numbers = numbersOf(column);
    findings.push(oddValues(column), numbers ? outliers(column, numbers) : [], oddPresence(column, total));
    const summary = column.cells.length >= total / 2 && summarize(column, numbers);
    if (summary) summaries.push(summary);
  }
  const ranked = findings.flat().sort((a, b) => a.rank - b.rank || a.records.length - b.records.length);
  const troubles = ranked.filter(({ rank, records }) => rank === RANK.alarm && records.length > MIN_RECORDS);
  const kinds = troubles.length > 0 ? kindsOfRecords(columns, total) : [];
  for (const trouble of troubles)
    trouble.records = [...roundRobin([...Map.groupBy(trouble.records, (record) => kinds[record]).values()])];
  const odd = new Map<number, string[]>();
  for (const { record, field } of roundRobin(
    ranked.map(({ field, records }) => records.slice(0, MAX_ODD_RECORDS).map((record) => ({ record, field }))),
  )) {
    const fields = odd.get(record) ?? [];
    if (fields.length < MAX_ODD_FIELDS && !fields.includes(field)) fields.push(field);
    odd.set(record, fields);
  }
  return { odd, summary: summaries.sort((a, b) => a.rank - b.rank).map(({ text }) => text) };
}

/**
 * What each record says, apart from its numbers and its ever different fields. Many records may share `level: "error"`,
 * and each kind of them is shown before any is shown twice.
 */
function kindsOfRecords(columns: Column[], total: number): number[] {
  const kinds = new Array<number>(total).fill(0);
  for (const { records, cells, values } of columns) {
    const ids = new Map<string, number>();
    const idOf: number[] = [];
    for (const value of values) {
      const wording = value.slice(0, ALARM_CHARS).replace(/\d+/g, "0");
      idOf.push(ids.get(wording) ?? ids.size);
      if (!ids.has(wording) && ids.set(wording, ids.size).size > MAX_KINDS) break;
    }
    if (ids.size > MAX_KINDS) continue;
    for (const [cell, record] of records.entries())
      kinds[record] = (Math.imul(kinds[record] ?? 0, MAX_KINDS + 1) + (idOf[cells[cell] ?? 0] ?? 0)) | 0;
  }
  return kinds;
}

/** Values that speak of trouble. A status such as "failed" says more than a description that mentions errors. */
function alarms(column: Column): Finding[] {
  const kinds = column.values.map((value) => {
    const start = value.slice(0, ALARM_CHARS);
    return isAlarming(start) ? start.replace(/\d+/g, "0") : undefined;
  });
  return [...recordsBy(column, kinds)].map(([text, records]) => ({
    field: column.field,
    records,
    rank: findAlarm(text) <= 1 ? RANK.alarm : RANK.mention,
  }));
}

/** Rare values; in a field of ever different values, rare forms, such as one "n/a" among dates. */
function oddValues(column: Column): Finding[] {
  const { field, values, counts } = column;
  const isRare = rarityAmong(counts);
  const rareValues = recordsBy(
    column,
    counts.map((amount, index) => (isRare(amount) ? index : undefined)),
  );
  if (rareValues.size > 0) return [...rareValues.values()].map((records) => ({ field, records, rank: RANK.value }));
  const forms = [...recordsBy(column, values.map(formOf)).values()];
  const isRareForm = rarityAmong(forms.map(({ length }) => length));
  return forms.filter(({ length }) => isRareForm(length)).map((records) => ({ field, records, rank: RANK.form }));
}

/** Makes a test of whether a group of some size is rare among groups of these sizes. */
function rarityAmong(sizes: number[]): (size: number) => boolean {
  const total = sum(sizes);
  const most = Math.max(1, total * RARE_SHARE);
  const largest = sizes.reduce((a, b) => Math.max(a, b), 0);
  const isVaried = sum(sizes.filter((size) => size <= most)) > total * MAX_ODD_SHARE;
  return (size) => !isVaried && size <= most && size * 4 < largest;
}

function formOf(value: string): string {
  if (NUMBER.test(value)) return value.startsWith("-") ? "negative" : "number";
  if (/^(?:|""|null|true|false|\[\]|\{\}|\[…\]|\{…\})$/.test(value)) return value;
  if (/^"?\d{4}-\d\d-\d\d/.test(value)) return "date";
  return value.includes("@") ? "address" : "text";
}

function numbersOf({ cells, values }: Column): Numbers | undefined {
  const ofValues = values.map((value) => (NUMBER.test(value) ? Number(value) : Number.NaN));
  const numeric = cells.map((index) => ofValues[index] as number).filter((number) => !Number.isNaN(number));
  if (numeric.length < Math.max(MIN_RECORDS, cells.length * (1 - MAX_ODD_SHARE))) return undefined;
  return { ofValues, sorted: new Float64Array(numeric).sort() };
}

/** The numbers far above the others and those far below, the farthest first. */
function outliers({ field, records, cells }: Column, { ofValues, sorted }: Numbers): Finding[] {
  const margin = Math.max(1, Math.floor(sorted.length * RARE_SHARE));
  const low = sorted[margin] ?? 0;
  const high = sorted.at(-1 - margin) ?? 0;
  const reach = (high - low) * OUTLIER_SPREADS;
  const numberAt = (cell: number): number => ofValues[cells[cell] as number] as number;
  const all = range(0, cells.length);
  return [
    all.filter((cell) => numberAt(cell) > high + reach).sort((a, b) => numberAt(b) - numberAt(a) || b - a),
    all.filter((cell) => numberAt(cell) < low - reach).sort((a, b) => numberAt(a) - numberAt(b) || a - b),
  ]
    .filter((group) => group.length > 0)
    .map((group) => ({ field, records: group.map((cell) => records[cell] as number), rank: RANK.outlier }));
}

/** The few records that have a field, or the few that lack it. */
function oddPresence({ field, records }: Column, total: number): Finding[] {
  const having = records.filter((record, cell) => record !== records[cell - 1]);
  const rare = Math.max(1, total * RARE_SHARE);
  if (having.length <= rare) return [{ field, records: having, rank: isAlarming(field) ? RANK.alarm : RANK.presence }];
  if (having.length === total || total - having.length > rare) return [];
  const has = new Set(having);
  return [{ field, records: range(0, total).filter((record) => !has.has(record)), rank: RANK.presence }];
}

function summarize(column: Column, numbers?: Numbers): { text: string; rank: number } | undefined {
  const { field, cells, values, counts } = column;
  const name = clip(field, VALUE_CHARS);
  const share = counts.reduce((a, b) => Math.max(a, b), 0);
  const commonest = values[counts.indexOf(share)] ?? "";
  if (/^[[{]…/.test(commonest) || (commonest === "null" && values.length === 1)) return undefined;

  const isVaried = values.length > MAX_COUNTED_VALUES;
  if (numbers && isVaried) {
    // The ends are quoted as they were written: a large number would not survive being printed again.
    const { ofValues, sorted } = numbers;
    const ends = [ofValues.indexOf(sorted[0] ?? 0), ofValues.lastIndexOf(sorted.at(-1) ?? 0)];
    return { text: `${name}: ${ends.map((index) => clip(values[index] ?? "", VALUE_CHARS)).join(" to ")}`, rank: 2 };
  }
  if (isVaried && share < cells.length / 4) return undefined;
  const counted = range(0, values.length)
    .sort((a, b) => (counts[b] ?? 0) - (counts[a] ?? 0))
    .slice(0, isVaried ? 3 : undefined)
    .map((index) => `${clip(values[index] ?? "", VALUE_CHARS).replaceAll("\n", " ") || "(empty)"} ×${counts[index]}`);
  const others = isVaried ? `, ${values.length - counted.length} other values` : "";
  const rank = counted.some(isAlarming) ? 0 : values.length === 1 || others || field.includes(".") ? 3 : 1;
  return { text: `${name}: ${counted.join(", ")}${others}`, rank };
}

/** As many of a summary's phrases as fit in one row. */
export function summaryText(summary: string[], budget: number): string {
  let left = budget;
  const kept = summary.filter((phrase) => {
    if (phrase.length + 2 > left) return false;
    left -= phrase.length + 2;
    return true;
  });
  return kept.join("; ");
}
