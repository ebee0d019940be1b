import { expect, test } from "vitest";
import { createWorld } from "../support/world.js";

test("a comment that answers a question keeps it", async () => {
  const world = await createWorld();
  await world.labelled();
  await (await world.nextRun("author")).finish({ result: { blocked: { kind: "needs_input", reason: "How far?" } } });
  await world.say("maintainer", 1, "To six.");
  expect(world.card().feedback).toMatchObject([{ question: "How far?", body: "To six." }]);
});

test.each([
  ["It should count to five.", "acceptance", []],
  ["", "running", ["author"]],
])("after a new title, the card of an issue that says %j is in %s", async (body, lane, runs) => {
  const world = await createWorld();
  await world.accepted({ body });
  world.repo.editIssue("maintainer", 1, { title: "Add a gadget" });
  await world.advance(10_000);
  expect([world.card().title, world.card().lane, world.waitingRuns]).toEqual(["Add a gadget", lane, runs]);
});
