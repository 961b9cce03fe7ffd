// Which names a project's code declares. Its language is not known, so declarations are matched, not parsed.
import { isProduct, type Source } from "./source.ts";

const COMMENT =
  /^[ \t]*(?:\/\/|#(?![\w[])).*|[ \t](?:\/\/|#) .*|^[ \t]*\/\*[\s\S]*?(?:\*\/|(?![\s\S]))|"""[\s\S]*?"""/gm;
const STRING = /"[^"\n]{0,200}"|'[^'\n]{0,200}'/g;

const DECLARATIONS = [
  /\b(?:function\*?|class|def|fn|func(?: \([^()]{1,80}\))?|struct|enum|trait|interface|type) +([\w$]+)/g,
  // A variable counts at the top of a file. Further in, it is some function's own.
  /^(?:export |pub )?(?:(?:const|let|var|static) +)?([\w$]+)(?=(?:: [^=\n]{1,80})? =)/gm,
  // A method, in the languages that have no keyword for one.
  /(?:^[ \t]+|\{ )(?:[\w<>[\]]+ ){0,4}([\w$]+)\([^()\n]{0,200}\)(?:: [^\n]{1,80}| ?\{)/gm,
  // A field, a key, or a parameter with a type or a default.
  /(?:^|[{,(])[ \t]*(?:readonly |pub )?([\w$]+)\??:[ \t]/gm,
  /[{,(]\s*([\w$]+) ?=[^=>]/g,
  // Go's exported fields and constants, which gofmt indents by one tab.
  /^\t([A-Z]\w*)(?: |$)/gm,
  /\b(?:this|self|exports|prototype|options|opts|config)\.([\w$]+)/g,
];

/** The code that the project ships, without its comments. */
export const codeOf = (source: Source): Source => ({
  paths: [],
  *texts() {
    for (const text of source.texts(isProduct)) yield text.replace(COMMENT, "");
  },
});

/** Those of the words that the code declares. One that it merely holds may be in a string, or be the language's own. */
export function declaredAmong(code: Source, words: string[]): Set<string> {
  const wanted = new Set(words);
  const found = new Set<string>();
  for (const text of wanted.size > 0 ? code.texts() : []) {
    const bare = text.replace(STRING, '""');
    for (const pattern of DECLARATIONS) {
      for (const [, name = ""] of bare.matchAll(pattern)) if (wanted.has(name)) found.add(name);
    }
  }
  return found;
}
