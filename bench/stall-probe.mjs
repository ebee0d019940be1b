/** Preloaded into a server. It answers any message with the longest that its thread was held up since the last, in ms. */

import { monitorEventLoopDelay } from "node:perf_hooks";
import { isMainThread } from "node:worker_threads";

if (isMainThread) {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  process.on("message", () => {
    process.send(delays.max / 1e6);
    delays.reset();
  });
  process.channel.unref();
}
