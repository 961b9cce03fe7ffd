// Times the plugin's hooks inside the real OpenCode: scripts/pnpm exec vitest bench --run adapters/opencode
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { NO_SANDBOX, PLUGIN, startOpenCode } from "./opencode.ts";
import { FILES, stepsOf } from "./project.ts";

const STEPS = 200;
const { calls, runTests } = stepsOf(1);

// OpenCode waits for these hooks. Their times are summed from one request to the next, which is one tool call here.
// CPU time is that of the whole process, so it includes what OpenCode does while a hook waits for the disk.
const TIMED = `import { appendFileSync } from "node:fs";
  import plugin from ${JSON.stringify(`${PLUGIN}/index.js`)};
  const cpu = () => (({ user, system }) => (user + system) / 1000)(process.cpuUsage());
  export default { id: "timed", async server(input) {
    const hooks = await plugin.server(input);
    let spent = { cpu: 0, wall: 0 };
    for (const name of Object.keys(hooks).filter((name) => /^(tool\\.|chat\\.params|experimental\\.chat)/.test(name))) {
      const hook = hooks[name];
      hooks[name] = async (...args) => {
        const start = { cpu: cpu(), wall: performance.now() };
        await hook(...args);
        spent = { cpu: spent.cpu + cpu() - start.cpu, wall: spent.wall + performance.now() - start.wall };
        if (name !== "chat.params") return;
        appendFileSync("times.jsonl", JSON.stringify(spent) + "\\n");
        spent = { cpu: 0, wall: 0 };
      };
    }
    return hooks;
  } };`;

const KINDS = {
  "a read": (n) => calls.read(`m${n % 44}.js`),
  "a short command": (n) => calls.shell(`echo ${n}`),
  "a log of 30 KB": (n) => calls.shell(`node run.test.js | tail -n ${500 + n}`),
  "a log of 230 KB": (n) => calls.shell(`${runTests.input.command} ${n}`),
};
const kindAt = (n) => Object.keys(KINDS)[n % 20 === 19 ? 3 : n % 10 === 4 ? 2 : n % 10 === 7 ? 1 : 0];

function row(times) {
  const at = (key, share) =>
    Math.round(times.map((time) => time[key]).sort((a, b) => a - b)[Math.ceil(share * times.length) - 1]);
  const shares = { median: 0.5, "95%": 0.95, most: 1 };
  const cells = ["cpu", "wall"].flatMap((key) =>
    Object.entries(shares).map(([name, share]) => [`${key} ${name}`, at(key, share)]),
  );
  return { calls: times.length, ...Object.fromEntries(cells) };
}

test.skipIf(NO_SANDBOX)("milliseconds added to a tool call", { timeout: 900_000 }, async () => {
  const { play, server, cwd } = await startOpenCode({
    files: { ...FILES, "timed.js": TIMED, "opencode.json": { plugin: ["./timed.js"] } },
    config: { plugin: [] },
  });
  await play("Work.", [...Array.from({ length: STEPS }, (_, n) => KINDS[kindAt(n)](n)), "Done."]);
  const sizes = server.requests.map(({ messages }) => messages.length);
  const lines = readFileSync(join(cwd, "times.jsonl"), "utf8").trim().split("\n").slice(1);
  const times = lines.map((line, n) => ({
    ...JSON.parse(line),
    kind: sizes[n + 1] <= sizes[n] ? "any call, then a fold" : kindAt(n),
  }));
  const groups = [...Map.groupBy(times, ({ kind }) => kind), ["all", times]];
  console.table(Object.fromEntries(groups.map(([kind, some]) => [kind, row(some)])));
});
