import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startHost } from "../host.ts";
import { TOKEN } from "../project.ts";
import { lastResult, rewritesIn } from "../requests.ts";

export function resultTests(driver) {
  test("shortens a log to its failure, recalls the rest, and keeps a mask out of files", async () => {
    const { server, play, calls, cwd } = await startHost(driver);
    const handle = (request) => /se:\/\/[0-9a-f]{12}/.exec(lastResult(request))[0];
    await play("Run the tests, and put their token in .env.", [
      calls.shell("node run.test.js"),
      (request) => calls.recall({ handle: handle(request), search: "GITHUB_TOKEN" }),
      (request) => calls.write(".env", /GITHUB_TOKEN=\[[^\]]*\]/.exec(lastResult(request))[0]),
      calls.read("m0.js"),
      "The token is masked, so I left it.",
    ]);
    const [receipt, recalled, refusal, file] = server.requests.slice(1, 5).map(lastResult);
    expect(receipt).toContain("expected 41 to equal 42");
    expect(receipt.length).toBeLessThan(3000);
    expect(recalled).toContain("accepts order number 100");
    expect(recalled).not.toContain(TOKEN);
    expect(refusal).toContain("stands for a secret");
    expect(existsSync(join(cwd, ".env"))).toBe(false);
    expect(file.match(/export function/g)).toHaveLength(70);
    expect(rewritesIn(server.requests)).toEqual([]);
    const tools = JSON.stringify(server.requests[0].tools);
    expect(tools.includes("[se:host]"), "it tells a proxy that it has the harness").toBe(!driver.lacks?.sign);
  });
}
