import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadConfig } from "../../src/config/file.js";
import { runSchedules } from "../../src/core/intake/schedules.js";
import { OPERATOR } from "../../src/core/rules/repos/rights.js";
import { listSchedules } from "../../src/core/views/schedules.js";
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

test("missed times make one card, and none is made while the last is unfinished", { tags: "main" }, async () => {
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
  await world.rest();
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

const reconfigured = (world, schedules) =>
  Object.assign(world.context.config.defaults, { schedules: schedules.map((each) => ({ body: "", ...each })) });

const TIDY = { name: "tidy", title: "Tidy up" };

test.for([
  ["moved to a time that has just passed", []],
  ["taken out, and put back after its time", [[]]],
])("a schedule that is %s fires when it says", async ([, between]) => {
  const { world, scheduler } = await nightly();
  for (const schedules of between) reconfigured(world, schedules);
  scheduler.start();
  await world.advance(between.length > 0 ? 4 * HOUR : 2 * HOUR);
  reconfigured(world, [{ ...TIDY, cron: between.length > 0 ? "0 3 * * *" : "0 1 * * *" }]);
  scheduler.start();
  const [{ next_at: next }] = listSchedules(world.context, OPERATOR).schedules;
  await world.advance(Date.parse(next) - world.clock.now() - 1000);
  expect(world.cards).toEqual([]);
  await world.advance(1000);
  expect(world.cards).toHaveLength(1);
});

test("a schedule's pull request names it, and closing that does not stop it", async () => {
  const { world, repo, write, pullOf, lanes } = await nightly();
  await world.advance(3 * HOUR);
  await write(1, { "tidy.txt": "tidy\n" });
  expect(pullOf(1).body).toContain("for the schedule `tidy`");
  expect(listSchedules(world.context, OPERATOR).schedules[0].problem).toContain("K1, is unfinished");
  repo.closePull("maintainer", pullOf(1).number);
  await world.advance(DAY);
  expect(lanes()).toEqual(["archived", "running"]);
});

test("of two boards one takes each time, and the other only once that one is gone", async () => {
  const { world, repo, scheduler } = await nightly();
  const other = await world.secondBoard();
  const second = new Scheduler(other.context, { error: (fields) => other.logs.push({ level: "error", ...fields }) });
  second.start();
  await world.advance(4 * DAY);
  const [holder, idle] = world.cards.length > 0 ? [world, other] : [other, world];
  expect([holder.cards.length, idle.cards.length]).toEqual([1, 0]);
  expect(repo.refsUnder("refs/kanbounce/")).toHaveLength(3);
  (holder === world ? scheduler : second).stop();
  await world.advance(DAY);
  expect(idle.cards).toHaveLength(1);
});

test("a time that cannot be claimed is named in the list, and makes its card once it can", async () => {
  const { world } = await nightly();
  world.github.fault = ({ path }) => (path.includes(".git/") ? { status: 502 } : undefined);
  await world.advance(3 * HOUR);
  expect([world.cards, listSchedules(world.context, OPERATOR).schedules[0].problem]).toEqual([
    [],
    expect.stringContaining("cannot be claimed"),
  ]);
  world.github.fault = undefined;
  await world.advance(60_000);
  expect(world.cards).toHaveLength(1);
});

test.for([
  ["deleted", "draft: false\n", []],
  ["reworded", 'schedules: [{ name: docs, cron: "0 3 * * *", title: List old docs }]\n', ["List old docs"]],
])("a missed time goes by the settings as they are now, where the schedule is %s", async ([, settings, titles]) => {
  const file = ".github/kanbounce.yml";
  const files = { [file]: 'schedules: [{ name: docs, cron: "0 3 * * *", title: Delete old docs }]\n' };
  const { world, repo, hear } = await jobsWorld({ way: "polling", repo: { files } });
  await hear();
  runSchedules(world.context);
  repo.push("maintainer", "main", { [file]: settings });
  world.clock.advance(DAY);
  runSchedules(world.context);
  await hear();
  expect(world.cards.map(({ title }) => title)).toEqual(titles);
});
