import { expect, test } from "vitest";
import { MINUTE } from "../support/clock.js";
import { createWorld } from "../support/world.js";

test("one round of feedback, from a comment back to acceptance, pays for these calls and no more", async () => {
  const world = await createWorld();
  world.repo.mergeableLag = 0;
  const { pull } = await world.accepted();
  await world.advance(MINUTE);
  const from = world.github.requests.length;

  await world.say("maintainer", pull.number, "Count to six.");
  const run = await world.nextRun("author");
  // A webhook that overtakes the end of its own push costs a second read.
  world.github.webhooks.hold();
  await run.finish({ files: { "six.txt": "six\n" }, result: { replies: run.replies("fixed") } });
  await world.github.webhooks.release();
  await world.rest();
  await world.approve(1);
  await world.advance(MINUTE);

  const calls = {};
  for (const { method, path } of world.github.requests
    .slice(from)
    .filter(({ path, status }) => !path.includes(".git/") && status !== 304)) {
    const kind = `${method} ${path.replace("/repos/acme/widgets/", "").replace(/\d+/g, "N")}`;
    calls[kind] = (calls[kind] ?? 0) + 1;
  }
  expect(calls).toEqual({
    "POST issues/comments/N/reactions": 1,
    // Before the push, for its state; after it, for whether it still merges.
    "GET pulls/N": 2,
    // Who steered is added to the description.
    "PATCH pulls/N": 1,
    // The answer.
    "POST issues/N/comments": 1,
    // The status, once for each turn: the author's, the reviewer's and the maintainer's.
    "PATCH issues/comments/N": 3,
    // The old head's check is opened again and later closed; the new head's is opened and closed.
    "POST check-runs": 2,
    "PATCH check-runs/N": 3,
    "POST pulls/N/requested_reviewers": 1,
  });
});
