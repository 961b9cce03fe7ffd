import { createHash } from "node:crypto";
import { createReadStream, mkdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { maskSecrets } from "@se/store";
import { lock, writeJson } from "@se/tasks/plumbing";
import type { Plan } from "../plan.ts";
import type { Renderer } from "../render/renderer.ts";
import type { Survey } from "../survey.ts";
import { OWN_VERSION } from "../versions.ts";
import { type Job, type Listeners, runAdapter } from "./adapter.ts";
import { entriesFor, serviceUrl } from "./entries.ts";
import { note, RECEIPT, type Receipt, type Settings } from "./receipt.ts";
import { PROGRESS, resumed } from "./resume.ts";

export interface Order extends Omit<Listeners, "onEvent"> {
  datums: string;
  out: string;
  plan: Plan;
  maxCostUsd: number;
  settings: Settings;
  saveEvery: number;
  records: Survey["records"];
  renderer: Renderer;
  onStep(receipt: Receipt): void;
}

/** A service may quote a bad key in its error. */
function masked(text: string): string {
  const key = process.env.TINKER_API_KEY?.trim();
  return maskSecrets(key ? text.replaceAll(key, "[key]") : text);
}

async function hashOfLargeFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

const jobOf = ({ plan, settings, sha256, maxCostUsd }: Receipt, { datums, out, saveEvery }: Order): Job => ({
  version: 1,
  model: plan.model,
  datums,
  datums_sha256: sha256.datums,
  epochs: plan.epochs,
  batch_size: plan.batchSize,
  learning_rate: settings.learningRate,
  rank: settings.rank,
  seed: settings.seed,
  usd_per_million: plan.usdPerMillion,
  max_cost_usd: maxCostUsd,
  progress: resolve(out, PROGRESS),
  save_every: saveEvery,
});

/** The receipt is on disk before the first call, and again after each event. */
async function carryOut(order: Order, receipt: Receipt): Promise<Receipt> {
  const { out, plan, records, renderer, stop, kill } = order;
  const earlier = receipt.checkpoint;
  writeJson(join(out, RECEIPT), receipt);
  if (receipt.resumed) order.onLog(`Resuming after step ${receipt.losses.length} of ${plan.steps}.`);
  const code = await runAdapter(jobOf(receipt, order), {
    stop,
    kill,
    onLog: (line) => order.onLog(masked(line)),
    onEvent(event) {
      note(receipt, event.event === "failed" ? { ...event, error: masked(event.error) } : event);
      writeJson(join(out, RECEIPT), receipt);
      if (event.event === "step") order.onStep(receipt);
    },
  });

  if (receipt.checkpoint !== earlier && receipt.losses.length === plan.steps) receipt.status = "completed";
  else receipt.status = stop.aborted && !receipt.error ? "interrupted" : "failed";
  if (receipt.status === "failed") receipt.error ??= `the adapter ended early, with exit code ${code}`;
  receipt.ended = new Date().toISOString();
  const teachers = records.map(({ teacher }) => teacher);
  const entries = receipt.checkpoint ? entriesFor(receipt.checkpoint, renderer.profile, teachers) : {};
  for (const [name, entry] of Object.entries(entries)) writeJson(join(out, name), entry);
  writeJson(join(out, RECEIPT), receipt);
  if (receipt.status === "completed") rmSync(join(out, PROGRESS), { force: true });
  return receipt;
}

/** Spends money. If the folder holds this training unfinished, it goes on from the last saved state. */
export async function train(order: Order): Promise<Receipt> {
  const { datums, out, plan, maxCostUsd, settings, records, renderer, stop } = order;
  const receipt: Receipt = {
    version: 1,
    status: "running",
    promoted: false,
    service: masked(serviceUrl()),
    started: new Date().toISOString(),
    maxCostUsd,
    plan,
    settings,
    spent: { tokens: 0, costUsd: 0 },
    losses: [],
    templateOptions: renderer.profile.templateOptions ?? {},
    versions: { trajectory: OWN_VERSION },
    sha256: { datums: await hashOfLargeFile(datums), ...renderer.sha256 },
    records,
  };
  if (stop.aborted) return { ...receipt, status: "interrupted" };
  mkdirSync(out, { recursive: true, mode: 0o700 });
  const unlock = lock(out, "training");
  try {
    return await carryOut(order, resumed(out, receipt));
  } finally {
    unlock();
  }
}
