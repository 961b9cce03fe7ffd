import { maskSecrets } from "@se/store";
import { counted } from "@se/text";
import type { Command } from "commander";
import { appenderTo } from "../dataset.ts";
import { findRuns } from "../export/find-runs.ts";
import { byFocus, conductOf } from "../export/rank.ts";
import type { Trajectory } from "../record.ts";
import { allowUnjudgedOption, type ExitWith, example } from "./options.ts";
import { print, warn } from "./terminal.ts";

interface ExportOptions {
  out: string;
  allowUnjudged?: boolean;
  json?: boolean;
}

interface Outcome {
  folder: string;
  status: "exported" | "present" | "refused";
  id?: string;
  reason?: string;
}

function describe({ id, messages, folds, masked }: Trajectory): string {
  const decisions = messages.filter(({ role }) => role === "assistant").length;
  const secrets = masked > 0 ? `, secrets masked in ${counted(masked, "text")}` : "";
  return `${id}: ${counted(decisions, "decision")}, ${counted(folds.length, "fold")}${secrets}`;
}

export function addExport(parent: Command, exitWith: ExitWith): void {
  parent
    .command("export")
    .description("Add accepted runs to a JSONL data set, the more focused first; exits with 1 if it refuses any")
    .argument("<folders...>", 'evaluated run folders, or folders that hold them, such as that of "se compare"')
    .requiredOption("--out <file>", "the data set, which is made if it is new")
    .addOption(allowUnjudgedOption())
    .option("--json", "print JSON")
    .addHelpText("after", example("export runs --out data.jsonl"))
    .action(async (folders: string[], { out, json, allowUnjudged }: ExportOptions) => {
      const runs = folders.flatMap(findRuns);
      const append = appenderTo(out);
      // It loads pi, which no other command needs.
      const { trajectoryOf } = await import("../export/export.ts");
      const accepted: [Outcome, Trajectory][] = [];
      const outcomes = runs.map((folder): Outcome => {
        try {
          const trajectory = trajectoryOf(folder, { allowUnjudged });
          const outcome: Outcome = { folder, status: "present", id: trajectory.id };
          accepted.push([outcome, trajectory]);
          return outcome;
        } catch (error) {
          const reason = maskSecrets((error as Error).message);
          warn(`Refused ${folder}: ${reason}`);
          return { folder, status: "refused", reason };
        }
      });
      const lines: string[] = [];
      for (const [outcome, trajectory] of accepted.sort(([, a], [, b]) => byFocus(conductOf(a), conductOf(b)))) {
        if (append(trajectory)) outcome.status = "exported";
        lines.push(outcome.status === "exported" ? describe(trajectory) : `${trajectory.id}: already there`);
      }
      const count = (wanted: Outcome["status"]) => outcomes.filter(({ status }) => status === wanted).length;
      lines.push(`Added ${counted(count("exported"), "record")} to ${out}. Refused: ${count("refused")}.`);
      print(json, outcomes, lines.join("\n"));
      exitWith(count("refused") > 0 ? 1 : 0);
    });
}
