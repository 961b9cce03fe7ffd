import Slugger from "github-slugger";
import MarkdownIt, { type Token } from "markdown-it";

/** A paragraph, heading, list item, table row or line of code: the reach within which a value belongs to a name. */
export interface Statement {
  /** An `item` repeats the statements of one list item as a whole. */
  kind: "heading" | "text" | "row" | "code" | "item";
  text: string;
  /** The text without its code. */
  prose: string;
  markdown: string;
  /** The text of the last heading before it. */
  section: string;
  /** Its heading, and the term, outer list item or table head that it belongs to. */
  under: string;
}

/** What the scores need to know of a Markdown page. */
export interface Page {
  /** As a reader sees it: without emphasis, escapes, addresses and comments. */
  text: string;
  /** The same without code. */
  prose: string;
  headings: { depth: number; text: string; empty: boolean }[];
  anchors: Set<string>;
  spans: string[];
  blocks: { text: string; info: string; closed: boolean }[];
  links: string[];
  statements: Statement[];
  /** The first cell and the default's cell, in Markdown, of each row of a table that has a column of defaults. */
  defaults: [string, string][];
  /** Whether front matter, an `<h1>` or a logo stands for the title. */
  titledElsewhere: boolean;
  /** The words of the title, if it has any. */
  title: string;
}

export const MAX_PAGE_BYTES = 256 * 1024;

/** Every statement repeats what it stands under, so a huge heading would be searched once for each of them. */
const MAX_LABEL = 300;

const FRONT_MATTER = /^(---|\+\+\+) *\n[\s\S]*?\n\1 *\n/;
const OWN_ANCHOR = /\{#([\w-]+)\}$/;

// A model in a loop can write any run of brackets or quote marks. markdown-it bounds its nesting and its backtracking.
const parser = new MarkdownIt({ html: true });
parser.validateLink = () => true;
parser.normalizeLink = (address) => address;

const uncommented = (html: string): string => html.replace(/<!--[\s\S]*?(-->|$)/g, "");
const untagged = (html: string): string => parser.utils.unescapeAll(html.replace(/<[^<>]*>/g, " "));
/** Other tags stay, since `Promise<Entry>` is read as one. */
const textOfHtml = (html: string): string =>
  parser.utils.unescapeAll(html.replace(/<\/?(a|b|i|em|strong|code|kbd|span)( [^<>]*)?>/gi, ""));

/** A token with those between it and its closing token. */
interface Block {
  token: Token;
  inner: Block[];
}

function nested(tokens: Token[]): Block[] {
  const open: Block[][] = [[]];
  for (const token of tokens) {
    const block = { token, inner: [] };
    if (token.nesting === -1) open.pop();
    else open.at(-1)?.push(block);
    if (token.nesting === 1) open.push(block.inner);
  }
  return open[0] ?? [];
}

/** A closed fence spans its content and two more lines. */
function isClosed({ type, map, content }: Token): boolean {
  const [start = 0, end = 0] = map ?? [];
  return type === "code_block" || end - start > content.split("\n").length;
}

/** Notes the anchors and the title in a piece of HTML, and returns it without its comments. */
function readHtml(page: Page, html: string): string {
  const shown = uncommented(html);
  for (const [, name = ""] of shown.matchAll(/\b(?:id|name)=["']?([^\s"'>]+)/g)) page.anchors.add(name.toLowerCase());
  const title = shown.search(/<h1[\s>]/i);
  if (title >= 0) page.title ||= untagged(shown.slice(title).split(/<\/h1>/i)[0] ?? "").trim();
  page.titledElsewhere ||= title >= 0 || (page.headings.length === 0 && /<img\s/i.test(shown));
  return shown;
}

type Words = Pick<Statement, "text" | "prose" | "markdown">;

/** The words of a paragraph, heading or cell. Its spans and links are added to the page. */
function readInline(page: Page, { inner }: Block): Words {
  const { children, content: markdown = "" } = inner[0]?.token ?? {};
  const tokens = children ?? [];
  let text = "";
  let prose = "";
  for (const [index, token] of tokens.entries()) {
    const { type, content } = token;
    if (type === "link_open" || type === "image")
      page.links.push(String(token.attrGet("href") ?? token.attrGet("src")));
    if (type === "image") page.titledElsewhere ||= page.headings.length === 0;
    else if (type === "code_inline") {
      page.spans.push(content);
      text += content;
      prose += " ";
    } else if (type === "html_inline") text += textOfHtml(readHtml(page, content));
    else if (type.endsWith("break")) {
      text += "\n";
      prose += "\n";
    } else if (type === "text") {
      // Python's __init__ is a name, though Markdown makes it bold.
      const isDunder = tokens[index - 1]?.markup === "__" && tokens[index + 1]?.markup === "__";
      text += isDunder && /^[a-z_]+$/.test(content) ? `__${content}__` : content;
      prose += content;
    }
  }
  return { text, prose, markdown };
}

const joined = (parts: Words[], between: string): Words => ({
  text: parts.map(({ text }) => text).join(between),
  prose: parts.map(({ prose }) => prose).join(between),
  markdown: parts.map(({ markdown }) => markdown).join(between),
});

/** A short paragraph such as "**`maxAge`** (number)", which serves as a heading. */
const isTerm = ({ markdown, text }: Words): boolean =>
  /^(\*\*|__|`)/.test(markdown) && /^[^\n]{0,79}[^\n.]$/.test(markdown) && !/^default/i.test(text);

const isList = ({ token }: Block): boolean => token.type.endsWith("list_open");
const depthOf = (block?: Block): number | undefined =>
  block?.token.type === "heading_open" ? Number(block.token.tag.slice(1)) : undefined;

function readBlocks(page: Page, all: Block[]): void {
  const slugger = new Slugger();
  const outline: string[] = [];
  let section = "";
  let heading = "";
  let term = "";

  function read(given: Block[], outer: string): void {
    const blocks = given.filter(({ token }) => token.type !== "html_block" || uncommented(token.content).trim());
    function state(kind: Statement["kind"], words: Words, head = ""): void {
      const under = [heading, term, outer, head].map((label) => label.slice(0, MAX_LABEL)).join("\n");
      page.statements.push({ kind, ...words, section, under });
    }

    for (const [index, block] of blocks.entries()) {
      const { token, inner } = block;
      const depth = depthOf(block);
      if (depth) {
        const words = readInline(page, block);
        const text = words.text.replace(OWN_ANCHOR, "").trimEnd();
        const next = blocks[index + 1];
        page.anchors.add(OWN_ANCHOR.exec(words.text)?.[1]?.toLowerCase() ?? slugger.slug(words.text));
        page.headings.push({ depth, text, empty: given === all && (!next || (depthOf(next) ?? 7) <= depth) });
        if (depth === 1 && page.headings.length === 1) page.title ||= text.replace(/<[^<>]*>/g, "").trim();
        outline.length = depth;
        section = text.slice(0, MAX_LABEL);
        outline.push(section);
        heading = /^default( value)?$/i.test(text) ? outline.slice(-2).join("\n") : section;
        term = "";
        state("heading", { ...words, text });
      } else if (token.type === "paragraph_open") {
        const words = readInline(page, block);
        if (given === all && isTerm(words)) term = words.text;
        state("text", words);
      } else if (token.type === "fence" || token.type === "code_block") {
        const text = token.content.replace(/\n$/, "");
        page.blocks.push({ text, info: token.info, closed: isClosed(token) });
        for (const line of text.split("\n")) state("code", { text: line, prose: "", markdown: line });
      } else if (token.type === "html_block") {
        for (const part of readHtml(page, token.content).split(/<\/(?:tr|li|p|dd)>/i)) {
          state("text", { text: textOfHtml(part), prose: untagged(part), markdown: "" });
        }
      } else if (token.type === "blockquote_open") {
        read(inner, outer);
      } else if (isList(block)) {
        for (const item of inner) {
          const first = page.statements.length;
          read(
            item.inner.filter((part) => !isList(part)),
            outer,
          );
          const own = page.statements.slice(first).filter(({ kind }) => kind !== "item");
          if (own.length > 1) state("item", { text: joined(own, "\n").text, prose: "", markdown: "" });
          read(item.inner.filter(isList), own[0]?.text ?? outer);
        }
      } else if (token.type === "table_open") {
        const [head = [], ...rows] = inner
          .flatMap((part) => part.inner)
          .map((row) => row.inner.map((cell) => readInline(page, cell)));
        const column = head.findIndex(({ text }) => /default/i.test(text));
        state("row", { ...joined(head, " | "), markdown: "" });
        for (const row of rows) {
          state("row", joined(row, " | "), column < 0 ? "" : "default");
          if (column > 0) page.defaults.push([row[0]?.markdown ?? "", row[column]?.markdown ?? ""]);
        }
      }
    }
  }
  read(all, "");
}

export function parsePage(markdown: string): Page {
  const whole = markdown.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const title = /^title *[:=](.*)/m.exec(FRONT_MATTER.exec(whole)?.[0] ?? "")?.[1];
  const page: Page = {
    text: "",
    prose: "",
    headings: [],
    anchors: new Set(["top"]),
    spans: [],
    blocks: [],
    links: [],
    statements: [],
    defaults: [],
    titledElsewhere: title !== undefined,
    title: title?.trim().replace(/^["']|["']$/g, "") ?? "",
  };
  // Without its bracket a footnote is plain text. With it, a footnote of one word would define a link.
  const body = whole.replace(FRONT_MATTER, "").replace(/^\[\^/gm, "^");
  readBlocks(page, nested(parser.parse(`${body}\n`, {})));
  const { text, prose } = joined(page.statements, "\n");
  return { ...page, text, prose, links: [...new Set(page.links)] };
}

/** Whether the text has the phrase as whole words: 3 is not in 30, 3.5 or -3, nor `run` in `rerun`. Wrapping is ignored. */
export function mentions(text: string, phrase: string): boolean {
  // Most texts lack even its first word, and that is quicker to see than a pattern is to build.
  if (!text.includes(phrase.split(/\s/, 1)[0] ?? "")) return false;
  const literal = phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
  const before = /^\d/.test(phrase) ? "(?<!\\w|\\d[.,]|(?<![\\w-])-)" : /^\w/.test(phrase) ? "(?<!\\w)" : "";
  const end = /\d$/.test(phrase) ? "(?![\\d_]|[.,]\\d)" : /^--/.test(phrase) ? "(?![\\w-])" : "(?!\\w)";
  return new RegExp(before + literal + (/\w$/.test(phrase) ? end : "")).test(text);
}
