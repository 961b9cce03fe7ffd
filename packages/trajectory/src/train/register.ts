// Adds a checkpoint to pi's models.json. The file is the user's, so every other byte of it stays as it is.
import { chmodSync, existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { startDraft } from "@se/node/drafts";
import { checked, readJson, readText, Text } from "@se/tasks/plumbing";
import { applyEdits, type JSONPath, modify, type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { Type } from "typebox";

const Models = Type.Array(Type.Object({ id: Text }));
const OursSchema = Type.Object({
  providers: Type.Object({ tinker: Type.Object({ api: Text, baseUrl: Text, models: Models }) }),
});
const TheirsSchema = Type.Object({
  providers: Type.Optional(Type.Object({ tinker: Type.Optional(Type.Object({ models: Type.Optional(Models) })) })),
});

export interface Registration {
  file: string;
  model: string;
  added: boolean;
}

/** The path of pi's models.json. If that is a link, as into a repository of dotfiles, the link's target. */
function modelsFile(): string {
  const folder = (process.env.PI_CODING_AGENT_DIR || "~/.pi/agent").replace(/^~(?=$|[/\\])/, homedir);
  const file = join(folder, "models.json");
  return existsSync(file) ? realpathSync(file) : file;
}

/** Throws if pi's file could not take an entry. Like pi, it allows comments and trailing commas. */
export function readPiModels() {
  const file = modelsFile();
  const text = (existsSync(file) && readText(file).trim() && readText(file)) || "{}\n";
  const errors: ParseError[] = [];
  const data = parse(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split("\n").length;
    throw new Error(
      `${file}, line ${line}: it is not JSON (${printParseErrorCode(error.error)}). It was left as it is.`,
    );
  }
  return { file, text, provider: checked(data, TheirsSchema, file).providers?.tinker };
}

function replace(file: string, text: string): void {
  const exists = existsSync(file);
  const mark = exists && readFileSync(file, "utf8").startsWith("\uFEFF") ? "\uFEFF" : "";
  const draft = startDraft(file, mark + text);
  try {
    if (exists) chmodSync(draft.path, statSync(file).mode);
    draft.keep();
  } finally {
    draft.discard();
  }
}

/** Takes the entry from the folder that `train` wrote. If pi already lists the model, nothing changes. */
export function register(folder: string): Registration {
  const entry = join(folder, "models.json");
  if (!existsSync(entry)) throw new Error(`${folder} holds no checkpoint. Give the --out of "se trajectory train".`);
  const ours = readJson(entry, OursSchema).providers.tinker;
  const [model] = ours.models;
  if (!model) throw new Error(`${entry} names no model`);
  const { file, text, provider } = readPiModels();
  if (provider?.models?.some(({ id }) => id === model.id)) return { file, model: model.id, added: false };

  // The user's own entry for Tinker may have another API or address, which their models need.
  const [path, value]: [JSONPath, unknown] = provider
    ? [["providers", "tinker", "models", -1], { ...model, api: ours.api, baseUrl: ours.baseUrl }]
    : [["providers", "tinker"], ours];
  replace(file, applyEdits(text, modify(text, path, value, {})));
  return { file, model: model.id, added: true };
}
