// Reads the requests that reached the scripted server.
import { textOf } from "./anthropic.ts";
import { blocksOf, sign } from "./rules.ts";

export const HANDLE = /se:\/\/[0-9a-f]{12}/;

export const seenIn = (request) => request.messages.map(textOf).join("\n");
export const turnsOf = ({ messages }) => messages.filter(({ role }) => role !== "system");
export const lastResult = (request) =>
  textOf(
    turnsOf(request)
      .flatMap(blocksOf)
      .findLast(({ type }) => type === "tool_result"),
  );
const blockKeys = (request) =>
  turnsOf(request)
    .flatMap(blocksOf)
    .map((block) => sign(block.type === "tool_result" ? textOf(block) : block));

/** The places of the requests that do not start with the one before. */
export const rewritesIn = (requests) =>
  requests.flatMap((request, at) => {
    const before = at > 0 ? blockKeys(requests[at - 1]) : [];
    const now = blockKeys(request);
    return before.every((key, index) => key === now[index]) ? [] : at;
  });
