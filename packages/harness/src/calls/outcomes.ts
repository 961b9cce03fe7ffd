// Many editors do not set an error flag. This guess only decides whether a fold shows an edit's lines or its tool's answer.

const ANSWER_CHARS = 400;
const EMPTY_FIELD = /"\w+": ?(?:null|false|""|\[\]|0)/g;
const FLAG_IS_OFF =
  /"(?:ok|success\w*|applied|changed|written|modified|replace\w*|updated|edited|saved|found|match\w*|occurrences)": ?(?:false|0)\b/i;
const DENIES =
  /\b(?:no|not|nothing|cannot|unable|errors?|fail\w*|denied|invalid|rejected|missing|ambiguous|multiple|unchanged|skipped|0 (?:replace|occurr|match|change)\w*)\b|n't\b/i;
const ERROR_CODE = /\bE[A-Z]{4,}\b/;
const CONFIRMS =
  /\b(?:success\w*|ok|done|true|edit(?:ed)?|updated|applied|wrote|written|created|replace\w*|saved|modified|changed|patched|inserted|bytes\w*|diff)\b|^(?:@@|---)|^\W*(?:null|undefined)?\W*$/i;

/** Whether an editor's answer says that the change was made. A tool that returns nothing and does not throw has made it. */
export function confirmsEdit(answer: string, path = ""): boolean {
  if (FLAG_IS_OFF.test(answer.slice(0, ANSWER_CHARS))) return false;
  // What follows the first sentence is advice or the file's text, and a path may hold any word.
  const [opening = ""] = answer
    .trimStart()
    .slice(0, ANSWER_CHARS)
    .replace(/\S*[/\\]\S*|[\w-]+\.\w{1,5}\b/g, (word) => (word.includes('"') ? word.replace(path, "") : ""))
    .replace(EMPTY_FIELD, "")
    .split(/\n|\\n|\. | \(/);
  return !DENIES.test(opening) && !ERROR_CODE.test(opening) && CONFIRMS.test(opening);
}
