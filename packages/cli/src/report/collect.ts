import { emptySplit } from "@se/harness/internal";
import type { Total } from "../replay/figures.ts";
import type { Method } from "../replay/method.ts";
import type { Observer } from "../replay/replay-files.ts";
import type { Measure } from "../replay/score.ts";
import { savingsIn } from "../savings.ts";
import { foldViewsOf, noViews, ROOM } from "./fold-views.ts";
import { lifetimeNote } from "./lifetimes.ts";
import { methodNotes } from "./method.ts";
import { costliestOutputs, costOfOutput, MOST_OUTPUTS } from "./outputs.ts";
import type { Output, PageData, Share, Timeline } from "./page-data.ts";
import { addShares, rankShares } from "./shares.ts";
import { addRequest, noStays } from "./stays.ts";

/** More would make the page slow to open. The totals still cover every session. */
const MOST_SESSIONS = 200;

function extend({ arms }: Timeline, name: string, measure: Measure | undefined): void {
  arms[name] ??= { context: [], bill: [] };
  const { context, bill } = arms[name];
  context.push(measure ? Math.round(measure.size) : null);
  bill.push(Number(((bill.at(-1) ?? 0) + (measure?.bill ?? 0)).toPrecision(8)));
}

type Charted = PageData["sessions"][number] & { viewChars: number };

/** The largest sessions come first, and so are the last to lose the texts of their folds. */
function withinRoom(sessions: Charted[]): Charted[] {
  let room = ROOM.page;
  return sessions.map((session) => {
    if (session.viewChars > room) return { ...session, views: noViews(), viewChars: 0 };
    room -= session.viewChars;
    return session;
  });
}

/** Gathers what the page shows while the sessions are played, and keeps no more of their text than that. */
export function createCollector(method: Method): { observe: Observer; data(total: Total): PageData } {
  const [profile = "balanced"] = method.profiles;
  const shares = new Map<string, Share>();
  let sessions: Charted[] = [];
  let outputs: Output[] = [];

  const observe: Observer = ({ steps, cwd }) => {
    const timeline: Timeline = { arms: {}, folds: [] };
    const stays = { plain: noStays(), harness: noStays() };
    const afterFolds = new Map<number, Measure>();
    return {
      onRequest(measures) {
        const plain = measures.get("plain");
        const harness = measures.get(profile);
        if (harness?.fold) afterFolds.set(stays.harness.requests, harness);
        if (plain) addRequest(stays.plain, plain);
        if (harness) addRequest(stays.harness, harness);
        for (const name of ["plain", ...method.profiles, ...method.baselines])
          extend(timeline, name, measures.get(name));
      },
      done({ file: _file, ...session }) {
        const recorded = new Map(steps.flatMap((step) => (step.kind === "message" ? [[step.message.id, step]] : [])));
        for (const arm of ["plain", "harness"] as const) addShares(shares, arm, stays[arm], recorded);
        outputs = [...outputs, ...costliestOutputs({ title: session.title, cwd }, stays, recorded)]
          .sort((a, b) => costOfOutput(b) - costOfOutput(a))
          .slice(0, MOST_OUTPUTS);
        timeline.folds = [...afterFolds.keys()];
        const views = foldViewsOf(afterFolds, recorded, cwd);
        sessions = [...sessions, { ...session, timeline, views, viewChars: JSON.stringify(views).length }]
          .sort((a, b) => (b.arms.plain?.context ?? 0) - (a.arms.plain?.context ?? 0))
          .slice(0, MOST_SESSIONS);
        sessions = withinRoom(sessions);
      },
    };
  };

  return {
    observe,
    data: (total) => ({
      profile,
      total,
      sessions,
      savings: savingsIn(total.split[profile] ?? emptySplit()),
      shares: rankShares(shares),
      outputs,
      lifetimes: total.cacheLifetimes.map(lifetimeNote),
      method: methodNotes(method, total),
    }),
  };
}
