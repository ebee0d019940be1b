// Starts one run, for a test to kill.
import { systemClock } from "../../src/core/tools/clock.js";
import { createLocalRunner } from "../../src/runner/local/local.js";

const { options, job } = JSON.parse(process.argv[2]);
const runner = createLocalRunner({ ...options, clock: systemClock });
await runner.run({ ...job, prompt: () => "" }, new AbortController().signal);
