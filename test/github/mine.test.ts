import { expect, test } from "vitest";
import { person } from "../../src/core/model/actors.js";
import { overviewOf } from "../../src/core/views/overview.js";
import { MINUTE } from "../support/clock.js";
import { tallyIn } from "../support/tally.js";
import { openHome } from "../upgrade/restore.js";
import { jobsWorld } from "./jobs.js";

async function mine({ context }, login) {
  const viewer = { actor: person(login), rights: new Map(context.store.repos.all().map(({ id }) => [id, "write"])) };
  const { columns } = await overviewOf(context, viewer, { mine: true }, { tally: tallyIn(context.store), pause() {} });
  return Object.values(columns).flatMap(({ cards }) => cards.map(({ id }) => id));
}

async function pausedWorld() {
  const story = await jobsWorld({ defaults: { reviewer: "critic" } });
  story.world.board.pauseAll(true);
  return story;
}

test("an issue that a colleague labels is its writer's too", async () => {
  const { world, repo, hear } = await pausedWorld();
  const { number } = repo.openIssue("teammate", { title: "Count", body: "To five." });
  repo.label("maintainer", number, "kanbounce");
  await hear();
  expect([await mine(world, "Teammate"), await mine(world, "maintainer"), await mine(world, "other")]).toEqual([
    [1],
    [1],
    [],
  ]);
});

test.for(["review", "adopt"])("a pull request that a colleague has the board %s is its writer's too", async (word) => {
  const { world, repo, say } = await pausedWorld();
  repo.push("teammate", "topic", { "topic.txt": "x\n" });
  const { number } = repo.openPull("teammate", { head: "topic", title: "A topic" });
  world.clock.advance(MINUTE);
  await say(number, `/kanban ${word}`);
  expect([await mine(world, "teammate"), await mine(world, "maintainer")]).toEqual([[1], [1]]);
});

test("a question card is each asker's", async () => {
  const { world, repo, hear } = await pausedWorld();
  const { number } = repo.openIssue("maintainer", { title: "Names", body: "They look odd." });
  for (const asker of ["maintainer", "teammate"]) repo.comment(asker, number, "/kanban ask Why?");
  await hear();
  expect([await mine(world, "teammate"), await mine(world, "maintainer")]).toEqual([[1], [1]]);
});

test("an upgraded board learns who wrote the issues of its unfinished cards", async () => {
  const world = await openHome(2, "stops");
  const open = world.cards.filter(({ issue, lane }) => issue !== null && !["done", "archived"].includes(lane));
  const known = open.map(
    ({ id, issue }) => world.context.store.openers.get(world.context.store.cards.get(id).repoId, issue)?.login,
  );
  expect(open.length).toBeGreaterThan(0);
  expect(known).toEqual(open.map(({ issue }) => world.repo.issue(issue).author));
});
