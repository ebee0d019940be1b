import { once } from "node:events";
import { setImmediate as turn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { timeLimit } from "../../src/runner/tools/time-limit.js";

test("a time limit outlives a garbage collection", async () => {
  setFlagsFromString("--expose-gc");
  const signal = timeLimit(200, new AbortController().signal);
  const aborted = once(signal, "abort");
  await turn();
  runInNewContext("gc")();
  await aborted;
  expect(signal.reason.name).toBe("TimeoutError");
});
