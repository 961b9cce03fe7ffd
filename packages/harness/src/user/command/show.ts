import { counted, sliceWhole } from "@se/text";
import { short, singleLine } from "../wording.ts";
import { type Answer, present } from "./answer.ts";
import { type Asked, type CommandHost, type Completion, firstOf, type Typing } from "./host.ts";

interface Archived {
  handle: string;
  about: string;
}

const LABEL_CHARS = 50;

/** The time of day, with the date if that is not today. */
function when(time: Date): string {
  const day = time.toDateString() === new Date().toDateString() ? {} : ({ month: "short", day: "numeric" } as const);
  return time.toLocaleString("en", { ...day, hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
}

/** The project's archived texts, newest first. */
async function textsIn(archive: CommandHost["archive"]): Promise<Archived[]> {
  const texts = (await archive.list()).filter(({ kind }) => kind === "text");
  return texts.map(({ id, label, chars, createdAt }) => ({
    handle: `se://${id}`,
    about: `${when(new Date(createdAt))} ${sliceWhole(singleLine(label), 0, LABEL_CHARS)} (${short(chars)} chars)`,
  }));
}

const rowOf = ({ handle, about }: Archived): string => `${handle} ${about}`;

async function showText(handle: string, host: CommandHost): Promise<Answer> {
  const { text, kind, label } = await host.archive.get(handle);
  if (kind === "image") return "That is an image. The model can see it again with harness_recall.";
  const title = singleLine(`${handle} ${label}`);
  return present(host, { title, summary: `${title} (${counted(text.length, "character")})`, text });
}

export async function show({ argument, host }: Asked): Promise<Answer> {
  if (argument) return showText(argument, host);
  const texts = await textsIn(host.archive);
  if (texts.length === 0) return "Nothing has been archived in this project yet.";
  if (!host.pick) return ["Use /evolve show with a handle:", ...firstOf(texts, host).map(rowOf)].join("\n");
  const chosen = await host.pick("Newest in this project's archive", texts, rowOf);
  return chosen && showText(chosen.handle, host);
}

export async function completeShow({ host }: Typing): Promise<Completion[]> {
  const texts = await textsIn(host.archive);
  return texts.map(({ handle, about }) => ({ value: handle, label: handle, description: about }));
}
