// Hosts store a note with its secrets masked, so the record must not lay one out in a way that hides it from the mask.
import { maskSecrets } from "@se/store";
import { describe, expect, test } from "vitest";
import { agent, numbered, quoted } from "./agent.ts";

const KEY_BODY = numbered(25, (n) => `MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwotter${`${n}`.padStart(23, "Ab3")}`);
const TEXTS = [
  "DB_PASSWORD=otter",
  "export API_SECRET=otter",
  "password: otter",
  "password: otter grey heron",
  "[db]\npassword = otter",
  "db.password=otter",
  '"password": "otter",',
  "- name: DB_PASSWORD\n  value: otter",
  '{\n  "name": "DB_PASSWORD",\n  "value": "otter"\n}',
  "<password>otter</password>",
  "Authorization: Bearer otter42otter42otter42",
  "mysql --password otter42",
  `-----BEGIN PRIVATE KEY-----\n${KEY_BODY}\n-----END PRIVATE KEY-----`,
];
const NOISE = numbered(200, (n) => `step ${n} of the deployment is done`);

function expectMasked(work) {
  const request = work.fold();
  expect(maskSecrets([...work.archive.values()].join("\n"))).not.toContain("otter");
  expect(maskSecrets(request).match(/.*otter.*/g)).toBeNull();
}

describe.each([
  ["a result", (text) => agent().bash("./show", text)],
  ["the end of a long result", (text) => agent().bash("./show", `${NOISE}\n${text}`)],
  ["the start of a long result", (text) => agent().bash("./show", `${text}\n${NOISE}`)],
  ["an edit", (text) => agent().edit("app.conf", "todo", text)],
  ["a removal", (text) => agent().edit("app.conf", text, "todo")],
  ["a command", (text) => agent().bash(`./load <<'EOF'\n${text}\nEOF`, "Loaded.")],
  ["an argument", (text) => agent().call("load", { text, force: true }, "Loaded.")],
  ["a notice", (text) => agent().bash("true").add({ role: "notice", kind: "report", text })],
])("in %s", (_where, workWith) => {
  test.each(TEXTS)("%j can be masked", (text) => expectMasked(workWith(text)));
});

test.each([
  { password: "otter", user: "ann" },
  { user: "ann", password: "otter grey heron" },
  { key: "admin password", value: "otter" },
  { env: [{ name: "DB_PASSWORD", value: "otter" }] },
])("the arguments %j can be masked", (input) => expectMasked(agent().call("deploy", input, "Done.")));

test("a value that an edit replaces can be masked, though the line with its name is unchanged", () => {
  const setting = (value) => `- name: DB_PASSWORD\n  value: ${value}`;
  expectMasked(agent().edit("app.yaml", setting("otter"), setting("otter2")));
});

test("a secret that the mask can find stays in view, and so does the same word elsewhere", () => {
  const settings = "image: postgres\nPOSTGRES_PASSWORD=postgres";
  expect(agent().bash("./show", settings).fold()).toContain(quoted(settings));
});
