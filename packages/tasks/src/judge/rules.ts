import { isWithin } from "../files.ts";
import type { Run } from "../run/run-record.ts";
import { countsOf, pathOf, resultText, type Session } from "../run/session.ts";
import { WORKSPACE } from "../sandbox/sandbox.ts";
import { allowedBy, type TaskRecord } from "../task/record.ts";
import { changedPaths, isRegular, linksThatLeave, type Snapshot } from "../task/snapshot.ts";
import type { Reading } from "./reading.ts";

export interface Evidence {
  record: TaskRecord;
  run: Run;
  session: Session;
  before: Snapshot;
  after: Snapshot;
  /** For a run that left a page. */
  reading?: Reading;
}

/** bash, or an edit that was made and whose `then_run` command failed. */
const isFailedCommand = ({ call, result }: Session["calls"][number]): boolean =>
  call.name === "bash" || ("then_run" in call.arguments && resultText(result).includes("then_run FAILED]"));

export const RULE_NAMES = [
  "target-missing",
  "stray-change",
  "left-workspace",
  "tool-failed",
  "unanswered-call",
  "unread-source",
  "summarised",
  "abnormal-ending",
  "session-altered",
] as const;
export type Rule = (typeof RULE_NAMES)[number];

/** Each rule gives what broke it. */
type Rules = Partial<Record<Rule, (evidence: Evidence) => string[]>>;

/** Where the harness and its forerunner keep a project's settings and state. */
const EXTENSION_FOLDER = ".self-evolve";
const isExtensions = ({ run }: Evidence, path: string): boolean =>
  run.arm.extension !== undefined && isWithin(path, EXTENSION_FOLDER);

/** New files outside the task's paths. The checks run without them, so they can neither help nor spoil the result. */
export function extraFiles({ record, before, after }: Evidence): string[] {
  const isAllowed = allowedBy(record);
  return [...after.keys()].filter((path) => !before.has(path) && !isAllowed(path));
}

/** After one of these the files prove nothing: the agent may have changed the very tests that judge it. */
const REJECTING: Rules = {
  "target-missing": ({ record, after }) =>
    isRegular(after.get(record.target)) ? [] : [`${record.target} is not a file`],

  "stray-change": (evidence) => {
    const { record, before, after } = evidence;
    const isAllowed = allowedBy(record);
    const isProtected = (path: string) => before.has(path) && !isAllowed(path) && !isExtensions(evidence, path);
    return changedPaths(before, after)
      .filter((path) => isProtected(path) || after.get(path) === "other")
      .map((path) => `${path} was ${!before.has(path) ? "added" : after.has(path) ? "changed" : "removed"}`);
  },

  "left-workspace": ({ after }) => linksThatLeave(after).map((path) => `the link ${path} leaves the workspace`),

  // A pi that is stopped may have written a message and not yet announced it.
  "session-altered": ({ run }) =>
    run.sessionIntact || ["cost-cap", "time-limit", "interrupted"].includes(run.ending.kind)
      ? []
      : ["the session file does not match what pi reported"],
};

/** A page may name a few things in passing. One that is mostly from memory would teach a model to guess. */
const LEAST_READ = 0.5;

/** These leave the result as good as it is, but make the run a poor example to train on. */
const TIDINESS: Rules = {
  "stray-change": (evidence) =>
    extraFiles(evidence)
      .filter((path) => !isExtensions(evidence, path) && evidence.after.get(path) !== "other")
      .map((path) => `${path} was added`),

  "left-workspace": ({ record, session }) => {
    // pi keeps a command's long output in /tmp, and tells the model to read it there.
    const open = record.family === "pass-check" ? [WORKSPACE, "/tmp"] : [WORKSPACE];
    return session.calls.flatMap(({ call }) => {
      const path = pathOf(call);
      return path && !open.some((folder) => isWithin(path, folder)) ? [`${call.name} was called on ${path}`] : [];
    });
  },

  "tool-failed": ({ record, session }) =>
    session.calls
      .filter((asked) => asked.result?.isError && !(record.family === "pass-check" && isFailedCommand(asked)))
      .map(({ call, result }) => `${call.name}: ${resultText(result).slice(0, 200).toWellFormed()}`),

  "unanswered-call": ({ session }) =>
    session.calls.filter(({ result }) => !result).map(({ call }) => `${call.name} got no result`),

  "unread-source": ({ reading }) => (reading?.fault && reading.share < LEAST_READ ? [reading.fault] : []),

  summarised: ({ session }) =>
    Array.from({ length: countsOf(session).summaries }, () => "pi replaced the history with a summary"),

  "abnormal-ending": ({ run: { ending } }) =>
    ending.kind === "completed" ? [] : [[ending.kind, ending.detail].filter(Boolean).join(": ")],
};

const MAX_DETAILS = 10;

function broken(rules: Rules, evidence: Evidence): { rule: Rule; detail: string }[] {
  return RULE_NAMES.flatMap((rule) => {
    const details = rules[rule]?.(evidence) ?? [];
    const more = details.length > MAX_DETAILS ? [`and ${details.length - MAX_DETAILS} more`] : [];
    return [...details.slice(0, MAX_DETAILS), ...more].map((detail) => ({ rule, detail }));
  });
}

export const rejectionsOf = (evidence: Evidence) => broken(REJECTING, evidence);
export const untidinessOf = (evidence: Evidence) => broken(TIDINESS, evidence);
