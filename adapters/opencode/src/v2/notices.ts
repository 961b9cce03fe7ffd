// A plugin of OpenCode 2 runs in its server, which has no screen. It sends events, and `tui.ts` shows them.
import type { Rpc } from "@opencode/plugin/rpc";

export const ID = "self-evolve";
export const WRAPPED_ID = `${ID}-wrapped`;

export interface Notice {
  text: string;
  /** An `answer` or a `refusal` is what `/evolve` said. */
  kind: "info" | "warning" | "answer" | "refusal";
  session?: string;
}

export const NOTICES = {
  id: ID,
  methods: {},
  events: { notice: { schema: { type: "object" } } },
} as const satisfies Rpc.PortableDefinition;
