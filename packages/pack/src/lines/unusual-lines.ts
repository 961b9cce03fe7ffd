import { isAlarming } from "@se/text";
import { range, roundRobin, tally } from "../collections.ts";
import { mix, type Tokens, tokenize } from "./tokens.ts";

/** A kind of line is rare up to this share of all lines. */
const RARE_SHARE = 0.01;
/** A test that flags more than this share of the lines, as all do on prose, says nothing about any of them. */
const MAX_FLAGGED_SHARE = 0.1;
/** A token belongs to a line's form if it is this common. The coarse view sees through varied wording. */
const FORM_SHARES = [0.1, 0.005];
/** Less common numbers are measurements, and would make every line a kind of its own. */
const USUAL_NUMBER_SHARE = 0.5;
/** A word of trouble outweighs two signs of rarity, but not three. */
const ALARM_SCORE = 2.5;

/** The form of a line with no tokens. */
const BLANK = 0;
/** Placeholders in a form: for a varying number, and for any other varying token. */
const ANY_NUMBER = -1;
const ANY_TOKEN = -2;

/** The indexes of the lines that stand out from the rest, most telling first, and each kind before any repeat. */
export function unusualLines(lines: string[], { alarms = true }: { alarms?: boolean } = {}): number[] {
  const tokens = tokenize(lines);
  const rare = Math.max(2, lines.length * RARE_SHARE);

  const forms = FORM_SHARES.map((share) =>
    formsOf(tokens, Math.max(4, lines.length * share), lines.length * USUAL_NUMBER_SHARE),
  );
  const rareForms = forms.map((view) => {
    const sizes = tally(view);
    return view.map((form) => form !== BLANK && (sizes.get(form) ?? 0) <= rare);
  });
  const rareWords = lines.map((_, index) => hasRareWord(tokens, index));
  // In indented text, such as YAML, the few lines at the margin are its headings.
  const atMargin = lines.map((line) => /^\S/.test(line));
  const signals = [...rareForms, rareWords, atMargin].filter(
    (flags) => flags.filter(Boolean).length <= Math.max(3, lines.length * MAX_FLAGGED_SHARE),
  );

  const scores = lines.map((line, index) => {
    const rarity = signals.reduce((total, flags) => total + Number(flags[index]), 0);
    return rarity + (alarms && isAlarming(line) ? ALARM_SCORE : 0);
  });
  const flagged = range(0, lines.length).filter((index) => (scores[index] ?? 0) > 0);
  const kinds = [
    ...Map.groupBy(flagged, (index) => mix(forms[1]?.[index] ?? 0, (scores[index] ?? 0) * 2) >> 2).values(),
  ];
  const scoreOf = (kind: number[]): number => scores[kind[0] ?? 0] ?? 0;
  kinds.sort((a, b) => scoreOf(b) - scoreOf(a) || a.length - b.length);
  // Of a kind that repeats, the first and the last say when it began and ended.
  return [...roundRobin(kinds.map((kind) => (kind.length > rare ? [kind[0] ?? 0, kind.at(-1) ?? 0] : kind)))];
}

/** Hashes each line with its variable parts blanked. A number stays only if it is usual, so a 500 differs from a 200. */
function formsOf({ ids, starts, kinds, counts }: Tokens, common: number, usual: number): number[] {
  const parts = Int32Array.from(counts, (amount, id) => {
    if (kinds[id] === "number") return amount >= usual ? id + 1 : ANY_NUMBER;
    return amount >= common ? id + 1 : ANY_TOKEN;
  });
  return range(0, starts.length - 1).map((index) => {
    let form = BLANK;
    let previous = BLANK;
    for (let at = starts[index] as number; at < (starts[index + 1] as number); at++) {
      const part = parts[ids[at] as number] as number;
      if (part !== previous) form = mix(form, part);
      previous = part;
    }
    return form >> 2;
  });
}

function hasRareWord({ ids, starts, kinds, counts }: Tokens, index: number): boolean {
  for (let at = starts[index] as number; at < (starts[index + 1] as number); at++) {
    const id = ids[at] as number;
    if ((counts[id] as number) <= 2 && kinds[id] === "word") return true;
  }
  return false;
}
