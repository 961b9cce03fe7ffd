import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Amount, Exact, readJson, Text, Version } from "@se/tasks/plumbing";
import { type Static, Type } from "typebox";
import { costOf } from "../plan.ts";
import { RECEIPT, type Receipt, readReceipt } from "./receipt.ts";

export const PROGRESS = "progress.json";

/** `Progress` in adapters/tinker, which writes it. */
const ProgressSchema = Exact({
  version: Version,
  state: Type.Union([Text, Type.Null()]),
  losses: Type.Array(Type.Number()),
  tokens: Amount,
});

export function readProgress(folder: string): Static<typeof ProgressSchema> | undefined {
  return existsSync(join(folder, PROGRESS)) ? readJson(join(folder, PROGRESS), ProgressSchema) : undefined;
}

/** Only a training that was cut short, or that ended before it sent a token, leaves its folder open to another sitting. */
export function demandOpen(folder: string): void {
  if (!existsSync(folder)) return;
  const names = statSync(folder).isDirectory() ? readdirSync(folder).filter((name) => name !== "lock") : undefined;
  if (names?.length === 0) return;
  if (names?.includes(RECEIPT)) {
    const { status, spent } = readReceipt(folder);
    if (status === "completed") throw new Error(`${folder} is in use: its training is complete. Give a new --out.`);
    if (names.includes(PROGRESS) || (names.length === 1 && spent.tokens === 0)) return;
  }
  throw new Error(`${folder} is in use. Give a new folder with --out, so that no receipt is lost.`);
}

/** All that decides which tokens each step gets, and what it does with them. The cap may change. */
const termsOf = ({ service, plan, settings, sha256 }: Receipt) => ({
  service,
  model: plan.model,
  datums: sha256.datums,
  "--epochs": plan.epochs,
  "--batch-size": plan.batchSize,
  "--price": plan.usdPerMillion,
  "--learning-rate": settings.learningRate,
  "--rank": settings.rank,
  "--seed": settings.seed,
});

/** The receipt to go on with: the new one, with what earlier sittings in the folder have trained and spent. */
export function resumed(folder: string, fresh: Receipt): Receipt {
  demandOpen(folder);
  const progress = readProgress(folder);
  if (!progress) return fresh;
  const earlier = readReceipt(folder);
  const before: Record<string, unknown> = termsOf(earlier);
  const changed = Object.entries(termsOf(fresh)).filter(([name, value]) => !isDeepStrictEqual(value, before[name]));
  if (changed.length > 0) {
    const names = changed.map(([name]) => name).join(", ");
    throw new Error(`${folder} holds another training (it differs in: ${names}). Give a new --out.`);
  }
  const { losses, tokens, state } = progress;
  const { started, checkpoint, trainingRun, resumed: sittings = [] } = earlier;
  return {
    ...fresh,
    started,
    checkpoint,
    trainingRun,
    losses,
    spent: { tokens, costUsd: costOf(tokens, fresh.plan.usdPerMillion) },
    resumed: [...sittings, { at: fresh.started, step: losses.length, state: state ?? undefined }],
  };
}
