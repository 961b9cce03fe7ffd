// The client keeps a code checkpoint under its prompt's id, and gives every row a new id in a compaction. No interface
// moves a checkpoint, so after a resume `/rewind` restores no code from before a fold. The user decides which matters more.
import type { Client } from "./client.ts";

const AGREED = "foldsMayCostCheckpoints";
const FOLD = "Fold, and save";
const KEEP = "Keep the checkpoints";
const PRICE = "once you have closed and resumed a session, /rewind cannot restore code from before its last fold";

/** How the client was started. */
export interface Run {
  isInteractive: boolean;
  hadCheckpoints?: boolean;
}

let wasDismissed = false;

const isOn = (value?: string): boolean => /^(?:1|true|yes|on)$/i.test(value ?? "");

async function hasRewind($: Client, { isInteractive, hadCheckpoints }: Run): Promise<boolean> {
  // A run that makes no checkpoints may go on with a session that has some.
  if (hadCheckpoints) return true;
  if (isOn(await $.env.get("CLAUDE_CODE_DISABLE_FILE_CHECKPOINTING"))) return false;
  if (!isInteractive) return isOn(await $.env.get("CLAUDE_CODE_ENABLE_SDK_FILE_CHECKPOINTING"));
  return (await $.config.list()).find(({ key }) => key === "checkpoints")?.value !== false;
}

/** Whether a fold may cost checkpoints, or nothing if the user has yet to be asked. */
export async function consent($: Client, run: Run): Promise<boolean | undefined> {
  try {
    if (!(await hasRewind($, run))) return true;
    const agreed = await $.store.get(AGREED);
    if (typeof agreed === "boolean") return agreed;
    return wasDismissed ? false : undefined;
  } catch {
    return false;
  }
}

/** `gain` says what folding saves. An answer holds for every session, and a dismissal until the client is restarted. */
export async function askConsent($: Client, gain = "Folding old turns lowers the bill"): Promise<boolean> {
  const question = `${gain}, but ${PRICE}. Fold from now on?`;
  const answer = await $.ui.ask(question, { header: "self-evolve", options: [FOLD, KEEP] }).catch(() => undefined);
  wasDismissed = true;
  if (answer === FOLD || answer === KEEP) await $.store.set(AGREED, answer === FOLD).catch(() => {});
  return answer === FOLD;
}

/** For `/evolve checkpoints`. Returns what holds afterwards. */
export async function chooseAgain($: Client): Promise<string> {
  await askConsent($);
  return (await consent($, { isInteractive: true }))
    ? "Folds are made wherever they pay."
    : "No fold will cost a checkpoint.";
}
