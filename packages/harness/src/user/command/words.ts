// The words of `/evolve`. The help, the errors for misuse, the completions and the hosts' hints all follow from this table.
import { PROFILES } from "../../settings.ts";
import type { Answer } from "./answer.ts";
import { fold, unfold } from "./folds.ts";
import type { Ability, Asked, Completion, Typing } from "./host.ts";
import { completeLessons, lessons } from "./lessons.ts";
import { completePin, completeUnpin, pin, unpin } from "./pins.ts";
import { completeShow, show } from "./show.ts";
import { status } from "./status.ts";
import { type Mechanism, profile, reset, toggle, turn } from "./switches.ts";
import { view } from "./view.ts";

/** What may follow a word. It can always be left out. */
interface Argument {
  label: string;
  /** For the error on misuse, where the label says too little. */
  usage?: string;
  /** The only values, which are also the completions. */
  choices?: readonly string[];
  pattern?: RegExp;
  /** Keep its case and its spaces, as a path needs. */
  isVerbatim?: boolean;
  complete?(typing: Typing): Completion[] | Promise<Completion[]>;
}

export interface Word {
  name: string;
  argument?: Argument;
  about: string;
  /** `otherwise` follows the name of a host that lacks the ability. */
  needs?: { ability: Ability; otherwise: string };
  /** Throws an error for the user if it cannot do what was asked. */
  answer(asked: Asked): Answer | Promise<Answer>;
}

const switchFor = (name: Mechanism, about: string, needs?: Word["needs"]): Word => ({
  name,
  argument: { label: "[on|off]", choices: ["on", "off"] },
  about,
  needs,
  answer: (asked) => toggle(name, asked),
});

export const WORDS: readonly Word[] = [
  { name: "status", about: "The saving and the switches", answer: status },
  { name: "view", about: "What the model is sent next", answer: view },
  {
    name: "pin",
    argument: { label: "[PATH]", isVerbatim: true, complete: completePin },
    about: "Keep a file, result or reply through folds",
    answer: pin,
  },
  {
    name: "unpin",
    argument: { label: "[PATH]", isVerbatim: true, complete: completeUnpin },
    about: "Let it be folded again",
    answer: unpin,
  },
  { name: "fold", about: "Fold the old turns now", answer: fold },
  {
    name: "unfold",
    about: "Bring the last fold's turns back",
    needs: { ability: "unfold", otherwise: "cannot take folded turns back. Pin what you need instead." },
    answer: unfold,
  },
  {
    name: "checkpoints",
    about: "Choose again between folds and /rewind's code checkpoints",
    needs: { ability: "checkpoints", otherwise: "loses no checkpoint by a fold, so there is nothing to choose." },
    // In a terminal the host answers this itself, with its own dialog.
    answer: () => "This is asked in a dialog, which needs a terminal.",
  },
  { name: "off", about: "Switch everything off for this session", answer: (asked) => turn(false, asked) },
  { name: "on", about: "Switch it on again", answer: (asked) => turn(true, asked) },
  {
    name: "show",
    argument: { label: "[HANDLE]", pattern: /^\S+$/, complete: completeShow },
    about: "Read an archived output in full",
    answer: show,
  },
  { name: "profile", argument: { label: "[NAME]", choices: PROFILES }, about: PROFILES.join(", "), answer: profile },
  {
    name: "lessons",
    argument: {
      label: "[ACTION]",
      usage: "[remove ID|clear]",
      pattern: /^(remove .+|clear)$/,
      complete: completeLessons,
    },
    about: "List lessons; add remove ID, or clear",
    answer: lessons,
  },
  { name: "reset", about: "Set the counters to zero", answer: reset },
  switchFor("reducer", "Receipts in place of logs"),
  switchFor("pack", "Excerpts of large outputs"),
  switchFor("compact", "Folding of old turns"),
  switchFor("fusion", "The reminder to verify, and any then_run", {
    ability: "remind",
    otherwise: "has neither then_run nor the reminder to verify, so there is nothing to switch.",
  }),
  // Saving the change alone is no way out: a resumed session would then start with other tools.
  switchFor("bpe", "Facts, subgoals and lessons", {
    ability: "change-tools",
    otherwise: `cannot change its tools in a session. Set "bpe" in .self-evolve/config.json, restart it and begin a new session.`,
  }),
  { name: "help", about: "This list", answer: ({ host }) => help(host.can) },
];

export const wordsFor = (can: readonly Ability[]): Word[] =>
  WORDS.filter(({ needs }) => !needs || can.includes(needs.ability));

export function help(can: readonly Ability[]): string {
  const rows = wordsFor(can).map(({ name, argument, about }) => ({ usage: `${name} ${argument?.label ?? ""}`, about }));
  const width = Math.max(...rows.map(({ usage }) => usage.length));
  return rows.map(({ usage, about }) => `/evolve ${usage.padEnd(width)}  ${about}`).join("\n");
}
