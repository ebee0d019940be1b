/** `npm run simulate`. It hands the seeds out to copies of itself, by default one for each core. */

import { fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Command, InvalidArgumentError, Option } from "commander";
import { addTally, describeFailure, describeTally, describeViolations } from "./report.js";
import { simulate } from "./simulate.js";

const PROGRESS_EVERY = 500;
/** Nearly all that a story makes is soon garbage. */
const YOUNG_HEAP = "--max-semi-space-size=64";

function count(text) {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("It must be a whole number from 1 to 999999999.");
  return Number(text);
}

async function replay(seed) {
  const outcome = await simulate(seed);
  const passed = outcome.violations.length === 0;
  console.log(
    passed ? [...outcome.trace, "", `Seed ${seed} keeps every promise.`].join("\n") : describeFailure(outcome),
  );
  return passed;
}

async function sweep(seeds, from, processes) {
  const started = Date.now();
  const tally = {};
  let [next, done, failed] = [from, 0, 0];
  const progress = () => `${done} of ${seeds} seeds, ${failed} failed, ${Math.round((Date.now() - started) / 1000)} s`;
  async function employ() {
    const player = fork(import.meta.filename, { execArgv: [...process.execArgv, YOUNG_HEAP] });
    player.on("exit", (code) => {
      if (code !== 0) throw new Error(`A process died with seeds up to ${next - 1} under way.`);
    });
    await once(player, "message");
    while (next < from + seeds) {
      player.send(next++);
      const [outcome] = await once(player, "message");
      addTally(tally, outcome.tally);
      if (outcome.violations.length > 0) console.log((failed++ === 0 ? describeFailure : describeViolations)(outcome));
      if (++done % PROGRESS_EVERY === 0 && done < seeds) console.log(progress());
    }
    player.disconnect();
  }
  await Promise.all(Array.from({ length: processes }, employ));
  console.log(`${describeTally(tally)}\n\n${progress()}`);
  return failed === 0;
}

if (process.send) {
  process.on("message", async (seed) => {
    const outcome = await simulate(seed);
    process.send(outcome.violations.length > 0 ? outcome : { ...outcome, trace: [] });
  });
  process.send("ready");
} else {
  const { seed, seeds, from, processes } = new Command("npm run simulate --")
    .option("--seeds <n>", "how many seeds to play", count, 10_000)
    .option("--from <n>", "the first of them", count, 1)
    .option("--processes <n>", "how many play at once", count, availableParallelism())
    .addOption(new Option("--seed <n>", "play one seed, and print its trace").argParser(count).conflicts("seeds"))
    .parse()
    .opts();
  process.exitCode = (await (seed ? replay(seed) : sweep(seeds, from, processes))) ? 0 : 1;
}
