// The mod's connection to the helper process. Once the helper has failed, every question resolves to `undefined`.
import pLimit from "p-limit";
import type { Answer, Input, Operation, Output, Question } from "../protocol.ts";
import type { Client } from "./client.ts";

/** The timeout after which the helper counts as hung. Reducing the largest log takes far less. */
const PATIENCE_MS = 30_000;
/** Splits a question into pieces, since Claude Code accepts at most 4 MiB in one write. */
const PIECE = /[\s\S]{1,500000}/gu;

export const IS_OFF = "self-evolve is not running. `se recall HANDLE` in a shell prints archived text.";

let token: unknown;
let hasFailed = false;
const told: Question[] = [];
const inTurn = pLimit(1);

export function giveUp($: Client, reason: unknown): undefined {
  if (hasFailed) return undefined;
  hasFailed = true;
  const why = (reason instanceof Error ? reason.message : String(reason)).replace(/\s+/g, " ").slice(0, 300);
  $.ui.log(`self-evolve is off until Claude Code is restarted, and nothing is lost: ${why}`);
  if (token !== undefined) $.process.close({ token }).catch(() => {});
  return undefined;
}

export const isWorking = (): boolean => !hasFailed;

async function start($: Client): Promise<unknown> {
  const node = (await $.env.get("SE_NODE")) || "node";
  try {
    return (await $.process.open({ argv: [node, `${$.plugin.root}/helper/main.js`] })).token;
  } catch (error) {
    throw new Error(`its helper could not be started with "${node}". It needs Node 22.19 or later. ${error}`);
  }
}

async function exchange($: Client, question: string): Promise<Answer> {
  token ??= await start($);
  for (const text of question.match(PIECE) ?? []) await $.process.send({ token, text });
  let line = "";
  let complaint = "";
  while (!line.endsWith("\n")) {
    const piece = await $.process.read({ token });
    if ("exit" in piece) throw new Error(`its helper stopped. ${complaint}`);
    if (piece.stream === "stdout") line += piece.text;
    else complaint += piece.text;
  }
  return JSON.parse(line) as Answer;
}

async function askNow($: Client, question: string): Promise<unknown> {
  if (hasFailed) return undefined;
  // Closing the helper ends the read that waits for it.
  const timer = $.clock.after(PATIENCE_MS, () => giveUp($, "its helper does not answer."));
  try {
    const { value, problems } = await exchange($, question);
    for (const problem of problems) $.ui.log(`self-evolve: ${problem}`);
    return value;
  } catch (error) {
    return giveUp($, error);
  } finally {
    timer.cancel();
  }
}

/** Buffers an operation that needs no answer. It is sent with the next question, which saves a round trip. */
export function tell<Name extends Operation>(operation: Name, input: Input<Name>): void {
  if (!hasFailed) told.push({ operation, input });
}

/** Questions are answered one at a time, in order. It never rejects. */
export function ask<Name extends Operation>(
  $: Client,
  operation: Name,
  input: Input<Name>,
): Promise<Output<Name> | undefined> {
  const question = `${JSON.stringify([...told.splice(0), { operation, input }])}\n`;
  return inTurn(() => askNow($, question)).catch(() => undefined) as Promise<Output<Name> | undefined>;
}
