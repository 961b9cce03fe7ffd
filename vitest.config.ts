import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { closingList } from "./tests/closing-list.ts";

const packages = fileURLToPath(new URL("packages", import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: "@se/ai-sdk", replacement: `${packages}/../adapters/ai-sdk/src/index.ts` },
      { find: "@se/proxy", replacement: `${packages}/../adapters/proxy/src/index.ts` },
      { find: /^@se\/([\w-]+)\/([\w-]+)$/, replacement: `${packages}/$1/src/$2.ts` },
      // The fixtures of a package, for the tests of one that depends on it. They are not published.
      { find: /^@se\/([\w-]+)\/(test\/.+)$/, replacement: `${packages}/$1/$2.ts` },
      // What the tests of several packages share.
      { find: /^@test\//, replacement: `${packages}/../tests/` },
      { find: /^@se\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` },
    ],
  },
  test: {
    include: ["{packages,adapters}/*/test/**/*.test.ts", "examples/test/*.test.ts", "tests/*.test.ts"],
    env: { PI_OFFLINE: "1" },
    testTimeout: 120_000,
    // The real clients have races of their own. A test that needs another try is named, so that it can be mended.
    retry: process.env.CI ? 2 : 0,
    reporters: ["default", closingList],
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: "100%",
  },
});
