// Globs run on RE2. Glob libraries backtrack, and a cloned repository's `*a*a*a*a*b` would hang the agent on them.
import { resolve } from "pathe";
import { RE2JS } from "re2js";
import { projectPath } from "./calls/paths.ts";

const SIGN = /(?<![^/{,])\*\*(?:\/|$)|\*+|\[[^\]/]+\]|./gsu;
const UPWARDS = /^(?:\.\.?\/)+/;

function hasBalancedBraces(glob: string): boolean {
  let depth = 0;
  for (const char of glob) {
    if (char === "{") depth++;
    if (char === "}" && --depth < 0) return false;
  }
  return depth === 0;
}

function compile(glob: string): RE2JS {
  const hasChoices = hasBalancedBraces(glob);
  let depth = 0;
  function translate(sign: string, at: number): string {
    const isWholeName = at === 0 || "/{,".includes(glob.charAt(at - 1));
    if (sign === "**/") return "(?:.*/)?";
    if (sign === "**" && isWholeName && at + 2 === glob.length) return ".*";
    if (sign.startsWith("*")) return "[^/]*";
    if (sign === "?") return "[^/]";
    if (/^\[./.test(sign)) return `[${sign.slice(1, -1).replace(/^!/, "^").replace(/[[\\]/g, "\\$&")}]`;
    if (hasChoices && sign === "{") depth++;
    if (depth === 0 || !"{,}".includes(sign)) return RE2JS.quote(sign);
    if (sign === "}") depth--;
    return sign === "{" ? "(?:" : sign === "," ? "|" : ")";
  }
  return RE2JS.compile(`^${glob.replace(SIGN, translate)}$`, RE2JS.DOTALL);
}

/** A glob that starts with `./` or `../` matches only inside that folder. One with no slash matches a name anywhere. */
function matcherOf(glob: string, root?: string): (path: string) => boolean {
  const upwards = UPWARDS.exec(glob)?.[0];
  if (!upwards || root === undefined) {
    const pattern = compile(glob.includes("/") ? projectPath(glob, root) : `**/${glob}`);
    return (path) => pattern.test(path);
  }
  const pattern = compile(glob.slice(upwards.length));
  const folder = resolve(root, upwards);
  return (path) => {
    const full = resolve(root, path);
    const inside = projectPath(full, folder);
    return !path.startsWith("~") && inside !== full && pattern.test(inside);
  };
}

const matchers = new WeakMap<readonly string[], { root?: string; matches(path: string): boolean }>();

/** Whether one of the globs matches a path, which is relative to `root` if it lies inside it. */
export function globMatcher(globs: readonly string[], root?: string): (path: string) => boolean {
  const known = matchers.get(globs);
  if (known && known.root === root) return known.matches;
  const each = globs.map((glob) => matcherOf(glob, root));
  const matches = (path: string): boolean => each.some((matcher) => matcher(path));
  matchers.set(globs, { root, matches });
  return matches;
}

export function checkGlobs(globs: readonly string[] = []): void {
  for (const glob of globs) {
    try {
      matcherOf(glob);
    } catch (cause) {
      throw new Error(`"pinFiles" has a bad glob: ${JSON.stringify(glob.slice(0, 60))}`, { cause });
    }
  }
}
