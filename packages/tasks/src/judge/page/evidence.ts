// Scores the page of a run folder.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { hashOfFile } from "../../files.ts";
import type { Layout } from "../../layout.ts";
import { WORKSPACE } from "../../sandbox/sandbox.ts";
import { readTask } from "../../task/prepare.ts";
import { subjectsOf } from "../../task/record.ts";
import { isRegular } from "../../task/snapshot.ts";
import { askJudge, type Judge, readJudgement } from "../model/ask.ts";
import { claimsScoreOf } from "../model/findings.ts";
import { type Reading, readingOf } from "../reading.ts";
import type { Evidence } from "../rules.ts";
import { type Score, scoreOf } from "../score.ts";
import { newIn } from "../substance/kept.ts";
import { MAX_PAGE_BYTES, mentions, type Page, parsePage } from "./page.ts";
import { pageScoresOf } from "./scores.ts";
import { foundIn, isSourceFile, type Source } from "./source.ts";

/** A file of the repository as the agent got it: what it wrote itself is no evidence for its page. */
function sourceTextOf(at: Layout, { before, after }: Evidence, path: string): string | undefined {
  if (!isRegular(before.get(path)) || after.get(path) !== before.get(path)) return undefined;
  const full = join(at.workspace, path);
  const bytes = isSourceFile(path, statSync(full).size) && readFileSync(full);
  return bytes && !bytes.includes(0) ? bytes.toString() : undefined;
}

const sourceOf = (at: Layout, evidence: Evidence): Source => ({
  paths: [evidence.record.target, ...evidence.before.keys()],
  *texts(wanted) {
    for (const path of evidence.before.keys()) {
      const text = (wanted?.(path) ?? true) && sourceTextOf(at, evidence, path);
      if (text) yield text;
    }
  },
});

const pageAt = (file: string): Page => parsePage(readFileSync(file, "utf8").slice(0, MAX_PAGE_BYTES));

/** A folder that an earlier release prepared has no copy of the stale page. Its update is then judged as a new page. */
function stalePageOf(at: Layout, { record, before }: Evidence): Page | undefined {
  if (!existsSync(at.stale)) return undefined;
  if (!before.get(record.target)?.endsWith(hashOfFile(at.stale)))
    throw new Error(`${at.stale} has changed since the run`);
  return pageAt(at.stale);
}

export function pageScores(at: Layout, evidence: Evidence, text: string | undefined): Record<string, Score> {
  const { record, before, after } = evidence;
  if (record.family === "pass-check") return {};
  if (hashOfFile(at.reference) !== readTask(at).referenceSha256) throw new Error(`${at.reference} has changed`);
  const scores = pageScoresOf(parsePage(text ?? ""), record.target, {
    requirements: record.requirements,
    brief: record.brief,
    source: sourceOf(at, evidence),
    reference: pageAt(at.reference),
    stale: stalePageOf(at, evidence),
  });
  const unfit =
    (text === undefined && "there is no page of at most 256 KiB") ||
    (before.get(record.target) === after.get(record.target) && "the page was not changed");
  return unfit ? { ...scores, coverage: scoreOf([unfit]) } : scores;
}

/** A page rests on the source of the required names in it, and an update on those in the passages that it wrote. */
export function pageReading(at: Layout, evidence: Evidence, text: string | undefined): Reading | undefined {
  const { record, session } = evidence;
  if (record.family === "pass-check" || text === undefined) return undefined;
  const page = parsePage(text);
  const stale = stalePageOf(at, evidence);
  const written = (stale ? newIn(page, stale) : page.statements).map((statement) => statement.text).join("\n");
  const named = subjectsOf(record.requirements).filter((name) => mentions(written, name));
  return readingOf(session, record.target, [...foundIn(sourceOf(at, evidence), named)]);
}

/** What a judge model makes of the page. With no `judge`, an earlier one's findings stand: they are not forgotten. */
export async function claimsScores(
  at: Layout,
  evidence: Evidence,
  text: string | undefined,
  { judge, signal }: { judge?: Judge; signal?: AbortSignal },
): Promise<{ claims?: Score }> {
  const { family, target } = evidence.record;
  if (family === "pass-check" || text === undefined) return {};
  const page = parsePage(text);
  const stale = stalePageOf(at, evidence);
  const passages = stale && newIn(page, stale);
  const update = passages && { prompt: readTask(at).prompt, passages: passages.map(({ text }) => text) };
  const judgement = judge ? await askJudge(at, judge, { target, page: text, update }, signal) : readJudgement(at);
  const sourceAt = (path: string) =>
    sourceTextOf(at, evidence, posix.relative(WORKSPACE, posix.resolve(WORKSPACE, path.replace(/:[\d-]+$/, ""))));
  const written = passages && [
    passages.map(({ text }) => text).join("\n"),
    passages.map(({ markdown }) => markdown).join("\n"),
  ];
  return judgement ? { claims: claimsScoreOf(judgement.findings, [text, page.text], sourceAt, written) } : {};
}
