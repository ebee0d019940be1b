import { expect, test } from "vitest";
import { MINUTE } from "../support/clock.js";
import { BOT } from "../support/world.js";
import { openHome } from "./restore.js";
import { bodies, containing, named, ownChecks } from "./steps.js";

const byApp = (posts, { number }) => posts.filter((post) => post.author === BOT && post.number === number);

test("each waiting write is made once, whether or not GitHub had taken it already", { tags: "main" }, async () => {
  const world = await openHome(1, "outbox");
  const { repo } = world;
  await world.advance(MINUTE);
  const card = (title) => named(world, title);

  for (const title of ["unpushed", "pull request was opened"]) {
    const { branch, lane, runs, pull_request } = card(title).now();
    const pulls = repo.pulls.filter(({ head }) => head === branch);
    expect(pulls, title).toMatchObject([{ number: pull_request.number, headSha: runs[0].commit }]);
    expect(lane, title).toBe("review");
  }
  for (const { pull } of [card("answers"), card("reply was posted")]) {
    const replies = byApp(repo.inlineComments, pull);
    expect(bodies(replies), pull.title).toEqual(containing("Fixed in"));
    expect(repo.resolvedThreads, pull.title).toContain(replies[0].inReplyTo);
    expect(world.botComments(pull.number), pull.title).toEqual(containing("See the note."));
  }
  for (const { pull, id } of [card("findings"), card("findings were posted")]) {
    expect(byApp(repo.reviews, pull), pull.title).toHaveLength(1);
    expect(bodies(byApp(repo.inlineComments, pull)), pull.title).toEqual(containing("Two is wrong."));
    expect(bodies(world.card(id).feedback), pull.title).toEqual(["Two is wrong."]);
  }
  expect(world.botComments(card("question").issue)).toEqual(containing("Which colour?"));
  expect(world.botComments(card("question was posted").issue)).toEqual(containing("Which size?"));
  expect(world.botComments(card("overtaken").pull.number)).toEqual(containing("Paused.", "Too late for this."));
  for (const { number } of repo.pulls.filter((pull) => pull.author === BOT)) {
    expect(world.statusComments(number), `#${number}`).toHaveLength(1);
  }

  const reactionsTo = (words) => {
    const { id } = repo.comments.find(({ body }) => body === words);
    return repo.reactions.filter(({ subjectId }) => subjectId === id).map(({ content }) => content);
  };
  expect(reactionsTo("Too late for this.")).toEqual(["eyes"]);
  expect(reactionsTo("/kanban note For the record.")).toEqual(["+1"]);

  const passed = card("passed");
  expect(passed.pull).toMatchObject({ draft: false, requestedReviewers: ["maintainer"] });
  expect(ownChecks(world, passed.pull.headSha)).toMatchObject([{ conclusion: "success" }]);
  expect(repo.dispatches.filter(({ payload }) => payload.card === passed.id)).toMatchObject([
    { eventType: "kanbounce-acceptance", payload: { head: passed.pull.headSha } },
  ]);
  expect(ownChecks(world, repo.resolve("by-hand"))).toMatchObject([{ conclusion: "neutral" }]);
  // The pull request that it mentions does not exist.
  expect(card("mention").now().lane).toBe("running");
});

test("each waiting delivery and read is acted on once", async () => {
  const world = await openHome(1, "inbox");
  await world.advance(MINUTE);
  const card = (title) => named(world, title).now();

  expect(bodies(card("talk").feedback).sort()).toEqual(["Add six.", "Capitalise this.", "See the note."]);
  expect(card("talk").lane).toBe("running");
  expect(
    card("red")
      .feedback.map(({ author }) => author)
      .sort(),
  ).toEqual(["lint", "test"]);
  expect(card("pushed")).toMatchObject({ lane: "review", head: named(world, "pushed").pull.headSha });
  expect(card("merged").lane).toBe("done");
  // The question itself, and the answer to `/kanban status`.
  expect(world.botComments(card("question").issue)).toEqual(containing("Which colour?", "Which colour?"));
  // GitHub keeps no record of a dispatch, so only the stored delivery can make that card.
  const added = world.cards.slice(world.frozen.cards.length);
  expect(added.map(({ title }) => title).sort()).toEqual(["dispatched", "labelled"]);
});
