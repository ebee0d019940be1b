import { expect, test } from "vitest";
import { MINUTE } from "../support/clock.js";
import { restoreHome } from "./restore.js";

const unfinished = ({ cards }) => cards.filter(({ lane, repo }) => repo && !["done", "archived"].includes(lane));
const outcome = ({ cards, repo, waitingRuns }) => ({
  lanes: cards.map(({ lane }) => lane),
  posts: [repo.comments, repo.inlineComments, repo.reviews, repo.pulls].map((posts) => posts.length),
  runs: waitingRuns.toSorted(),
});

test.each(["stops", "work", "outbox", "inbox"])(
  "the home `%s` of another owner is held, and goes on as if it had not been once the owner is listed",
  async (name) => {
    const [world, undisturbed] = [await restoreHome(1, name), await restoreHome(1, name)];
    world.github.app.owner = "globex";
    await world.start();
    await world.advance(MINUTE);
    expect(new Set(unfinished(world).map(({ id }) => world.card(id).hold.reason))).toEqual(
      new Set(["owner_not_served"]),
    );
    expect(new Set(world.github.requests.map(({ path }) => path))).toEqual(new Set(["/app", "/app/installations"]));
    expect([world.waitingRuns, world.failedEntries]).toEqual([[], []]);

    world.config.owners = ["globex", "acme"];
    await world.restart();
    await undisturbed.start();
    for (const each of [world, undisturbed]) await each.advance(MINUTE);
    expect(outcome(world)).toEqual(outcome(undisturbed));
  },
);

test.each([
  ["acme", ["author"], null],
  ["globex", [], "owner_not_served"],
])("with GitHub down nothing starts and nobody is accused, until it names %s", async (owner, runs, reason) => {
  const world = await restoreHome(1, "approvals");
  world.github.app.owner = owner;
  world.github.fault = () => ({ status: 503 });
  await world.start();
  const { id } = world.board.createTask({ title: "Greet", repo: "acme/widgets", priority: 9 });
  await world.advance(MINUTE);
  expect([world.waitingRuns, world.card(id).hold.reason, world.card(id).turn.who]).toEqual([
    [],
    "owner_unknown",
    "board",
  ]);
  expect(world.cards.map((card) => world.card(card.id).hold?.reason)).not.toContain("owner_not_served");

  world.github.fault = undefined;
  await world.advance(MINUTE);
  expect([world.card(id).runs.map(({ role }) => role), world.card(id).hold?.reason ?? null]).toEqual([runs, reason]);
});
