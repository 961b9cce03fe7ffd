import type { Options } from "tsup";
import { library } from "../../tsup.base.ts";

export default { ...library, entry: ["src/index.ts", "src/plumbing.ts", "src/internal.ts"] } satisfies Options;
