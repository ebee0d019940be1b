import { Session } from "node:inspector";
import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { Alarm } from "../core/alarm.js";
import type { Clock } from "../core/clock.js";
import { MB } from "../core/limits.js";

const LOOK_EVERY_MS = 2000;
/** The share of that time for which a quiet server is busy, at most. */
const QUIET = 0.02;
const WORTH_RETURNING = 16 * MB;

const heapBytes = (): number => getHeapStatistics().total_heap_size;

/** On a machine with memory to spare, V8 lets garbage reach several times the live heap before it collects. */
export const collectSooner = (): void => setFlagsFromString("--heap-growing-percent=40");

/** The one way in Node 20 to ask V8 to shrink its heap. A session within the process opens no port. */
function shrinkHeap(done: () => void): void {
  const session = new Session();
  session.connect();
  session.post("HeapProfiler.collectGarbage", () => {
    // Disconnecting from within a session's own callback would hang.
    setImmediate(() => session.disconnect());
    done();
  });
}

/**
 * V8 keeps the room that a busy spell took, some 50 MB, for up to minutes. This gives it back once the process is
 * quiet. Returns the function that stops it.
 */
export function returnMemoryWhenQuiet(clock: Clock): () => void {
  let settled = 0;
  let since = performance.eventLoopUtilization();
  const alarm = new Alarm(clock, () => {
    const isQuiet = performance.eventLoopUtilization(since).utilization < QUIET;
    since = performance.eventLoopUtilization();
    alarm.set(clock.now() + LOOK_EVERY_MS);
    if (!isQuiet || heapBytes() - settled < WORTH_RETURNING) return;
    shrinkHeap(() => {
      settled = heapBytes();
    });
  });
  alarm.set(clock.now() + LOOK_EVERY_MS);
  return () => alarm.stop();
}
