// OpenCode 1 calls `server`, and OpenCode 2 calls `setup`.

import type { Plugin } from "@opencode/plugin";
import type { PluginModule } from "@opencode-ai/plugin";
import { server } from "./v1/plugin.ts";
import { ID } from "./v2/notices.ts";
import { setup } from "./v2/plugin.ts";

export default { id: ID, server, setup } satisfies PluginModule & Plugin.Plugin;
