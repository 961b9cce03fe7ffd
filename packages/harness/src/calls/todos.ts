import type { Effect } from "@se/compact";
import { fieldsOf, type NamedCall, stringArgument, wordsIn } from "./roles.ts";

type Change = Extract<Effect, { kind: "todos" }>;
type Item = Change["items"][number];

const TITLES = ["subject", "title", "content", "text", "step", "task", "todo", "item", "name", "description"];
const DETAILS = ["description", "details", "detail", "notes"];
const IDS = ["id", "taskId", "task_id", "todoId", "todo_id", "itemId", "item_id"];
const ACTIONS = ["action", "operation", "op", "command"];

const CLOSED =
  /^(?:completed?|done|finish(?:ed)?|closed?|check(?:ed)?|resolved?|cancell?(?:ed)?|skip(?:ped)?|deleted?|removed?)$/i;
const REOPENED = /^(?:reopen|uncheck|undo)$/;
const LIST_LINE = /^\W{0,3}\[([ xX✓~>-])\] +(?:#?([\w-]*\d[\w-]*)[:.] +)?(.+)$/gm;
const ID_IN_ANSWER = /#([\w-]+)|\bid["']?[:= ] *["']?([\w-]+)|\b(?:task|todo|item) (\d+)\b/i;
const ANSWER_CHARS = 300;

const given = <T extends object>(fields: T): T =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;

/** `inFull` is false for a call that changes an item and gives only what changes. */
function itemOf(value: unknown, inFull = true): Item {
  if (typeof value === "string") return { title: value };
  const fields = fieldsOf(value);
  const id = IDS.map((name) => fields[name]).find((one) => typeof one === "string" || typeof one === "number");
  const status = stringArgument(fields, "status", "state");
  const flag = [fields.done, fields.completed, fields.checked].find((one) => typeof one === "boolean");
  // A description alone is the title of a new item, and the detail of one that is named by its id.
  const title = stringArgument(fields, ...TITLES.slice(0, id !== undefined && !(status && inFull) ? -1 : undefined));
  const detail = stringArgument(fields, ...DETAILS);
  const closed = status === undefined ? flag : CLOSED.test(status);
  return given({ id: id?.toString(), title, detail: detail === title ? undefined : detail, status, closed });
}

const hasState = (value: unknown): boolean => itemOf(value).closed !== undefined && !!itemOf(value).title;

/** An argument that is a list of items, each with a text and a state, is a to-do list whatever its tool is called. */
export const holdsTodos = ({ input }: NamedCall): boolean =>
  Object.entries(fieldsOf(input)).some(
    ([key, list]) =>
      /todo|task|plan|step|checklist/i.test(key) && Array.isArray(list) && list[0] && list.every(hasState),
  );

const checklistIn = (text: string): Item[] =>
  Array.from(text.matchAll(LIST_LINE), ([, mark = "", id, title]) => given({ id, title, closed: /[xX✓]/.test(mark) }));

/** What a call did to the to-do list, or nothing if that cannot be told. */
export function todoChange(call: NamedCall, answer: string): Change | undefined {
  const fields = fieldsOf(call.input);
  const verbs = [...wordsIn(call.name), ...wordsIn(stringArgument(fields, ...ACTIONS) ?? "")];
  const says = (...words: string[]): boolean => verbs.some((verb) => words.includes(verb));
  const change = (items: Item[], replace = false): Change => ({ kind: "todos", items, replace });
  const adds = says("add", "create", "append", "new");

  const own = itemOf(fields, adds);
  const list = own.id === undefined && !own.title ? Object.values(fields).find(Array.isArray) : undefined;
  const many = list ?? Object.values(fields).find((value) => Array.isArray(value) && value[0] && value.every(hasState));
  if (Array.isArray(many)) {
    const items = many.map((item) => itemOf(item));
    if (items.some(({ id, title }) => id === undefined && !title)) return undefined;
    if (verbs.some((verb) => CLOSED.test(verb))) return undefined;
    return change(items, !adds && fields.merge !== true && items.every(({ title }) => title));
  }
  const written = Object.values(fields).flatMap((value) => (typeof value === "string" ? checklistIn(value) : []));
  if (written.length > 0 && own.id === undefined && !adds) return change(written, true);
  if (says("clear", "reset") && own.id === undefined) return change([], true);

  if (adds && own.title) {
    const [, ...found] = ID_IN_ANSWER.exec(answer.slice(0, ANSWER_CHARS).replace(own.title, "")) ?? [];
    const id = own.id ?? found.find(Boolean);
    // Where we could not pick out the id, a short answer that repeats the title still shows it to the model.
    const isShort = answer.length <= ANSWER_CHARS && !/[\n{]/.test(answer.trim());
    const quotes = id === undefined && isShort && answer.includes(own.title);
    return change([given({ ...own, id, title: quotes ? answer.trim() : own.title })]);
  }
  if (own.id === undefined && !own.title) {
    const listed = checklistIn(answer);
    return listed.length > 0 ? change(listed) : undefined;
  }
  if (own.closed !== undefined) return change([{ status: undefined, ...own }]);
  if (says("get", "show", "read", "list")) return undefined;
  const [first = ""] = answer.split("\n");
  const reopens =
    verbs.some((verb) => REOPENED.test(verb)) || /\b(?:un|in|not )(?:completed?|done|checked)|reopened/i.test(first);
  const closes =
    verbs.some((verb) => CLOSED.test(verb)) || (says("toggle") && /\b(?:completed?|done|checked)\b/i.test(first));
  if (reopens || closes) return change([{ ...own, status: undefined, closed: !reopens }]);
  return says("toggle") ? undefined : change([own]);
}
