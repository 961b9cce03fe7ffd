import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/**
 * Two commands in one folder would each spend the whole budget. A lock whose process is gone is taken over at once.
 * proper-lockfile is not used, since it goes by a lock's age: a suspended or busy command would lose its lock.
 */
export function lock(folder: string, doing = "comparing"): () => void {
  const file = join(folder, "lock");
  if (existsSync(file)) {
    const pid = Number(readFileSync(file, "utf8"));
    // In a restarted container, this process can have the same pid as the one that died.
    if (pid !== process.pid && isAlive(pid))
      throw new Error(`Process ${pid} is ${doing} in ${folder}. If it is not, remove ${file}.`);
    rmSync(file);
  }
  writeFileSync(file, String(process.pid), { flag: "wx" });
  return () => rmSync(file, { force: true });
}
