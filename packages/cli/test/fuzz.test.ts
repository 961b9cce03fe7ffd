import fc from "fast-check";
import { expect, test } from "vitest";
import { newUser } from "./se.ts";
import { claudeTranscript, jsonl, piSession } from "./sessions.ts";

function piRecords() {
  const session = piSession();
  const usage = {
    input: 9,
    output: 5,
    cacheRead: 900,
    cacheWrite: 90,
    cost: { input: 0.1, output: 0.2, cacheRead: 0.1 },
  };
  session.message({ role: "system", content: "Be brief.", toolsAdded: [{ name: "bash" }], sections: { a: "b" } });
  const kept = session.user([{ type: "text", text: "Go." }, { type: "image" }]);
  const targetId = session.call("bash", { command: "make" }, "no\n\nCommand exited with code 2", {
    usage,
    isError: true,
  });
  session.call("edit", { path: "a.ts", edits: [{ oldText: "const total = 1;", newText: "" }] }, "Edited.", { usage });
  session.add({ type: "context_edit", targetId, replacement: { content: "Gone." } });
  session.compact("So far.", kept);
  session.reply("Done.", { usage });
  return session.records;
}

function claudeRecords() {
  const session = claudeTranscript();
  const headUuid = session.user("Go.");
  session.call("Read", { file_path: "/shop/a.ts" }, "     1→const total = 1;");
  const tailUuid = session.call("Bash", { command: "make" }, "Exit code 2\nno", true);
  const compactMetadata = { preservedSegment: { headUuid, tailUuid, anchorUuid: "u6" } };
  session.add({ type: "system", subtype: "compact_boundary", logicalParentUuid: tailUuid, compactMetadata });
  session.user("So far.", { isCompactSummary: true });
  session.reply("Done.", { input_tokens: 9, cache_read_input_tokens: 900, output_tokens: 5 });
  return session.records;
}

const placesIn = (value) =>
  value && typeof value === "object"
    ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
    : [];

const odd = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(
    undefined,
    null,
    -1,
    0,
    1e308,
    5e-324,
    "",
    "e2",
    "e9",
    "u1",
    "u7",
    "__proto__",
    "constructor",
    [null],
    { toString: 1 },
  ),
);

test("sessions with fields of any type and links to anywhere give sane figures or a plain reason", async () => {
  const user = newUser();
  const cases = fc.sample(fc.array(fc.tuple(fc.nat(), odd), { minLength: 1, maxLength: 12 }), {
    seed: 6,
    numRuns: 400,
  });
  for (const [index, changes] of cases.entries()) {
    const records = JSON.parse(
      JSON.stringify(index % 2 ? piRecords() : claudeRecords()).replaceAll(/"m(\d)/g, `"m${index}-$1`),
    );
    const places = placesIn(records);
    for (const [at, value] of changes) {
      const [holder, key] = places[at % places.length];
      holder[key] = value;
    }
    user.write(`all/${index}.jsonl`, jsonl(records));
  }
  const flags = ["--json", "--baseline", "masking,clearing", "--html", "report.html"];
  const { code, stdout } = await user.se(["replay", "all", ...flags]);
  const { sessions, skipped, total } = JSON.parse(stdout);
  expect(code).toBe(0);
  expect(sessions.length).toBeGreaterThan(320);
  expect(
    skipped.filter(({ reason }) => !/^it (is not a session|holds no request|has pi's session format)/.test(reason)),
  ).toEqual([]);
  const isSane = (figure) => Number.isFinite(figure) && figure >= 0;
  expect([...sessions, total].filter(({ arms }) => !Object.values(arms).flatMap(Object.values).every(isSane))).toEqual(
    [],
  );
  expect(sessions.flatMap(({ notes }) => notes).filter((note) => note.startsWith("the harness"))).toEqual([]);
});
