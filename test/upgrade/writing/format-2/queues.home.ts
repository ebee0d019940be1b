import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { backUp } from "../../../../src/store/backup.js";
import { openStore } from "../../../../src/store/sqlite.js";
import { MINUTE, SECOND } from "../../../support/clock.js";
import { freeze } from "../freeze.js";
import { author, loseAnswer, reconcile, stall, wording } from "../steps.js";
import { act, asking, carriedOut, othersPull, proposed, pullOf, QUESTION, roomyWorld, say } from "./steps.js";

const ADDED_WRITES = "unshow auto_merge_off caution plan step_issue close_issue nothing_to_do restack lesson question";

test("outbox", async () => {
  const world = await roomyWorld({ stack: true });
  world.expectsTrouble = true;
  const { github, repo, store } = world;
  const merge = (title) => act(world, () => repo.merge("maintainer", pullOf(world, title).number));

  await carriedOut(world, "stack", ["lower", "upper"]);
  await carriedOut(world, "dead end", ["closed", "stranded"]);
  await carriedOut(world, "finished plan", ["only step"]);
  const accepted = await proposed(world, "accepted plan", ["step with no issue"]);
  const armed = await world.accepted(wording("auto-merge"));
  const shown = await world.labelled({ title: "shown", by: "stranger" });
  await author(world, shown.id, wording("shown").files);
  await reconcile(world);

  const stalled = ADDED_WRITES.split(" ");
  stall(store.outbox, ({ kind }) => stalled.includes(kind));
  await merge("lower");
  await merge("only step");
  await act(world, () => repo.closePull("maintainer", pullOf(world, "closed").number));
  await say(world, accepted, "/kanban accept");
  await proposed(world, "unposted plan", ["some step"]);
  await say(world, shown.issue.number, "/kanban cancel");
  await author(world, (await world.labelled({ title: "nothing to do" })).id, {}, { nothing_to_do: "It is there." });
  await asking(world, "question");

  // Auto-merge waits for this check.
  const rule = { type: "required_status_checks", parameters: { required_status_checks: [{ context: "ci" }] } };
  repo.addRuleset({ rules: [rule] });
  await say(world, armed.pull.number, "Add six.");
  github.fault = ({ path }) => {
    if (path.endsWith("/git-receive-pack")) armed.pull.autoMergeBy = "maintainer";
  };
  await author(world, armed.id, { "six.txt": "six\n" });
  github.fault = undefined;
  await say(world, armed.pull.number, "/kanban remember Never log a password.");

  stalled.push("comment");
  await say(world, armed.pull.number, "/kanban help");

  const delayed = await world.labelled({ title: "delayed" });
  loseAnswer(world, "/pulls");
  await author(world, delayed.id, wording("delayed").files);

  loseAnswer(world, `/issues/${repo.numbered.length + 1}/comments`);
  await world.labelled({ title: "claim was posted" });
  stalled.push("claim");
  await world.labelled({ title: "unclaimed" });
  freeze("outbox", world);
});

test("inbox", async () => {
  const world = await roomyWorld({ reviewer: "critic", review_pulls: true });
  world.expectsTrouble = true;
  const { github, repo, store } = world;
  const unverified = await world.accepted(wording("unknown editor"));
  const edited = await world.accepted(wording("edited issue"));
  const commanded = await world.accepted(wording("commanded"));
  await say(world, commanded.pull.number, "/kanban remember Never log a password.");
  const lessons = repo.pulls.at(-1);
  await reconcile(world);

  github.webhooks.hold();
  const { id } = await say(world, unverified.pull.number, "Add sx.");
  await act(world, () => repo.editComment("maintainer", id, "Add six."));
  github.webhooks.lose();
  world.intercept = ({ url }, answer) => (url.endsWith("/graphql") ? Response.json({}, { status: 502 }) : answer());
  await reconcile(world);

  stall(store.inbox, ({ body }) => ["review", "unknown pull"].includes(body.read));
  await say(world, lessons.number, "@kanbounce make it tokens too.");
  await othersPull(world, "to be reviewed");

  stall(store.inbox, () => true);
  await act(world, () => repo.editIssue("maintainer", edited.issue.number, { body: "Count to seven." }));
  await act(world, () => repo.openIssue("maintainer", { title: "call", body: "@kanbounce please fix this." }));
  repo.push("teammate", "draft", { "draft.txt": "draft\n" });
  const draft = repo.openPull("teammate", { title: "to be adopted", head: "draft", draft: true });
  await act(world, () => repo.label("maintainer", draft.number, "kanbounce"));
  for (const words of ["pause", "resume", "block It leaks data."]) {
    await say(world, commanded.pull.number, `/kanban ${words}`);
  }
  freeze("inbox", world);
});

test("backup", async () => {
  const world = await roomyWorld();
  const { home } = world;
  const answered = await world.accepted(wording("answered since"));
  const paused = await world.accepted(wording("paused since"));
  const opened = await world.labelled({ title: "opened since" });
  const asked = await world.labelled({ title: "asked before" });
  await author(world, asked.id, {}, QUESTION);
  await say(world, answered.pull.number, "Add six.");
  await reconcile(world);
  const { id } = await world.labelled({ title: "about to run" });
  await (await world.nextRun("author", id)).fail();
  backUp(join(home, "board.db"), join(home, "backup.db"));

  await world.advance(2 * SECOND);
  await author(world, answered.id, { "six.txt": "six\n" });
  await author(world, opened.id, wording("opened since").files);
  await say(world, paused.pull.number, "/kanban pause");
  await world.stop();
  world.clock.advance(MINUTE);

  for (const name of ["mirrors", "cards"]) rmSync(join(home, name), { recursive: true });
  renameSync(join(home, "backup.db"), join(home, "board.db"));
  const store = openStore(join(home, "board.db"));
  freeze("backup", { ...world, board: new world.board.constructor({ ...world.context, store }) });
  store.close();
});
