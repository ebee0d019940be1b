// Starts one run, for a test to kill.
import { systemClock } from "../../src/core/tools/clock.js";
import { createLocalRunner } from "../../src/runner/local/local.js";

const { options, job } = JSON.parse(process.argv[2]);
// Its own time-outs never come, so that the kill is always first.
const runner = createLocalRunner({ ...options, clock: { ...systemClock, at: () => () => {} } });
await runner.run({ ...job, prompt: () => "" }, new AbortController().signal);
