import type { Prices } from "@se/compact";
import { type Activity, type LessonStorage, type PinTarget, parseSettings, type Settings } from "@se/harness";
import { fieldsOf, PricesSchema } from "@se/harness/plumbing";
import type { Driver } from "@se/store";
import { type TSchema, Type } from "typebox";
import { Value } from "typebox/value";

export interface HarnessOptions extends Omit<Settings, "prices"> {
  /** Names of tools whose kind their name does not give away. `toolKinds` has more kinds. */
  shells?: readonly string[];
  readers?: readonly string[];
  editors?: readonly string[];
  /** Per million tokens. They time the folds and price the saving. One list, or a list for each model id. */
  prices?: Prices | Settings["prices"];
  /** The model's context window in tokens. The history is folded before it fills. */
  window?: number;
  /** Above this, even a file or a diff that the model asked for gets an excerpt. Default 100,000, or `window` if less. */
  maxContentChars?: number;
  /** Whether the model refuses its reasoning after a change before it. Guessed from the model's id unless given. */
  boundReasoning?: boolean;
  /** Where the archive is kept. In memory unless given. */
  driver?: Driver;
  /** Required with a `driver`. No conversation can read another's part of it. */
  conversationId?: string;
  /** On unless `false`. */
  maskSecrets?: boolean;
  /** Where lessons outlive the conversation. In memory unless given. */
  lessons?: LessonStorage;
  /** The project's folder, so that a relative and an absolute path are known to be one file. */
  root?: string;
  /** Told once of each thing that the harness could not do. `console.warn` unless given. */
  onWarning?: (message: string) => void;
  /** Told of each shortened result and each fold, when it is first sent. */
  onEvent?: (event: Activity) => void;
  /** What stays whole through every fold. Give every instance of a conversation the same. */
  pins?: readonly PinTarget[];
  /** `false` adds no cache breakpoints for Claude. */
  cacheBreakpoints?: boolean;
}

const text = Type.String({ minLength: 1 });
const method = Type.Function([], Type.Unknown(), { description: "a function" });
const names = Type.Array(Type.String(), { description: "a list of tool names" });
const size = Type.Integer({ minimum: 1000, description: "a whole number of at least 1,000" });
const flag = Type.Boolean({ description: "a boolean" });
const string = Type.String({ description: "a string" });

/** Each description completes the error for a bad value. */
const OWN_OPTIONS: Record<Exclude<keyof HarnessOptions, keyof Settings>, TSchema> = {
  shells: names,
  readers: names,
  editors: names,
  window: size,
  maxContentChars: size,
  boundReasoning: flag,
  driver: Type.Object(
    { read: method, write: method, list: method },
    { description: "a driver from @se/store, such as unstorageDriver(storage)" },
  ),
  conversationId: string,
  maskSecrets: flag,
  lessons: Type.Object({ load: method, save: method }, { description: "an object with load and save" }),
  root: string,
  onWarning: method,
  onEvent: method,
  pins: Type.Array(
    Type.Union([Type.Object({ file: text }), Type.Object({ toolCallId: text }), Type.Object({ reply: text })]),
    { description: "a list of { file }, { toolCallId } or { reply }, each with a text" },
  ),
  cacheBreakpoints: flag,
};

/** One list holds for every model. Keys that we do not read are dropped, so that it can come from another catalogue. */
function pricesById(prices: unknown): unknown {
  const lists = Object.values(fieldsOf(prices));
  if (prices === undefined || (lists.length > 0 && lists.every((list) => fieldsOf(list).input !== undefined)))
    return prices;
  const list = Value.Clean(PricesSchema, Value.Clone(prices));
  if (Value.Check(PricesSchema, list)) return { "*": list };
  throw new Error(
    '"prices" must be { input, output, cacheRead, cacheWrite } with numbers from 0, of which input is required, or such a list for each model id',
  );
}

/** Checks the options, and returns those that are settings of the core. */
export function checkOptions(options: HarnessOptions): Settings {
  const shared: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(options)) {
    const schema = Object.hasOwn(OWN_OPTIONS, key) && OWN_OPTIONS[key as keyof typeof OWN_OPTIONS];
    if (!schema) shared[key] = value;
    else if (value !== undefined && !Value.Check(schema, value))
      throw new Error(`"${key}" must be ${(schema as { description: string }).description}`);
  }
  const settings = parseSettings({ ...shared, prices: pricesById(options.prices) }, Object.keys(OWN_OPTIONS));
  const { shells = [], readers = [], editors = [] } = options;
  const lists = Object.entries({ editor: editors, reader: readers, shell: shells });
  const kinds = lists.flatMap(([kind, tools]) => tools.map((tool) => [tool, kind]));
  return { ...settings, toolKinds: { ...Object.fromEntries(kinds), ...settings.toolKinds } };
}
