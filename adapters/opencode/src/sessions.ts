import pLimit, { type LimitFunction } from "p-limit";
import { openSession, type Session, type Surroundings } from "./session.ts";

type Work<T> = (session: Session) => Promise<T> | T;

/** The sessions of one project. A subagent has a session of its own. */
export interface Sessions {
  /** OpenCode calls hooks concurrently, so the work on each session is queued. */
  use<T>(id: string, work: Work<T>): Promise<T>;
  /** The same for work that must not stop the agent. A fault is reported once, and the result is then `undefined`. */
  attempt<T>(id: string | undefined, what: string, work: Work<T>): Promise<T | undefined>;
  ifOpen(id: string, what: string, work: Work<void>): Promise<void>;
  remove(id: string, removeFiles: () => void): Promise<void>;
  close(): Promise<void>;
}

export function trackSessions(surroundings: Surroundings): Sessions {
  const open = new Map<string, { session: Session; inTurn: LimitFunction }>();
  const failed = new Set<string>();

  function fail(what: string, error: unknown): undefined {
    const reason = error instanceof Error ? error.message : JSON.stringify(error);
    if (!failed.has(reason)) surroundings.report(`could not ${what}: ${reason}. The agent goes on without it.`);
    failed.add(reason);
  }

  async function use<T>(id: string, work: Work<T>): Promise<T> {
    const entry = open.get(id) ?? { session: openSession(id, surroundings), inTurn: pLimit(1) };
    open.set(id, entry);
    return entry.inTurn(() => work(entry.session));
  }

  const attempt: Sessions["attempt"] = async (id, what, work) =>
    id === undefined ? undefined : use(id, work).catch((error) => fail(what, error));

  return {
    use,
    attempt,
    ifOpen: (id, what, work) => attempt(open.has(id) ? id : undefined, what, work),
    async remove(id, removeFiles) {
      const inTurn = open.get(id)?.inTurn ?? pLimit(1);
      open.delete(id);
      await inTurn(removeFiles).catch((error) => fail("remove a session's files", error));
    },
    // OpenCode sends no idle event for a run that is cut off by quitting, so end those runs here.
    async close() {
      await Promise.all([...open.keys()].map((id) => attempt(id, "write telemetry", ({ endRun }) => endRun())));
    },
  };
}
