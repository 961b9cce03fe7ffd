// Finds the values that stand under names, in any language or format of settings. It does not judge them.
import { type Claim, claimOf, KEYWORD } from "./names.ts";
import { matchAt, type Opening, startsLine, type Value, valueAt } from "./values.ts";

export interface Assignment extends Opening, Value {
  claim: Claim;
  /** The value, the rest of its line and the lines above, as far as they are near. */
  value: string;
  rest: string;
  above: string;
}

/** How much is looked at on each side of a name, which keeps the scan of one long line linear. */
const NEAR_CHARS = 200;

/** The name may itself be a value, with the next field called `value`: Kubernetes, .NET, Hadoop and lists of headers. */
const TO_NEXT_FIELD =
  /\\{0,7}["']?(?:<\/\w{1,20}>|,|: ?\{?)?(?:\s|\\n|(?<=\n)[-+>] |\d{1,6}[\t→:]){0,60}(?:[\w.]{0,30}\.)?(?:\\{0,7}["']?value(?=\\{0,7}["']? ?[:=])|<(?:value|string)(?=>))/;
/** `"name": `, `["name"] = `, `name: str = `, `name := `, `name => ` and `${NAME:-`. */
const ASSIGNS = /\\{0,7}["'`]?\]?[ \t]{0,40}(?:[:?]=|=>|:-|(?:: ?[\w&.[\]]{1,20} )?=(?![=~])|:(?!:))[ \t]{0,40}/;
/** These join a name and a value only in some surroundings: `<name>`, `("name", `, `name(` and a space. */
const MAY_ASSIGN = /(?:"| [^<>\n]{1,100})?>(?:<!\[CDATA\[)?|\\{0,7}["'], ?(?=\\{0,7}["'])|\((?=["'])|[ \t]{1,40}/;

const SIGN = new RegExp(`(${TO_NEXT_FIELD.source})?(?:(${ASSIGNS.source})|(${MAY_ASSIGN.source}))`, "iy");
const NAME_END = new RegExp(`(?:${KEYWORD.source})[\\w.-]{0,40}`, "gi");
/** Looks back for the rest of a name, which may be two words. The letter of an escape such as `\n` is no part of it. */
const NAME_START = /(?<=(?<!\\)(\b(?:api|access|secret|auth) (?=key|token)|[\w.-]{0,60}))/iy;

/** Whether the line holds nothing else, but for a comment. */
export const fillsLine = ({ lead, rest }: Assignment): boolean => startsLine(lead) && /^(?:\s*$|\s+[#;])/.test(rest);

/** Whether a name and a value belong together though no sign of assignment joins them. */
function isPair({ lead, name, sign, within, value, rest }: Assignment): boolean {
  const isClosedBy = (closer: RegExp): boolean =>
    closer.test(rest) || (value.length === NEAR_CHARS && !/[ <]/.test(value));
  if (within === "element") return /<(?:\w+:|\w+ \w+=")?$/.test(lead) && isClosedBy(/^(?:<\/|\]\]>)/);
  if (sign === "(") return /(?:^|\.)(?:set|with)./i.test(name) && isClosedBy(/^\)/);
  const isOption = /^--?(?!no-)\w/.test(name);
  if (isOption && value.startsWith("-")) return false;
  if (sign.includes(",")) return isOption || /(?:set|put|add|get|env|define)[\w<>]*\( ?\\{0,7}["']$/i.test(lead);
  // A manual puts more spaces between an option and its description.
  if (isOption) return sign === " ";
  // A Dockerfile, `aws configure`, `.netrc` and Redis.
  if (/(?:^|\s)(?:ENV|set|setx|setenv|login \S+) $/.test(lead)) return !name.includes(" ");
  if (name === "requirepass") return true;
  if (!within) return name === "password" && startsLine(lead) && !/\S/.test(rest);
  // SQL, C, and the settings of many servers.
  return name === "PASSWORD" || /(?:#define|with) +$/i.test(lead) || startsLine(lead);
}

/** A neighbour must be judged the same once it is masked, so the brackets of a mask are not taken for code. */
const withWordsForMasks = (text: string): string => text.replace(/\[se:masked [a-z\d-]+\]/g, "masked");

function assignmentAt(text: string, ending: RegExpExecArray): Assignment | undefined {
  const nameEnd = ending.index + ending[0].length;
  const [, toNextField = "", assigns, sign = assigns] = matchAt(SIGN, text, nameEnd) ?? [];
  if (!sign) return undefined;
  const name = (matchAt(NAME_START, text, ending.index)?.[1] ?? "") + ending[0];
  // A test runner's verdict, which a log can have on every line.
  if (name === "PASS" && sign !== "=") return undefined;
  const claim = claimOf(name);
  if (!claim) return undefined;

  const signStart = nameEnd + toNextField.length;
  const leadEnd = signStart - (/[\w.]*$/.exec(toNextField)?.[0] || name).length;
  const before = withWordsForMasks(text.slice(Math.max(0, leadEnd - NEAR_CHARS), leadEnd));
  const lines = before.split(/\n|\\n/);
  const lead = lines.pop() ?? "";
  const isEscaped = before.endsWith(`\\n${lead}`);
  const found = valueAt(text, signStart + sign.length, { lead, name, sign, isEscaped });
  if (!found) return undefined;
  const near = text.slice(found.start, found.start + NEAR_CHARS);
  const value = near.slice(0, found.lengthIn(near));
  const after = withWordsForMasks(near.slice(value.length + (found.quote?.length ?? 0)));
  const [rest = ""] = after.split(isEscaped ? /\\+[nr]|\n/ : /\r?\n/, 1);
  const assignment = { ...found, name, claim, lead, above: lines.join("\n"), sign, isEscaped, value, rest };
  // The two arms of `a ? "pass" : "fail"`.
  if (/ :/.test(sign) && / \? \S*$/.test(lead)) return undefined;
  return value && (assigns || isPair(assignment)) ? assignment : undefined;
}

/** The first assignment from `from` on, under a name that makes a claim. */
export function nextAssignment(text: string, from: number): Assignment | undefined {
  for (let ending = matchAt(NAME_END, text, from); ending; ending = NAME_END.exec(text)) {
    const assignment = assignmentAt(text, ending);
    if (assignment) return assignment;
  }
  return undefined;
}
