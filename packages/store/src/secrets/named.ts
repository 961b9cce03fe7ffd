// Decides whether the value under a name is a secret.
import { type Assignment, fillsLine, nextAssignment } from "./assignments.ts";
import { isCode } from "./code.ts";
import { isLabel, isPhrase, isPlaceholder, isReference, isSetting, isTemplate } from "./not-secrets.ts";
import type { Secret } from "./secret.ts";
import { isEnvironment, isInConnectionString, isInQuery, restOfBlock } from "./values.ts";

/** So many letters and digits in one run are no id such as `row1`. A name that claims little needs the longer run. */
const MIXED_CHARS = { short: 5, long: 8 };

function hasMixedRun(value: string, chars: number): boolean {
  const runs = value.includes(" ") ? [] : value.split(/[^A-Za-z\d]+/);
  return runs.some((run) => run.length >= chars && /\d/.test(run) && /[A-Za-z]/.test(run));
}

/** Whether the syntax is that of settings or of a command, and not that of a program's constant or of a sentence. */
function isConfiguration(assignment: Assignment): boolean {
  const { lead, name, sign, within } = assignment;
  if (isEnvironment(assignment) || isInQuery(assignment) || isInConnectionString(assignment)) return true;
  if (name.startsWith("--") || within === "element") return true;
  const isToml = sign.includes(" = ") && /^[a-z_.-]+$/.test(name) && !/\s\s$/.test(lead);
  return fillsLine(assignment) && (/^(?:: +|=)$/.test(sign) || isToml);
}

const isJsonField = ({ sign }: Assignment): boolean => /^\\*" ?:/.test(sign);

/** The less a name claims, the more its value must look like a secret. */
function bearsOutClaim(assignment: Assignment): boolean {
  const { name, claim, value } = assignment;
  const isSet = isConfiguration(assignment);
  // A count, or a member of an enum.
  if (/^\d{1,2}$/.test(value)) return claim === "sure" && (isSet || !!assignment.within);
  if (claim === "sure") return true;
  // A count of passes, or the id of a record.
  if (/^\d+$/.test(value) && (/^pass$/i.test(name) || !isSet)) return false;
  if (claim === "likely") {
    // Records are full of keys such as `team/shop` and `row_count`.
    return isSet || hasMixedRun(value, MIXED_CHARS.short) || (isJsonField(assignment) && !/[/_ -]/.test(value));
  }
  if (isEnvironment(assignment) && /PASSW|SECRET/.test(name) && !/^\d+[a-z]*$/.test(value)) return true;
  return isSet ? hasMixedRun(value, MIXED_CHARS.short) : hasMixedRun(value, MIXED_CHARS.long) && !isPhrase(value);
}

function isSecret(assignment: Assignment): boolean {
  const { name, value, within } = assignment;
  if (isPlaceholder(value) || isTemplate(value) || isSetting(value)) return false;
  if (isReference(name, value) || isLabel(name, value)) return false;
  return bearsOutClaim(assignment) && (!!within || !isCode(assignment));
}

/** The secrets that stand under a name which says password, secret, token or key. */
export function findNamed(text: string): Secret[] {
  const secrets: Secret[] = [];
  let at = 0;
  for (let assignment = nextAssignment(text, at); assignment; assignment = nextAssignment(text, at)) {
    const { name, start, within, lengthIn } = assignment;
    at = start;
    if (!isSecret(assignment)) continue;
    const end = start + lengthIn(text.slice(start));
    const kind = isInQuery(assignment) && /^p/i.test(name) ? "password" : "secret";
    for (const line of [{ start, end }, ...(within === "block" ? restOfBlock(text, start, end) : [])]) {
      secrets.push({ ...line, kind });
      at = line.end;
    }
  }
  return secrets;
}
