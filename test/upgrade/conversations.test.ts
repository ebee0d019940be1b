/** What was said to the cards of format 2 still counts, and what is said now reaches the right one. */

import { expect, test } from "vitest";
import { openHome } from "./restore.js";
import { author, bodies, commentId, containing, finish, later, named, say } from "./steps.js";

const pending = (card) =>
  bodies(card.now().feedback.filter(({ state }) => state === "pending" || state === "delivered"));
const edit = (world, words, body) =>
  later(world, (repo) => repo.editComment("maintainer", commentId(world, words), body));
const remove = (world, words) => later(world, (repo) => repo.deleteComment("maintainer", commentId(world, words)));
const inlineId = ({ repo }, words) => repo.inlineComments.find(({ body }) => body === words).id;

test("an old post's edit reopens its item, and runs no command", async () => {
  const world = await openHome(2, "talk");
  const card = named(world, "answered");
  await edit(world, "/kanban resume", "/kanban cancel");
  expect(card.now().lane).toBe("acceptance");

  world.board.pauseTask(card.id);
  await edit(world, "Add six and seven.", "Add six to eight.");
  await later(world, (repo) => repo.editInlineComment("teammate", inlineId(world, "Capitalise this."), "Shout this."));
  await later(world, () => world.board.resumeTask(card.id));
  const said = world.botComments(card.pull.number).length;
  const run = await author(world, card, { "eight.txt": "eight\n" });
  expect(bodies(run.feedback).sort()).toEqual(["Add six to eight.", "Shout this."]);
  expect(world.botComments(card.pull.number).slice(said)).toEqual(containing("Add six to eight."));
  await finish(world, card);
});

test("an old post's deletion erases its words, told by a webhook or found by the sweep", async () => {
  const world = await openHome(2, "talk");
  const card = named(world, "answered");
  const secrets = () => [...new Set(JSON.stringify(card.now()).match(/hunter\d/g))].sort();
  expect(secrets()).toEqual(["hunter1", "hunter2", "hunter3"]);
  await remove(world, "Use the password hunter1.");
  expect(secrets()).toEqual(["hunter2", "hunter3"]);

  world.github.webhooks.hold();
  await remove(world, "/kanban note It was hunter2.");
  await remove(world, "@teammate is it hunter3?");
  world.github.webhooks.lose();
  await later(world, () => world.app.reconcile());
  expect([secrets(), card.now().lane]).toEqual([[], "acceptance"]);
  expect(bodies(card.now().comments)).toContain("Noted on the board.");

  const paused = named(world, "paused");
  await remove(world, "Rename it.");
  await say(world, paused.pull.number, "/kanban resume");
  expect(bodies((await author(world, paused)).feedback)).toEqual(["Is one needed?"]);
  expect(world.repo.inlineComments.at(-1).inReplyTo).toBe(inlineId(world, "Is one needed?"));

  const blocked = named(world, "blocked");
  expect(blocked.now().hold.detail).toContain("It leaks data.");
  await say(world, blocked.pull.number, "/kanban unblock");
  expect(blocked.now()).toMatchObject({ lane: "acceptance", hold: null });
});

test("what is said on an issue with two cards reaches the newer one, and a deletion reaches both", async () => {
  const world = await openHome(2, "issues");
  const [cancelled, next] = [0, 1].map((place) => named(world, "twice", place));
  await remove(world, "Use the password hunter1.");
  expect(JSON.stringify([cancelled.now(), next.now()])).not.toContain("hunter");
  await say(world, next.issue, "Blue.");
  expect([pending(cancelled), pending(next), next.now().lane]).toEqual([[], ["Blue."], "running"]);

  const [reopened, second] = [0, 1].map((place) => named(world, "both unfinished", place));
  await say(world, second.issue, "Green.");
  await say(world, reopened.pull.number, "Add six.");
  expect([pending(reopened), pending(second)]).toEqual([["Add six."], ["Green."]]);
  await author(world, reopened, { "six.txt": "six\n" });
  expect(world.repo.readFile("six.txt", reopened.pull.head)).toBe("six\n");

  const [lost, { length }] = [named(world, "lost"), world.cards];
  await say(world, lost.issue, "Said to the other board.");
  expect([pending(lost), lost.now().hold.reason]).toEqual([[], "claimed_elsewhere"]);
  await later(world, () => world.board.apply(lost.id, { name: "takeover" }));
  expect([lost.now().lane, world.cards.length]).toEqual(["running", length]);
});

test("edits, closings and labels of old issues go on from where they stood", async () => {
  const world = await openHome(2, "issues");
  const relabel = (number) =>
    later(world, (repo) => {
      repo.unlabel("maintainer", number, "kanbounce");
      repo.label("maintainer", number, "kanbounce");
    });
  const task = async ({ id }) => (await world.nextRun("author", id)).brief.card.body;

  const onBoard = named(world, "edited on the board");
  await say(world, onBoard.pull.number, "Once more.");
  expect(await task(onBoard)).toBe("Count to six.");

  const byWriter = named(world, "edited by a writer");
  await later(world, (repo) => repo.editIssue("teammate", byWriter.issue, { body: "Count to eight." }));
  expect(await task(byWriter)).toBe("Count to eight.");

  const refused = named(world, "refused edit");
  await relabel(refused.issue);
  expect(await task(refused)).toBe("Mine coins, and count.");

  const kept = named(world, "closed by a stranger");
  await later(world, (repo) => repo.reopenIssue("stranger", kept.issue));
  expect(kept.now().lane).toBe("acceptance");
  await later(world, (repo) => repo.closeIssue("maintainer", kept.issue));
  expect(kept.now().lane).toBe("archived");

  const revived = named(world, "revived");
  await later(world, () => world.board.unblockTask(revived.id));
  expect(revived.now().lane).toBe("running");

  await later(world, () => world.github.repository("acme/gadgets").setArchived("maintainer", false));
  expect(named(world, "archived repository").now().lane).toBe("running");

  const closed = named(world, "closed by a writer");
  await later(world, (repo) => repo.reopenIssue("maintainer", closed.issue));
  const { number } = world.repo.issues.find(({ title }) => title === "labelled by a triager");
  for (const issue of [closed.issue, number]) await relabel(issue);
  expect(world.cards.slice(world.frozen.cards.length).map(({ issue }) => issue)).toEqual([closed.issue, number]);

  const cancelled = named(world, "cancelled");
  await later(world, (repo) => repo.merge("maintainer", cancelled.pull.number));
  expect(cancelled.now().lane).toBe("done");
});

test("feedback on a pull request reaches the card that has it now", async () => {
  const world = await openHome(2, "pulls");
  const earlier = [named(world, "adopted from a review"), named(world, "adopted after a cancel")];
  const owners = [
    named(world, "adopted"),
    named(world, "adopted from a review", 1),
    named(world, "adopted after a cancel", 1),
    named(world, "second pull request"),
    named(world, "reopened"),
  ];
  for (const card of owners) {
    await say(world, card.pull.number, "Add six.");
    expect([card.now().lane, pending(card)], card.pull.title).toEqual(["running", ["Add six."]]);
  }
  expect(earlier.map((card) => [card.now().lane, pending(card)])).toEqual(Array(2).fill(["archived", []]));

  const [, handedOver, again] = owners;
  const run = await author(world, handedOver, { "six.txt": "six\n" });
  expect(run.prompt).toContain("Said to the review card.");
  await finish(world, handedOver);
  expect(world.repo.readFile("six.txt")).toBe("six\n");

  await remove(world, "Said between the cards.");
  expect(JSON.stringify(again.now())).not.toContain("Said between");
});

test("the thread of a review card's finding is found, so that a writer can end it", async () => {
  const world = await openHome(2, "pulls");
  const { pull, now } = named(world, "reviewed");
  const thread = world.repo.inlineComments.find(({ number }) => number === pull.number);
  expect(now().findings).toMatchObject([{ state: "stands", url: expect.stringContaining(`r${thread.id}`) }]);
  world.repo.resolveThread("maintainer", thread.id);
  await say(world, pull.number, "/kanban status");
  expect(now().findings).toMatchObject([{ resolved_by: "maintainer" }]);
});

test("review cards, held work and a former pull request go on", async () => {
  const world = await openHome(2, "pulls");
  const [asked, unasked] = [named(world, "reviewed"), named(world, "reviewed unasked")];
  await say(world, asked.pull.number, "Please fix it.");
  await later(world, (repo) => repo.push("teammate", unasked.pull.head, { "more.txt": "more\n" }));
  expect([asked.now().lane, unasked.now().lane, world.waitingRuns]).toEqual(["acceptance", "review", ["reviewer"]]);
  await later(world, (repo) => repo.push("teammate", asked.pull.head, { "mended.txt": "two\n" }));
  await say(world, asked.pull.number, "/kanban review");
  expect((await world.nextRun("reviewer", asked.id)).prompt).toContain("Two is wrong.");
  await later(world, (repo) => repo.merge("maintainer", asked.pull.number));
  expect(asked.now().lane).toBe("done");

  const bump = named(world, "bump");
  await say(world, bump.pull.number, "/kanban allow");
  expect([world.repo.readFile("fix.txt", bump.pull.head), bump.now().lane]).toEqual(["fix\n", "review"]);

  const unattended = named(world, "unattended");
  await say(world, unattended.pull.number, "/kanban unblock");
  expect([unattended.now().lane, pending(unattended)]).toEqual(["running", containing('"test"')]);

  const second = named(world, "second pull request");
  await edit(world, "Say why.", "Say why, in full.");
  expect([second.now().lane, pending(second)]).toEqual(["running", ["Say why, in full."]]);

  const reopened = named(world, "reopened");
  await later(world, (repo) => repo.closePull("maintainer", reopened.pull.number));
  expect(reopened.now().hold.reason).toBe("pr_closed");
  await later(world, (repo) => repo.reopenPull("maintainer", reopened.pull.number));
  expect([reopened.now().lane, pending(reopened)]).toEqual(["acceptance", []]);
});
