import { counted } from "@se/text";
import { sizeOf } from "../budget.ts";
import { sum } from "../collections.ts";
import type { Body } from "../format.ts";
import type { Document } from "../lines/document.ts";
import { strayLines } from "../lines/stray-lines.ts";
import { abridgeJson } from "./abridge.ts";
import { type JsonNode, readJson } from "./tree.ts";

/** JSON may come with warnings or HTTP headers around it, up to this share of the text. */
const MAX_STRAY_SHARE = 0.15;

/** JSON or a stream of JSON values: the structure, sample items and the odd ones out. */
export function json({ lines }: Document): Body | undefined {
  const { values, strays, isCut } = readJson(lines);
  const [first] = values;
  if (!first || sum(strays.map((index) => lines[index]?.length ?? 0)) > sizeOf(lines) * MAX_STRAY_SHARE)
    return undefined;
  const root = values.length === 1 ? first : asArray(values);
  const kind =
    values.length > 1
      ? `${counted(values.length, "JSON value")}, shown as one array`
      : `a JSON ${root.kind} of ${counted(root.children.length, root.kind === "array" ? "item" : "key")}`;
  return {
    format: "json",
    about: isCut ? `${kind} that breaks off unfinished` : kind,
    render(budget) {
      const others = strayLines(lines, strays, budget);
      return [abridgeJson(root, budget - sizeOf(others) - 1, root.first < root.last), ...others];
    },
  };
}

function asArray(children: JsonNode[]): JsonNode {
  const size = sum(children.map((child) => child.size + 1)) + 1;
  return { kind: "array", text: "", children, size, first: children[0]?.first ?? 1, last: children.at(-1)?.last ?? 1 };
}
