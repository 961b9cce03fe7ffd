import { TOOLS, type ToolName } from "@se/harness";
import { toolsOn } from "@se/harness/internal";
import type { Project } from "@se/node";

export const toolsOf = ({ config }: Project): ToolName[] => toolsOn({ bpe: config.bpe !== false });

/** The guideline is in the description, so that only an agent that has the tool is told to use it. */
export const descriptionOf = (name: ToolName): string =>
  [TOOLS[name].description, TOOLS[name].guideline].filter(Boolean).join(" ");

export const mimeOf = (dataUrl: string): string => dataUrl.split(/[:;]/)[1] ?? "";
