import { existsSync, readFileSync } from "node:fs";

const COUNTERS = "/proc/vmstat";

/** How many processes the kernel has ended for want of memory. Only Linux tells. */
export const memoryKills = (): number =>
  existsSync(COUNTERS) ? Number(/^oom_kill (\d+)/m.exec(readFileSync(COUNTERS, "latin1"))?.[1] ?? 0) : 0;
