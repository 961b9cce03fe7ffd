// What the user's other extensions may do to a tool's result.
import { type ExtensionContext, ExtensionRunner } from "@earendil-works/pi-coding-agent";
import type { Filtering } from "@se/harness/internal";

interface Loaded {
  handlers: ReadonlyMap<string, unknown[]>;
  tools: ReadonlyMap<string, unknown>;
}

export interface Neighbours {
  /** With a tool's name, an extension that replaces that tool counts as a filter too. */
  filtering(tool?: string): Filtering;
  /** Another extension may change a result after our handler of `tool_result`, so we wait for `message_end`. */
  followResults: boolean;
  /** Another extension may change the messages of each request. */
  editRequests: boolean;
  /** Another extension may change a message or a request. The output of a nested call does not pass such a filter. */
  editMessages: boolean;
}

const REQUEST_EVENTS = ["context", "context_with_system"];
const UNKNOWN: Neighbours = {
  filtering: () => "before",
  followResults: true,
  editRequests: false,
  editMessages: false,
};

/**
 * pi's API does not list the loaded extensions. Its runner does, and every getter of a context calls the runner's
 * `assertActive`, so that method is wrapped for the length of one read.
 */
function loadedExtensions(ctx: ExtensionContext): Loaded[] | undefined {
  const methods = ExtensionRunner?.prototype as unknown as { assertActive?(): void } | undefined;
  const original = methods?.assertActive;
  if (!methods || !original) return undefined;
  let extensions: Loaded[] | undefined;
  methods.assertActive = function (this: { extensions?: Loaded[] }) {
    extensions = this.extensions;
  };
  try {
    void ctx.cwd;
  } finally {
    methods.assertActive = original;
  }
  return extensions;
}

const anyHandles = (extensions: Loaded[], ...events: string[]): boolean =>
  extensions.some(({ handlers }) => events.some((event) => handlers.get(event)?.length));

/** Extensions can add handlers at any time, so ask anew for each use. */
export function neighboursOf(ctx: ExtensionContext): Neighbours {
  const all = loadedExtensions(ctx) ?? [];
  const own = all.findIndex(({ tools }) => tools.has("harness_recall"));
  if (own === -1) return UNKNOWN;
  const others = all.toSpliced(own, 1);
  const later = all.slice(own + 1);
  const editRequests = anyHandles(others, ...REQUEST_EVENTS);

  function filtering(tool = "read"): Filtering {
    if (editRequests || anyHandles(later, "message_end")) return "after";
    // pi's own MCP and codemode tools come from extensions too, and their copies are compared with what was shown.
    const isReplaced = ["read", "bash", "powershell"].includes(tool) && others.some(({ tools }) => tools.has(tool));
    return isReplaced || anyHandles(others, "tool_result", "message_end", "before_provider_request")
      ? "before"
      : "none";
  }
  const editMessages = editRequests || anyHandles(others, "message_end");
  return {
    filtering,
    editRequests,
    editMessages,
    followResults: anyHandles(later, "tool_result") || anyHandles(others, "message_end"),
  };
}
