// Node marks the low descriptors that it inherits as to be closed when another program takes its place.
import { existsSync, readdirSync, readFileSync, readlinkSync } from "node:fs";

const CLOSE_ON_EXEC = 0o2000000;
const ACCESS_MODE = 0o3;

/** The files, pipes and sockets that Node has so marked and did not open itself. Only Linux lists them. */
function inherited(): number[] {
  if (!existsSync("/proc/self/fdinfo")) return [];
  const open = readdirSync("/proc/self/fd")
    .map(Number)
    // The descriptor through which the folder was listed is closed again.
    .filter((fd) => fd > 2 && existsSync(`/proc/self/fdinfo/${fd}`))
    .map((fd) => ({
      fd,
      target: readlinkSync(`/proc/self/fd/${fd}`),
      flags: Number.parseInt(/^flags:\s*(\d+)/m.exec(readFileSync(`/proc/self/fdinfo/${fd}`, "utf8"))?.[1] ?? "", 8),
    }));
  // Node's own are its event loop's, devices, and pipes of which it has both ends.
  const isNodes = (target: string): boolean =>
    /^(?:anon_inode:|\/dev\/(?:null|tty|pts\/))/.test(target) ||
    (target.startsWith("pipe:") &&
      new Set(open.flatMap((end) => (end.target === target ? end.flags & ACCESS_MODE : []))).size > 1);
  return open.filter(({ target, flags }) => flags & CLOSE_ON_EXEC && !isNodes(target)).map(({ fd }) => fd);
}

/** The descriptors beyond the standard streams that a program with these arguments may need, and would lose. */
export function descriptorsAtRisk(args: readonly string[]): number[] {
  const named = args.flatMap((arg) => /(?:^|=)\/dev\/fd\/(\d+)$/.exec(arg)?.[1] ?? []).map(Number);
  return [...new Set([...inherited(), ...named.filter((fd) => fd > 2 && existsSync(`/dev/fd/${fd}`))])];
}
