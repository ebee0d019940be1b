import { getHeapStatistics } from "node:v8";
import { expect, onTestFinished, test, vi } from "vitest";
import { MB } from "../../src/core/limits.js";
import { returnMemoryWhenQuiet } from "../../src/server/memory.js";
import { ManualClock, SECOND } from "../support/clock.js";

test("the heap that a busy spell took is given back once the process is quiet", async () => {
  const clock = new ManualClock();
  onTestFinished(returnMemoryWhenQuiet(clock));
  const held = Array.from({ length: 2_000_000 }, (_, n) => ({ n }));
  const busy = getHeapStatistics().total_heap_size;
  held.length = 0;
  await vi.waitFor(
    () => {
      clock.advance(2 * SECOND);
      expect(getHeapStatistics().total_heap_size).toBeLessThan(busy - 50 * MB);
    },
    { timeout: 5000, interval: 250 },
  );
});
