import type { HistoryConversation } from "@se/harness";
import { THEN_RUN } from "@se/harness";
import { fieldsOf, isFused, splitThenRun as split } from "@se/harness/plumbing";
import { asSchema, jsonSchema } from "ai";
import { type Output, type Part, partsOf, type SdkMessage } from "./history/prompt.ts";

export interface ThenRunOptions {
  /** The shell tool's input for a command line. `{ command }` unless given. */
  toShellInput?: (command: string) => unknown;
  /**
   * The commands that may run without meeting a call's `toolApproval` rule for the shell. On `ai` 7 no tool can see that
   * rule, so none may unless this says so. Earlier majors have no such rule, and run every command unless this is given.
   */
  allowCommand?: boolean | ((command: string) => boolean | PromiseLike<boolean>);
}

/** With a command, the tool's output is `{ edit, then_run }`. */
export type WithThenRun = <Edit extends object>(edit: Edit, shell: object, options?: ThenRunOptions) => Edit;

/** A tool, as far as the three majors of `ai` agree on it. */
interface AnyTool {
  inputSchema: Parameters<typeof asSchema>[0];
  strict?: boolean;
  execute?(input: unknown, options: unknown): unknown;
  needsApproval?: boolean | ((input: unknown, options: unknown) => boolean | PromiseLike<boolean>);
  toModelOutput?(result: unknown): Output | PromiseLike<Output>;
}

/** `ai` 5 wants some answers at once, and later majors allow a promise. */
function after<T, U>(value: T | PromiseLike<T>, next: (value: T) => U | PromiseLike<U>): U | PromiseLike<U> {
  return typeof fieldsOf(value).then === "function" ? (value as PromiseLike<T>).then(next) : next(value as T);
}

/** A tool that streams its progress ends with its result. */
async function run(tool: AnyTool, input: unknown, options: unknown): Promise<unknown> {
  let result = await tool.execute?.(input, options);
  if (Symbol.asyncIterator in fieldsOf(result))
    for await (const step of result as AsyncIterable<unknown>) result = step;
  return result;
}

function schemaWithThenRun({ inputSchema, strict }: AnyTool): unknown {
  const own = asSchema(inputSchema);
  const extended = () =>
    after(own.jsonSchema, ({ properties, required, ...rest }) => ({
      ...rest,
      // A strict schema has no optional fields.
      properties: {
        ...properties,
        then_run: { ...THEN_RUN, type: strict ? ["string" as const, "null" as const] : ("string" as const) },
      },
      required: strict ? [...(required ?? []), "then_run"] : required,
    }));
  return jsonSchema(extended, {
    async validate(input) {
      const { edit, command } = split(input);
      const given = fieldsOf(input).then_run ?? "";
      if (typeof given !== "string") return { success: false, error: new Error("then_run must be a string") };
      const checked = (await own.validate?.(edit)) ?? { success: true, value: edit };
      return checked.success && command
        ? { success: true, value: { ...fieldsOf(checked.value), then_run: command } }
        : checked;
    },
  });
}

/** Each half reaches the model as its own tool would show it. `ai` 5 passes the output alone. */
function showBoth(edit: AnyTool, shell: AnyTool, toShellInput: (command: string) => unknown): AnyTool["toModelOutput"] {
  return (result) => {
    const call = fieldsOf(result);
    const wrapped = "toolCallId" in call && "output" in call;
    const output = wrapped ? call.output : result;
    const input = split(call.input);
    const show = (tool: AnyTool, value: unknown, toolInput: unknown) =>
      tool.toModelOutput?.(wrapped ? { ...call, input: toolInput, output: value } : value) ?? {
        type: typeof value === "string" ? "text" : "json",
        value: value ?? null,
      };
    const inner = ({ type, value }: Output): unknown =>
      type === "content"
        ? (value as Part[]).flatMap(({ text }) => text ?? []).join("\n")
        : type.startsWith("error")
          ? { error: value }
          : value;
    if (!isFused(output)) return show(edit, output, input.edit);
    const threw = Object.keys(fieldsOf(output.then_run)).join() === "error";
    const ran = threw
      ? { type: "json", value: output.then_run }
      : show(shell, output.then_run, toShellInput(input.command ?? ""));
    return after(show(edit, output.edit, input.edit), (first) =>
      after(ran, (second) => ({ type: "json", value: { edit: inner(first), then_run: inner(second) } })),
    );
  };
}

const NOT_RUN = "The command was not run, because it may need approval. Run it with the shell tool.";
const ALLOW_ADVICE =
  "a then_run command was not run, since it would bypass any toolApproval rule for the shell. Give withThenRun allowCommand.";

/** `ai` 7 added `toolApproval`, and gave this name to the context that it passes to a tool. */
const mayHaveCallRules = (context: unknown): boolean => "context" in fieldsOf(context);

/** Whether the user was asked about this call. The SDK runs such a call only once they have agreed. */
function wasApproved(context: unknown): boolean {
  const { toolCallId, messages = [] } = fieldsOf(context) as { toolCallId?: string; messages?: SdkMessage[] };
  return messages
    .flatMap(partsOf)
    .some((part) => part.type === "tool-approval-request" && part.toolCallId === toolCallId);
}

export function createFusion(conversation: HistoryConversation<SdkMessage>): WithThenRun {
  return <T extends object>(editTool: T, shellTool: object, options: ThenRunOptions = {}): T => {
    const edit = editTool as AnyTool;
    const shell = shellTool as AnyTool;
    const { toShellInput = (command: string) => ({ command }), allowCommand } = options;
    if (!edit?.execute || !shell?.execute)
      throw new Error("withThenRun needs an edit tool and a shell tool that have execute.");
    if (String(fieldsOf(edit).type).startsWith("provider")) {
      throw new Error("withThenRun cannot add an argument to a tool that the provider defines.");
    }
    if (!conversation.settings.fusion) return editTool;

    /** The shell's schema may be what forbids a command. */
    async function shellInput(command: string): Promise<unknown> {
      const checked = await asSchema(shell.inputSchema).validate?.(toShellInput(command));
      if (checked && !checked.success) throw checked.error;
      return checked ? checked.value : toShellInput(command);
    }

    async function isAllowed(command: string, context: unknown): Promise<boolean> {
      if (allowCommand === undefined) return !mayHaveCallRules(context);
      return typeof allowCommand === "function" ? allowCommand(command) : allowCommand;
    }

    const asks = async ({ needsApproval: rule }: AnyTool, input: () => unknown, context: unknown): Promise<boolean> =>
      typeof rule === "function" ? rule(await input(), context) : !!rule;
    const shellAsks = (command: string, context: unknown): Promise<boolean> =>
      asks(shell, () => shellInput(command), context).catch(() => true);

    async function needsApproval(input: unknown, context: unknown): Promise<boolean> {
      const { edit: change, command } = split(input);
      if (await asks(edit, () => change, context)) return true;
      return !!command && (await isAllowed(command, context)) && shellAsks(command, context);
    }

    async function runShell(command: string, context: unknown): Promise<unknown> {
      if (!(await isAllowed(command, context))) {
        if (allowCommand === undefined) conversation.warn(ALLOW_ADVICE);
        throw new Error(NOT_RUN);
      }
      // A call's rule for the edit tool takes the place of `needsApproval`, and with it of the shell's own.
      if (mayHaveCallRules(context) && !wasApproved(context) && (await shellAsks(command, context)))
        throw new Error(NOT_RUN);
      return run(shell, await shellInput(command), context);
    }

    return {
      ...editTool,
      inputSchema: schemaWithThenRun(edit),
      outputSchema: undefined,
      ...((edit.needsApproval || shell.needsApproval) && { needsApproval }),
      ...((edit.toModelOutput || shell.toModelOutput) && { toModelOutput: showBoth(edit, shell, toShellInput) }),
      execute: (input: unknown, context: unknown) =>
        conversation.fuse(input, {
          edit: (change) => run(edit, change, context),
          shell: (command) => runShell(command, context),
          signal: fieldsOf(context).abortSignal as AbortSignal | undefined,
        }),
    };
  };
}
