// The part of the plugin that runs in the terminal interface of OpenCode 2.
import type { Plugin } from "@opencode/plugin/tui";
import { ID, NOTICES, type Notice } from "./v2/notices.ts";

const TOAST_MS = 8000;
const VARIANTS = { info: "info", warning: "warning", answer: "success", refusal: "error" } as const;

function setup({ client, data, ui }: Plugin.Context): Plugin.Cleanup {
  /** One server may serve several terminals, and each gets every event. */
  function isInView(session: string): boolean {
    const route = ui.router.current();
    return route.type === "session" && data.session.root(route.sessionID) === data.session.root(session);
  }

  return client.rpc(NOTICES).events.on("notice", (event) => {
    const { text, kind, session } = event.data as unknown as Notice;
    if (session && !isInView(session)) return;
    // A dialog stays until it is closed, which only a table is worth.
    if (kind !== "answer" || !text.includes("\n")) {
      ui.toast.show({ title: ID, message: text, variant: VARIANTS[kind], duration: TOAST_MS });
      return;
    }
    void ui.dialog.alert({ title: ID, message: text });
    ui.dialog.set({ size: "xlarge" });
  });
}

/** OpenCode 1 calls `tui`, and needs nothing of it. */
export default { id: ID, setup, async tui() {} };
