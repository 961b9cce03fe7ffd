// Reads a script of Codex's code mode. It runs nothing, and of a script that is not plain it reports only the strings.
import type { Script } from "@se/harness/plumbing";
import { type AnyNode, type CallExpression, type Program, parse, type Token, tokTypes } from "acorn";

/** Thrown where a value depends on more than the source. */
class NotPlain extends Error {}

/** Names by which a script can stop early, or reach the tools without naming them. */
const ESCAPES = ["exit", "eval", "Function", "globalThis"];
const PRINTERS = ["text", "notify", "image", "audio", "generatedImage", "yield_control"];

type Constants = ReadonlyMap<string, unknown>;
/** acorn's types leave out a token's value. */
type Word = Token & { value?: unknown };

/** The dotted name of `a` or `a.b`. */
function nameOf(node: AnyNode): string | undefined {
  if (node.type === "Identifier") return node.name;
  if (node.type !== "MemberExpression" || node.computed || node.object.type !== "Identifier") return undefined;
  return `${node.object.name}.${nameOf(node.property)}`;
}

const isCallOf = (node: AnyNode | undefined, name: string): node is CallExpression =>
  node?.type === "CallExpression" && nameOf(node.callee) === name;

function literalOf(node: AnyNode | null | undefined, constants: Constants): unknown {
  const of = (inner: AnyNode | null | undefined): unknown => literalOf(inner, constants);
  if (node?.type === "Literal" && !node.regex && !node.bigint) return node.value;
  if (node?.type === "Identifier" && constants.has(node.name)) return constants.get(node.name);
  if (node?.type === "ArrayExpression") return node.elements.map(of);
  if (node?.type === "TemplateLiteral")
    return String.raw({ raw: node.quasis.map(({ value }) => value.cooked ?? "") }, ...node.expressions.map(of));
  if (node?.type === "TaggedTemplateExpression" && nameOf(node.tag) === "String.raw")
    return String.raw({ raw: node.quasi.quasis.map(({ value }) => value.raw) }, ...node.quasi.expressions.map(of));
  if (node?.type === "BinaryExpression" && node.operator === "+") {
    const left = of(node.left);
    if (typeof left === "string") return left + of(node.right);
  }
  if (node?.type !== "ObjectExpression") throw new NotPlain();
  return Object.fromEntries(
    node.properties.map((property) => {
      if (property.type !== "Property" || property.computed) throw new NotPlain();
      return [nameOf(property.key) ?? of(property.key), of(property.value)];
    }),
  );
}

function literalOrNothing(node: AnyNode | null | undefined, constants: Constants): unknown {
  try {
    return literalOf(node, constants);
  } catch {
    return undefined;
  }
}

/** The calls of tools that this expression is sure to wait for. */
function awaitedIn(node: AnyNode | null | undefined): CallExpression[] {
  if (node?.type === "MemberExpression") return awaitedIn(node.object);
  if (node?.type === "CallExpression" && ["text", "JSON.stringify"].includes(nameOf(node.callee) ?? ""))
    return awaitedIn(node.arguments[0]);
  if (node?.type !== "AwaitExpression") return [];
  const list = isCallOf(node.argument, "Promise.all") ? node.argument.arguments[0] : undefined;
  const promises: (AnyNode | null)[] = list?.type === "ArrayExpression" ? list.elements : [node.argument];
  return promises.filter(
    (one): one is CallExpression => one?.type === "CallExpression" && !!nameOf(one.callee)?.startsWith("tools."),
  );
}

/** The calls that a script makes outside any branch, loop or function, in order. */
function callsIn({ body }: Program): { name: string; input: unknown }[] {
  const constants = new Map<string, unknown>();
  const callOf = ({ callee, arguments: [input] }: CallExpression) => ({
    name: nameOf(callee)?.slice("tools.".length) ?? "",
    input: input ? literalOf(input, constants) : {},
  });
  return body.flatMap((statement) => {
    if (statement.type === "ExpressionStatement") return awaitedIn(statement.expression).map(callOf);
    if (statement.type !== "VariableDeclaration") return [];
    return statement.declarations.flatMap(({ id, init }) => {
      const value = statement.kind === "const" ? literalOrNothing(init, constants) : undefined;
      // An object or an array can be changed after it is declared.
      if (id.type === "Identifier" && ["string", "number"].includes(typeof value)) constants.set(id.name, value);
      return awaitedIn(init).map(callOf);
    });
  });
}

/** What a script of one call prints first, if that is the call's result or the `output` in it, unchanged. */
function printedBy({ body }: Program, words: Word[]): Script["prints"] {
  const printer = words.find(({ type, value }) => type === tokTypes.name && PRINTERS.includes(String(value)));
  const at = body.findIndex(({ start }) => start === printer?.start);
  const statement = body[at];
  if (statement?.type !== "ExpressionStatement" || !isCallOf(statement.expression, "text")) return undefined;
  const before = body[at - 1];
  const declared = before?.type === "VariableDeclaration" ? before.declarations.at(-1) : undefined;
  const isCall = (node: AnyNode | null | undefined): boolean =>
    node?.type === "AwaitExpression" && awaitedIn(node)[0] === node.argument;
  const isResult = (node: AnyNode | undefined): boolean =>
    isCall(node) ||
    (node?.type === "Identifier" && isCall(declared?.init) && node.name === nameOf(declared?.id ?? node));

  const [printed] = statement.expression.arguments;
  if (printed?.type === "MemberExpression" && !printed.computed && nameOf(printed.property) === "output")
    return isResult(printed.object) ? "output" : undefined;
  if (!isCallOf(printed, "JSON.stringify")) return isResult(printed) ? "result" : undefined;
  const [value, replacer] = printed.arguments;
  return isResult(value) && (!replacer || replacer.type === "Literal") ? "result" : undefined;
}

/** Nothing if the source is not JavaScript, and so ran no tool. */
export function readScript(source: string): Script | undefined {
  const words: Word[] = [];
  let program: Program;
  try {
    program = parse(source, { ecmaVersion: "latest", sourceType: "module", onToken: words });
  } catch {
    return undefined;
  }
  const strings = words.flatMap(({ type, value }) =>
    type === tokTypes.string || type === tokTypes.template ? String(value) : [],
  );
  // A name before a colon is a key, as in `{ exit: r.exit_code }`.
  const names = words.flatMap(({ type, value }, at) =>
    type === tokTypes.name && (value === "tools" || words[at + 1]?.type !== tokTypes.colon) ? String(value) : [],
  );
  try {
    const calls = callsIn(program);
    const hasOthers = names.filter((name) => name === "tools").length !== calls.length;
    if (hasOthers || names.some((name) => ESCAPES.includes(name))) return { strings };
    return { strings, calls, prints: calls.length === 1 ? printedBy(program, words) : undefined };
  } catch (error) {
    if (error instanceof NotPlain) return { strings };
    throw error;
  }
}
