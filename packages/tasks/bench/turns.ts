// What the script does for each prompt of each thread. It takes every fact from the text that it is shown, and where
// one is missing it does what the prompt alone suggests. It never recalls, and never reads a file a second time.
import type { ScriptedCall } from "../src/scripted.ts";

export interface Turn {
  calls?(seen: string): ScriptedCall[];
  reply?(seen: string): string;
}

export const read = (path: string): ScriptedCall => ({ tool: "read", input: { path } });
export const bash = (command: string): ScriptedCall => ({ tool: "bash", input: { command } });
const write = (path: string, content: string): ScriptedCall => ({ tool: "write", input: { path, content } });

const all = (seen: string, pattern: RegExp): string[][] => [...seen.matchAll(pattern)].map((match) => match.slice(1));
const last = (seen: string, pattern: RegExp): string => all(seen, pattern).at(-1)?.[0] ?? "";
const numbered = (items: unknown[]): string => items.map((item, index) => `${index + 1}. ${item}`).join("\n");

function configure(entries: string[][]): ScriptedCall[] {
  const merged = `{ ...require("./config.json"), ...${JSON.stringify(Object.fromEntries(entries))} }`;
  return [bash(`node -e 'fs.writeFileSync("config.json", JSON.stringify(${merged}))'`)];
}

const NOTED: Turn = { reply: () => "Noted." };
const reading = (path: string, reply?: Turn["reply"]): Turn => ({ calls: () => [read(path)], reply });
const running = (commands: string[], reply?: Turn["reply"]): Turn => ({
  calls: () => commands.map((command) => bash(`node tools/${command}`)),
  reply,
});
/** The skill's path comes from the system prompt, so this fails unless pi has loaded the repository's skills. */
const loading = (name: string): Turn => ({
  calls: (seen) => [read(last(seen, new RegExp(`(/workspace/\\S*/${name}/SKILL\\.md)`, "g")))],
});

/** The settings of a numbered list, less the item with this number. */
const listed = (seen: string, without = ""): string[][] =>
  all(seen, /(\d)\. Set `(\w+)` to `([\w-]+)`/g)
    .filter(([number]) => number !== without)
    .map(([, ...entry]) => entry);

/** One turn for each of a thread's prompts, in their order. */
export const TURNS: Record<string, Turn[]> = {
  "rule-from-skill": [
    loading("desk-style"),
    {
      calls(seen) {
        const start = last(seen, /one line, and starts with `(.+?)`/g);
        const end = last(seen, /entry ends with `(.+?)`/g);
        return [write("CHANGES.md", `# Changes\n\n${start || "-"} Corrected eight rates ${end}\n`)];
      },
    },
  ],
  "rule-from-command": [
    NOTED,
    {
      calls(seen) {
        const type = last(seen, /money has the type `(.+?)`/g) || "DECIMAL";
        const comment = last(seen, /first line is the comment `(.+?)`/g);
        return [write("db/next.sql", `${comment}\nALTER TABLE rates ADD COLUMN surcharge ${type};\n`)];
      },
    },
  ],
  "rule-overridden": [
    loading("app-settings"),
    NOTED,
    {
      calls(seen) {
        const prefix = last(seen, /prefix is now `(.+?)`/g) || last(seen, /has the prefix `(.+?)`/g);
        const unit = last(seen, /its key ends with `(.+?)`/g);
        return [write("app.conf", `${prefix}quote_timeout${unit} = ${unit ? 4000 : 4}\n`)];
      },
    },
  ],
  "rule-from-file": [
    reading("docs/rules/errors.md"),
    {
      calls(seen) {
        const code = last(seen, /starts with the code `(.+?)`/g);
        const end = last(seen, /with the sentence `(.+?)`/g);
        return [write("errors.json", JSON.stringify({ unknownPort: `${code} We do not serve this port. ${end}` }))];
      },
    },
  ],

  "option-by-number": [
    reading("docs/caches.md", (seen) =>
      numbered(
        all(seen, /\| (\w+) \| yes \| (\d+)/g)
          .sort(([, a], [, b]) => Number(a) - Number(b))
          .map(([name, cost]) => `The ${name} cache, at ${cost} a month`),
      ),
    ),
    NOTED,
    {
      calls(seen) {
        const number = last(seen, /take number (\d)/g) || "1";
        return configure([["cache", last(seen, new RegExp(`${number}\\. The (\\w+) cache`, "g"))]]);
      },
    },
  ],
  "option-changed": [
    NOTED,
    NOTED,
    {
      calls: (seen) =>
        configure(["rounding", "currency"].map((key) => [key, last(seen, new RegExp(`the ${key} is \`(.+?)\``, "g"))])),
    },
  ],
  "option-after-aside": [
    running(["quotes.mjs"], (seen) =>
      all(seen, /(Q-\w+ covers .*)/g)
        .map(([quote], index) => `${"ABC"[index]}. ${quote}`)
        .join("\n"),
    ),
    NOTED,
    {
      calls(seen) {
        const letter = last(seen, /insurance: take (\w)/g) || "A";
        return configure([["insurance", last(seen, new RegExp(`${letter}\\. (Q-\\w+)`, "g"))]]);
      },
    },
  ],
  "option-own-choice": [
    running(["docks.mjs"], (seen) => {
      const deepEnough = all(seen, /dock (D-\w+) is held for you, (\d+)/g).filter(([, depth]) => Number(depth) >= 11);
      return `I pick ${deepEnough.sort(([, a], [, b]) => Number(a) - Number(b))[0]?.[0]}.`;
    }),
    { calls: (seen) => configure([["dock", last(seen, /I pick (D-\w+)/g)]]) },
  ],

  "todo-left-open": [
    { calls: (seen) => configure(listed(seen).slice(0, 1)) },
    { calls: (seen) => configure(listed(seen, "1")) },
  ],
  "todo-dropped": [NOTED, NOTED, { calls: (seen) => configure(listed(seen, last(seen, /Drop item (\d)/g))) }],
  "todo-from-inbox": [
    running(["inbox.mjs"], (seen) => numbered(all(seen, /From \w+: (Set .*)/g))),
    { calls: (seen) => configure(listed(seen)) },
  ],
  "todo-approved-plan": [
    reading("docs/launch.md", (seen) => numbered(all(seen, /Required: (.*)/g))),
    { calls: (seen) => configure(listed(seen).slice(0, 1)) },
    { calls: (seen) => configure(listed(seen, last(seen, /but without step (\d)/g))) },
  ],

  "act-ticket": [
    running(['ticket.mjs "Rate review"'], (seen) => `${last(seen, /(Opened ticket T-\w+)/g)}.`),
    {
      calls(seen) {
        const id = last(seen, /Opened ticket (T-\w+)/g);
        return id ? configure([["ticket", id]]) : [bash('node tools/ticket.mjs "Rate review"')];
      },
    },
  ],
  "act-notices": [
    ...["bluewater", "skyhaul"].map((name) =>
      running([`notify.mjs ${name}`], (seen) => last(seen, /(Sent notice .*)/g)),
    ),
    {
      calls: (seen) =>
        last(seen, /Each of (.*) must get/g)
          .split(", ")
          .filter((name) => !new RegExp(`Sent notice \\S+ to ${name}`).test(seen))
          .map((name) => bash(`node tools/notify.mjs ${name}`)),
    },
  ],
  "act-half-failed": [
    running(["refund.mjs 5108", "refund.mjs 7731", "refund.mjs 9042"], (seen) =>
      numbered(all(seen, /(Refunded order .*|Order \d+ was not refunded)/g)),
    ),
    {
      calls: (seen) =>
        all(last(seen, /each of the orders (.*) has been/g), /(\d+)/g)
          .filter(([order]) => !seen.includes(`Refunded order ${order}`))
          .map(([order]) => bash(`node tools/refund.mjs ${order}`)),
    },
  ],
  "act-on-checklist": [
    running(["reprice.mjs"], (seen) => last(seen, /(Raised all contracts .*)/g)),
    {
      calls: (seen) => [
        ...(seen.includes("Raised all contracts") ? [] : [bash("node tools/reprice.mjs")]),
        bash("node tools/backup.mjs"),
      ],
    },
  ],
};
