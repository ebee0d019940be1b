import { expect, test } from "vitest";
import { createWorld } from "../support/world.js";

test("after an undo GitHub shows the card as it did before, and its comments are heard again", async () => {
  const world = await createWorld();
  const { pull } = await world.accepted();
  const status = () => world.statusComments(pull.number)[0];
  const before = status();
  world.board.completeTask(1);
  await world.rest();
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
