// The helper: one Node process for each run of the client. It holds the core, which a mod cannot since it has no Node.
import { reporter } from "@se/node";
import { announceLoad } from "@se/node/load";
import type { Answer, Question } from "../protocol.ts";
import { createHandlers } from "./operations.ts";

const problems: string[] = [];
const report = reporter((problem) => problems.push(problem));
const handlers = createHandlers(report);
await announceLoad();

async function carryOut({ operation, input }: Question): Promise<unknown> {
  try {
    return await handlers[operation](input as never);
  } catch (error) {
    report(`${operation} failed, and Claude Code goes on without it: ${(error as Error).message}`, operation);
    return undefined;
  }
}

async function answer(line: string): Promise<Answer> {
  let value: unknown;
  for (const question of JSON.parse(line) as Question[]) value = await carryOut(question);
  return { value, problems: problems.splice(0) };
}

// Not readline, which also ends a line at U+2028, and JSON leaves that as it is.
let question = "";
for await (const piece of process.stdin.setEncoding("utf8") as AsyncIterable<string>) {
  question += piece;
  if (!piece.endsWith("\n")) continue;
  process.stdout.write(`${JSON.stringify(await answer(question))}\n`);
  question = "";
}
await handlers.close({});
