import { expect, test } from "vitest";
import { restoreHome } from "./restore.js";
import { storedCards } from "./steps.js";

const AT_REST = ["stops", "waits", "work", "approvals", "feedback"];

const postsOn = ({ comments, inlineComments, reviews, reactions, pulls, checkRuns }) =>
  [comments, inlineComments, reviews, reactions, pulls, checkRuns].map((posts) => posts.map(({ id }) => id));

const standing = ({ title, lane, hold, feedback, comments }) => ({
  title,
  lane,
  reason: hold?.reason,
  feedback: feedback.map(({ id, state, body }) => ({ id, state, body })),
  comments,
});

test.each(["outbox", "inbox"])("the home `%s` shows each card as format 1 did", async (name) => {
  const world = await restoreHome(1, name);
  // Its queues are never worked through here.
  world.expectsTrouble = true;
  expect(storedCards(world)).toMatchObject(world.frozen.cards);
});

test.each(AT_REST)("the home `%s` shows each card as format 1 did, and a start repeats nothing", async (name) => {
  const world = await restoreHome(1, name);
  expect(storedCards(world)).toMatchObject(world.frozen.cards);
  const posts = postsOn(world.repo);
  await world.start();

  // A run that was live has been cut off, which other stories follow.
  const resting = world.frozen.cards.filter(({ runs }) => runs.at(-1)?.state !== "running");
  // Format 1 kept the words of a comment that was deleted on GitHub.
  const erased = JSON.parse(JSON.stringify(resting).replaceAll("Never mind this.", "(deleted on GitHub)"));
  expect(resting.map(({ id }) => standing(world.card(id)))).toEqual(erased.map(standing));
  expect(world.cards).toHaveLength(world.frozen.cards.length);
  expect(world.waitingRuns).toEqual([]);
  expect(postsOn(world.repo)).toEqual(posts);
});
