import pLimit from "p-limit";

/** Long work yields to the event loop after this many milliseconds. A single step can take it further. */
const SLICE_MS = 5;

/** All conversations of a process wait in one queue, so that the I/O of all is served between two slices of work. */
const inTurn = pLimit(1);

/** Returns a function to await between the steps of long work. */
export function pacer(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < SLICE_MS) return;
    await inTurn(() => new Promise((resolve) => setTimeout(resolve)));
    since = performance.now();
  };
}
