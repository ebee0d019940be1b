import { expect, test } from "vitest";
import { SECOND } from "../support/clock.js";
import { BOT } from "../support/world.js";
import { openHome, restoreHome } from "./restore.js";
import { author, bodies, commentId, finish, named, ownChecks, statusComments } from "./steps.js";

test("an approval stands for its commit, whoever gave it, and for no other", async () => {
  const world = await openHome(1, "approvals");
  for (const title of ["passed by the agent", "passed by the operator", "passed by a person"]) {
    const card = named(world, title);
    await world.say("maintainer", card.pull.number, "Why five?");
    await author(world, card);
    expect(card.now().lane, title).toBe("acceptance");

    world.repo.push("maintainer", card.pull.head, { "more.txt": "more\n" });
    await world.rest();
    expect(card.now().lane, title).toBe("review");
  }
});

test("a second approval is remembered, and so is who may not give it", async () => {
  const world = await openHome(1, "approvals");
  const { repo } = world;
  const conclusion = ({ pull }) => ownChecks(world, pull.headSha).at(-1).conclusion;

  const passed = named(world, "passed by a person");
  expect(conclusion(passed)).toBe("success");
  repo.dismissReview("maintainer", repo.reviews.find(({ number }) => number === passed.pull.number).id);
  await world.rest();
  expect(conclusion(passed)).not.toBe("success");

  const steered = named(world, "steered");
  for (const [login, expected] of [
    ["maintainer", "action_required"],
    ["teammate", "action_required"],
    ["colleague", "success"],
  ]) {
    repo.review(login, steered.pull.number, { state: "approved" });
    await world.rest();
    expect(conclusion(steered), login).toBe(expected);
  }
});

test("reviews under way end, and the status comment and check run are updated in place", async () => {
  const world = await openHome(1, "approvals");
  const waiting = named(world, "waits for a person");
  const { number, headSha } = waiting.pull;
  const [comment] = structuredClone(statusComments(world, number));
  const [check] = structuredClone(ownChecks(world, headSha));
  expect(check.status).toBe("in_progress");

  world.repo.review("teammate", number, { state: "approved" });
  await world.rest();
  expect(statusComments(world, number)).toMatchObject([{ id: comment.id }]);
  expect(statusComments(world, number)[0].body).not.toBe(comment.body);
  expect(ownChecks(world, headSha)).toMatchObject([{ id: check.id, conclusion: "success" }]);
  await finish(world, waiting);

  const cutOff = named(world, "under review");
  await world.advance(SECOND);
  await finish(world, cutOff);
  expect(cutOff.now().runs.map(({ state }) => state)).toEqual(["succeeded", "interrupted", "succeeded"]);
  expect(statusComments(world, cutOff.pull.number)).toHaveLength(1);
});

test("the author gets what was pending and what was said during the upgrade, and each is answered once", async () => {
  const world = await restoreHome(1, "feedback");
  const { repo } = world;
  const card = named(world, "conversation");
  const { number } = card.pull;
  world.github.webhooks.hold();
  repo.comment("maintainer", number, "Add seven.");
  world.github.webhooks.lose();
  await world.start();

  world.board.resumeTask(card.id);
  const said = world.botComments(number).length;
  const run = await author(world, card, { "six.txt": "six\nseven\n" });
  expect(bodies(run.feedback)).toEqual(["Add six.", "Is three needed?", "Add seven."]);
  expect(world.botComments(number).slice(said)).toEqual([expect.stringMatching(/Add six.+Add seven/s)]);
  const threads = repo.inlineComments.filter(({ inReplyTo }) => inReplyTo === null).map(({ id }) => id);
  expect(repo.inlineComments.filter((each) => each.author === BOT).map(({ inReplyTo }) => inReplyTo)).toEqual(threads);

  repo.review("teammate", number, { state: "approved" });
  await world.rest();
  await finish(world, card);
  const states = card.now().feedback.map(({ state }) => state);
  expect(states).toEqual(["addressed", "withdrawn", "addressed", "addressed", "addressed"]);
});

test("a request for changes whose only comment was deleted during the upgrade asks for nothing", async () => {
  const world = await restoreHome(1, "feedback");
  const { repo, github } = world;
  github.webhooks.hold();
  repo.deleteInlineComment("teammate", repo.inlineComments.find(({ body }) => body === "Is three needed?").id);
  github.webhooks.lose();
  await world.start();

  const { feedback } = named(world, "conversation").now();
  expect(bodies(feedback.filter(({ state }) => state === "pending"))).toEqual(["Add six."]);
});

test("old feedback still follows its post or its commit", async () => {
  const world = await openHome(1, "feedback");
  const { repo } = world;

  const regret = named(world, "second thoughts");
  repo.deleteComment("maintainer", commentId(world, "Rename it."));
  await world.rest();
  expect(regret.now()).toMatchObject({ lane: "acceptance", feedback: [{ state: "withdrawn" }] });

  const red = named(world, "failed check");
  repo.push("teammate", red.pull.head, { "fix.txt": "five\n" });
  await world.rest();
  expect(red.now()).toMatchObject({ lane: "review", feedback: [{ kind: "check", state: "withdrawn" }] });

  // This was said on the card's first pull request, which is closed.
  repo.editComment("maintainer", commentId(world, "Say why."), "Say why, in full.");
  await world.rest();
  const run = await world.nextRun("author", named(world, "second pull request").id);
  expect(bodies(run.feedback)).toEqual(["Say why, in full."]);
});

test("a workflow's command is not done twice, and a label makes a card only when it is put on again", async () => {
  const world = await openHome(1, "feedback");
  const { repo, frozen } = world;
  const card = named(world, "conversation");
  const notes = () => bodies(card.now().comments).filter((body) => body === "Deployed.");
  for (const [key, count] of [
    ["deploy-1", 1],
    ["deploy-2", 2],
  ]) {
    repo.dispatch("maintainer", "kanbounce", { command: "comment", card: card.id, body: "Deployed.", key });
    await world.rest();
    expect(notes(), key).toHaveLength(count);
  }

  const { issue } = named(world, "cancelled");
  await world.say("teammate", issue, "A pity.");
  world.app.reconcile();
  await world.rest();
  expect(world.cards).toHaveLength(frozen.cards.length);
  repo.unlabel("maintainer", issue, "kanbounce");
  repo.label("maintainer", issue, "kanbounce");
  await world.rest();
  expect(world.cards.slice(frozen.cards.length)).toMatchObject([{ issue, lane: "running" }]);
});
