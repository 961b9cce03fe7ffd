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
import { shellEffects } from "./shell-effects.ts";

export type Answer = Pick<Result, "text" | "details" | "failed" | "shortened">;

const MAY_CHANGE_FILES = /\btools(?:\[|\.[\w.]{0,100}(?:edit|write|patch|replace|bash|shell))/i;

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
      return [
        { kind: "command", line },
        ...shellEffects(cd + posixCommandOf(call), result, { root, typed: line, wording }),
      ];
    }
    case "script": {
      // Its calls are not in the history, so any file may have changed.
      const command = stringArgument(call.input, "code") ?? "";
      return MAY_CHANGE_FILES.test(command) ? [{ kind: "change" }, { kind: "run", command }] : undefined;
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
