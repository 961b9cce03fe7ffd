// Earlier sessions of a user, as the client stores them.
import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const lineOf = (type: string, content: unknown, more?: object): string =>
  `${JSON.stringify({ type, message: { role: type, content, ...more } })}\n`;

export const replyCalling = (tools: string[], more?: object): string =>
  lineOf(
    "assistant",
    tools.map((name, n) => ({ type: "tool_use", id: `toolu_${n}`, name, input: {} })),
    more,
  );
export const promptSaying = (text: string): string => lineOf("user", text);

/** `daysAgo` orders the sessions. Returns the file's path. */
export function writeTranscript(projects: string, name: string, text: string, daysAgo = 1): string {
  const path = join(projects, `${name}.jsonl`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  const changed = new Date(Date.now() - daysAgo * 86_400_000);
  utimesSync(path, changed, changed);
  return path;
}

/** Sessions in another project, each of which called these tools. */
export function writeHistory(home: string, count: number, tools: string[]): void {
  const text = promptSaying("Go.") + replyCalling(tools);
  for (let n = 0; n < count; n++) writeTranscript(join(home, ".claude/projects"), `-earlier/${n}`, text);
}
