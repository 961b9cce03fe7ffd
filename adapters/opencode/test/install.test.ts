import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { VERSIONS } from "./actions.ts";
import { NO_SANDBOX, newUser } from "./opencode.ts";
import { FAILURE, FILES, lastResult, stepsOf } from "./project.ts";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** An MCP server with one tool, whose answer is 300 KB of JSON. */
const ORDERS = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const orders = Array.from({ length: 4000 }, (_, n) => ({ id: n, customer: "c" + n, status: n === 3000 ? "failed" : "paid" }));
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "shop", version: "1" } },
    "tools/list": { tools: [{ name: "orders", inputSchema: { type: "object" } }] },
    "tools/call": { content: [{ type: "text", text: JSON.stringify(orders, null, 2) }] },
  }[method];
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: result ?? {} }));
});`;

test.skipIf(NO_SANDBOX).each(VERSIONS)(
  "the packed plugin installs in OpenCode %i, and shortens a log and an MCP result",
  { timeout: 400_000 },
  async (version) => {
    const mcp = { shop: { type: "local", command: ["node", "orders.js"] } };
    const { server, root, home, run } = await newUser({
      version,
      files: { ...FILES, "orders.js": ORDERS },
      config: { mcp },
    });
    const tarball = join(root, "se-opencode.tgz");
    execFileSync(here("../../../scripts/pnpm"), ["--dir", here(".."), "pack", "--out", tarball]);
    const [spec, settings] = [`@se/opencode@file:${tarball}`, join(home, ".config/opencode/opencode.json")];
    // The command of version 2 takes no file, but it reads the line that version 1 writes.
    if (version === 1) expect(await run(["opencode", "plugin", "--global", spec])).toMatchObject({ code: 0 });
    else writeFileSync(settings, JSON.stringify({ ...JSON.parse(readFileSync(settings, "utf8")), plugin: [spec] }));
    expect(readFileSync(settings, "utf8")).toContain(spec);

    // Version 2 offers an MCP server's tools to scripts only.
    const script = { name: "execute", input: { code: "return await tools.shop.orders({})" } };
    server.steps.push(
      stepsOf(version).runTests,
      version === 1 ? { name: "shop_orders", input: {} } : script,
      "One of each failed.",
    );
    expect(await run(["opencode", "run", "Check."])).toMatchObject({ code: 0, stdout: "One of each failed.\n" });
    const [log, orders] = server.requests.slice(1).map(lastResult);
    expect(log).toContain(FAILURE);
    expect(orders).toMatch(/se:\/\/[\s\S]*c3000/);
    expect(orders.length).toBeLessThan(10_000);
    expect(existsSync(join(home, ".pi/agent/self-evolve/projects"))).toBe(true);
  },
);
