import { rmSync } from "node:fs";
import { openCodeFiles } from "@se/node";
import pLimit, { type LimitFunction } from "p-limit";

type Work<Session, T> = (session: Session) => Promise<T> | T;

/** The sessions of one project. A subagent has a session of its own. */
export interface Sessions<Session> {
  /** OpenCode calls hooks concurrently, so the work on each session is queued. */
  use<T>(id: string, work: Work<Session, T>): Promise<T>;
  /** The same for work that must not stop the agent. A fault is reported once, and the result is then `undefined`. */
  attempt<T>(id: string | undefined, what: string, work: Work<Session, T>): Promise<T | undefined>;
  ifOpen(id: string, what: string, work: Work<Session, void>): Promise<void>;
  /** Forgets a session that the user has deleted, and removes our files of it. */
  remove(id: string): Promise<void>;
  close(): Promise<void>;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : JSON.stringify(error));

export function trackSessions<Session extends { endRun(): Promise<void> }>(
  openSession: (id: string) => Session,
  report: (problem: string) => void,
): Sessions<Session> {
  const open = new Map<string, { session: Session; inTurn: LimitFunction }>();
  const failed = new Set<string>();

  function fail(what: string, error: unknown): undefined {
    const reason = messageOf(error);
    if (!failed.has(reason)) report(`could not ${what}: ${reason}. The agent goes on without it.`);
    failed.add(reason);
  }

  async function use<T>(id: string, work: Work<Session, T>): Promise<T> {
    const entry = open.get(id) ?? { session: openSession(id), inTurn: pLimit(1) };
    open.set(id, entry);
    return entry.inTurn(() => work(entry.session));
  }

  const attempt: Sessions<Session>["attempt"] = async (id, what, work) =>
    id === undefined ? undefined : use(id, work).catch((error) => fail(what, error));

  return {
    use,
    attempt,
    ifOpen: (id, what, work) => attempt(open.has(id) ? id : undefined, what, work),
    async remove(id) {
      const inTurn = open.get(id)?.inTurn ?? pLimit(1);
      open.delete(id);
      await inTurn(() => {
        for (const path of Object.values(openCodeFiles(id))) rmSync(path, { force: true });
      }).catch((error) => fail("remove a session's files", error));
    },
    // OpenCode sends no event for a run that is cut off by quitting, so end those runs here.
    async close() {
      await Promise.all([...open.keys()].map((id) => attempt(id, "write telemetry", (session) => session.endRun())));
    },
  };
}
