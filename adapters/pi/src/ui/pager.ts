import type { ExtensionContext, Theme } from "@earendil-works/pi-coding-agent";
import {
  type Component,
  Input,
  type KeyId,
  matchesKey,
  truncateToWidth,
  wrapTextWithAnsi,
} from "@earendil-works/pi-tui";
import { oneLine, printable } from "@se/node";

const HELP = "q close · / find · n N next, back · ↑↓ PgUp PgDn g G";
/** Wrapping by words is slow, so a longer line is first cut into pieces of this many characters. */
const PIECE = /[\s\S]{1,2000}/gu;

interface Place {
  line: number;
  row: number;
}

/** Reads a text of any size: only the lines in view are cleaned and wrapped. */
function createPager(
  title: string,
  text: string,
  screenRows: () => number,
  theme: Theme,
  close: () => void,
): Component {
  // As in the store, carriage returns end lines where no line feed divides the text.
  const lines = text.trimEnd().includes("\n")
    ? text.replace(/\n$/, "").split("\n")
    : text.replace(/\r\n?$|\n$/, "").split(/\r\n?|\n/);
  const gutter = String(lines.length).length + 1;
  const height = (): number => Math.max(1, screenRows() - 2);
  const wrapped = new Map<number, string[]>();
  let columns = 80;
  let top: Place = { line: 0, row: 0 };
  let search: Input | undefined;
  let query = "";
  let note = "";
  let hit: number | undefined;

  function rowsOf(line: number): string[] {
    let rows = wrapped.get(line);
    if (!rows) {
      const pieces = printable(lines[line] ?? "").match(PIECE) ?? [""];
      rows = pieces.flatMap((piece) => wrapTextWithAnsi(piece, Math.max(2, columns - gutter)));
      wrapped.set(line, rows);
    }
    return rows;
  }

  function moved(from: Place, by: number): Place {
    let line = from.line;
    let row = from.row + by;
    while (row < 0 && line > 0) row += rowsOf(--line).length;
    while (row >= rowsOf(line).length && line < lines.length - 1) row -= rowsOf(line++).length;
    return { line, row: Math.max(0, Math.min(row, rowsOf(line).length - 1)) };
  }

  /** Never so far that the last page is part empty. */
  function scroll(by: number, from = top): void {
    top = moved(moved(moved(from, by), height() - 1), 1 - height());
  }

  function find(direction: 1 | -1): void {
    const from = hit === undefined ? top.line : hit + direction;
    for (let step = 0; query && step < lines.length; step++) {
      const line = (from + step * direction + lines.length) % lines.length;
      if (
        !printable(lines[line] ?? "")
          .toLowerCase()
          .includes(query)
      )
        continue;
      hit = line;
      const row = rowsOf(line).findIndex((shown) => shown.toLowerCase().includes(query));
      scroll(-Math.min(2, height() - 1), { line, row: Math.max(0, row) });
      return;
    }
    if (query) note = `Not found: ${query}`;
  }

  function askForQuery(): void {
    search = new Input({ prompt: "/" });
    search.onEscape = () => {
      search = undefined;
    };
    search.onSubmit = (typed) => {
      [search, hit, query] = [undefined, undefined, printable(typed).toLowerCase()];
      find(1);
    };
  }

  const keys: [KeyId[], () => void][] = [
    [["q", "escape", "ctrl+c"], close],
    [["down", "j", "enter"], () => scroll(1)],
    [["up", "k"], () => scroll(-1)],
    [["pageDown", "space"], () => scroll(height())],
    [["pageUp", "b"], () => scroll(-height())],
    [["home", "g"], () => scroll(0, { line: 0, row: 0 })],
    [["end", "shift+g"], () => scroll(Number.MAX_SAFE_INTEGER, { line: lines.length - 1, row: 0 })],
    [["/"], askForQuery],
    [["n"], () => find(1)],
    [["shift+n"], () => find(-1)],
  ];

  return {
    handleInput(data) {
      note = "";
      if (search) search.handleInput(data);
      else keys.find(([names]) => names.some((name) => matchesKey(data, name)))?.[1]();
    },
    handleMouse({ wheelDelta }) {
      if (wheelDelta) scroll(wheelDelta);
      return wheelDelta ? { handled: true, render: true } : undefined;
    },
    render(width) {
      if (width !== columns) wrapped.clear();
      columns = width;
      const body: string[] = [];
      let { line, row } = top;
      for (; line < lines.length && body.length < height(); line++, row = 0) {
        for (const shown of rowsOf(line).slice(row, row + height() - body.length)) {
          const number = `${row++ === 0 ? line + 1 : ""} `.padStart(gutter);
          body.push(theme.fg("dim", number) + (line === hit ? theme.inverse(shown) : shown));
        }
      }
      return [
        `${theme.fg("muted", `${top.line + 1}-${line} of ${lines.length}`)} ${theme.fg("accent", oneLine(title))}`,
        ...body,
        ...Array<string>(height() - body.length).fill(""),
        search?.render(width)[0] ?? (note ? theme.fg("warning", note) : theme.fg("dim", HELP)),
      ].map((shown) => truncateToWidth(shown, width, "…"));
    },
    invalidate() {},
  };
}

export function page(ctx: ExtensionContext, title: string, text: string): Promise<void> {
  return ctx.ui.custom<void>(
    (tui, theme, _keys, done) => createPager(title, text, () => tui.terminal.rows, theme, done),
    {
      overlay: true,
      overlayOptions: { width: "100%", anchor: "top-left" },
    },
  );
}
