import { withinConversation } from "./conversation.ts";
import { type Driver, type Entry, MAX_CHARS, type Stored, UNAVAILABLE } from "./driver.ts";
import { idOf, parseHandle, toHandle } from "./handle.ts";
import { memoryDriver } from "./memory.ts";
import { type RecallRequest, recallEverywhere, recallList, recallSeries, recallText } from "./reading/recall.ts";
import { maskSecrets } from "./secrets/mask.ts";

export interface StoreOptions {
  /** In memory unless given. */
  driver?: Driver;
  /** Gives the store a part of the driver that no other conversation can recall or list. A shared driver needs it. */
  conversationId?: string;
  /** The time in milliseconds. It orders the listing and is never part of a handle. */
  now?: () => number;
  /** On unless `false`. */
  maskSecrets?: boolean;
  /** The name under which the model calls `recall`. An answer that suggests another call then names it. */
  recallTool?: string;
}

export interface Store {
  /** Resolves once the text is stored, with the text as stored: well-formed, and with its secrets masked. */
  put(text: string, about?: Partial<Pick<Entry, "label" | "kind">>): Promise<{ handle: string; text: string }>;
  /** The handle that `put` gives this text. Stores nothing. */
  handleOf(text: string, kind?: Entry["kind"]): string;
  /** Rejects with the reason if the text is not there or is damaged. */
  get(handle: string): Promise<Stored>;
  /** Newest first. */
  list(): Promise<Entry[]>;
  /** A bounded answer for a model: a line in brackets that says what follows, then the text. */
  recall(request: RecallRequest): Promise<string>;
}

const EVICTED = "it was evicted to keep the archive small. Run the command or read the file again";
const LABEL_CHARS = 120;

function driverOf({ driver = memoryDriver(), conversationId }: StoreOptions): Driver {
  if (conversationId !== undefined) return withinConversation(driver, conversationId);
  if (driver.shared) throw new Error("A shared store needs a conversationId, to keep conversations apart.");
  return driver;
}

function unlessUnavailable(error: Error): undefined {
  if (error.name === UNAVAILABLE) throw error;
}

export function createStore(options: StoreOptions = {}): Store {
  const { now = Date.now, recallTool } = options;
  const driver = driverOf(options);

  function prepare(text: string, kind: Entry["kind"] = "text"): string {
    if (text.length > MAX_CHARS) throw new Error(`The archive takes texts of up to ${MAX_CHARS} characters.`);
    return (kind === "image" || options.maskSecrets === false ? text : maskSecrets(text)).toWellFormed();
  }

  async function checked<T extends Stored | "evicted">(id: string, reading?: Promise<T | undefined>) {
    const found = await reading?.catch((cause: Error) => {
      unlessUnavailable(cause);
      throw new Error(`${toHandle(id)} cannot be read: ${cause.message}`, { cause });
    });
    if (typeof found === "object" && (typeof found.text !== "string" || idOf(found.text) !== id))
      throw new Error(`${toHandle(id)} is damaged: its text does not match its handle.`);
    return found;
  }

  const find = (id: string): Promise<Stored | undefined> => checked(id, driver.read(id));

  async function get(handle: string): Promise<Stored> {
    const id = parseHandle(handle);
    const found = (await find(id)) ?? (await checked(id, driver.seek?.(id)));
    if (typeof found === "object") return found;
    throw new Error(`${toHandle(id)} is not in the archive${found ? `: ${EVICTED}` : ""}.`);
  }

  async function list(): Promise<Entry[]> {
    // An id with a dot belongs to a conversation on the same driver.
    const own = (await driver.list()).filter(({ id }) => !id.includes("."));
    return own.sort((a, b) => b.createdAt - a.createdAt || (a.id < b.id ? -1 : 1));
  }

  return {
    get,
    list,
    handleOf: (text, kind) => toHandle(idOf(prepare(text, kind))),

    async put(original, { label = "", kind = "text" } = {}) {
      const text = prepare(original, kind);
      const id = idOf(text);
      driver.hold?.(id);
      // A damaged copy counts as none, so archiving a text again mends it.
      const existing = await find(id).catch(unlessUnavailable);
      if (existing && existing.text !== text) throw new Error(`Another text already has the handle ${toHandle(id)}.`);
      if (!existing) {
        const name = prepare(label).replace(/\s+/g, " ").trim().slice(0, LABEL_CHARS).toWellFormed();
        await driver.write({ id, kind, label: name, chars: text.length, createdAt: now(), text });
      }
      return { handle: toHandle(id), text };
    },

    async recall(request) {
      if (request.handle && request.search && !request.lines && request.earlier?.length)
        return recallSeries(
          [request.handle, ...request.earlier],
          (handle) => get(handle).catch(unlessUnavailable),
          request,
          recallTool,
        );
      if (request.handle) return recallText(await get(request.handle), request, recallTool);
      if (request.lines) throw new Error("A line range needs a handle.");
      const readable = (id: string): Promise<Stored | undefined> => find(id).catch(unlessUnavailable);
      return request.search ? recallEverywhere(await list(), readable, request) : recallList(await list(), request);
    },
  };
}
