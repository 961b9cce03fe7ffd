import { styleText } from "node:util";
import { counted } from "@se/text";
import { type Command, Option } from "commander";
import { startDatumFile } from "../datum-file.ts";
import type { Datum } from "../render/datum.ts";
import type { Renderer } from "../render/renderer.ts";
import { isValid, type Row, type Survey, surveyOf, totalOf } from "../survey.ts";
import {
  type ExitWith,
  example,
  objectionTo,
  type RenderOptions,
  rendererFor,
  renderingCommand,
  whole,
} from "./options.ts";
import { grouped, print, printable, warn } from "./terminal.ts";

const columns = (datum: string, tokens: string, trainable: string, decision: string): string =>
  `${datum.padStart(7)}${tokens.padStart(10)}${trainable.padStart(11)}  ${decision}`;

function linesOf({ datum, record, tokens, trainable, calls, folded, problems }: Row, before?: Row): string[] {
  const decision = (calls.join(", ") || "message") + (folded ? " (folded history)" : "");
  return [
    ...(record === before?.record ? [] : [record, columns("datum", "tokens", "trainable", "decision")]),
    columns(String(datum), grouped(tokens), grouped(trainable), decision),
    ...problems.map(({ kind, detail }) => columns("", "", "", `INVALID ${kind}: ${detail}`)),
  ];
}

function describe({ rows, records, repeated }: Survey, { profile }: Renderer): string {
  const valid = rows.filter(isValid);
  return [
    ...rows.flatMap((row, index) => linesOf(row, rows[index - 1])),
    "",
    `${grouped(valid.length)} of ${counted(rows.length, "datum")} valid for ${profile.model}, from ` +
      `${counted(records.length, "record")}: ${counted(totalOf(valid, "tokens"), "token")}, ` +
      `${grouped(totalOf(valid, "trainable"))} trainable.`,
    ...(repeated > 0 ? [`Counted once: ${counted(repeated, "repeated record")}.`] : []),
  ].join("\n");
}

/** Decoded from the tokens, so it shows what is trained on. The brackets show it where there is no colour. */
function maskOf({ ids, promptTokens }: Datum, { tokens }: Renderer): string {
  const textOf = (from: number, to?: number) => printable(tokens.decode(ids.slice(from, to)));
  return `${styleText("dim", textOf(0, promptTokens))}${styleText("green", `⟦${textOf(promptTokens)}⟧`)}\n`;
}

export function addValidate(parent: Command, exitWith: ExitWith): void {
  renderingCommand(parent, "validate")
    .description("Render and check one datum for each decision; exits with 1 if any is invalid")
    .addOption(
      new Option("--show <datum>", "print that datum, with the trained tokens in green and in ⟦ ⟧")
        .argParser(whole(1, 1e9))
        .conflicts("json"),
    )
    .option("--out <file>", "write the datums as input_ids and labels, for a Hugging Face trainer")
    .addHelpText("after", example("validate data.jsonl --show 2", "validate data.jsonl --out datums.jsonl"))
    .action(async (files: string[], options: RenderOptions & { show?: number; out?: string }) => {
      const { show, out, json } = options;
      const renderer = await rendererFor(options, true);
      const file = out === undefined ? undefined : startDatumFile(out);
      try {
        const survey = surveyOf(files, renderer, (datum, row) => {
          if (isValid(row)) file?.add(datum);
          if (row.datum === show) console.log(maskOf(datum, renderer));
        });
        if (show && show > survey.rows.length)
          throw new Error(`There is no datum ${show}: the last is ${survey.rows.length}`);
        print(json, { model: renderer.profile.model, datums: survey.rows }, describe(survey, renderer));
        const objection = objectionTo(survey, options);
        if (objection) {
          warn(objection + (file ? ` ${out} was not written.` : ""));
          return exitWith(1);
        }
        file?.keep();
        if (file) warn(`Wrote ${counted(survey.rows.filter(isValid).length, "datum")} to ${out}.`);
      } finally {
        file?.discard();
      }
    });
}
