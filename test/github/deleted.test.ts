import { expect, test } from "vitest";
import { MINUTE } from "../support/clock.js";
import { createWorld } from "../support/world.js";

test.each(["webhooks", "polling"])("a deleted comment's words leave the board, answered or not, by %s", async (way) => {
  const world = await createWorld({ config: { reconcile_every: "1m" } });
  await world.accepted();
  const answered = world.repo.comment("teammate", 2, "Use the password hunter1.");
  const run = await world.nextRun("author");
  await run.finish({ result: { replies: [{ feedback: run.feedback[0].id, outcome: "declined", body: "No." }] } });
  world.board.pauseTask(1);
  const others = ["Or use hunter2.", "/kanban note It was hunter3.", "@maintainer hunter4"].map((body) =>
    world.repo.comment("teammate", 2, body),
  );
  await world.rest();
  expect(JSON.stringify(world.card()).match(/hunter\d/g)).toEqual(
    expect.arrayContaining(["hunter1", "hunter2", "hunter3", "hunter4"]),
  );

  if (way === "polling") world.github.transport = () => {};
  for (const { id } of [answered, ...others]) world.repo.deleteComment("teammate", id);
  await world.advance(30 * MINUTE);
  expect(JSON.stringify(world.card())).not.toContain("hunter");
  expect(world.card().feedback).toMatchObject([{ state: "addressed", answer: "No." }, { state: "withdrawn" }]);
});
