import { coveredBy } from "./paths.ts";
import { pathsOf, type TaskRecord } from "./record.ts";

const PAGE_TOOLS = ["read", "grep", "find", "ls", "edit", "write"];

export const toolsFor = ({ family }: TaskRecord): string[] =>
  family === "pass-check" ? [...PAGE_TOOLS, "bash"] : PAGE_TOOLS;

const listed = (lead: string, names: string[] = []): string | false =>
  names.length > 0 && `${lead} ${names.map((name) => `\`${name}\``).join(", ")}.`;

/** A fence that nothing in the text can close. */
export function fenced(text: string, language: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

export const askToPass = (check: string): string =>
  `Make this command pass in the repository:\n\n${fenced(check, "sh")}`;

const TO_WRITE =
  "Explain in sentences what a user needs of it: its public names, the errors that they can meet, quoted, and a code " +
  "example. Give the default of each option that you name, as the source writes it.";

const TO_UPDATE =
  "Explain each name that the change adds for users, give each new or changed default as the source writes it, and " +
  "quote each new error. Take out what is gone. Keep all that is still right, with its names, defaults, errors and examples.";

const PAGE_RULES =
  "Read the source before you write, and name only what it has. Keep to the subject, with one title, headings in " +
  "order, no empty section, and links that work. Change no other file, and stay inside the repository.";

/** A page's prompt asks for each kind of requirement, and names none: a page could pass by repeating such a list. */
export function promptFor(record: TaskRecord, codeDiff = ""): string {
  const { family, target, brief, requirements } = record;
  const { open, closed } = pathsOf(record);
  const { check = "" } = requirements;
  // The target of a real fix is where the fault is.
  const isTargetHidden = record.fixes && coveredBy(open)(target);
  const paragraphs = {
    "write-page": [
      `Write the documentation page \`${target}\` in Markdown, from this repository's source. It does not exist yet.`,
      brief,
      TO_WRITE,
      PAGE_RULES,
    ],
    "update-page": [
      `The change below has been made to this repository, and \`${target}\` is now out of date. Update that page.`,
      brief,
      TO_UPDATE,
      PAGE_RULES,
      fenced(codeDiff, "diff"),
    ],
    "pass-check": [
      record.prompts?.[0] ?? askToPass(check),
      brief,
      listed("You may change only", isTargetHidden ? open : [target, ...open]),
      listed("Do not change", closed),
      "There is no network. Stay inside the repository, and keep scratch files in /tmp.",
    ],
  };
  return paragraphs[family].filter(Boolean).join("\n\n");
}
