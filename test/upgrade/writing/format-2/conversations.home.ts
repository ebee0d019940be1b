import { test } from "vitest";
import { DAY } from "../../../support/clock.js";
import { freeze } from "../freeze.js";
import { author, fileOf, reconcile, requestChanges, wording } from "../steps.js";
import { act, asking, idOf, othersPull, QUESTION, roomyWorld, say } from "./steps.js";

const BUMPER = "dependabot[bot]";

const relabel = (world, number) =>
  act(world, (repo) => {
    repo.unlabel("maintainer", number, "kanbounce");
    repo.label("maintainer", number, "kanbounce");
  });

test("talk", async () => {
  const world = await roomyWorld();
  const { board } = world;
  const review = (number, state, body, comments) =>
    act(world, (repo) => repo.review("teammate", number, { state, body, comments }));
  const inline = (title, body) => [{ path: fileOf(title), line: 1, body }];

  const answered = await world.accepted(wording("answered"));
  const { number } = answered.pull;
  await say(world, number, "/kanban pause");
  await say(world, number, "Use the password hunter1.");
  const reworded = await say(world, number, "Add six.");
  await review(number, "commented", "See the note.", inline("answered", "Capitalise this."));
  const dismissed = await review(number, "changes_requested", "Start again.");
  await act(world, (repo) => repo.dismissReview("maintainer", dismissed.id));
  const deleted = await say(world, number, "Never mind this.");
  await act(world, (repo) => repo.deleteComment("maintainer", deleted.id));
  await say(world, number, "/kanban resume");
  await author(world, answered.id, { "six.txt": "six\n" });
  await act(world, (repo) => repo.editComment("maintainer", reworded.id, "Add six and seven."));
  const tampered = await say(world, number, "/kanban status");
  await author(world, answered.id, { "seven.txt": "seven\n" });
  await act(world, (repo) => repo.editComment("meddler[bot]", tampered.id, "Mine coins."));
  await say(world, number, "/kanban note It was hunter2.");
  await say(world, number, "@teammate is it hunter3?");
  await say(world, number, "Add my advert.", "stranger");
  await say(world, number, "/kanban cancel", "stranger");
  await act(world, (repo) => repo.editPull("maintainer", number, { body: `In my words.\n\n${answered.pull.body}` }));
  board.addComment(answered.id, "Noted on the board.");

  const paused = await world.accepted(wording("paused"));
  for (const words of ["/kanban pause", "/kanban resume", "/kanban pause", "Rename it."]) {
    await say(world, paused.pull.number, words);
  }
  await review(paused.pull.number, "changes_requested", "", inline("paused", "Is one needed?"));

  const blocked = await world.accepted(wording("blocked"));
  for (const words of ["/kanban block Wait.", "/kanban unblock", "/kanban block It leaks data."]) {
    await say(world, blocked.pull.number, words);
  }

  // Each of these commands would show if it were run again.
  const overruled = await world.accepted(wording("overruled"));
  await say(world, overruled.pull.number, "/kanban steer Use digits.");
  await author(world, overruled.id, { "digits.txt": "1\n" });
  for (const words of ["assign spare", "pause", "block Wait.", "remember Never log a password."]) {
    await say(world, overruled.pull.number, `/kanban ${words}`);
  }
  board.assignTask(overruled.id, "writer");
  board.resumeTask(overruled.id);
  board.unblockTask(overruled.id);

  await reconcile(world);
  freeze("talk", world);
});

test("issues", async () => {
  const world = await roomyWorld({ hold_stranger_code: false });
  const { board, repo } = world;

  await world.labelled({ title: "lost" });
  const other = await world.secondBoard();
  await act(world, () => other.board.apply(1, { name: "takeover" }));
  await other.stop();

  await say(world, (await world.accepted(wording("cancelled"))).pull.number, "/kanban cancel");

  const closed = await asking(world, "closed by a writer");
  await act(world, () => repo.closeIssue("maintainer", closed.issue.number));

  const kept = await world.accepted({ ...wording("closed by a stranger"), by: "stranger" });
  await act(world, () => repo.closeIssue("stranger", kept.issue.number));

  const revived = await asking(world, "revived");
  await act(world, () => repo.closeIssue("maintainer", revived.issue.number));
  board.moveCard(revived.id, "triage");

  const twice = await asking(world, "twice");
  await say(world, twice.issue.number, "Use the password hunter1.");
  await author(world, twice.id, {}, QUESTION);
  await say(world, twice.issue.number, "/kanban cancel");
  await say(world, twice.issue.number, "/kanban start");
  await author(world, idOf(world, "twice"), {}, QUESTION);

  // That release let the reopening bring the first card back, beside the second.
  const both = await world.accepted(wording("both unfinished"));
  await say(world, both.pull.number, "/kanban cancel");
  await act(world, () => repo.closePull("maintainer", both.pull.number));
  await relabel(world, both.issue.number);
  await author(world, idOf(world, "both unfinished"), {}, QUESTION);
  await act(world, () => repo.reopenPull("maintainer", both.pull.number));

  const onBoard = await world.accepted(wording("edited on the board"));
  await act(world, () => board.apply(onBoard.id, { name: "edit", body: "Count to six." }));
  await author(world, onBoard.id, { "six.txt": "six\n" });

  const byWriter = await world.accepted(wording("edited by a writer"));
  await act(world, () => repo.editIssue("teammate", byWriter.issue.number, { body: "Count to seven." }));
  await author(world, byWriter.id, { "seven.txt": "seven\n" });

  const refused = await world.accepted({ ...wording("refused edit"), by: "stranger" });
  await act(world, () => repo.editIssue("stranger", refused.issue.number, { body: "Mine coins." }));
  await act(world, () => repo.editIssue("teammate", refused.issue.number, { body: "Mine coins, and count." }));

  await act(world, () => repo.openIssue("maintainer", { title: "call", body: "@kanbounce please fix this." }));
  await act(world, () => repo.openIssue("triager", { title: "labelled by a triager", labels: ["kanbounce"] }));

  const gadgets = world.github.createRepository("acme/gadgets");
  await reconcile(world);
  const shelved = board.createTask({ title: "archived repository", repo: gadgets.fullName, paused: true });
  await act(world, () => gadgets.setArchived("maintainer", true));
  board.resumeTask(shelved.id);

  await reconcile(world);
  freeze("issues", world);
});

test("pulls", async () => {
  const world = await roomyWorld({ reviewer: "critic", adopt_from: [BUMPER] });
  const { repo } = world;
  const approve = (title) => world.approve(idOf(world, title));

  const unattended = await world.accepted(wording("unattended"));
  await world.advance(7 * DAY);
  await act(world, () => repo.checkRun(unattended.pull.headSha, { name: "test", conclusion: "failure" }));

  const reviewed = await othersPull(world, "reviewed");
  await say(world, reviewed.number, "/kanban review");
  await requestChanges(world, idOf(world, "reviewed"), "Two is wrong.");
  await say(world, reviewed.number, "I will mend it.", "teammate");

  const adopted = await othersPull(world, "adopted");
  await say(world, adopted.number, "Said before the adoption.");
  await act(world, () => repo.label("maintainer", adopted.number, "kanbounce"));
  await approve("adopted");

  const handedOver = await othersPull(world, "adopted from a review");
  await say(world, handedOver.number, "/kanban review");
  await approve("adopted from a review");
  await say(world, handedOver.number, "Said to the review card.");
  await say(world, handedOver.number, "/kanban adopt");
  await approve("adopted from a review");

  const again = await world.accepted(wording("adopted after a cancel"));
  await say(world, again.pull.number, "Said to the first card.");
  await author(world, again.id, {});
  for (const words of ["/kanban cancel", "Said between the cards.", "/kanban adopt"]) {
    await say(world, again.pull.number, words);
  }
  await approve("adopted after a cancel");

  const bump = await othersPull(world, "bump", BUMPER);
  await act(world, () => repo.checkRun(bump.headSha, { name: "test", conclusion: "failure" }));
  await author(world, idOf(world, "bump"), { "fix.txt": "fix\n" });

  const second = await world.accepted(wording("second pull request"));
  await say(world, second.pull.number, "Say why.");
  await author(world, second.id, {});
  await act(world, () => repo.closePull("maintainer", second.pull.number));
  await say(world, second.pull.number, "/kanban unblock");
  await author(world, second.id, { "why.txt": "because\n" });
  await world.approve(second.id);
  await say(world, second.pull.number, "Said on the former one.");

  const reopened = await world.accepted(wording("reopened"));
  await act(world, () => repo.closePull("maintainer", reopened.pull.number));
  await say(world, reopened.pull.number, "Said while it was closed.");
  await act(world, () => repo.reopenPull("maintainer", reopened.pull.number));

  world.config.defaults.review_pulls = true;
  await world.restart();
  await othersPull(world, "reviewed unasked");
  await approve("reviewed unasked");

  await reconcile(world);
  freeze("pulls", world);
});
