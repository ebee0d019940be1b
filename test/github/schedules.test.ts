import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadConfig } from "../../src/config/file.js";
import { runSchedules } from "../../src/core/intake/schedules.js";
import { Scheduler } from "../../src/dispatch/scheduler.js";
import { DAY, HOUR } from "../support/clock.js";
import { jobsWorld } from "./jobs.js";

const NOTHING = { result: { nothing_to_do: "All is tidy." } };

async function nightly(config) {
  const story = await jobsWorld({
    config,
    defaults: { schedules: [{ name: "tidy", cron: "0 3 * * *", title: "Tidy up" }] },
  });
  const schedule = () => {
    const scheduler = new Scheduler(story.world.context, {
      error: (fields) => story.world.logs.push({ level: "error", ...fields }),
    });
    scheduler.start();
    return scheduler;
  };
  const scheduler = schedule();
  await story.hear();
  return { ...story, scheduler, schedule };
}

test("missed times make one card, and none is made while the last is unfinished", async () => {
  const { world, repo, run, lanes, scheduler, schedule } = await nightly();
  scheduler.stop();
  await world.stop();
  world.clock.advance(3 * DAY);
  await world.start();
  schedule();
  await world.rest();
  world.board.blockTask(1, { reason: "Later." });
  await world.advance(DAY + 4 * HOUR);
  expect(lanes()).toEqual(["blocked"]);
  world.board.unblockTask(1);
  await run("author", 1, NOTHING);
  await world.advance(HOUR);
  expect([lanes(), repo.numbered]).toEqual([["done"], []]);
  await world.advance(22 * HOUR + 60_000);
  expect(lanes()).toEqual(["done", "running"]);
});

test.for([
  ["an hour repeats no time", HOUR, 1],
  ["a year does not silence the schedule", 365 * DAY + HOUR, 2],
])("a clock put back by %s", async ([, back, cards]) => {
  const { world, run } = await nightly();
  await world.advance(3 * HOUR);
  await run("author", 1, NOTHING);
  for (const now of [world.clock.now() - back, world.clock.now() - back + HOUR])
    runSchedules({ ...world.context, clock: { now: () => now } });
  expect(world.cards).toHaveLength(cards);
});

test("the day's runs hold back a schedule's card", async () => {
  const { world, run } = await nightly({ limits: { runs_per_day: 1 } });
  await world.labelled();
  await run("author", 1, NOTHING);
  await world.advance(3 * HOUR);
  expect([world.waitingRuns, world.card(2).hold?.reason]).toEqual([[], "run_limit"]);
});

test.for(["61 * * * *", "0 0 31 2 *"])("%s is refused with its line", async (cron) => {
  const { world } = await jobsWorld();
  const path = join(world.home, "kanbounce.yml");
  writeFileSync(path, `defaults:\n  schedules:\n    - name: a\n      title: A\n      cron: "${cron}"\n`);
  expect(() => loadConfig(path)).toThrow(/(:|line )5\b.*cron/);
});

test("nothing_to_do is said on the issue, which stays open, and never drops a change", async () => {
  const { world, repo, run, lanes } = await jobsWorld({ way: "webhooks" });
  await world.labelled();
  await run("author", 1, NOTHING);
  expect([repo.issue(1).state, world.botComments(1)]).toEqual(["open", [expect.stringContaining("All is tidy.")]]);
  await world.labelled();
  await run("author", 2, { ...NOTHING, files: { "x.txt": "x\n" } });
  expect(lanes()).toEqual(["done", "acceptance"]);
});
