import type { lookUp } from "@se/compact";
import { projectPath } from "../calls/paths.ts";
import { pathOf, roleOf } from "../calls/roles.ts";
import { foldedReadNotice } from "./repeats.ts";
import type { Shaped, ToolOutput } from "./shape.ts";

interface Folded {
  /** Of the newest fold. */
  handle: string;
  lookUp(): ReturnType<typeof lookUp>;
  recallTool: string;
  root?: string;
}

/** Some readers answer a second read of a file by pointing to the first. If a fold has taken that, this says where it is. */
export function withWayToFile({ call, text, failed }: ToolOutput, folded: Folded): Shaped | undefined {
  const path = roleOf(call) === "reader" && !failed && pathOf(call);
  if (!path || !folded.lookUp().pointsToFolded(projectPath(path, folded.root), text)) return undefined;
  const { handle, recallTool } = folded;
  const way = `${foldedReadNotice(handle)} If this answer points to it, ${recallTool}(file: ${JSON.stringify(path)}) gives the text.]`;
  return { kind: "pointer", handle, text: `${way}\n${text}` };
}
