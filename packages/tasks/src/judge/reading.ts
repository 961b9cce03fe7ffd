// Whether a run looked at the source before it wrote its page.
import { posix } from "node:path";
import { pathOf, resultText, type Session } from "../run/session.ts";
import { WORKSPACE } from "../sandbox/places.ts";
import { isPage } from "../task/record.ts";
import { mentions } from "./page/page.ts";

/** How much of the source that a page rests on was read. */
export interface Reading {
  share: number;
  fault?: string;
}

const GREP_LINE = /^(.+?)(?::\d+:|-\d+-) (.*)$/gm;

/** The lines of source in a result. Other pages are no evidence, and a file's name is not its content. */
function sourceIn({ call, result }: Session["calls"][number]): string[] {
  if (result?.isError) return [];
  if (call.name === "read") return isPage(pathOf(call) ?? "") ? [] : [resultText(result)];
  if (call.name !== "grep") return [];
  return [...resultText(result).matchAll(GREP_LINE)].flatMap(([, path = "", line = ""]) =>
    isPage(path) ? [] : [line],
  );
}

/** The calls whose results the model had when it last changed the page. A read in that same reply came too late. */
function callsBeforeWriting({ calls, messages }: Session, target: string): Session["calls"] {
  const writing = calls.findLast(
    ({ call }) => ["edit", "write"].includes(call.name) && pathOf(call) === posix.join(WORKSPACE, target),
  );
  const reply = messages.findIndex(
    (message) => message.role === "assistant" && message.content.some((part) => part === writing?.call),
  );
  const earlier = new Set<unknown>(reply < 0 ? messages : messages.slice(0, reply));
  return calls.filter(({ result }) => earlier.has(result));
}

/** `names` are those that the run wrote about. With none to look for, any source will do. */
export function readingOf(session: Session, target: string, names: string[]): Reading {
  const seen = callsBeforeWriting(session, target).flatMap(sourceIn);
  if (seen.length === 0) return { share: 0, fault: "wrote the page before it had read any source" };
  const unseen = names.filter((name) => !seen.some((text) => mentions(text, name)));
  if (unseen.length === 0) return { share: 1 };
  return { share: 1 - unseen.length / names.length, fault: `never read the source of ${unseen.join(", ")}` };
}
