// The names under which a repository's code is imported.
import { posix } from "node:path";
import { aliasesIn, declaredIn } from "./examples.ts";
import { isProduct, type Source } from "./source.ts";

/** Where each kind of manifest names its package. */
const PACKAGE_NAMES = {
  "package.json": /"name": *"([^"]+)"/,
  "pyproject.toml": /^name *= *"([^"]+)"/m,
  "Cargo.toml": /^name *= *"([^"]+)"/m,
  "go.mod": /^module \S*?([\w-]+)(?:\/v\d+)?\r?$/m,
};

function packagesOf(source: Source): string[] {
  return Object.entries(PACKAGE_NAMES).flatMap(([file, pattern]) => {
    const manifests = source.texts((path) => posix.basename(path) === file && isProduct(path));
    const names = [...manifests].flatMap((text) => pattern.exec(text)?.[1] ?? []);
    // Python and Rust import a-b as a_b.
    return names.flatMap((name) => [name, name.replaceAll("-", "_")]);
  });
}

/** A file's outermost package, or the file itself if it is in none. So a project's `lib/types.py` is not `types`. */
function pythonModulesOf({ paths }: Source): string[] {
  const files = new Set(paths.filter((path) => path.endsWith(".py") && isProduct(path)));
  return [...files].map((path) => {
    const parts = path.split("/");
    const outermost = parts.find((_, depth) => files.has(posix.join(...parts.slice(0, depth + 1), "__init__.py")));
    return outermost ?? posix.basename(path, ".py");
  });
}

export function modulesOf(source: Source) {
  const packages = packagesOf(source);
  const modules = [...new Set([...packages, ...pythonModulesOf(source)])];
  const isNamed = (module: string) =>
    modules.some((name) => module === name || module.startsWith(`${name}/`) || module.startsWith(`${name}.`));
  return {
    isOwn: (module: string): boolean => module.startsWith(".") || isNamed(module),
    /** The names that stand for the repository's modules in these examples, which may leave their imports out. */
    namesUsedFor(code: string): string[] {
      const variables = declaredIn(code);
      return [
        ...aliasesIn(code).flatMap(({ module, name }) => (isNamed(module) ? [name] : [])),
        ...packages.filter((name) => !variables.includes(name)),
      ];
    },
  };
}
