import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { backUp } from "../../src/store/backup.js";
import { HOUR, MINUTE, SECOND } from "../support/clock.js";
import { createWorld } from "../support/world.js";

/** A repository with a pull request, of which the board has not heard. Webhooks are held. */
async function unheardOf() {
  const world = await createWorld({ config: { reconcile_every: "10m" } });
  const { webhooks } = world.github;
  webhooks.hold();
  const repo = world.github.createRepository("acme/late", { roles: { maintainer: "admin", teammate: "write" } });
  repo.push("teammate", "topic", { "x.txt": "x\n" });
  const { number } = repo.openPull("teammate", { head: "topic", title: "Add x" });
  webhooks.lose();
  world.clock.advance(MINUTE);
  /** Returns the webhooks of what is done. */
  const withheld = (act) => {
    webhooks.hold();
    act();
    return webhooks.lose();
  };
  return {
    ...{ world, repo, number, withheld },
    say: (body, where = number) => withheld(() => repo.comment("maintainer", where, body)),
    async deliver(deliveries) {
      await webhooks.send(...deliveries);
      await world.advance(SECOND);
    },
  };
}

const kinds = (world) => world.cards.map(({ kind }) => kind);

describe("a command counts", () => {
  test("whose webhook is the first that the board hears of the repository", async () => {
    const { world, say, deliver } = await unheardOf();
    const told = say("/kanban review");
    world.clock.advance(2 * SECOND);
    await deliver(told);
    expect(kinds(world)).toEqual(["review"]);
  });

  test("whose webhook comes just after a new board has listed the repository", async () => {
    const { world, say, deliver } = await unheardOf();
    const told = say("/kanban review");
    world.clock.advance(SECOND);
    await world.restart();
    await world.advance(SECOND);
    expect(kinds(world)).toEqual([]);
    await deliver(told);
    expect(kinds(world)).toEqual(["review"]);
  });

  test("in a review", async () => {
    const { world, repo, number, withheld, deliver } = await unheardOf();
    const told = withheld(() => repo.review("maintainer", number, { state: "commented", body: "/kanban review" }));
    world.clock.advance(2 * SECOND);
    await deliver(told);
    expect(kinds(world)).toEqual(["review"]);
  });

  test("once, that was read as history while a later one overtook it", async () => {
    const { world, repo, say, deliver } = await unheardOf();
    const first = say("/kanban review");
    world.clock.advance(2 * SECOND);
    await deliver(say("/kanban help"));
    expect([kinds(world), repo.comments.at(-1).body]).toEqual([[], expect.stringContaining("/kanban start")]);
    await deliver(first);
    await deliver(first.map((each) => ({ ...each, guid: "again" })));
    await world.advance(HOUR / 2);
    expect([kinds(world), world.card().runs.length, repo.reactions.length]).toEqual([["review"], 1, 1]);
  });
});

test("a question in a description is answered, though its webhook is the first and is late", async () => {
  const { world, repo, withheld, deliver } = await unheardOf();
  const told = withheld(() => repo.openIssue("maintainer", { title: "Why?", body: "/kanban ask What is x for?" }));
  world.clock.advance(2 * SECOND);
  await deliver(told);
  await world.advance(MINUTE);
  expect(world.waitingRuns).toEqual(["answerer"]);
});

describe("a command is history", () => {
  test("that only a list shows, though a later webhook is timely", async () => {
    const { world, repo, say, deliver } = await unheardOf();
    say("/kanban review");
    world.clock.advance(2 * SECOND);
    await deliver(say("/kanban help"));
    await world.advance(HOUR);
    expect([kinds(world), repo.comments.at(-1).body]).toEqual([[], expect.stringContaining("/kanban start")]);
  });

  test("whose old delivery is sent again", async () => {
    const { world, repo, say, deliver } = await unheardOf();
    const told = say("/kanban review");
    world.clock.advance(5 * MINUTE);
    await deliver(told);
    await world.advance(HOUR);
    expect([kinds(world), repo.reactions]).toEqual([[], []]);
  });

  test("of which only an edit is told", async () => {
    const { world, repo, say, withheld, deliver } = await unheardOf();
    say("/kanban review");
    world.clock.advance(2 * SECOND);
    await deliver(withheld(() => repo.editComment("maintainer", repo.comments[0].id, "/kanban review\n\nPlease.")));
    await world.advance(HOUR);
    expect([kinds(world), repo.reactions]).toEqual([[], []]);
  });
});

test.each(["restored", "new"])("a %s board that gets an answered command's webhook does nothing", async (board) => {
  const { world, repo, number, say, deliver } = await unheardOf();
  const [database, backup] = ["board.db", "backup.db"].map((name) => join(world.home, name));
  backUp(database, backup);
  const told = say("/kanban ask What is x for?");
  await deliver(told);
  await (await world.nextRun("answerer")).finish({ result: { summary: "Nothing." } });
  const answers = () => repo.comments.filter((each) => each.number === number).map(({ body }) => body);
  const before = answers();
  expect(before.at(-1)).toContain("Nothing.");
  await world.stop();
  for (const suffix of ["", "-wal", "-shm"]) rmSync(database + suffix, { force: true });
  if (board === "restored") renameSync(backup, database);
  world.clock.advance(5 * SECOND);
  await world.start();
  await deliver(told);
  await world.advance(HOUR);
  expect([world.waitingRuns, answers()]).toEqual([[], before]);
});
