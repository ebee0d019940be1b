import { expect, test } from "vitest";
import { SECOND } from "../support/clock.js";
import { createWorld } from "../support/world.js";

test("a burst of comments is taken whole, and the status is written once", async () => {
  const world = await createWorld();
  const { id, pull } = await world.accepted();
  world.board.pauseAll(true);
  await world.rest();
  world.github.webhooks.hold();
  for (let n = 0; n < 150; n++) world.repo.comment("maintainer", pull.number, `Please rename widget ${n}.`);
  const receive = ({ guid, event, signature, body }) => world.app.receive({ id: guid, name: event, signature, body });
  await Promise.all(world.github.webhooks.lose().map(receive));
  const edits = () => world.writes.filter((write) => /^PATCH .*\/issues\/comments/.test(write)).length;
  const before = edits();
  await world.rest();
  expect([world.card(id).feedback.length, edits() - before]).toEqual([150, 0]);
  await world.advance(10 * SECOND);
  expect([edits() - before, world.statusComments(pull.number)]).toEqual([1, [expect.stringContaining("150 items")]]);
});
