import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { writePrivately } from "@se/node/drafts";
import { cacheFolder } from "../cache.ts";

/** In the order of writing: a folder that has the last is complete. */
export const FILES = { template: "chat_template.jinja", config: "tokenizer_config.json", model: "tokenizer.json" };

const NAME = /^(\w[\w.-]*\/\w[\w.-]*)(?:@(\w[\w.-]*))?$/;
const TIMEOUT_MS = 300_000;

async function download(model: string, revision: string, file: string): Promise<Uint8Array | undefined> {
  const { HF_ENDPOINT, HF_TOKEN } = process.env;
  const hub = (HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  try {
    const response = await fetch(`${hub}/${model}/resolve/${revision}/${file}`, {
      headers: HF_TOKEN ? { authorization: `Bearer ${HF_TOKEN.trim()}` } : {},
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.status === 404 && file === FILES.template) return undefined;
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const bytes = new Uint8Array(await response.arrayBuffer());
    // A proxy's login page must not be kept as the tokenizer.
    if (file !== FILES.template) JSON.parse(new TextDecoder().decode(bytes));
    return bytes;
  } catch (error) {
    const { message, cause } = error as Error;
    throw new Error(
      `${model} is not a folder, and its ${file} could not be downloaded (${(cause as Error)?.message ?? message}). ` +
        "Check the name, set HF_TOKEN if the model is gated, or give a folder with --tokenizer.",
    );
  }
}

/** The folder that holds a tokenizer: the one given, or a copy of `owner/name[@revision]` that is downloaded once. */
export async function tokenizerFolder(source: string, mayDownload: boolean): Promise<string> {
  if (statSync(source, { throwIfNoEntry: false })?.isDirectory()) return source;
  const [, model, revision = "main"] = NAME.exec(source) ?? [];
  if (!model || existsSync(source)) throw new Error(`The tokenizer ${source} is neither a folder nor owner/name`);
  const folder = cacheFolder("tokenizers", model, revision);
  if (existsSync(join(folder, FILES.model))) return folder;
  if (!mayDownload) {
    throw new Error(
      `The tokenizer of ${model} is not on this machine, and this command calls no service. ` +
        'Run "se trajectory validate" once to download it, or give a folder with --tokenizer.',
    );
  }
  const files = new Map<string, Uint8Array | undefined>();
  for (const file of [FILES.model, FILES.config, FILES.template])
    files.set(file, await download(model, revision, file));
  for (const file of Object.values(FILES)) {
    const bytes = files.get(file);
    if (bytes) writePrivately(join(folder, file), bytes);
  }
  return folder;
}
