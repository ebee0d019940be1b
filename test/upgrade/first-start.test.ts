/** The homes of format 2 open whole, and their first start repeats nothing and stays cheap. */

import { expect, test } from "vitest";
import { MINUTE } from "../support/clock.js";
import { restoreHome } from "./restore.js";
import { storedCards } from "./steps.js";

/** By home, the most calls to GitHub's API that its first start may make. It edits each status, and each claim, once. */
const AT_REST = { stops: 106, waits: 48, work: 131, talk: 130, issues: 156, pulls: 199, plans: 138 };
/** The same, with the minute after the start. The first poll races that work, and rereads what it finds changed: 13 calls in `inbox`. */
const WITH_WORK_WAITING = { outbox: 249, inbox: 238, backup: 136 };

const callsOf = ({ github }) => github.requests.filter(({ path }) => !path.includes(".git/")).length;

/** All that people can see on GitHub, but for the comments of `onlooker`. An edit to the same words does no harm. */
function shownOn({ numbered, comments, inlineComments, reviews, reactions, checkRuns, dispatches, refs }) {
  const topics = numbered.map(({ title, body, state, labels, draft, base }) => ({
    title,
    body,
    state,
    labels,
    draft,
    base,
  }));
  const said = comments.filter(({ author }) => author !== "onlooker").map(({ id, body }) => ({ id, body }));
  return structuredClone({ topics, said, inlineComments, reviews, reactions, checkRuns, dispatches, refs });
}

const turnIn = (text) => text.split("\n")[0].replace(", held)", ", running)");

/** The first start words each status and check anew, and makes a status of a claim. Whose turn it is stays, and each claim. */
function withTurnsOnly(shown, before = shown) {
  const claimIn = (body = "") => /kanbounce:(claim|takeover):\S+/.exec(body)?.[0];
  const wasClaim = (id) => claimIn(before.said.find((each) => each.id === id)?.body) !== undefined;
  const gistOf = ({ id, body }) => (wasClaim(id) ? claimIn(body) : /kanbounce:status/.test(body) ? turnIn(body) : body);
  return {
    ...shown,
    said: shown.said.map((comment) => ({ id: comment.id, body: gistOf(comment) })),
    checkRuns: shown.checkRuns.map(({ id, sha, status, conclusion, title }) => [
      id,
      sha,
      status,
      conclusion,
      title && turnIn(title),
    ]),
  };
}

/** What a repeated post, command, label or closing would change. */
function standing({
  title,
  body,
  lane,
  paused,
  author,
  hold,
  pull_request,
  feedback,
  context,
  comments,
  reviews,
  runs,
}) {
  const card = { title, body, lane, paused, author, pull_request, feedback, comments, reviews, runs };
  return { ...card, reason: hold?.reason, context: context.map(({ body }) => body) };
}

async function pollAndSweep(world) {
  world.app.reconcile();
  await world.rest();
}

test.each(Object.entries(AT_REST))(
  "the home `%s` opens whole, and nothing in it is done again",
  async (name, calls) => {
    const world = await restoreHome(2, name);
    const { repo, github, frozen } = world;
    // It has a write that was set aside.
    world.expectsTrouble = name === "plans";
    expect(storedCards(world)).toMatchObject(frozen.cards);
    const shownBefore = shownOn(repo);
    // The run that was live is cut off, and starts again once time moves.
    const resting = frozen.cards.filter(({ runs }) => runs.at(-1)?.state !== "running");
    function expectNoChange(stage) {
      expect(
        resting.map(({ id }) => standing(world.card(id))),
        stage,
      ).toMatchObject(resting.map(standing));
      expect([world.cards.length, world.waitingRuns], stage).toEqual([frozen.cards.length, []]);
      expect(shownOn(repo), stage).toEqual(shown);
    }

    await world.start();
    const shown = shownOn(repo);
    expect(withTurnsOnly(shown, shownBefore)).toEqual(withTurnsOnly(shownBefore));
    expectNoChange("after the start");
    expect(callsOf(world)).toBeLessThanOrEqual(calls);
    await pollAndSweep(world);
    expectNoChange("after a poll and a sweep");

    // A stranger's comment asks for nothing, but has the poll look at finished cards and at issues with none.
    github.webhooks.hold();
    for (const { number } of repo.numbered) repo.comment("onlooker", number, "Interesting.");
    github.webhooks.lose();
    await pollAndSweep(world);
    if (resting.length === frozen.cards.length) await world.advance(MINUTE);
    expectNoChange("after each conversation was stirred");
  },
);

test.each(Object.entries(WITH_WORK_WAITING))(
  "the home `%s` opens whole, and what waits is done once",
  async (name, calls) => {
    const world = await restoreHome(2, name);
    expect(storedCards(world)).toMatchObject(world.frozen.cards);
    await world.start();
    await world.advance(MINUTE);
    expect(callsOf(world)).toBeLessThanOrEqual(calls);

    const outcome = () => [shownOn(world.repo), world.cards.map(({ id }) => standing(world.card(id)))];
    const before = outcome();
    await pollAndSweep(world);
    expect(outcome()).toEqual(before);
  },
);

test.each([
  ["run-limit", ({ config }) => Object.assign(config.limits, { runs_per_day: 2 })],
  ["daily-budget", ({ config }) => Object.assign(config.limits, { usd_per_day: 5 })],
  ["open-pr-limit", ({ repo }) => repo.merge("maintainer", 2)],
  ["board-paused", ({ board }) => board.pauseAll(false)],
])("the hold of the home `%s` lasts until it is lifted", async (name, lift) => {
  const world = await restoreHome(2, name);
  expect(storedCards(world)).toMatchObject(world.frozen.cards);
  const before = shownOn(world.repo);
  await world.start();
  await world.advance(MINUTE);
  const { id, hold } = world.frozen.cards.at(-1);
  expect([world.card(id).hold.reason, world.waitingRuns, withTurnsOnly(shownOn(world.repo), before)]).toEqual([
    hold.reason,
    [],
    withTurnsOnly(before),
  ]);

  lift(world);
  await world.restart();
  expect([world.card(id).lane, world.waitingRuns]).toEqual(["running", ["author"]]);
});

test("a card that waited for room on the disk starts once there is some", async () => {
  const world = await restoreHome(2, "disk-full");
  world.context.host.isDiskFull = () => true;
  expect(storedCards(world)).toMatchObject(world.frozen.cards);
  // A start looks at the real disk.
  await world.start();
  await world.advance(MINUTE);
  expect(world.waitingRuns).toEqual(["author"]);
});
