import { existsSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { hashOfFile, readJson, writeJson } from "../../files.ts";
import type { Layout } from "../../layout.ts";
import { APIS } from "../../proxy/apis.ts";
import { MIN_SECRET_LENGTH } from "../../proxy/proxy.ts";
import { probe } from "../../sandbox/probe.ts";
import { runtime } from "../../sandbox/runtime.ts";
import { environmentOf, readOnlyMounts, type Sandbox, WORKSPACE, writableIn } from "../../sandbox/sandbox.ts";
import { HostSchema, promptsOf, readTask, type Task } from "../../task/prepare.ts";
import { changedPaths, SnapshotSchema, snapshotOf } from "../../task/snapshot.ts";
import { armed } from "../agent.ts";
import type { Arm, ResolvedArm } from "../arm.ts";
import { type CapReceipt, demand, type IsolationReceipt, type KeyReceipt } from "./receipts.ts";
import { filesHolding, rehearse, rehearseCap } from "./rehearsal.ts";

/** For a proof of the sandbox alone. A rehearsal puts its own server in place of this address. */
export const NO_MODEL: Arm = {
  model: "scripted/script",
  api: "openai-completions",
  baseUrl: "http://127.0.0.1",
  prices: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
};

export function sandboxOf(at: Layout, { tools, record }: Task): Sandbox {
  const { mounts: folders, checkout } = readJson(at.host, HostSchema);
  const shell = tools.includes("bash");
  return { workspace: at.workspace, session: at.sessionFolder, shell, folders, checkout, commandEnv: record.env };
}

const heading = (at: Layout) => ({
  version: 1 as const,
  at: new Date().toISOString(),
  taskSha256: hashOfFile(at.task),
});

/** Writes the receipt only if every claim holds. */
export async function verifyIsolation(at: Layout, arm: ResolvedArm): Promise<IsolationReceipt> {
  const task = readTask(at);
  if (existsSync(at.requests)) throw new Error(`${at.root} has been run. Prepare a new folder for another run.`);
  rmSync(at.isolation, { force: true });
  const { family, target } = task.record;
  const base = sandboxOf(at, task);
  const sandbox = armed(base, arm);
  const source = base.checkout ?? readJson(at.host, HostSchema).source;
  const proofs = await probe(sandbox, {
    inside: {
      ...(family === "write-page" && { "the removed page": join(WORKSPACE, target) }),
      ".git": join(WORKSPACE, ".git"),
    },
    outside: {
      ...(family !== "pass-check" && { "the reference": realpathSync(at.reference) }),
      "the task's record": realpathSync(at.task),
      ...(existsSync(source) && { "the source repository": realpathSync(source) }),
    },
  });
  const changed = changedPaths(new Map(readJson(at.baseline, SnapshotSchema).files), snapshotOf(at.workspace));
  proofs.push({ claim: "the workspace is as it was prepared", holds: changed.length === 0, found: changed[0] });
  demand("Isolation", proofs);
  proofs.push(...(await rehearse(base, arm, task.tools)).tools);
  demand("Isolation", proofs);

  const receipt: IsolationReceipt = {
    ...heading(at),
    proofs,
    versions: runtime().versions,
    writable: writableIn(sandbox),
    readOnly: readOnlyMounts(sandbox).map((mount) => mount.at),
    environment: Object.keys(environmentOf(sandbox)),
  };
  writeJson(at.isolation, receipt);
  return receipt;
}

export async function verifyKey(at: Layout, task: Task, arm: ResolvedArm, key: string | undefined): Promise<void> {
  const sandbox = sandboxOf(at, task);
  const proofs = [...(await rehearse(sandbox, arm, task.tools)).key];
  if (key && key.length >= MIN_SECRET_LENGTH) {
    const given = JSON.stringify([armed(sandbox, arm), arm.record, promptsOf(task)]);
    const [file] = [at.workspace, ...(arm.extension?.mounts.map(({ from }) => from) ?? [])].flatMap((path) =>
      filesHolding(path, key),
    );
    proofs.push(
      { claim: "the key is not in the sandbox's environment, settings or prompt", holds: !given.includes(key) },
      { claim: "the key is in no file of the workspace or the extension", holds: !file, found: file },
    );
  }
  demand("Key delivery", proofs);
  const endpoint = arm.upstream.baseUrl.replace(/\/+$/, "") + APIS[arm.upstream.api].path;
  writeJson(at.key, { ...heading(at), proofs, endpoint, keyEnv: arm.record.keyEnv } satisfies KeyReceipt);
}

export async function verifyCap(at: Layout, { upstream }: ResolvedArm, capUsd: number): Promise<void> {
  const proofs = await rehearseCap(upstream, capUsd);
  demand("The cost cap", proofs);
  writeJson(at.cap, { ...heading(at), proofs, capUsd, prices: upstream.prices } satisfies CapReceipt);
}
