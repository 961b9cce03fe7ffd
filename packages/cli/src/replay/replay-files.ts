import { basename } from "node:path";
import type { Store } from "@se/store";
import { SingleBar } from "cli-progress";
import type { Found } from "../sessions/find.ts";
import { firstPrompt } from "../sessions/prompts.ts";
import { readRecording } from "../sessions/read.ts";
import type { Recording, Request } from "../sessions/recording.ts";
import { openState } from "../state.ts";
import { label } from "../terminal.ts";
import type { Session } from "./figures.ts";
import type { Method } from "./method.ts";
import { type Hooks, play } from "./play.ts";
import { withRatios, withRounding } from "./tally.ts";

export interface Skipped {
  file: string;
  reason: string;
  named: boolean;
}

/** Looks at a session more closely than its figures do. */
export type Observer = (recording: Recording) => Pick<Hooks, "onRequest"> & { done(session: Session): void };

function describe({ name, steps, started, format }: Recording, file: string) {
  const models = steps.flatMap((step) => (step.kind === "request" && step.reply ? [step.model] : []));
  const time = new Date(started ?? "");
  return {
    file,
    format,
    title: label(name || firstPrompt(steps) || basename(file), 100),
    started: Number.isNaN(time.getTime()) ? undefined : time.toISOString(),
    models: [...new Set(models)].map((model) => label(model, 60)),
  };
}

/** A fork or a resumed session starts with a copy of its parent's requests, which were paid for once. */
function createCopyFinder(): (recording: Recording) => (request: Request) => boolean {
  const owners = new Map<string | undefined, Pick<Recording, "id" | "continues">>();
  return ({ id, continues }) =>
    ({ key }) => {
      const owner = owners.get(key) ?? { id, continues };
      owners.set(key, owner);
      // The copy may have been played before the original.
      return (continues || owner.continues) && owner.id !== id;
    };
}

/** One file at a time, so that memory holds one session. A file that cannot be played does not stop the rest. */
export async function replayFiles(
  files: Found[],
  method: Method,
  observe?: Observer,
): Promise<{ sessions: Session[]; skipped: Skipped[] }> {
  const sessions: Session[] = [];
  const skipped: Skipped[] = [];
  const copiesIn = createCopyFinder();
  let store: Store | undefined;
  function archive(): Store {
    store ??= openState().archive();
    return store;
  }

  // It draws on stderr, and only if that is a terminal.
  const bar = new SingleBar({
    format: "Replaying {bar} {percentage}%  {file} of {files}",
    barCompleteChar: "█",
    barIncompleteChar: "░",
    barsize: 30,
    clearOnComplete: true,
    linewrap: true,
  });
  bar.start(files.reduce((sum, { bytes }) => sum + bytes, 0) || 1, 0, { file: 1, files: files.length });
  let done = 0;
  for (const [index, { path, bytes, named, problem }] of files.entries()) {
    try {
      if (problem) throw new Error(problem);
      const recording = await readRecording(path, archive);
      const observer = observe?.(recording);
      const { arms, split, notes, ...played } = await play(recording, method, {
        isCopy: copiesIn(recording),
        onRequest: observer?.onRequest,
        onProgress: (share) => bar.update(done + share * bytes, { file: index + 1 }),
      });
      if (played.requests === 0) throw new Error("it holds no request of its own");
      const allNotes = [...recording.notes, ...notes].map((note) => label(note, 300));
      const session = {
        ...describe(recording, path),
        ...played,
        arms: withRatios(arms),
        split: withRounding(split),
        notes: allNotes,
      };
      sessions.push(session);
      observer?.done(session);
    } catch (error) {
      skipped.push({ file: path, named, reason: label((error as Error).message, 300) });
    }
    done += bytes;
  }
  bar.stop();
  return { sessions, skipped };
}
