// What a page's examples declare and use. Examples are fragments in any language, so they are matched, not parsed.

/** The most calls that are read. */
const MAX_CALLS = 200;
/** The most characters that are read of each call. */
const MAX_CALL = 2000;
const TAKES_OPTIONS = /\bfunction ([\w$]+)\([^)]{0,300}?(?:\{[^})]{0,300}=|\b(?:options|opts|config)\b)/g;

/** Whatever the repository exports or returns may be one of these. */
const OF_ANY_VALUE = new Set(
  [Function, Map, Set, RegExp, Response, Buffer, Uint8Array].flatMap(({ prototype }) =>
    Object.getOwnPropertyNames(prototype),
  ),
);

const captures = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, name = ""]) => name);

export function importsIn(code: string): { module: string; names: string[] }[] {
  const scripts = code.matchAll(/\{(?<names>[\w$,:\s]{1,500})\} *(?:from|= *require\() *["'](?<module>[^"']+)/g);
  const python = code.matchAll(/^from (?<module>[\w.]+) import (?<names>[\w, ]+)/gm);
  return [...scripts, ...python].map(({ groups: { module = "", names = "" } = {} }) => ({
    module,
    names: names.split(",").flatMap((item) => /[\w$]+/.exec(item.replace(/^\s*type /, ""))?.[0] ?? []),
  }));
}

/** The imports that give a whole module a name. */
export function aliasesIn(code: string): { module: string; name: string }[] {
  const patterns = [
    /^import (?:\* as )?(?<name>[\w$]+)(?:, \{[^{}]{0,500}\})? from ["'](?<module>[^"']+)/gm,
    /^(?:const|let|var) (?<name>[\w$]+) = require\(["'](?<module>[^"']+)/gm,
    /^import (?<module>[\w.]+)(?: as (?<name>\w+))?$/gm,
  ];
  return patterns
    .flatMap((pattern) => [...code.matchAll(pattern)])
    .map(({ groups: { module = "", name } = {} }) => ({ module, name: name ?? module.replace(/\..*/, "") }));
}

/** What follows a module's name, if it is called or has a capital. `lib.js` and `lib.example.org` are no members. */
export function membersUsed(code: string, modules: string[]): string[] {
  const chains = code.matchAll(/(?<![\w$./:-])([\w$]+)((?:(?:\.|::)[\w$]+){1,8})(\(?)/g);
  const roots = new Set(modules);
  return [...chains]
    .filter(([, root = "", members = "", bracket]) => roots.has(root) && (bracket || /[A-Z]/.test(members)))
    .flatMap(([, , members = ""]) => members.match(/[\w$]+/g) ?? [])
    .filter((name) => !OF_ANY_VALUE.has(name));
}

/** The examples' own variables and functions. A signature, with no body or with `export`, claims to be the source's. */
export const declaredIn = (code: string): string[] => [
  ...captures(code, /^[ \t]*(?:const|let|var) ([\w$]+)(?:: [^=\n]{1,80})? *=/gm),
  ...captures(code, /^[ \t]*(?:async )?function ([\w$]+)\([^()]{0,200}\)[^{\n]{0,80}\{/gm),
  ...captures(code, /^([a-z]\w*) = [\w.]+\(/gm),
  ...captures(code, /^(?:async )?def (\w+)\([^()]{0,200}\)[^:\n]{0,80}:\n[ \t]+\w/gm),
  ...captures(code, /^class ([\w$]+)(?: extends |\(\w)/gm),
];

/** The variables that hold what the repository's own classes and factories make. */
export function variablesMade(code: string, own: string[]): string[] {
  const made = code.matchAll(
    /(?<![\w$.])([\w$]+) = (?:await )?(?:new )?(?:[\w$]+\.){0,8}((?:create|make|open|[A-Z])[\w$]*)\(/g,
  );
  const makers = new Set(own);
  return [...made].flatMap(([, variable = "", maker = ""]) => (makers.has(maker) ? [variable] : []));
}

export function methodsCalled(code: string, variables: string[]): string[] {
  const names = new Set(variables);
  return [...code.matchAll(/(?<![\w$.])([\w$]+)\.([\w$]+)\(/g)].flatMap(([, variable = "", method = ""]) =>
    names.has(variable) && !OF_ANY_VALUE.has(method) ? [method] : [],
  );
}

/** The keys of the object that is a call's last argument, and not those of objects within it. */
function keysIn(afterBracket: string): string[] {
  const bare = afterBracket.replace(/(["'`])(?:\\.|(?!\1)[^\\\n])*\1|\/\/.*/g, "0");
  const open: string[] = [];
  let keys: string[] = [];
  for (const [token, key] of bare.matchAll(/[()[\]{}]|(?<![\w$])(?=[\w$])(?<=[{,]\s*)([\w$]+):/g)) {
    if (key) {
      if (open.length === 1 && open[0] === "{") keys.push(key);
    } else if ("([{".includes(token)) {
      if (open.push(token) === 1) keys = [];
    } else if (!open.pop()) return keys;
  }
  return [];
}

/** The options given to those of the repository's functions that take options. What others are given may be data. */
export function optionsGiven(code: string, own: string[], sources: () => Iterable<string>): string[] {
  const names = new Set(own);
  const calls = [...code.matchAll(/(?<![\w$.])([\w$]+)\(/g)]
    .filter(([, name = ""]) => names.has(name))
    .slice(0, MAX_CALLS)
    .map(({ 1: name, 0: { length }, index }) => ({ name, keys: keysIn(code.slice(index + length, index + MAX_CALL)) }))
    .filter(({ keys }) => keys.length > 0);
  const takers = new Set<string | undefined>();
  for (const text of calls.length > 0 ? sources() : [])
    for (const name of captures(text, TAKES_OPTIONS)) takers.add(name);
  return calls.flatMap(({ name, keys }) => (takers.has(name) ? keys : []));
}
