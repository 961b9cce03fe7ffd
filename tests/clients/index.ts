// Where the real clients are. `scripts/pnpm clients` fetches the versions that the lockfile beside this file pins.
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";

const FOLDERS = {
  claude: `@anthropic-ai/claude-code-linux-${process.arch}`,
  codex: ".bin",
  "opencode 1": `opencode-linux-${process.arch}/bin`,
  "opencode 2": `@opencode/cli-linux-${process.arch}/bin`,
};

/** The folder to put on the PATH. It has this client's command, and no other's. */
export function clientFolder(client: keyof typeof FOLDERS): string {
  const folder = join(import.meta.dirname, "node_modules", FOLDERS[client]);
  if (!existsSync(folder)) throw new Error(`This test needs the real ${client}. Fetch it with: scripts/pnpm clients`);
  return realpathSync(folder);
}
