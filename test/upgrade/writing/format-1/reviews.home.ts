import { test } from "vitest";
import { createWorld, ROLES } from "../../../support/world.js";
import { freeze } from "../freeze.js";
import { author, fileOf, reconcile, wording } from "../steps.js";

test("approvals", async () => {
  const world = await createWorld({
    config: { concurrency: 20 },
    defaults: { second_approval: true },
    repo: { roles: { ...ROLES, colleague: "write" } },
  });
  const { board, repo } = world;

  await world.accepted(wording("passed by the agent"));
  board.acceptTask((await world.opened(wording("passed by the operator"))).id);

  for (const title of ["passed by a person", "waits for a person"]) {
    const { id } = await world.labelled({ title });
    board.assignTask(id, "@teammate", "reviewer");
    await author(world, id, wording(title).files);
    if (title.startsWith("passed")) repo.review("teammate", world.card(id).pull_request.number, { state: "approved" });
  }

  const steered = await world.accepted(wording("steered"));
  await world.say("teammate", steered.pull.number, "Why five?");
  await author(world, steered.id, {});

  await reconcile(world);
  await world.opened(wording("under review"));
  freeze("approvals", world);
});

test("feedback", async () => {
  const world = await createWorld({ config: { concurrency: 20 } });
  const { board, repo } = world;

  const talk = await world.accepted(wording("conversation"));
  const { number } = talk.pull;
  const inline = (line, body) => ({ path: fileOf("conversation"), line, body });
  repo.review("teammate", number, { state: "commented", comments: [inline(1, "Capitalise this.")] });
  await author(world, talk.id, { "conversation.txt": "One\ntwo\nthree\nfour\nfive\n" });
  await world.approve(talk.id);
  await world.say("maintainer", number, "/kanban status");
  await world.say("maintainer", number, "/kanban pause");
  repo.deleteComment("teammate", (await world.say("teammate", number, "Never mind this.")).id);
  await world.say("maintainer", number, "Add six.");
  repo.review("teammate", number, { state: "changes_requested", comments: [inline(3, "Is three needed?")] });
  await world.say("stranger", number, "Add my advert.");

  const regret = await world.accepted(wording("second thoughts"));
  board.pauseTask(regret.id);
  await world.say("maintainer", regret.pull.number, "Rename it.");

  const red = await world.accepted(wording("failed check"));
  board.pauseTask(red.id);
  repo.checkRun(red.pull.headSha, { name: "test", conclusion: "failure", summary: "It counts to four." });

  const second = await world.accepted(wording("second pull request"));
  await world.say("maintainer", second.pull.number, "Say why.");
  await author(world, second.id, {});
  repo.closePull("maintainer", second.pull.number);
  await world.rest();
  board.unblockTask(second.id);
  await author(world, second.id, { "why.txt": "because\n" });
  await world.approve(second.id);

  repo.merge("maintainer", (await world.accepted(wording("merged"))).pull.number);
  await world.say("maintainer", (await world.labelled({ title: "cancelled" })).issue.number, "/kanban cancel");

  const revived = await world.labelled({ title: "revived" });
  repo.closeIssue("maintainer", revived.issue.number);
  await world.rest();
  board.moveCard(revived.id, "triage");

  repo.dispatch("maintainer", "kanbounce", { command: "comment", card: talk.id, body: "Deployed.", key: "deploy-1" });
  await reconcile(world);
  freeze("feedback", world);
});
