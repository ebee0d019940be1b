import { expect, test } from "vitest";
import { createWorld } from "../support/world.js";
import { jobsWorld, step } from "./jobs.js";

test("after an undo GitHub shows the card as it did before, and its comments are heard again", async () => {
  const world = await createWorld();
  const { pull } = await world.accepted();
  const status = () => world.statusComments(pull.number)[0];
  const before = status();
  world.board.completeTask(1);
  await world.rest();
  await world.until(() => !world.context.store.cards.get(1).onDisk);
  expect(status()).not.toBe(before);
  world.board.apply(1, { name: "undo" });
  await world.rest();
  expect(status()).toBe(before);
  world.repo.comment("maintainer", pull.number, "Rename it, please.");
  expect((await world.nextRun("author")).feedback).toMatchObject([{ body: "Rename it, please." }]);
});

test("a card whose issue was closed after it was completed stays done", async () => {
  const world = await createWorld();
  await world.accepted();
  world.board.completeTask(1);
  await world.rest();
  world.repo.closeIssue("maintainer", 1);
  await world.rest();
  expect(() => world.board.apply(1, { name: "undo" })).toThrow("closing of the issue by maintainer");
});

test("a plan waits again for a step that is put back, though its issue was closed", async () => {
  const { world, repo, proposed, say, write, merge, lanes } = await jobsWorld();
  await proposed([step("a")]);
  await say(1, "/kanban accept");
  await write(2, { "a.txt": "a\n" });
  world.board.completeTask(2);
  await world.rest();
  expect([lanes(), repo.issues[0].state]).toEqual([["done", "done"], "closed"]);
  expect(world.board.apply(2, { name: "undo" }).message).toContain("The issue of its plan");
  await world.advance(600_000);
  expect(lanes()).toEqual(["todo", "acceptance"]);
  await merge(2, "merge");
  expect(lanes()).toEqual(["done", "done"]);
});
