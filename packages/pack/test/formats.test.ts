import { describe, expect, it } from "vitest";
import { type PackOptions, packText } from "../src/index.ts";
import { csv, diff, HANDLE, hits, log, markdown, orders, paths, source } from "./samples.ts";

function excerpt(shape: string, text: string, options: PackOptions = {}): string {
  const packed = packText(text, { handle: HANDLE, ...options });
  expect(packed?.shape).toBe(shape);
  return packed?.text ?? "";
}

describe("JSON", () => {
  it.each([
    ["indented", JSON.stringify({ orders, next: "cursor-2" }, null, 2)],
    ["on one line", JSON.stringify(orders)],
    ["as JSON Lines", orders.map((order) => JSON.stringify(order)).join("\n")],
    ["as documents back to back", orders.map((order) => JSON.stringify(order, null, "\t")).join("\n")],
    ["keyed by name", JSON.stringify(Object.fromEntries(orders.map((order) => [`o${order.id}`, order])))],
  ])("%s keeps samples, counts and the odd items", (_, json) => {
    const text = excerpt("json", json);
    for (const id of [0, 123, 317, 451, 599]) expect(text).toContain(JSON.stringify(orders[id]));
    expect(text).toContain('"refunded" ×1');
  });

  it("keeps the keys that follow a long array", () => {
    expect(excerpt("json", JSON.stringify({ orders, next: "cursor-2" }))).toContain('"next":"cursor-2"');
  });

  it("marks a gap with the lines that hold exactly its items", () => {
    const lines = JSON.stringify(orders, null, 2).split("\n");
    const gaps = [...excerpt("json", lines.join("\n")).matchAll(/… (\d+) items \(lines (\d+)-(\d+)\)/g)];
    expect(gaps.length).toBeGreaterThan(2);
    for (const [, amount, first, last] of gaps) {
      const hidden = lines.slice(Number(first) - 1, Number(last)).join("");
      expect(JSON.parse(`[${hidden.slice(0, -1)}]`)).toHaveLength(Number(amount));
    }
  });

  it("finds one failure nested in a large report", () => {
    const suites = orders.slice(0, 40).map(({ id }) => ({
      name: `suite-${id}`,
      cases: orders.slice(0, 50).map((order) => {
        const fails = id === 21 && order.id === 33;
        return {
          title: `case ${order.id}`,
          status: fails ? "failed" : "passed",
          messages: fails ? ["wanted 3, got 4"] : [],
        };
      }),
    }));
    const text = excerpt("json", JSON.stringify({ suites }, null, 2));
    expect(text).toContain("suite-21");
    expect(text).toContain('{"title":"case 33","status":"failed","messages":["wanted 3, got 4"]}');
  });

  it("does not round big numbers", () => {
    const text = excerpt("json", `[${orders.map(({ id }) => `{"id":9007199254740993${id},"p":0.10}`).join(",")}]`);
    expect(text).toContain('{"id":90071992547409930,"p":0.10}');
  });

  it("keeps a warning printed above it", () => {
    expect(excerpt("json", `[warn] token expires soon\n${JSON.stringify(orders)}`)).toContain(
      "1: [warn] token expires",
    );
  });

  it("says when it breaks off", () => {
    expect(excerpt("json", JSON.stringify(orders).slice(0, 20_003))).toContain("breaks off");
  });

  it("survives deep nesting", () => {
    expect(excerpt("json", `${"[".repeat(50_000)}1${"]".repeat(50_000)}`)).toContain("… 1 item");
  });

  it("cuts a huge string, with a mark", () => {
    expect(excerpt("json", JSON.stringify({ blob: "x".repeat(200_000), ok: true }))).toMatch(
      /x\[… [\d,]+ chars\]x+",\n "ok":true/,
    );
  });
});

describe("search hits", () => {
  it("names every file once, with its count and its lines", () => {
    const text = excerpt("search", hits(8, 40));
    expect(text).toContain("320 search hits in 8 files");
    expect(text).toMatch(/src\/area1\/file1\.ts: \[\d+ of 40 hits … lines 41-80\]\n {2}L3: const cart0/);
  });

  it("shows context lines while there is room, and marks the files whose context is left out", () => {
    const output = hits(30, 1).replace(/^(.*?):3:.*/gm, `$&\n$1-4-${"below ".repeat(60)}\n--`);
    const text = excerpt("search", output, { thresholdChars: 0 });
    expect(text).toContain("L4-below");
    expect(text).toContain("src/area1/file29.ts: [… lines 88-89]");
  });

  it("keeps the definition among hundreds of files", () => {
    const text = excerpt("search", hits(300, 3));
    expect(text).toContain("L12: export function loadCart(id) {");
    expect(text).toContain("other files");
  });

  it.each([
    ["without line numbers", hits(8, 40).replace(/:\d+:/g, ":")],
    ["with Windows paths", hits(8, 40).replace(/^src\/(\w+)\//gm, "C:\\src\\$1\\")],
    ["with context", hits(8, 40).replace(/^(.*?):(\d+):.*/gm, "$1-1-above\n$&\n$1-2-at 10:30: below\n--")],
    [
      "under headings",
      hits(8, 40)
        .replace(/^(.*):3:/gm, "\n$1\n3:")
        .replace(/^src.*?:/gm, ""),
    ],
  ])("reads them %s", (_, output) => {
    expect(excerpt("search", output, { thresholdChars: 5000 })).toContain("320 search hits in 8 files");
  });
});

describe("path lists", () => {
  it("keeps the project's own files, the odd file and the error", () => {
    const text = excerpt("paths", paths);
    for (const part of ["module5.ts", ".env", "node_modules/ (900 files)", "Permission denied"])
      expect(text).toContain(part);
  });
});

describe("diffs", () => {
  it("keeps files, counts and hunk headers, and spends nothing on a lockfile's changes", () => {
    const text = excerpt("diff", diff(4, 60));
    expect(text).toContain("a diff of 4 files, +480 -480");
    for (const part of [
      "package-lock.json",
      "@@ section 3.1",
      "--- old comment 0 of file 3",
      "+++ new comment 0 of file 3",
    ]) {
      expect(text).toContain(part);
    }
    expect(text).not.toContain("of file 0");
  });

  it("lists files by folder when there are too many", () => {
    expect(excerpt("diff", diff(200, 2))).toContain("file1.sql (+4 -4, lines 16-30)");
  });

  it("keeps the subject of each commit", () => {
    const history = [1, 2, 3].map((n) => `commit abcdef${n}\nAuthor: A\n\n    Change ${n}\n\n${diff(3, 30)}`);
    expect(excerpt("diff", history.join("\n"))).toContain("    Change 3");
  });
});

describe("source and Markdown", () => {
  it("keeps the outline, also of numbered lines", () => {
    const numbered = source(20)
      .split("\n")
      .map((line, index) => `${`${index + 1}`.padStart(6)}\t${line}`);
    for (const text of [source(20), numbered.join("\n")]) {
      expect(excerpt("source", text).match(/export function step/g)).toHaveLength(20);
    }
  });

  it("falls back on bare names when the signatures do not fit", () => {
    expect(excerpt("source", source(100)).match(/step\d+/g)).toHaveLength(100);
  });

  it("keeps headings and the opening of each section", () => {
    expect(excerpt("markdown", markdown)).toMatch(/## Topic 17\n.*\n\d+: Opening of topic 17/);
  });
});

describe("tables", () => {
  const cells = csv.split("\n").map((line) => line.split(","));
  it.each([
    ["CSV", csv],
    ["CSV with quoted cells", csv.replaceAll(/customer-\d+/g, '"$&, Ltd"').replace("customer-37,", "customer\n37,")],
    ["TSV", csv.replaceAll(",", "\t")],
    [
      "Markdown",
      cells
        .map((row) => `| ${row.join(" | ")} |`)
        .toSpliced(1, 0, "|---|---|---|---|")
        .join("\n"),
    ],
    [
      "aligned columns",
      cells.map((row, n) => row.map((cell) => (n ? cell : cell.toUpperCase()).padEnd(14)).join("")).join("\n"),
    ],
  ])("%s keeps its header, counts and odd rows", (_, table) => {
    const text = excerpt("table", table, { maxChars: 4000 });
    expect(text).toContain("600 rows and 4 columns");
    expect(text).toContain(`1: ${table.split("\n")[0]}`);
    expect(text).toMatch(/317.*refunded/);
    expect(text).toMatch(/123.*98000/);
  });

  it("keeps a malformed row", () => {
    expect(excerpt("table", csv.replace("\n300,", "\n300,,"), { maxChars: 4000 })).toContain("302: 300,,");
  });
});

describe("other text", () => {
  it("keeps both ends, and unusual lines that have no keyword", () => {
    const text = excerpt("text", log);
    for (const part of ["\n1: ", "\n900: ", "Datenbank verloren", " 503 "]) expect(text).toContain(part);
  });

  it("does not let a repeated warning crowd out a single error and its detail", () => {
    const noisy = log
      .replace(/GET \/api\/users/g, "WARN slow")
      .replace("Verbindung", "TypeError: no cart\n    at load (cart.js:3)\n");
    expect(excerpt("text", noisy)).toContain("TypeError: no cart\n402:     at load (cart.js:3)");
  });

  it.each([
    ["a log with commas", log.replaceAll(" ", ", ")],
    ["a log in brackets", log.replace(/^\S+/gm, "[$&]")],
    ["compiler errors", orders.map(({ id }) => `src/a.c:${id}:3: error: unknown name`).join("\n")],
  ])("does not mistake %s for another shape", (_, text) => {
    excerpt("text", text);
  });

  it("cuts one huge line, and keeps trouble in its middle", () => {
    const text = excerpt("text", `start ${"ab ".repeat(40_000)}fatal: disk full ${"cd ".repeat(40_000)}end`);
    expect(text).toMatch(/1: start .*\[… [\d,]+ chars\].*fatal: disk full.*\[… [\d,]+ chars\].*end$/);
  });
});
