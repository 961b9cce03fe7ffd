import { type BranchState, commit, renderState, track } from "@se/bpe";
import { type Static, type TObject, Type } from "typebox";
import { Value } from "typebox/value";
import { roleOf } from "../calls/roles.ts";
import type { Lessons } from "./lessons.ts";
import { type RecallSources, recall } from "./recall.ts";

export interface ToolAnswer {
  text: string;
  /** As a `data:` URL. */
  image?: string;
}

export interface ToolContext extends RecallSources {
  lessons: Lessons;
  state: { get(): BranchState; set(state: BranchState): void };
}

interface Tool {
  description: string;
  parameters: TObject;
  /** A line for the system prompt. */
  guideline?: string;
  run(input: unknown, context: ToolContext): Promise<ToolAnswer>;
}

function tool<Parameters extends TObject>(
  about: { description: string; parameters: Parameters; guideline?: string },
  run: (input: Static<Parameters>, context: ToolContext) => Promise<ToolAnswer>,
): Tool {
  return {
    ...about,
    async run(input, context) {
      const [error] = Value.Errors(about.parameters, input);
      if (error) throw new Error(`Bad arguments: ${error.instancePath.slice(1)} ${error.message}`);
      return run(input as Static<Parameters>, context);
    },
  };
}

/** Every word here is sent with every request. */
export const TOOLS = {
  harness_recall: tool(
    {
      description:
        "Read archived text by its se:// handle: a page (from 0), a line range, or a search (text or regex, with context lines). With no handle, list or search the whole archive, or get a file's last seen text, or the Nth user prompt with its reply.",
      guideline:
        "Long outputs and old turns are archived under se:// handles. Use harness_recall for what is left out, not a rerun.",
      parameters: Type.Object({
        handle: Type.Optional(Type.String()),
        page: Type.Optional(Type.Integer({ minimum: 0 })),
        lines: Type.Optional(Type.String({ description: "e.g. 120-180" })),
        search: Type.Optional(Type.String()),
        context: Type.Optional(Type.Integer()),
        file: Type.Optional(Type.String()),
        prompt: Type.Optional(Type.Integer()),
      }),
    },
    recall,
  ),

  harness_commit: tool(
    {
      description: "Record a finished subgoal. It stays in view when old turns are folded.",
      guideline:
        "Send harness_commit, harness_track and harness_note along with other calls, not in a turn of their own.",
      parameters: Type.Object({ subgoal: Type.String() }),
    },
    async ({ subgoal }, { state }) => {
      state.set(commit(state.get(), subgoal));
      return { text: "Recorded." };
    },
  ),

  harness_track: tool(
    {
      description: "Keep a fact in view for this task, such as a port or a decision. An empty value forgets the key.",
      parameters: Type.Object({ key: Type.String(), value: Type.String() }),
    },
    async ({ key, value }, { state }) => {
      state.set(track(state.get(), key, value));
      return { text: value.trim() ? "Tracked." : "Forgotten." };
    },
  ),

  harness_note: tool(
    {
      description: "Save a lesson about this project for later sessions.",
      parameters: Type.Object({ insight: Type.String() }),
    },
    async ({ insight }, { lessons }) => ({ text: (await lessons.add(insight)).merged ? "Already known." : "Saved." }),
  ),

  harness_state: tool(
    {
      description: "Show tracked facts, finished subgoals, and the project's lessons that match the query.",
      parameters: Type.Object({ query: Type.Optional(Type.String()) }),
    },
    async ({ query = "" }, { state, lessons }) => {
      const found = await lessons.lookUp(query).then(
        (all) => all.map(({ text }) => `- ${text}`),
        (error: Error) => [`(unavailable: ${error.message})`],
      );
      const parts = [renderState(state.get()), ...(found.length > 0 ? ["Lessons:", ...found] : [])];
      return { text: parts.filter(Boolean).join("\n") || "Nothing found." };
    },
  ),
};

export type ToolName = keyof typeof TOOLS;

const NAMES = Object.keys(TOOLS) as ToolName[];

/** Which of our tools a call is for, behind any prefix that the host gives it. */
export const ownToolOf = (name: string): ToolName | undefined =>
  roleOf({ name, input: {} }) === "harness" ? NAMES.find((own) => name.endsWith(own)) : undefined;

/** The tools that a model gets under these settings. */
export const toolsOn = ({ bpe }: { bpe: boolean }): ToolName[] =>
  NAMES.filter((name) => bpe || name === "harness_recall");

/** With its guideline, so that only an agent that has the tool is told to use it, and no system prompt is touched. */
export const unsignedDescriptionOf = (name: ToolName): string =>
  [TOOLS[name].description, TOOLS[name].guideline].filter(Boolean).join(" ");

/** It ends the recall tool's description in a host that answers that tool itself. A proxy leaves such requests alone. */
export const HOST_SIGN = "[se:host]";

export const signed = (name: ToolName, description: string): string =>
  name === "harness_recall" ? `${description} ${HOST_SIGN}` : description;

/** For a host that answers the tool itself. */
export const descriptionOf = (name: ToolName): string => signed(name, unsignedDescriptionOf(name));
