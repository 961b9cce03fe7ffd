// A result's text on the wire. Many clients send a command's output as JSON, in which only the output is shortened.
import type { Result } from "@se/compact";
import type { Incoming } from "../history/format.ts";
import { readValue } from "../results/values.ts";

export function readResult(result: Result): Incoming {
  const { text, details, failed, exitCode, fromProcess } = readValue(result.text, { isText: true });
  const around = [details, result.details].filter(Boolean).join("\n");
  return {
    message: {
      ...result,
      text,
      failed: result.failed || (failed ?? result.failed),
      ...(around && { details: around }),
    },
    output: fromProcess ? { exitCode, fromProcess } : {},
  };
}

/** What to send for a result that came as `original`, so that the model reads `text` in it. */
export const resultText = (original: string, text: string): string =>
  String(readValue(original, { isText: true }).withText?.(text) ?? text);
