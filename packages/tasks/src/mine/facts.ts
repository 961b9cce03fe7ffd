// What a page says that the shipped code bears out. Tests, examples and comments hold made-up names, so they are left out.
import { showsExample, statesDefault } from "../judge/page/coverage.ts";
import { declaredAmong } from "../judge/page/declared.ts";
import { BUILT_IN, looksLikeCode, namesIn } from "../judge/page/grounding.ts";
import { mentions, type Page } from "../judge/page/page.ts";
import { foundIn, type Source } from "../judge/page/source.ts";

interface Default {
  name: string;
  value: string;
}

/** Words that pages put in backticks as sample values, commands and keywords. A page is right without them. */
const NOISE = new Set(
  [
    "foo bar baz qux quux foobar spam eggs hello world example test demo sample error value result data options",
    "yes true false null none nil undefined nan off string number boolean object array function void any never",
    "git npm npx pnpm yarn node deno bun pip python cargo make bash curl docker sudo",
    "const let var def class new this self return else try catch finally import require export from type default main master",
  ].flatMap((line) => line.split(" ")),
);

/** `fooBar` and `my_function` are sample names too. */
const isNoise = (name: string): boolean =>
  NOISE.has(name.toLowerCase()) || /^(foo|my)([A-Z_]|$)/.test(name) || (looksLikeCode(name) && BUILT_IN.has(name));

/** A name in lower case, such as `onError`, is a function or an option. */
const isError = (name: string): boolean => /^[^a-z]\w*(Error|Exception)$|^ERR_|^E_/.test(name);
const undashed = (name: string): string => name.replace(/^--/, "");
const firstSpan = (text = ""): string | undefined => /`([^`]+)`/.exec(text)?.[1];

function defaultsIn({ defaults, statements }: Page): Default[] {
  const bare = (text: string) => /^(-?[\d.]+|true|false)$/.exec(text)?.[0];
  const inTables = defaults.map(([first, cell]) => [firstSpan(first), firstSpan(cell) ?? bare(cell)]);
  const inProse = statements.flatMap(({ markdown }) =>
    [...markdown.matchAll(/`([^`]+)`[^`]{0,120}?\bdefaults?\b(?: to| is|:)?\s`([^`]+)`/gi)].map((found) =>
      found.slice(1),
    ),
  );
  const pairs = [...inTables, ...inProse].flatMap(([span, value]) => {
    const name = namesIn(span ?? "").at(-1)?.name;
    // A default of `undefined` is no default, which an honest page may say in other words or not at all.
    return name && value?.trim() && value.trim() !== "undefined" ? [[name, value.trim()] as const] : [];
  });
  return [...new Map(pairs)].map(([name, value]) => ({ name, value }));
}

/** A name and what is then given to it: `a = 1`, `a: int = 1`, `a: 1`, `a ?? 1`, or a flag's `"a", 1`. */
const ASSIGNMENT =
  /(?<![\w$-])([\w$-]+)(?:["'],|["']?(?:: [\w.|[\] ]{1,80}?)? *(?:=|:|\?\?|\|\|)) *["']?(?=(.{0,200}))/g;

/** Those of the defaults that the code gives to their names. A page also says "defaults to" of other things, such as types. */
export function assignedIn(code: Source, defaults: Default[]): Default[] {
  const assigned = new Set<Default>();
  for (const text of defaults.length > 0 ? code.texts() : []) {
    for (const [, name = "", rest = ""] of text.matchAll(ASSIGNMENT)) {
      for (const item of defaults.filter((one) => undashed(one.name) === undashed(name))) {
        const value = item.value.replace(/^["']|["']$/g, "");
        if (rest.startsWith(value) && mentions(rest.slice(0, value.length + 2), value)) assigned.add(item);
      }
    }
  }
  return defaults.filter((item) => assigned.has(item));
}

/** A statement that raises an error, and the two lines to which its message may have been wrapped. */
const RAISING = /(\b(throw|raise|panic|bail|Err)\b|Errorf?\(|errors\.New\().*(\n.*){0,2}/g;

/** The agent is not told a required message, so it must be one that the code raises, and not any quoted sentence. */
const raisedIn = (source: Source): Source => ({
  paths: [],
  *texts() {
    for (const text of source.texts()) yield text.match(RAISING)?.join("\n") ?? "";
  },
});

/** Those of the flags that the code spells out. That it has the word `mode` does not make `--mode` its flag. */
function flagsIn(code: Source, flags: string[]): string[] {
  const spelt = new Set<string>();
  for (const text of flags.length > 0 ? code.texts() : []) {
    for (const flag of flags) if (mentions(text, flag)) spelt.add(flag);
  }
  return [...spelt];
}

/** The names in the page's code spans. Those that are surely code come first, and among them those that it uses most. */
function namesOf(page: Page): string[] {
  const named = page.spans
    .flatMap(namesIn)
    .filter(({ name }) => name.length > 2 && !(name in globalThis) && !isNoise(undashed(name)));
  return [...Map.groupBy(named, ({ name }) => name)]
    .map(([name, uses]) => ({ name, uses: uses.length, sure: uses.some(({ sure }) => sure) }))
    .sort((a, b) => Number(b.sure) - Number(a.sure) || b.uses - a.uses)
    .map(({ name }) => name);
}

function messagesOf({ statements }: Page): string[] {
  return statements
    .filter(({ text, under }) => /error|throw|raise|fail|refuse/i.test(`${under} ${text}`))
    .flatMap(({ markdown }) => [...markdown.matchAll(/`([^`]+)`|"([^"`]+)"/g)])
    .map(([, span, quote]) => span ?? quote ?? "")
    .filter((phrase) => /^[A-Za-z]\S*( \S+){2,}$/.test(phrase) && !/ -|[={]/.test(phrase));
}

export function factsOf(page: Page, code: Source) {
  const names = namesOf(page);
  const flags = names.filter((name) => name.startsWith("--"));
  const own = new Set([...declaredAmong(code, names), ...flagsIn(code, flags)]);
  const real = names.filter((name) => own.has(name) && mentions(page.text, name));
  const symbols = real.filter((name) => !isError(name));
  const stated = defaultsIn(page).filter((item) => real.includes(item.name) && statesDefault(page, item));
  return {
    symbols,
    defaults: assignedIn(code, stated),
    errors: [...real.filter(isError), ...foundIn(raisedIn(code), messagesOf(page))],
    examples: symbols.filter((name) => showsExample(page, name)),
  };
}
