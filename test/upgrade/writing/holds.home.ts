import { test } from "vitest";
import { DAY, SECOND } from "../../support/clock.js";
import { createWorld } from "../../support/world.js";
import { freeze } from "./freeze.js";
import { author, reconcile, requestChanges, scratch, wording } from "./steps.js";

const PROFILE = { command: ["true"], sandbox: "none" };
const QUESTION = { blocked: { kind: "needs_input", reason: "Which colour?" } };

test("stops", async () => {
  const world = await createWorld({
    config: { concurrency: 20 },
    repo: { files: { ".github/kanbounce.yml": "max_review_rounds: 1\n" } },
  });
  const { board, repo } = world;

  const question = await world.labelled({ title: "question" });
  await author(world, question.id, { "draft.txt": "half\n" }, QUESTION);

  const gaveUp = await world.labelled({ title: "gave up" });
  for (let failures = 0; failures < 3; failures++) {
    await (await world.nextRun("author", gaveUp.id)).fail();
    await world.advance(5 * SECOND);
  }

  const askedOnce = scratch(world, "asked once");
  await author(world, askedOnce, {}, QUESTION);

  const loop = scratch(world, "block loop");
  await author(world, loop, {}, QUESTION);
  board.unblockTask(loop);
  await author(world, loop, {}, QUESTION);

  const rounds = await world.opened(wording("rounds"));
  await requestChanges(world, rounds.id, "Two is wrong.");
  await author(world, rounds.id, { "rounds.txt": "one\n2\n" });
  await requestChanges(world, rounds.id, "Two is still wrong.");

  const closed = await world.accepted(wording("closed"));
  repo.closePull("maintainer", closed.pull.number);

  const commanded = await world.opened(wording("blocked in review"));
  await world.say("maintainer", commanded.pull.number, "/kanban block Wait for the release.");

  await author(world, (await world.labelled({ title: "no changes" })).id, {});
  board.blockTask(scratch(world, "blocked by hand"), { reason: "Ask legal first." });
  board.moveCard(scratch(world, "moved"), "triage");
  await (await world.nextRun("author", scratch(world, "prerequisite"))).fail("refused", "A submodule is missing.");

  const givenUp = scratch(world, "archived parent");
  scratch(world, "orphan", { parents: [givenUp] });
  board.archiveTask(givenUp);

  await reconcile(world);
  freeze("stops", world);
});

test("waits", async () => {
  const world = await createWorld({
    config: {
      concurrency: 20,
      limits: { usd_per_card: 1 },
      profiles: { writer: PROFILE, critic: PROFILE, spare: PROFILE },
    },
  });
  const { board, github, clock } = world;
  const [gadgets, gizmos] = ["acme/gadgets", "acme/gizmos"].map((name) => github.createRepository(name));
  await reconcile(world);

  const parent = scratch(world, "parent", { reviewer: null });
  await author(world, parent, {});
  scratch(world, "child", { parents: [parent], priority: 3, idempotencyKey: "only-child" });

  board.scheduleTask(scratch(world, "scheduled"), new Date(clock.now() + DAY));
  board.addComment(scratch(world, "paused", { paused: true }), "Not before Monday.");

  const budget = scratch(world, "budget");
  await world.rest();
  const dear = world.runner.waiting.find(({ job }) => job.brief.card.id === budget);
  const { end } = dear;
  dear.end = (outcome) => end({ ...outcome, usage: { inputTokens: 9000, outputTokens: 800, costUsd: 1.5 } });
  await author(world, budget, {});

  board.moveCard((await world.accepted(wording("handed off"))).id, "ready");
  const recent = scratch(world, "recent success", { reviewer: null });
  await author(world, recent, {});
  board.moveCard(recent, "ready");

  board.pauseAll(true, gadgets.fullName);
  board.createTask({ title: "paused repository", repo: gadgets.fullName });
  board.createTask({ title: "not installed", repo: gizmos.fullName, paused: true });
  github.removeFromInstallation("acme", gizmos);
  await reconcile(world);

  await (await world.nextRun("author", scratch(world, "rate limit", { author: "spare" }))).fail("rate_limited", "429");
  const backoff = scratch(world, "backoff");
  await (await world.nextRun("author", backoff)).fail();
  await world.advance(SECOND);
  await (await world.nextRun("author", backoff)).fail();
  board.routeFeedback(scratch(world, "at work"), { feedback: "Keep it short." });
  await world.rest();
  freeze("waits", world);
});

test("work", async () => {
  const world = await createWorld({ config: { concurrency: 20 } });
  const { board, repo } = world;

  const waiting = await world.labelled({ by: "stranger", title: "to be allowed" });
  await author(world, waiting.id, { "held.txt": "held\n" });

  const always = await world.labelled({ by: "stranger", title: "always allowed" });
  await author(world, always.id, { "trusted.txt": "first\n" });
  await world.say("maintainer", always.issue.number, "/kanban allow always");
  await world.approve(always.id);

  const once = await world.labelled({ by: "stranger", title: "allowed once" });
  await author(world, once.id, { "once.txt": "first\n" });
  await world.say("maintainer", once.issue.number, "/kanban allow");
  await world.approve(once.id);

  const refused = await world.labelled({ title: "push refused" });
  repo.protectedBranches.add(world.card(refused.id).branch);
  await author(world, refused.id, { "kept.txt": "kept\n" });
  repo.protectedBranches.clear();

  const raced = await world.accepted(wording("push conflict"));
  await world.say("maintainer", raced.pull.number, "Use digits.");
  const rework = await world.nextRun("author", raced.id);
  board.pauseTask(raced.id);
  repo.push("teammate", raced.pull.head, { "push-conflict.txt": "theirs\n" });
  await rework.finish({ files: { "push-conflict.txt": "ours\n" } });

  const queued = await world.accepted(wording("merge queue"));
  await world.say("maintainer", queued.pull.number, "One more line.");
  const late = await world.nextRun("author", queued.id);
  // The queue waits for this check, which passes on the head and never reports on the merge group.
  const rule = { type: "required_status_checks", parameters: { required_status_checks: [{ context: "ci" }] } };
  repo.addRuleset({ rules: [rule] });
  repo.checkRun(queued.pull.headSha, { name: "ci", conclusion: "success" });
  repo.enqueue("maintainer", queued.pull.number);
  await world.rest();
  await late.finish({ files: { "late.txt": "late\n" }, result: { replies: late.replies("fixed") } });

  await reconcile(world);
  freeze("work", world);
});
