import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { registerBreakpoint } from "./history/breakpoint.ts";
import { registerFolding } from "./history/folding.ts";
import { registerHolding } from "./history/holding.ts";
import { registerSummaries } from "./history/summaries.ts";
import { registerPrompts } from "./prompts.ts";
import { registerReminder } from "./reminder.ts";
import { registerFusion } from "./results/fusion.ts";
import { registerResults } from "./results/results.ts";
import { registerRuns } from "./runs.ts";
import { trackSession } from "./session.ts";
import { registerTools } from "./tools.ts";
import { registerCommand } from "./ui/command.ts";
import { registerFooter } from "./ui/footer.ts";
import { registerNotices } from "./ui/notices.ts";
import { registerToolRows } from "./ui/tool-rows.ts";

/** pi calls an event's handlers in this order. The runs come early, since the rest depends on the resumed conversation. */
export default function selfEvolve(pi: ExtensionAPI): void {
  const sessionOf = trackSession(pi);
  registerRuns(pi, sessionOf);
  registerHolding(pi, sessionOf);
  registerTools(pi, sessionOf);
  registerResults(pi, sessionOf);
  registerPrompts(pi, sessionOf);
  registerReminder(pi, sessionOf);
  registerFolding(pi, sessionOf);
  registerBreakpoint(pi, sessionOf);
  registerSummaries(pi, sessionOf);
  registerFusion(pi, sessionOf);
  registerCommand(pi, sessionOf);
  registerFooter(pi, sessionOf);
  registerNotices(pi);
  registerToolRows(pi);
}
