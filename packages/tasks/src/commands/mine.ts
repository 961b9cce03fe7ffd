import { type Command, InvalidArgumentError, Option } from "commander";
import { minePages } from "../mine/pages.ts";
import { mineRepairs } from "../mine/repairs.ts";
import { isLicence, MAX_PROMPTS, problemInEnv, SPLITS, staysInside } from "../task/record.ts";
import { type Context, collect, count, example, OPTIONS, printable } from "./options.ts";

const FOR_REPAIRS = ["tests", "chain", "mount", "env", "timeLimit"];

function chainLength(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 2 && Number(text) <= MAX_PROMPTS) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 2 to ${MAX_PROMPTS}.`);
}

function shellCommand(text: string): string {
  if (text.trim()) return text.trim();
  throw new InvalidArgumentError("Give the command that runs the tests.");
}

function testPlace(path: string, earlier?: string[]): string[] {
  if (path.trim() && staysInside(path)) return collect(path, earlier);
  throw new InvalidArgumentError("Give a path in the repository, relative to its root.");
}

function variable(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError("Give a name and a value, as in CARGO_TARGET_DIR=/tmp/target.");
  const problem = problemInEnv({ [name]: value });
  if (problem) throw new InvalidArgumentError(`${problem}.`);
  return { ...earlier, [name]: value };
}

export function addMine(task: Command, { signal, exitWith }: Context): void {
  task
    .command("mine")
    .description("Print documentation tasks, or with --check repairs, from a git history, as JSONL")
    .argument("<repo>", "a clone on this machine")
    .addOption(
      new Option("--family <name>", "only this family").choices(["write-page", "update-page"]).conflicts("check"),
    )
    .option("--check <command>", "the repository's test command; makes repairs in place of pages", shellCommand)
    .option("--tests <path|glob>", "where the tests are, if not in the usual places; repeatable", testPlace)
    .option("--chain <n>", "join up to this many consecutive repairs into each task", chainLength)
    .addOption(OPTIONS.mount())
    .option("--env <name=value>", "a variable for the check, which the records keep; repeatable", variable)
    .addOption(OPTIONS.timeLimit("for each run of the check"))
    .option("--rev <commit>", "where the history ends", "HEAD")
    .option("--max-commits <n>", "how far back to look", count, 500)
    .option("--licence <spdx>", "the licence, if the repository does not declare one clearly")
    .option("--repository <url>", "what the records name as their source, in place of the clone's path")
    .addOption(new Option("--split <set>", "the set for all of them, in place of one by hash").choices(SPLITS))
    .option("--verbose", "say why each page or commit was passed over")
    .addHelpText(
      "after",
      example(
        "se task mine ../my-library > tasks.jsonl",
        'se task mine ../my-library --check "pytest -q" --mount ../my-library/.venv --chain 8 --split held-out > long.jsonl',
      ),
    )
    .action(async (repo: string, options, command: Command) => {
      const { check, licence, verbose, chain = 1, mount: mounts = [], timeLimit: seconds } = options;
      if (licence && !isLicence(licence)) throw new Error(`"${licence}" is not an SPDX expression`);
      if (!check && FOR_REPAIRS.some((name) => command.getOptionValueSource(name) === "cli")) {
        throw new Error(
          "--tests, --chain, --mount, --env and --time-limit are for repairs. Give --check with the test command.",
        );
      }
      let found = 0;
      let skipped = 0;
      const onProgress = (line: string) => console.error(printable(line));
      const onSkip = (reason: string) => {
        skipped++;
        if (verbose) onProgress(`Passed over ${reason}`);
      };
      const records = check
        ? mineRepairs(repo, { ...options, chain, mounts, seconds, signal, onSkip, onProgress })
        : minePages(repo, { ...options, onSkip });
      for await (const record of records) {
        console.log(JSON.stringify(record));
        found++;
      }
      onProgress(`Tasks: ${found}. Passed over: ${skipped}${skipped > 0 && !verbose ? " (--verbose says why)" : ""}.`);
      exitWith(found > 0 ? 0 : 1);
    });
}
