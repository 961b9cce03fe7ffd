// `/evolve` for a host that can show only plain text. What it answers is for the user alone, and goes in no request.
import type { Conversation } from "../conversation/conversation.ts";
import { type FixedText, renderView } from "../conversation/steering/view.ts";
import { moneySaving, savingBySource, tokenSaving } from "./saving.ts";
import { addPin, foldNow, listPins, type Next, pinNamed, removePin, turnTo, undoFold } from "./steer.ts";
import { count, pinLabel } from "./wording.ts";

export interface CommandHost {
  name: string;
  /** So many files, and so many results and replies, are offered for pinning. */
  listed: number;
  /** The folder of the project's archive, lessons and telemetry. */
  stateFolder: string;
  isFile(path: string): boolean;
  /** Writes the whole view to a file, and returns its path. */
  saveView(text: string): string;
  fixedText?: FixedText;
  /** A sentence on what the host sends beyond the view. */
  viewLacks?: string;
  /** Left out by a host that cannot change its history from a command. It then answers `fold` itself. */
  next?: Next;
}

function savingLines(conversation: Conversation, hostName: string): string[] {
  const totals = conversation.totals();
  if (totals.requests === 0) return ["No requests yet."];
  const money = moneySaving(totals);
  const work = [
    count(totals.receipts, "receipt"),
    count(totals.excerpts, "excerpt"),
    count(totals.pointers, "repeat"),
    count(totals.folds, "fold"),
    count(totals.recalls, "recall"),
    ...(totals.faults > 0 ? [count(totals.faults, "fault")] : []),
  ];
  return [
    ...(conversation.canRecall() ? [] : ["The model has no recall tool, so nothing is shortened or folded."]),
    `Against plain ${hostName}, estimated, ${count(totals.requests, "request")}`,
    ...(money ? [`  bill at API prices: ${money.text}`] : []),
    `  context: ${tokenSaving(totals).text}`,
    money ? "Where it came from" : "Where it came from, in tokens",
    ...savingBySource(conversation.split(), !!money).map(
      ({ name, lost, size }) => `  ${name}: ${lost ? "cost" : "saved"} ${size}`,
    ),
    work.join(", "),
  ];
}

function status(conversation: Conversation, host: CommandHost): string {
  return [
    ...(conversation.isOn() ? [] : ["Off for this session. /evolve on resumes."]),
    ...savingLines(conversation, host.name),
    ...conversation.pins().map((pin) => `Pinned: ${pinLabel(pin)}`),
    `State: ${host.stateFolder}`,
    `Profile ${conversation.settings.profile}. /evolve help lists the commands.`,
  ].join("\n");
}

function view(conversation: Conversation, { fixedText, viewLacks, saveView }: CommandHost): string {
  const text = renderView(conversation.view(fixedText));
  return [text.split("\n\n", 1)[0], viewLacks, `All of it is in ${saveView(text)}`].filter(Boolean).join("\n");
}

function pin(conversation: Conversation, typed: string, { isFile, listed }: CommandHost): string {
  if (typed) return addPin(conversation, pinNamed(conversation, typed, isFile));
  const byKind = Map.groupBy(conversation.pinnable(), ({ kind }) => kind);
  return listPins(
    "pin",
    [...byKind.values()].flatMap((pins) => pins.slice(0, listed)),
  );
}

type Word = [word: string, about: string, answer: () => string | Promise<string>];

/** Answers `/evolve WORDS`. Rejects with an error for the user if it cannot. */
export async function answerCommand(words: string, conversation: Conversation, host: CommandHost): Promise<string> {
  const [, asked, typed = ""] = /^(\S*)\s*(.*)$/s.exec(words.trim()) ?? [];
  const { next } = host;
  const unfold: Word[] = next
    ? [["unfold", "Bring the last fold's turns back", () => undoFold(conversation, next)]]
    : [];
  const all: Word[] = [
    ["status", "The saving so far", () => status(conversation, host)],
    ["view", "What the model is sent next", () => view(conversation, host)],
    ["pin", "Keep a file, result or reply whole", () => pin(conversation, typed, host)],
    ["unpin", "Let it be folded again", () => removePin(conversation, typed)],
    ["fold", "Fold the old turns now", () => foldNow(conversation, next ?? { isAtWork: false })],
    ...unfold,
    ["off", "Switch everything off for this session", () => turnTo(conversation, false)],
    ["on", "Switch it on again", () => turnTo(conversation, true)],
    ["help", "This list", () => help],
  ];
  const help: string = all.map(([word, about]) => `/evolve ${word.padEnd(6)}  ${about}`).join("\n");
  const [, , answer] = all.find(([word]) => word === (asked || "status").toLowerCase()) ?? [];
  if (!answer) throw new Error(`There is no /evolve ${asked}.\n${help}`);
  return answer();
}
