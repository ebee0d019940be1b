import { MINUTE } from "../support/clock.js";
import { createWorld } from "../support/world.js";

export const WAYS = ["webhooks", "polling"];

export const step = (key, ...after) => ({ key, title: `Step ${key}`, body: `Write ${key}.txt.`, after });

/** A world with no reviewer, unless `defaults` names one. `hear` lets the news of what people did arrive. */
export async function jobsWorld({ way = "webhooks", defaults, config, ...options } = {}) {
  const polls = way === "polling";
  const world = await createWorld({
    defaults: { reviewer: null, ...defaults },
    config: { ...(polls && { reconcile_every: "60s" }), ...config },
    ...options,
  });
  if (polls) world.github.transport = () => {};
  const { repo } = world;
  const hear = () => world.advance(polls ? 2 * MINUTE : 5000);
  const say = async (number, body, by = "maintainer") => {
    repo.comment(by, number, body);
    await hear();
  };
  const pullOf = (id) => repo.pull(world.card(id).pull_request.number);
  const run = async (role, id, outcome) => {
    const started = await world.nextRun(role, id);
    await started.finish(outcome);
    return started;
  };
  /** Issue 1 and K1, whose planner has proposed the steps. */
  async function proposed(plan, by = "maintainer", body = "All of it.") {
    repo.openIssue(by, { title: "A large feature", body });
    await say(1, "/kanban plan");
    await run("planner", 1, { result: { summary: "In parts.", plan } });
  }
  return {
    ...{ world, repo, hear, say, pullOf, run, proposed },
    write: (id, files) => run("author", id, { files, result: { summary: `Wrote ${Object.keys(files)}.` } }),
    lanes: () => world.cards.map(({ lane }) => lane),
    shown: (id) => repo.changedFiles(pullOf(id)).map(({ path }) => path),
    async planned(...how) {
      await proposed(...how);
      await say(1, "/kanban accept");
    },
    async merge(id, method, { deletes = false, retarget } = {}) {
      repo.merge("maintainer", pullOf(id).number, { method });
      if (deletes) repo.deleteBranch("maintainer", pullOf(id).head, { retarget });
      await hear();
    },
  };
}
