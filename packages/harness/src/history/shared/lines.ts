// Decisions as lines of JSON for a shared store. A secret is stored as its place in the history.
import { maskField } from "@se/store/plumbing";
import type { Decision } from "../../journal/journal.ts";
import { parseMasked, stringifyMasked, stringifyQuotes } from "../../journal/masked-json.ts";
import { type Source, secretReader } from "../../journal/places.ts";
import { pacer } from "../pace.ts";

type Sources = () => readonly Source[];

export interface Lines {
  /** Returns a function that reads a line, or gives nothing if the history lacks one of its secrets. */
  reader(sources: Sources): (line: string) => Decision | undefined;
  /** Nothing if another instance could not read it back exactly, and so would send other bytes. */
  write(decision: Decision, sources: Sources): Promise<string | undefined>;
}

/** By the name of a field, its texts. Some secrets are known only by that name. */
type Texts = Map<string, Set<string>>;

function textsIn(decision: Decision): { json: string; texts: Texts } {
  const texts: Texts = new Map();
  const json = stringifyQuotes(decision, (value, name) => {
    texts.set(name, (texts.get(name) ?? new Set()).add(`${value}`));
    return value;
  });
  return { json, texts };
}

async function hasSecret(texts: Texts, clean: Texts): Promise<boolean> {
  const breathe = pacer();
  for (const [name, some] of texts) {
    for (const text of some) {
      if (clean.get(name)?.has(text)) continue;
      if (maskField(text, name) !== text) return true;
      await breathe();
    }
  }
  return false;
}

export function createLines(masks: boolean): Lines {
  const known = new WeakMap<Decision, string | undefined>();
  /** The last snapshot that had no secret. The next shares most of its texts, which then need no search. */
  let cleanSnapshot: Decision | undefined;

  function reader(sources: Sources): ReturnType<Lines["reader"]> {
    let secretAt: ReturnType<typeof secretReader> | undefined;
    return (line) => {
      const secrets: (string | undefined)[] = [];
      const [decision] = parseMasked([line], ({ place, mask }) => {
        secretAt ??= secretReader(sources());
        secrets.push(place && secretAt(place));
        return secrets.at(-1) ?? mask;
      }) as Decision[];
      if (!decision || secrets.includes(undefined)) return undefined;
      if (decision.type === "snapshot" && secrets.length === 0) cleanSnapshot = decision;
      known.set(decision, line);
      return decision;
    };
  }

  async function lineFor(decision: Decision, sources: Sources): Promise<string | undefined> {
    if (!masks) return JSON.stringify(decision);
    const isSnapshot = decision.type === "snapshot";
    const { json, texts } = textsIn(decision);
    const clean = isSnapshot && cleanSnapshot ? textsIn(cleanSnapshot).texts : new Map();
    if (await hasSecret(texts, clean)) {
      const line = stringifyMasked(decision, sources);
      return JSON.stringify(reader(sources)(line)) === json ? line : undefined;
    }
    if (isSnapshot) cleanSnapshot = decision;
    return json;
  }

  return {
    reader,
    async write(decision, sources) {
      if (!known.has(decision)) known.set(decision, await lineFor(decision, sources));
      return known.get(decision);
    },
  };
}
