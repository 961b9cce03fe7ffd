import { library } from "../../tsup.base.ts";

export default { ...library, entry: ["src/index.ts", "src/drafts.ts", "src/load.ts"] };
