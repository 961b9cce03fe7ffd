// What the sessions of both versions of OpenCode become on their way to a recording.
import { fields, string } from "@se/clients/fields";
import { type Added as Event, usageOf } from "@se/clients/opencode";
import type { Call } from "@se/compact";
import { withStandIns } from "./images.ts";
import type { Added, Request, Step } from "./recording.ts";
import { timeOf } from "./times.ts";

/** The steps of one stored message, as they would be without the plugin. `key` is its key in the plugin's journal. */
export interface Turn {
  key: string;
  steps: Step[];
}

interface StoredReply {
  key: string;
  /** The fields that both versions have. */
  info: { tokens?: unknown; cost?: unknown; time?: unknown };
  provider: unknown;
  model: unknown;
  events: Event[];
  /** One for each call. The plugin leaves the text of a tool's error as it is, so that has none. */
  outputs: Added["output"][];
  /** Whether a request was made for it, should it have no usage. */
  isAsked: boolean;
}

const isOurs = ({ name }: Call): boolean => name.startsWith("harness_");

export const addedBy = (events: readonly Event[]): Added[] =>
  events.map(({ message, fixed }) => ({ kind: "message", message: withStandIns(message), pinned: fixed }));

export function stepsOfReply({ key, info, provider, model, events, outputs, isAsked }: StoredReply): Step[] {
  const counts = usageOf(info);
  const usage = Object.values(counts).some(Boolean) ? { ...counts, cacheWrite1h: 0, free: info.cost === 0 } : undefined;
  const time = fields(info.time);
  const request: Request = {
    kind: "request",
    key: `opencode ${key} ${JSON.stringify(usage && counts)}`,
    provider: string(provider) ?? "",
    model: string(model) ?? "",
    usage,
    sentAt: timeOf(time.created),
    answeredAt: timeOf(time.completed ?? time.created),
  };
  const [first, ...answers] = addedBy(events);
  if (first?.message.role !== "assistant") return usage ? [request] : [];
  const reply = first.message;
  const ours = reply.calls.length > 0 && reply.calls.every(isOurs);
  const results = answers.map((answer, at): Added => ({ ...answer, ours, output: outputs[at] }));
  return [usage || isAsked ? { ...request, reply, ours } : first, ...results];
}
