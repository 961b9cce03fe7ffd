import type { ToolName } from "@se/harness";
import { toolsOn } from "@se/harness/internal";
import type { Project } from "@se/node";

export const toolsOf = ({ config }: Project): ToolName[] => toolsOn({ bpe: config.bpe !== false });

export const mimeOf = (dataUrl: string): string => dataUrl.split(/[:;]/)[1] ?? "";
