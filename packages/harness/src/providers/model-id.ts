/** What a model's id says, without what a host or a gateway adds to it. */
export interface ModelName {
  /** `claude-opus-4-5` for `us.anthropic.claude-opus-4-5-20251101-v1:0` and for `anthropic/claude-opus-4.5`. */
  name: string;
  /** The name without its version: `claude-opus`, `gpt-sol`. */
  family: string;
  /** The first word of a maker's models, such as `claude`, if the id has one that we know. */
  brand?: string;
  version?: number;
}

const CLAUDE_FAMILIES = ["opusplan", "opus", "sonnet", "haiku", "fable", "mythos"];
/** `gpt-oss` comes before `gpt`, since it shares neither its prices nor its rules. */
const BRANDS = [
  "claude",
  "gpt-oss",
  "gpt",
  "gemini",
  "grok",
  "deepseek",
  "kimi",
  "glm",
  "minimax",
  "mimo",
  "mistral",
  "muse",
];
/** Their weights are not published, so nobody runs them locally, and resellers charge what the maker does. */
const CLOSED_BRANDS = ["claude", "gpt", "gemini", "grok"];
const BRAND = new RegExp(`(?<![a-z])(?:${[...BRANDS, ...CLAUDE_FAMILIES].join("|")})(?![a-z])`);

/** Removed in this order. */
const DECORATIONS = [
  /\[.*\]$/, // Claude Code's [1m]
  /^.*\//, // a gateway's path, or an ARN
  /^(?:[a-z-]+\.)*(?:anthropic|openai|google|meta|mistral|moonshotai|moonshot|minimax|qwen|zai|xai)\./, // Bedrock
  /@.*$|(?:-v?\d)?:\d$|(?<=claude.*)-v\d$|:[a-z]+$/, // Vertex's date, Bedrock's revision, a gateway's route
  /-20\d\d-?\d\d-?\d\d(?!\d)/,
];
/** As in `opus-4-5`, `gpt-6-1-sol`, `kimi-k3` and `deepseek-v4`. */
const VERSION = /-[kmv]?(\d{1,2})(?:-(\d))?(?=-|$)/;
/** These name a release of a model, and not another model. */
const RELEASE = /-(?:latest|preview|exp|\d+)(?=-|$)/g;

export function parseModelId(modelId: string): ModelName {
  const bare = DECORATIONS.reduce((id, decoration) => id.replace(decoration, ""), modelId.trim().toLowerCase());
  const dashed = bare.replace(/[._ :]|(?<=\d)p(?=\d)/g, "-");
  const found = BRAND.exec(dashed);
  const isAlias = !!found && CLAUDE_FAMILIES.includes(found[0]);
  const name =
    (isAlias ? "claude-" : "") + dashed.slice(found?.index).replace(/^(gpt|glm|opus|sonnet|haiku)(?=\d)/, "$1-");
  const [, major, minor = "0"] = VERSION.exec(name) ?? [];
  return {
    name,
    family: name.replace(VERSION, "").replace(RELEASE, ""),
    brand: isAlias ? "claude" : found?.[0],
    version: major ? Number(`${major}.${minor}`) : undefined,
  };
}

export const isClosed = (modelId: string): boolean => CLOSED_BRANDS.includes(parseModelId(modelId).brand ?? "");
