// `/evolve fold` folds by running `/compact`, which the client refuses while another command is under way.
import type { Client } from "./client.ts";
import { findCopies } from "./screen.ts";

/** Given to that `/compact`, so that it is told apart from the user's. */
export const ASKED_FOLD = "self-evolve fold now";
/** The client does not say when our own command has ended. */
const WAITS_MS = [0, 200, 1000, 5000];

const keyOf = (session: string): string => `foldAskedIn:${session}`;

/** For a run that goes on after the command. */
export function foldSoon($: Client, [wait = 0, ...later]: number[] = WAITS_MS): void {
  $.clock.after(wait, () => {
    $.command.run({ command: "compact", args: ASKED_FOLD }).then(
      () => findCopies($),
      (error) => (later.length > 0 ? foldSoon($, later) : $.ui.log(`self-evolve could not fold: ${error}`)),
    );
  });
}

/** For a run that ends with the command. */
export async function foldAtNextStart($: Client): Promise<void> {
  await $.store.set(keyOf(await $.session.id()), true);
}

/** Whether the session's last run asked for a fold. It says so once. */
export async function takeAskedFold($: Client): Promise<boolean> {
  const key = keyOf(await $.session.id());
  if (!(await $.store.get(key))) return false;
  await $.store.delete(key);
  return true;
}
