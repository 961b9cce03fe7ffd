// What `se wrap` loads into OpenCode 2. That calls a second plugin of one id a failure, even if the first is switched off.
import { WRAPPED_ID } from "./v2/notices.ts";
import { setup } from "./v2/plugin.ts";

export default { id: WRAPPED_ID, setup };
