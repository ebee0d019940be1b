/** Preloaded into a server under --expose-gc. It answers any message with the bytes that survive a full collection. */

import { setImmediate as nextTurn } from "node:timers/promises";
import { getHeapCodeStatistics } from "node:v8";
import { isMainThread } from "node:worker_threads";

/** What one collection finalizes is freed by a later one. */
const COLLECTIONS = 3;

async function report() {
  for (let n = 0; n < COLLECTIONS; n++) {
    globalThis.gc();
    await nextTurn();
  }
  const { heapUsed, external } = process.memoryUsage();
  // Compiled code comes and goes by a megabyte or so, which would hide a small leak or pass for one.
  const { code_and_metadata_size, bytecode_and_metadata_size } = getHeapCodeStatistics();
  process.send(heapUsed + external - code_and_metadata_size - bytecode_and_metadata_size);
}

if (isMainThread) {
  process.on("message", report);
  process.channel.unref();
}
