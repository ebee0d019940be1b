import { BOT, createWorld } from "../support/world.js";

export const requiring = (...names) => ({
  type: "required_status_checks",
  parameters: { required_status_checks: names.map((context) => ({ context })) },
});

/** A world whose default branch has these rules. It has no reviewer, unless `defaults` names one. */
export async function teamWorld({ rules = [], defaults, ...options } = {}) {
  const world = await createWorld({ ...options, defaults: { reviewer: null, ...defaults } });
  world.repo.addRuleset({ rules });
  return world;
}

/** Reports checks, given as `{ name: conclusion }`, and rests. */
export async function report(world, ref, conclusions) {
  for (const [name, conclusion] of Object.entries(conclusions)) world.repo.checkRun(ref, { name, conclusion });
  await world.rest();
}

export const ownCheck = (world, sha) =>
  world.repo.checkRuns.findLast((run) => run.sha === sha && run.name === "kanbounce");

export const mentions = (world) =>
  world.repo.comments.filter(({ author, body }) => author === BOT && body.startsWith("@")).map(({ body }) => body);

/** A maintainer asks for a change, and the author's run has started. */
export async function reworking(world, pull, by = "maintainer") {
  await world.say(by, pull.number, `Count further than ${world.repo.comments.length}.`);
  return world.nextRun("author");
}
