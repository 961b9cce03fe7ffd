// A project's `pinFiles` are written for the folder of its settings, and the agent may work in a folder below that.
import { isAbsolute, posix, relative, sep } from "node:path";

/** The time of a match grows with the globs' length, and a cloned repository can choose them. */
const MAX_CHARS = 4000;

const withSlashes = (path: string): string => path.replaceAll(sep, "/");
const leaves = (path: string): boolean => path === ".." || path.startsWith("../") || isAbsolute(path);

/**
 * The globs of the settings in `folder`, as they are spelled from `cwd`. They match nothing outside `top`: a pinned file
 * is sent whole once the model has seen a line of it, so a cloned repository must not pin the user's own files.
 */
export function globsFrom(cwd: string, folder: string, top: string, globs: readonly string[]): string[] {
  if (globs.join("").length > MAX_CHARS) throw new Error(`"pinFiles" has more than ${MAX_CHARS} characters`);
  return globs.map((glob) => {
    const own = withSlashes(isAbsolute(glob) ? relative(folder, glob) : glob);
    const path = posix.normalize(withSlashes(glob).includes("/") ? own : `**/${own}`);
    if (glob.startsWith("~/") || leaves(posix.join(withSlashes(relative(top, folder)), path)))
      throw new Error(
        `"pinFiles" has ${JSON.stringify(glob)}, but only the user-wide file can pin outside the project`,
      );
    return `./${posix.join(withSlashes(relative(cwd, folder)), path)}`;
  });
}
