import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { AutocompleteItem } from "@earendil-works/pi-tui";
import { MECHANISMS, PROFILES, type Settings } from "@se/harness";
import { count, pinKey, pinLabel, turnTo } from "@se/harness/plumbing";
import { oneLine, printable } from "@se/node";
import type { Session, SessionOf } from "../session.ts";
import { type Paint, panel } from "../ui/panel.ts";
import { tell } from "../ui/text.ts";
import { archived, show } from "./show.ts";
import { fold, pin, unfold, unpin, view } from "./steer.ts";

/** Each word, what may follow it, and what it does. */
const WORDS: [string, string, string][] = [
  ["status", "", "The saving and the switches"],
  ["view", "", "What the model is sent next"],
  ["pin", "[PATH]", "Keep a file, result or reply through folds"],
  ["unpin", "[PATH]", "Let it be folded again"],
  ["fold", "", "Fold the old turns now"],
  ["unfold", "", "Bring the last fold's turns back"],
  ["off", "", "Switch everything off for this session"],
  ["on", "", "Switch it on again"],
  ["show", "[HANDLE]", "Read an archived output in full"],
  ["profile", "NAME", PROFILES.join(", ")],
  ["lessons", "", "List lessons; add remove ID, or clear"],
  ["reset", "", "Set the counters to zero"],
  ["reducer", "[on|off]", "Receipts in place of logs"],
  ["pack", "[on|off]", "Excerpts of large outputs"],
  ["compact", "[on|off]", "Folding of old turns"],
  ["fusion", "[on|off]", "then_run and the reminder to verify"],
  ["bpe", "[on|off]", "Facts, subgoals and lessons"],
  ["help", "", "This list"],
];
const HELP = WORDS.map(([word, rest, about]) => `/evolve ${`${word} ${rest}`.padEnd(16)}  ${about}`).join("\n");

const SECOND_WORDS = [
  ...MECHANISMS.flatMap((name) => [`${name} on`, `${name} off`]),
  ...PROFILES.map((name) => `profile ${name}`),
  ...["lessons remove", "lessons clear"],
];

function misuse(word: string): Error {
  const known = WORDS.find(([name]) => name === word);
  if (!known) return new Error(`"${word}" is not a command. These are:\n${HELP}`);
  const rest = { profile: PROFILES.join("|"), lessons: "[remove ID|clear]" }[word] ?? known[1];
  return new Error(`Use /evolve ${word} ${rest}`.trim());
}

function change(settings: Settings, done: string, session: Session, ctx: ExtensionContext): string {
  const overridden = settings.profile && process.env.SE_PROFILE?.trim() === session.conversation.settings.profile;
  if (!overridden) session.conversation.configure(settings);
  for (const follow of session.onConfigure) follow();
  const outcome = overridden
    ? `SE_PROFILE is set, so the profile stays ${session.conversation.settings.profile}.`
    : done;
  try {
    session.project.saveSettings(settings);
    return `${outcome} Saved in .self-evolve/config.json.`;
  } catch (error) {
    tell(ctx, `Not saved, so the change lasts for this session only. ${oneLine((error as Error).message)}`, "warning");
    return outcome;
  }
}

async function lessons({ conversation }: Session, [action, ...ids]: string[], paint: Paint): Promise<string> {
  const all = await conversation.lessons.list();
  if (action === undefined) {
    const rows = all.map(({ id, text, uses, sources: [source] }) => {
      const origin = source ? `; from session ${source.session}, ${source.at.slice(0, 10)}` : "";
      return `${paint("accent", oneLine(id))}  ${paint("text", oneLine(text))}\n${paint("dim", `        ${count(uses, "use")}${oneLine(origin)}`)}`;
    });
    return rows.join("\n") || "This project has no lessons yet.";
  }
  if (action === "clear" ? ids.length > 0 : action !== "remove" || ids.length === 0) throw misuse("lessons");
  const unknown = ids.find((id) => !all.some((lesson) => lesson.id === id));
  if (unknown) throw new Error(`No lesson has the id "${unknown}". /evolve lessons lists them.`);
  const doomed = new Set(action === "clear" ? all.map(({ id }) => id) : ids);
  for (const id of doomed) await conversation.lessons.remove(id);
  return `Removed ${count(doomed.size, "lesson")}.`;
}

async function run(
  args: string,
  pi: ExtensionAPI,
  session: Session,
  ctx: ExtensionContext,
): Promise<string | undefined> {
  const [word = "status", ...rest] = args.toLowerCase().split(/\s+/).filter(Boolean);
  const value = rest.join(" ");
  const paint: Paint = (color, text) => (ctx.mode === "tui" ? ctx.ui.theme.fg(color, text) : text);
  const mechanism = MECHANISMS.find((name) => name === word);
  const profile = PROFILES.find((name) => name === value);
  const typed = args.trim().slice(word.length).trim();
  if (word === "pin") return pin(typed, session, ctx);
  if (word === "unpin") return unpin(typed, session, ctx);
  if (word === "lessons") return lessons(session, rest, paint);
  if (word === "show" && rest.length <= 1) return show(rest[0], session, ctx);
  if (word === "profile" && profile) return change({ profile }, `The profile is ${profile}.`, session, ctx);
  if (mechanism && ["", "on", "off"].includes(value)) {
    if (!session.conversation.isOn()) throw new Error("Everything is off for this session. Use /evolve on first.");
    const on = value ? value === "on" : !session.conversation.settings[mechanism];
    return change({ [mechanism]: on }, `${mechanism} is ${on ? "on" : "off"}.`, session, ctx);
  }
  if (value) throw misuse(word);
  if (word === "status") return panel(session, paint);
  if (word === "help") return HELP;
  if (word === "profile") return `The profile is ${session.conversation.settings.profile}. ${misuse(word).message}`;
  if (word === "view") return view(pi, session, ctx);
  if (word === "fold") return fold(session, ctx);
  if (word === "unfold") return unfold(session, ctx);
  if (word !== "reset" && word !== "on" && word !== "off") throw misuse(word);
  if (word === "reset") session.conversation.resetTotals();
  const done = word === "reset" ? "Counters reset." : turnTo(session.conversation, word === "on");
  for (const follow of session.onConfigure) follow();
  return done;
}

async function completions(typed: string, session?: Session): Promise<AutocompleteItem[]> {
  if (session && typed.startsWith("show ")) {
    const texts = await archived(session);
    return texts.map(({ handle, about }) => ({ value: `show ${handle}`, label: handle, description: about }));
  }
  const verb = /^(?:un)?pin(?= )/.exec(typed)?.[0];
  if (session && verb) {
    const pins =
      verb === "pin"
        ? session.conversation.pinnable().filter(({ kind }) => kind === "file")
        : session.conversation.pins();
    return pins.map((one) => ({ value: `${verb} ${oneLine(pinKey(one))}`, label: oneLine(pinLabel(one)) }));
  }
  if (session && typed.startsWith("lessons remove ")) {
    return (await session.conversation.lessons.list()).map(({ id, text }) => ({
      value: `lessons remove ${oneLine(id)}`,
      label: oneLine(id),
      description: oneLine(text),
    }));
  }
  if (typed.includes(" ")) return SECOND_WORDS.map((value) => ({ value, label: value }));
  return WORDS.map(([value, , description]) => ({ value, label: value, description }));
}

export function registerCommand(pi: ExtensionAPI, sessionOf: SessionOf): void {
  let current: Session | undefined;
  pi.on("session_start", (_event, ctx) => {
    current = sessionOf(ctx);
  });

  pi.registerCommand("evolve", {
    description: "See what the model is sent and what that saves; pin, fold, unfold, or switch parts",
    async getArgumentCompletions(prefix) {
      const typed = prefix.trimStart().replace(/\s+/g, " ");
      const items = (await completions(typed, current).catch(() => [])).filter(({ value }) => value.startsWith(typed));
      // While a completion is on offer, Enter takes it instead of running the command.
      return items.length === 0 || items.some(({ value }) => value === typed) ? null : items;
    },
    async handler(args, ctx) {
      const session = sessionOf(ctx);
      try {
        const answer = await run(args, pi, session, ctx);
        if (answer !== undefined) tell(ctx, answer);
      } catch (error) {
        if (!session.closed) tell(ctx, printable((error as Error).message), "error");
      }
    },
  });
}
