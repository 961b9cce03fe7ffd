// Thins the record by rule: repeats first, and what happened only once last.
import type { Span } from "../memory/spans.ts";
import type { Limits } from "../profiles.ts";
import { hasList, withoutLeadIn } from "../prose.ts";
import { estimateTokens } from "../tokens.ts";
import { type Entry, MOST_NAMED_FILES, shownOf, sizeOf, type Unlisted } from "./entry.ts";
import { familiesOf, repeatsIn } from "./likeness.ts";

const PART_OF: Record<Entry["kind"], keyof Limits> = {
  reply: "replies",
  remark: "remarks",
  text: "texts",
  prose: "prose",
  look: "calls",
  call: "calls",
  notice: "calls",
  gap: "calls",
};

/** The newest entries, up to this share of the room, keep their detail while older ones still have any to spare. */
const RECENT_SHARE = 0.4;
/** Up to this many tokens, a longer remark is likelier to hold a finding. Past it, the oldest go first. */
const TELLING_REMARK_TOKENS = 60;

/** The order in which things go. Within a stage, the oldest go first. */
const STAGES = [
  "repeats",
  "full looks",
  "looks",
  "full calls",
  "short results of looks",
  "brief routine calls",
  "recent detail",
  "routine calls",
  "brief calls",
  "calls",
] as const;
type Stage = (typeof STAGES)[number];

interface Cut {
  entry: Entry;
  rank: number;
  /** The form that it removes. Without one, the entry goes. */
  form?: "full" | "brief";
  /** The later entry that it is a repeat of. */
  like?: Entry;
  /** Calls like it stay in the record. */
  isRoutine?: boolean;
}

const totalOf = (entries: readonly Entry[]): number => entries.reduce((sum, entry) => sum + sizeOf(entry), 0);

function cutsOfCalls(entries: readonly Entry[], limit: number): Cut[] {
  const families = familiesOf(entries);
  let later = totalOf(entries);
  let followsFailure = false;
  return entries.flatMap((entry) => {
    const isRecent = later <= limit * RECENT_SHARE;
    later -= sizeOf(entry);
    const at = (stage: Stage, form?: Cut["form"]): Cut => {
      const rank = Math.max(STAGES.indexOf(stage), isRecent ? STAGES.indexOf("recent detail") : 0);
      return { entry, form, rank };
    };
    if (entry.kind === "look" || entry.kind === "notice") {
      const hasShortResult = !entry.full && shownOf(entry).includes("\n");
      const stage = hasShortResult ? "short results of looks" : "looks";
      return [at("full looks", "full"), at(stage)];
    }
    // A routine call is one of several alike, and a later one of them stays. A failure and the call that
    // answers it are seldom routine.
    const family = families.get(entry) ?? [];
    const isRoutine = family.at(-1) !== entry && !entry.failed && !followsFailure;
    followsFailure = !!entry.failed;
    return [
      at("full calls", "full"),
      at(isRoutine ? "brief routine calls" : "brief calls", "brief"),
      isRoutine && family[0] !== entry ? { ...at("routine calls"), isRoutine } : at("calls"),
    ];
  });
}

const worthOf = (remark: string): number =>
  hasList(remark) ? TELLING_REMARK_TOKENS + 1 : Math.min(estimateTokens(withoutLeadIn(remark)), TELLING_REMARK_TOKENS);

function cutsOf(part: keyof Limits, entries: readonly Entry[], limit: number): Cut[] {
  if (part === "replies") {
    return entries.flatMap((entry): Cut[] => [
      { entry, form: "full", rank: 1 },
      { entry, form: "brief", rank: 1 },
      { entry, rank: 2 },
    ]);
  }
  const repeats = Array.from(repeatsIn(entries), ([entry, like]) => ({ entry, like, rank: 0 }));
  if (part !== "remarks") return [...repeats, ...cutsOfCalls(entries, limit)];
  return [...repeats, ...entries.map((entry) => ({ entry, rank: 1 + worthOf(shownOf(entry)) }))];
}

/** What becomes of each entry that changes: a shorter entry, or what it is counted as. */
type Outcomes = Map<Entry, Entry | keyof Unlisted | "gap">;

function without(entry: Entry, form: "full" | "brief"): Entry {
  const { full: _full, brief, ...rest } = entry;
  return form === "full" && brief ? { ...rest, brief } : rest;
}

function thinPart(part: keyof Limits, entries: readonly Entry[], limit: number, outcomes: Outcomes): void {
  let size = totalOf(entries);
  if (size <= limit) return;
  const listed = entries.filter(({ kind }) => kind !== "gap");
  for (const { entry, form, like, isRoutine } of cutsOf(part, listed, limit).sort((a, b) => a.rank - b.rank)) {
    if (size <= limit && !like) return;
    const now = outcomes.get(entry) ?? entry;
    if (typeof now === "string" || (form && !now[form])) continue;
    const { kind } = entry;
    const isCounted = kind === "look" || kind === "remark" || kind === "reply" || kind === "notice";
    const routine = entry.path ? "edit" : "routine";
    const shorter = form && without(now, form);
    outcomes.set(entry, shorter ?? (isCounted ? kind : like ? "repeat" : isRoutine ? routine : "gap"));
    size -= sizeOf(now) - (shorter ? sizeOf(shorter) : 0);
    const last = like && !isCounted && (outcomes.get(like) ?? like);
    if (like && typeof last === "object")
      outcomes.set(like, { ...last, count: (last.count ?? 0) + 1 + (now.count ?? 0) });
  }
}

/** Gaps with no listed call between them are one. */
function addGap(entries: Entry[], { place, count = 0, kind, start }: Entry): void {
  const calls = kind === "gap" ? count : 1;
  const at = entries.findLastIndex((entry) => entry.kind !== "remark");
  const before = entries[at]?.kind === "gap" ? entries.splice(at, 1)[0] : undefined;
  const first = before?.start ?? before?.place ?? start ?? place;
  const range = first.handle === place.handle ? { place: { ...place, from: first.from } } : { place, start: first };
  entries.push({ kind: "gap", bare: "", count: calls + (before?.count ?? 0), ...range });
}

function applied(span: Span, outcomes: Outcomes): Span {
  if (!span.entries.some((entry) => outcomes.has(entry))) return span;
  const entries: Entry[] = [];
  const unlisted = { ...span.unlisted };
  for (const entry of span.entries) {
    const outcome = outcomes.get(entry) ?? entry;
    if (outcome === "gap" || entry.kind === "gap") addGap(entries, entry);
    else if (typeof outcome === "string") unlisted[outcome] = (unlisted[outcome] ?? 0) + 1;
    else entries.push(outcome);
  }
  const edited = span.entries.flatMap((entry) => (outcomes.get(entry) === "edit" && entry.path) || []);
  const unlistedFiles = [...new Set([...(span.unlistedFiles ?? []), ...edited])].slice(0, MOST_NAMED_FILES + 1);
  return { ...span, entries, unlisted, unlistedFiles };
}

const entriesIn = (spans: readonly Span[], part: keyof Limits): Entry[] =>
  spans.flatMap(({ entries }) => entries.filter(({ kind }) => PART_OF[kind] === part));

export const sizeIn = (spans: readonly Span[], part: keyof Limits): number => totalOf(entriesIn(spans, part));

/** The spans with each of these parts thinned to its size. */
export function thinned(spans: readonly Span[], sizes: Partial<Limits>): Span[] {
  const outcomes: Outcomes = new Map();
  for (const [part, size] of Object.entries(sizes) as [keyof Limits, number][])
    thinPart(part, entriesIn(spans, part), size, outcomes);
  return spans.map((span) => applied(span, outcomes));
}
