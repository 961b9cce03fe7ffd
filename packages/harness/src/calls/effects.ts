import type { Effect, Result } from "@se/compact";
import { thenRunOutput, thenRunReport } from "../results/then-run.ts";
import { hitsEffect } from "./file-text.ts";
import { confirmsEdit } from "./outcomes.ts";
import { patchEffects } from "./patches.ts";
import { projectPath } from "./paths.ts";
import { readerEffect } from "./readers.ts";
import {
  commandOf,
  fieldsOf,
  type NamedCall,
  pathOf,
  posixCommandOf,
  quoted,
  roleOf,
  stringArgument,
} from "./roles.ts";
import { innerCall, joinedEffects, scriptOf, unknownScriptEffects } from "./scripts.ts";
import { shellEffects } from "./shell-effects.ts";

export type Answer = Pick<Result, "text" | "details" | "failed" | "shortened">;

function editsOf(input: unknown, path: string | undefined, root?: string): Effect[] {
  const { edits, append, mode, dryRun, dry_run } = fieldsOf(input);
  if (dryRun === true || dry_run === true) return [];
  if (path === undefined) {
    const patch = typeof input === "string" ? input : stringArgument(input, "patchText", "patch", "input");
    return patchEffects(patch ?? "", (named) => projectPath(named, root)) ?? [{ kind: "change" }];
  }
  if (append === true || mode === "append") return [{ kind: "change", path }];
  const text = stringArgument(input, "content", "file_text");
  if (text !== undefined) return [{ kind: "write", path, text }];
  return (Array.isArray(edits) ? edits : [input]).map((edit): Effect => {
    const oldText = stringArgument(edit, "oldText", "old_text", "oldString", "old_string", "old_str");
    const newText = stringArgument(edit, "newText", "new_text", "newString", "new_string", "new_str");
    const { replace_all, replaceAll = replace_all } = fieldsOf(edit);
    // Some editors take an empty old text as an order to create or overwrite the file.
    return !oldText || newText === undefined
      ? { kind: "change", path }
      : { kind: "edit", path, oldText, newText, ...(replaceAll === true && { all: true }) };
  });
}

/** An edit that may or may not have been made leaves the file's text unknown. */
function confirmed(edits: Effect[], answer: string, typedPath?: string): Effect[] {
  const paths = new Set(edits.flatMap((edit) => ("path" in edit && edit.path) || []));
  if (paths.size === 0 || confirmsEdit(answer, typedPath)) return edits;
  return Array.from(paths, (path) => ({ kind: "change", path }));
}

const isUnfinished = ({ wording }: NamedCall, { details = "" }: Answer): boolean =>
  !!wording?.unfinished?.test(details);

function scriptEffects(call: NamedCall, result: Answer, root?: string): Effect[] | undefined {
  const script = scriptOf(call);
  if (!script?.calls) return unknownScriptEffects(call);
  const { calls, prints } = script;
  const mayHaveStopped = result.failed || isUnfinished(call, result);
  // A script can fail, or be left running, before or after its edit is made.
  const edits = calls.some((inner) => roleOf(inner) === "editor");
  if (prints && !(edits && mayHaveStopped)) return effectsOf(innerCall(call), result, root);

  const perCall = calls.map(
    (inner) => effectsOf(inner, { text: "", failed: false }, root) ?? [{ kind: "run" as const, command: "" }],
  );
  // Nothing says which part of the result is which file's text.
  const effects = joinedEffects(perCall).map((effect): Effect => {
    if (effect.kind === "read") return { kind: "read", path: effect.path, scattered: effect.scattered };
    const isDoubted = mayHaveStopped && ["edit", "write", "change"].includes(effect.kind);
    return isDoubted && "path" in effect ? { kind: "change", path: effect.path } : effect;
  });
  if (calls.length === 0) return undefined;
  return effects.filter((effect) => !(edits && mayHaveStopped && effect.kind === "command"));
}

/** What a call did to the project, or nothing for a tool that is not understood. */
export function effectsOf(call: NamedCall, result: Answer, root?: string): Effect[] | undefined {
  const { text, details, failed = false, shortened } = result;
  const { wording } = call;
  const named = pathOf(call);
  const path = named === undefined ? undefined : projectPath(named.replace(wording?.pathMark ?? "", ""), root);
  switch (roleOf(call)) {
    case "harness":
      return [];
    case "shell": {
      const folder = stringArgument(call.input, "workdir", "cwd");
      const inside = folder ? projectPath(folder, root) : ".";
      const cd = inside === "." ? "" : `cd ${quoted(inside)} && `;
      const line = cd + commandOf(call);
      // As with a command that failed, the output so far is no file's text, and a write may be still to come.
      const sofar = isUnfinished(call, result) ? { ...result, failed: true } : result;
      return [
        { kind: "command", line },
        ...shellEffects(cd + posixCommandOf(call), sofar, { root, typed: line, wording }),
      ];
    }
    case "script":
      return scriptEffects(call, result, root);
    case "input": {
      // What is typed may be a command for a shell, which can change any file.
      const command = stringArgument(call.input, "chars") ?? "";
      return /[\r\n]/.test(command) ? [{ kind: "change" }, { kind: "run", command }] : undefined;
    }
    case "search": {
      const file: Effect[] = path && !failed && /\w\.[a-z]+$/.test(path) ? [hitsEffect(path, text)] : [];
      return [...file, { kind: "look" }];
    }
    case "reader": {
      if (!path) return undefined;
      if (failed) return [{ kind: "look" }];
      return [shortened ? { kind: "read", path } : readerEffect(call, path, text)];
    }
    case "editor": {
      const command = stringArgument(call.input, "then_run");
      const output = command ? thenRunOutput(text, failed) : undefined;
      if (command && output !== undefined) {
        const answer = `${text.slice(0, text.length - thenRunReport(output, failed).length)}${details?.split("\n")[0] ?? ""}`;
        return [
          ...confirmed(editsOf(call.input, path, root), answer, named),
          { kind: "command", line: command, afterEdit: true },
          ...shellEffects(command, { ...result, text: output }, { root, wording }),
        ];
      }
      if (failed) return [];
      // An answer that echoes a long file may have become an excerpt, whose first line is ours.
      const own = shortened?.kind === "excerpt" ? text.slice(text.indexOf("\n") + 1) : text;
      return confirmed(editsOf(call.input, path, root), details ? `${own.split("\n")[0]} ${details}` : own, named);
    }
    default:
      return undefined;
  }
}
