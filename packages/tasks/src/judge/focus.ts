import { posix } from "node:path";
import { pathOf, resultText } from "../run/session.ts";
import { WORKSPACE } from "../sandbox/sandbox.ts";
import { subjectsOf } from "../task/record.ts";
import { mentions } from "./page/page.ts";
import type { Evidence } from "./rules.ts";
import { type Score, scoreOf } from "./score.ts";

/** What anyone opens to find their way in a repository. */
const SIGNPOST = /^(readme\b.*|package\.json|pyproject\.toml|cargo\.toml|go\.mod)$/i;

/** The share of calls that were not repeats, empty searches, or reads of files that have nothing to do with the page. */
function directnessOf({ record, session }: Evidence, textAt: (path: string) => string | undefined): Score {
  const subjects = subjectsOf(record.requirements);
  const isBeside = (path: string): boolean => {
    if (subjects.length === 0 || path === record.target || SIGNPOST.test(posix.basename(path))) return false;
    const text = textAt(path);
    return text !== undefined && !subjects.some((subject) => mentions(text, subject));
  };

  let sinceChange = new Set<string>();
  return scoreOf(
    session.calls.map(({ call, result }) => {
      const signature = JSON.stringify([call.name, call.arguments]);
      const repeated = sinceChange.has(signature);
      // After anything that can change a file, looking again is fair.
      if (["edit", "write", "bash"].includes(call.name)) sinceChange = new Set();
      sinceChange.add(signature);
      const path = posix.relative(WORKSPACE, pathOf(call) ?? WORKSPACE);
      if (repeated) return `repeated a ${call.name} call`;
      if (["grep", "find"].includes(call.name) && /^No (matches|files) found/.test(resultText(result))) {
        return `${call.name} found nothing for ${String(call.arguments.pattern).slice(0, 80)}`;
      }
      return call.name === "read" && isBeside(path) && `read ${path}, which has nothing that the page needs`;
    }),
  );
}

/** A run that reads nothing makes no needless call, so for a page directness counts only as far as the source was read. */
export function focusOf(evidence: Evidence, textAt: (path: string) => string | undefined): Score {
  const { value, faults } = directnessOf(evidence, textAt);
  const { share = 1, fault } = evidence.reading ?? {};
  return { value: value * share, faults: fault ? [fault, ...faults] : faults };
}
