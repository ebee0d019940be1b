import { test } from "vitest";
import { createWorld } from "../../../support/world.js";
import { freeze } from "../freeze.js";
import { author, fileOf, loseAnswer, reconcile, requestChanges, stall, wording } from "../steps.js";

function commentInline(world, { id, pull }, body) {
  const comments = [{ path: fileOf(world.card(id).title), line: 1, body }];
  world.repo.review("teammate", pull.number, { state: "commented", body: "See the note.", comments });
}

test("outbox", async () => {
  const world = await createWorld({
    config: { concurrency: 20 },
    defaults: { draft: true, dispatch_on: ["acceptance"] },
  });
  world.expectsTrouble = true;
  const { board, repo, store } = world;
  const required = {
    type: "required_status_checks",
    parameters: { required_status_checks: [{ context: "kanbounce" }] },
  };
  repo.addRuleset({ rules: [required] });
  await world.advance(3_600_000);

  const answers = await world.accepted(wording("answers"));
  const replied = await world.accepted(wording("reply was posted"));
  const findings = await world.opened(wording("findings"));
  const reviewed = await world.opened(wording("findings were posted"));
  const passed = await world.opened(wording("passed"));
  const overtaken = await world.accepted(wording("overtaken"));
  await reconcile(world);

  const opened = await world.labelled({ title: "pull request was opened" });
  loseAnswer(world, "/pulls");
  await author(world, opened.id, wording("pull request was opened").files);

  const status = await world.labelled({ title: "status was posted" });
  loseAnswer(world, `/issues/${status.issue.number + 1}/comments`);
  await author(world, status.id, wording("status was posted").files);

  const asked = await world.labelled({ title: "question was posted" });
  loseAnswer(world, `/issues/${asked.issue.number}/comments`);
  await author(world, asked.id, {}, { blocked: { kind: "needs_input", reason: "Which size?" } });

  commentInline(world, replied, "Capitalise this.");
  loseAnswer(world, "/replies");
  await author(world, replied.id, { [fileOf("reply was posted")]: "One\n" });

  loseAnswer(world, "/reviews");
  await requestChanges(world, reviewed.id, "Two is wrong.");

  stall(store.outbox, ({ kind }) => kind !== "publish");
  commentInline(world, answers, "Capitalise this.");
  await author(world, answers.id, { "answers.txt": "One\n" });
  await requestChanges(world, findings.id, "Two is wrong.");
  await world.approve(passed.id);
  await world.say("maintainer", overtaken.pull.number, "/kanban pause");
  await world.say("maintainer", overtaken.pull.number, "/kanban note For the record.");
  await world.say("maintainer", overtaken.pull.number, "Too late for this.");
  board.completeTask(overtaken.id);
  const question = await world.labelled({ title: "question" });
  await author(world, question.id, {}, { blocked: { kind: "needs_input", reason: "Which colour?" } });

  repo.push("teammate", "by-hand", { "by-hand.txt": "mine\n" });
  repo.openPull("teammate", { title: "By hand", head: "by-hand" });
  const mention = board.createTask({ title: "mention", repo: repo.fullName, paused: true });
  board.addComment(mention.id, `See ${repo.url}/pull/999.`);
  board.resumeTask(mention.id);

  stall(store.outbox, () => true);
  await author(world, (await world.labelled({ title: "unpushed" })).id, wording("unpushed").files);
  freeze("outbox", world);
});

test("inbox", async () => {
  const world = await createWorld({ config: { concurrency: 20 } });
  const { repo, store } = world;
  const talk = await world.accepted(wording("talk"));
  const red = await world.accepted(wording("red"));
  const pushed = await world.accepted(wording("pushed"));
  const merged = await world.accepted(wording("merged"));
  const asked = await world.labelled({ title: "question" });
  await author(world, asked.id, {}, { blocked: { kind: "needs_input", reason: "Which colour?" } });
  await reconcile(world);

  // These two are followed as far as the reads that they ask for.
  stall(store.inbox, ({ name, body }) => name !== "push" && body.read !== "installations");
  repo.push("maintainer", "main", { "news.txt": "news\n" });
  world.app.reconcile();
  await world.rest();

  stall(store.inbox, () => true);
  repo.comment("maintainer", talk.pull.number, "Add six.");
  commentInline(world, talk, "Capitalise this.");
  repo.comment("maintainer", asked.issue.number, "/kanban status");
  repo.checkRun(red.pull.headSha, { name: "test", conclusion: "failure", summary: "It counts to four." });
  repo.commitStatus("ci[bot]", red.pull.headSha, { context: "lint", state: "failure" });
  repo.push("teammate", pushed.pull.head, { "theirs.txt": "theirs\n" });
  repo.merge("maintainer", merged.pull.number);
  repo.dispatch("maintainer", "kanbounce", { command: "create", title: "dispatched" });
  await world.labelled({ title: "labelled" });
  world.app.reconcile();
  await world.rest();
  freeze("inbox", world);
});
