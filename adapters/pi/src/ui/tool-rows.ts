import type { ExtensionAPI, Theme, ToolRenderers } from "@earendil-works/pi-coding-agent";
import { Box, type Component, Container, Spacer, Text } from "@earendil-works/pi-tui";
import { TOOLS, type ToolName, thenRunReport } from "@se/harness";
import { oneLine, printable, spelledOut } from "@se/node";
import { counted } from "@se/text";
import type { ShortenedDetails } from "../history/entries.ts";
import { textOf } from "../history/messages.ts";
import { clipped } from "./text.ts";

type RenderResult = NonNullable<ToolRenderers["renderResult"]>;
type Context = Parameters<RenderResult>[3];

/** As many as pi shows of a command's output. */
const PREVIEW_LINES = 5;

function stack(...parts: (Component | false | undefined)[]): Container {
  const container = new Container();
  for (const part of parts) if (part) container.addChild(part);
  return container;
}

function padded(part: Component, box: Box): Box {
  box.addChild(part);
  return box;
}

/** Arguments arrive piece by piece and unchecked. */
const word = (value: unknown, prefix = ""): string =>
  (typeof value === "string" && value) || typeof value === "number" ? `${prefix}${value}` : "";

const SUBJECT: Record<ToolName, (args: Record<string, unknown>) => string[]> = {
  harness_recall: ({ handle, lines, search, page, file, prompt }) => [
    word(file) || word(prompt || undefined, "prompt ") || word(handle) || "the archive",
    word(lines, "lines "),
    word(search, "search "),
    word(page, "page "),
  ],
  harness_commit: ({ subgoal }) => [word(subgoal)],
  harness_track: ({ key, value }) => [word(key), value === "" ? "(forgotten)" : word(value, "= ")],
  harness_note: ({ insight }) => [word(insight)],
  harness_state: ({ query }) => [word(query)],
};

/** One line for the call. The answer shows when it is expanded or an error. */
function harnessRow(name: ToolName): ToolRenderers {
  return {
    renderShell: "self",
    renderCall(args, theme, { expanded, outputPad }) {
      const subject = oneLine(SUBJECT[name]((args ?? {}) as Record<string, unknown>).join(" "));
      const line = `${theme.fg("toolTitle", theme.bold(name.replace("_", " ")))} ${theme.fg("muted", subject)}`;
      return expanded ? new Text(line, outputPad, 0) : padded(clipped([line]), new Box(outputPad, 0));
    },
    renderResult({ content }, { expanded }, theme, { isError, outputPad }) {
      if (!expanded && !isError) return stack();
      return new Text(theme.fg(isError ? "error" : "toolOutput", printable(textOf(content))), outputPad, 0);
    },
  };
}

const KINDS: Record<string, string> = { receipt: "Receipt", excerpt: "Excerpt", pointer: "Repeat" };

function wayToTheWhole(details: unknown, theme: Theme, padding = 0): Component | undefined {
  const shortened = (details as ShortenedDetails | undefined)?.selfEvolve;
  const line = shortened && oneLine(`${KINDS[shortened.kind]}; all of it: /evolve show ${shortened.handle}`);
  return line ? new Text(theme.fg("muted", line), padding, 0) : undefined;
}

function thenRunBlock(command: string, output: string, details: unknown, theme: Theme, context: Context): Component {
  const { expanded, isError, isPartial } = context;
  const outcome = isPartial
    ? theme.fg("muted", "… running")
    : isError
      ? theme.fg("error", "✗ failed")
      : theme.fg("success", "✓ ok");
  const lines = printable(output)
    .split("\n")
    .filter((line) => expanded || line.trim());
  const shown = (expanded ? lines : lines.slice(-PREVIEW_LINES)).map((line) => theme.fg("toolOutput", line));
  const hidden = lines.length - shown.length;
  const hint = `${theme.fg("muted", `... (${counted(hidden, "earlier line")},`)} ${context.keyHint("app.tools.expand", "to expand")}${theme.fg("muted", ")")}`;
  return stack(
    // Whole, like any command that pi runs.
    new Text(`${theme.fg("toolTitle", theme.bold(`then $ ${spelledOut(command)}`))}  ${outcome}`, 0, 0),
    expanded ? new Text(shown.join("\n"), 0, 0) : clipped(hidden > 0 ? [hint, ...shown] : shown),
    !isPartial && wayToTheWhole(details, theme),
  );
}

/** pi's editors show nothing of a command that passed, and take one that failed for a failed edit. */
function withThenRun(draw: RenderResult, ownShell: boolean): RenderResult {
  return (result, options, theme, context) => {
    const command = word((context.args as { then_run?: unknown } | undefined)?.then_run);
    const heading = thenRunReport("", context.isError);
    const report = textOf(result.content.slice(-1));
    if (!command || !report.startsWith(heading)) return draw(result, options, theme, context);
    const edit = draw({ ...result, content: result.content.slice(0, -1) }, options, theme, {
      ...context,
      isError: false,
    });
    const block = thenRunBlock(command, report.slice(heading.length), result.details, theme, context);
    if (!ownShell) return stack(edit, new Spacer(1), block);
    const shade = context.isPartial ? "toolPendingBg" : context.isError ? "toolErrorBg" : "toolSuccessBg";
    return stack(edit, padded(block, new Box(context.outputPad, 1, (line) => theme.bg(shade, line))));
  };
}

function withWayToTheWhole(draw: RenderResult, ownShell: boolean): RenderResult {
  return (result, options, theme, context) => {
    const way = !options.isPartial && wayToTheWhole(result.details, theme, ownShell ? context.outputPad : 0);
    if (!way) return draw(result, options, theme, context);
    // pi's remark on how it cut the output is not true of a receipt, which is made from all of it.
    const wasCut = (result.details as { fullOutputPath?: string } | undefined)?.fullOutputPath;
    const details = wasCut
      ? { ...(result.details as object), truncation: undefined, fullOutputPath: undefined }
      : result.details;
    return stack(draw({ ...result, details }, options, theme, context), way);
  };
}

/** A renderer updates the component that it made last, so it must get that one back, not our stack around it. */
function keepingItsComponent(draw: RenderResult): RenderResult {
  const made = new WeakMap<object, Component>();
  return (result, options, theme, context) => {
    const component = draw(result, options, theme, { ...context, lastComponent: made.get(context.state) });
    made.set(context.state, component);
    return component;
  };
}

export function registerToolRows(pi: ExtensionAPI): void {
  pi.registerToolRenderer((name, next) => {
    if (Object.hasOwn(TOOLS, name)) return harnessRow(name as ToolName);
    const own = next();
    // Without a renderer, pi shows the start of a result, which holds the handle.
    if (!own?.renderResult) return own;
    const extend = name === "edit" || name === "write" ? withThenRun : withWayToTheWhole;
    return { ...own, renderResult: extend(keepingItsComponent(own.renderResult), own.renderShell === "self") };
  });
}
