/** What a home of format 2 had yet to send, to read, or to catch up with. */

import { expect, test } from "vitest";
import { MINUTE } from "../support/clock.js";
import { openHome, restoreHome } from "./restore.js";
import { author, bodies, containing, named, say } from "./steps.js";

const withWords = (comments, words) => comments.filter((body) => body.includes(words));

test("each waiting write is made once", { tags: "main" }, async () => {
  const world = await restoreHome(2, "outbox");
  const { repo } = world;
  const card = (title) => named(world, title);
  const shownWork = () => repo.refsUnder("refs/kanbounce/");
  expect(shownWork()).toHaveLength(1);
  await world.start();
  await world.advance(MINUTE);

  expect(shownWork()).toEqual([]);
  expect(card("upper").pull.base).toBe("main");
  expect(repo.issue(card("finished plan").issue).state).toBe("closed");
  expect(world.botComments(card("stranded").pull.number)).toEqual(containing(`K${card("closed").id}`));
  expect(withWords(world.botComments(card("unposted plan").issue), "some step")).toHaveLength(1);
  expect(world.botComments(card("nothing to do").issue)).toEqual(containing("It is there."));
  expect(world.botComments(card("question").issue)).toEqual(containing("Which colour?"));

  const step = card("step with no issue").now();
  expect(repo.subIssues.get(card("accepted plan").issue)).toMatchObject([{ number: step.issue, title: step.title }]);
  expect(step.lane).toBe("running");

  const { pull } = card("auto-merge");
  const lessons = repo.pulls.filter(({ head }) => head.includes("lessons"));
  expect([pull.autoMergeBy, lessons.length]).toEqual([null, 1]);
  for (const words of ["Auto-merge", `#${lessons[0].number}`, "/kanban unblock"]) {
    expect(withWords(world.botComments(pull.number), words), words).toHaveLength(1);
  }

  const delayed = card("delayed").now();
  expect(repo.pulls.filter(({ head }) => head === delayed.branch)).toHaveLength(1);
  expect(delayed).toMatchObject({ lane: "acceptance", runs: [{ state: "succeeded" }] });

  for (const { issue, now } of [card("claim was posted"), card("unclaimed")]) {
    const claims = repo.comments.filter(({ number, body }) => number === issue && body.includes("kanbounce:claim:"));
    expect([claims.length, now().lane], now().title).toEqual([1, "running"]);
  }
  expect(world.cards).toHaveLength(world.frozen.cards.length);
});

test("each waiting delivery and read is acted on once", async () => {
  const world = await openHome(2, "inbox");
  await world.advance(MINUTE);
  const card = (title) => named(world, title).now();

  expect(card("unknown editor")).toMatchObject({ lane: "running", cautions: [], feedback: [{ body: "Add six." }] });
  expect(card("edited issue")).toMatchObject({ body: "Count to seven.", feedback: [{ kind: "edit" }] });
  expect(card("commanded")).toMatchObject({ lane: "blocked", paused: false });
  expect(card("commanded").hold.detail).toContain("It leaks data.");
  const added = world.cards.slice(world.frozen.cards.length).map(({ title, kind }) => [title, kind]);
  expect(added.sort()).toEqual([
    ["Add lessons from review", "question"],
    ["call", "question"],
    ["to be adopted", "change"],
    ["to be reviewed", "review"],
  ]);
});

test("a comment whose editor is unknown waits for as long as GitHub cannot name one", async () => {
  const world = await restoreHome(2, "inbox");
  const card = named(world, "unknown editor");
  world.intercept = ({ url }, answer) => (url.endsWith("/graphql") ? Response.json({}, { status: 502 }) : answer());
  await world.start();
  await world.advance(MINUTE);
  expect(card.now()).toMatchObject({ lane: "acceptance", feedback: [], cautions: containing("who edited") });

  world.intercept = (_request, answer) => answer();
  await world.advance(5 * MINUTE);
  expect(card.now()).toMatchObject({ cautions: [], feedback: [{ body: "Add six." }] });
});

test("a backup catches up with what was done after it, and repeats none of that", async () => {
  const world = await restoreHome(2, "backup");
  const { repo } = world;
  const posts = () => [repo.comments.length, repo.pulls.length];
  const before = posts();
  await world.start();
  await world.advance(MINUTE);
  expect([posts(), world.waitingRuns]).toEqual([before, ["author"]]);
  expect(named(world, "about to run").now().lane).toBe("running");

  const [answered, opened] = [named(world, "answered since"), named(world, "opened since")];
  expect(answered.now()).toMatchObject({ lane: "acceptance", feedback: [{ state: "addressed" }] });
  expect(opened.now()).toMatchObject({ lane: "acceptance", pull_request: { number: repo.pulls.at(-1).number } });
  expect(named(world, "paused since").now().paused).toBe(true);

  const asked = named(world, "asked before");
  await say(world, asked.issue, "Blue.");
  expect(asked.now().lane).toBe("running");
  await say(world, answered.pull.number, "Add seven.");
  expect(bodies((await author(world, answered, { "seven.txt": "seven\n" })).feedback)).toEqual(["Add seven."]);
  expect(repo.readFile("six.txt", answered.pull.head)).toBe("six\n");
});
