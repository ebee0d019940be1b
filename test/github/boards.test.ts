import { describe, expect, test } from "vitest";
import { operator } from "../../src/core/model/actors.js";
import { MINUTE } from "../support/clock.js";
import { WIDGET } from "../support/world.js";
import { jobsWorld } from "./jobs.js";
import { backedUp, moveHouse } from "./restore.js";
import { reworking, teamWorld } from "./team.js";

const POLLING = { config: { reconcile_every: "60s" } };
const bodies = (run) => run.feedback.map(({ body }) => body);

const fix = (run, name = "more.txt") =>
  run.finish({ files: { [name]: `${run.id}\n` }, result: { replies: run.replies("fixed") } });

const SAYINGS = {
  comment: (repo, number) => repo.comment("maintainer", number, "Count to six."),
  "inline comment": (repo, number) =>
    repo.review("maintainer", number, { state: "commented", comments: [{ path: "widget.txt", line: 1, body: "0?" }] }),
  "request for changes": (repo, number) => repo.review("maintainer", number, { state: "changes_requested", body: "6" }),
  command: (repo, number) => repo.comment("maintainer", number, "/kanban steer Count to six."),
};

describe("after a restore", () => {
  test.each(Object.keys(SAYINGS).flatMap((kind) => ["after", "before"].map((when) => [kind, when])))(
    "the %s that came %s the backup and was answered since is not worked on again",
    async (kind, when) => {
      const world = await teamWorld(POLLING);
      const { repo } = world;
      const { pull } = await world.opened();
      await world.advance(MINUTE);
      let restore = when === "after" && backedUp(world);
      SAYINGS[kind](repo, pull.number);
      const run = await world.nextRun("author");
      restore ||= backedUp(world);
      await fix(run);
      const said = () => [world.botComments(pull.number), repo.inlineComments.length];
      const before = said();
      await restore();
      expect([world.card().lane, world.waitingRuns, said()]).toEqual(["acceptance", [], before]);
      expect(world.statusComments(pull.number)).toHaveLength(1);
    },
  );

  test("what was not answered, or was reworded since, is worked on", async () => {
    const world = await teamWorld(POLLING);
    const { pull } = await world.opened();
    const restore = backedUp(world);
    const { id } = await world.say("maintainer", pull.number, "Count to six.");
    await fix(await world.nextRun("author"));
    await world.stop();
    world.repo.editComment("maintainer", id, "Count to seven.");
    world.repo.comment("maintainer", pull.number, "And back.");
    await restore();
    expect(bodies(await world.nextRun("author"))).toEqual(["Count to seven.", "And back."]);
  });

  test.each([
    ["pause", { paused: true }],
    ["cancel", { lane: "archived" }],
  ])("a /kanban %s from after the backup holds, and is not answered twice", async (command, state) => {
    const world = await teamWorld(POLLING);
    const { pull } = await world.opened();
    const restore = backedUp(world);
    await world.advance(MINUTE);
    await world.say("maintainer", pull.number, `/kanban ${command}`);
    const before = world.botComments(pull.number);
    await restore();
    expect(world.card()).toMatchObject(state);
    expect([world.botComments(pull.number), world.waitingRuns]).toEqual([before, []]);
  });

  test("a card finds the pull request that it opened after the backup, and goes on there when asked", {
    tags: "main",
  }, async () => {
    const world = await teamWorld(POLLING);
    await world.labelled();
    const run = await world.nextRun("author");
    const restore = backedUp(world);
    await run.finish({ files: { "widget.txt": WIDGET } });
    await fix(await reworking(world, world.repo.pulls[0]));
    await restore();
    expect(world.card()).toMatchObject({ lane: "acceptance", pull_request: { number: 2 } });
    expect(world.waitingRuns).toEqual([]);
    const next = await reworking(world, world.repo.pulls[0]);
    expect(next.feedback).toHaveLength(1);
    await fix(next, "last.txt");
    expect([world.card().lane, world.repo.pulls.length]).toEqual(["acceptance", 1]);
  });
});

describe.each([
  ["restored", backedUp],
  ["fresh", (world) => () => moveHouse(world)],
])("a %s board that lacks a card", (kind, prepare) => {
  async function forgotten() {
    const world = await teamWorld(POLLING);
    const lose = prepare(world);
    const { pull, issue } = await world.opened();
    world.repo.unlabel("maintainer", issue.number, "kanbounce");
    await world.advance(MINUTE);
    await lose();
    return { world, pull };
  }

  test("gives its number and title to another, which gets a branch and a pull request of its own", async () => {
    const { world, pull } = await forgotten();
    const { headSha } = pull;
    const next = await world.opened({ files: { "other.txt": "1\n" } });
    expect([next.id, next.pull.number, pull.headSha]).toEqual([1, 4, headSha]);
    expect(world.repo.readFile("widget.txt", next.pull.head)).toBe(null);
  });

  test("says once how to adopt its pull request, and that works", async () => {
    const { world, pull } = await forgotten();
    await world.say("stranger", pull.number, "Nice.");
    await world.advance(2 * MINUTE);
    expect(world.botComments(pull.number)).toEqual([]);
    await world.say("maintainer", pull.number, "Count to six.");
    await world.advance(3 * MINUTE);
    expect(world.botComments(pull.number)).toEqual([expect.stringContaining("/kanban adopt")]);

    await world.say("maintainer", pull.number, "/kanban adopt");
    if (kind === "fresh") world.board.apply(1, { name: "takeover" });
    await world.advance(2 * MINUTE);
    const run = await world.nextRun("author");
    expect(bodies(run)).toEqual(["Count to six."]);
    await fix(run);
    expect(world.repo.readFile("more.txt", pull.head)).not.toBe(null);
  });

  async function adopt(world, pull) {
    await world.advance(2 * MINUTE);
    await world.say("maintainer", pull.number, "/kanban adopt");
    if (kind === "fresh") world.board.apply(1, { name: "takeover" });
    await world.advance(2 * MINUTE);
  }

  test.each([
    ["pause", "This pull request has no card"],
    ["assign spare", "This pull request has no card"],
    ["pasue", "That is not a command"],
  ])("hands over the words beside a /kanban %s that it refused, and does not run that", async (command, refusal) => {
    const { world, pull } = await forgotten();
    await world.say("maintainer", pull.number, `Count to six.\n/kanban ${command}`);
    await adopt(world, pull);
    expect(world.card()).toMatchObject({ paused: false, author: "writer" });
    expect(bodies(await world.nextRun("author"))).toEqual(["Count to six."]);
    expect(world.botComments(pull.number)).toEqual([expect.stringContaining(refusal)]);
  });
});

test.each([
  ["restored", backedUp],
  ["fresh", (world) => () => moveHouse(world)],
])("a %s board starts no second pull request for an issue that still has its label", async (kind, prepare) => {
  const world = await teamWorld(POLLING);
  const lose = prepare(world);
  await world.opened();
  await lose();
  expect([world.cards.length, world.waitingRuns]).toEqual([1, []]);
  expect(world.card().hold.reason).toBe(kind === "fresh" ? "claimed_elsewhere" : "active_pr");
});

test("a board that takes over from one that is gone marks that one's status as out of date", async () => {
  const world = await teamWorld(POLLING);
  await world.labelled();
  await world.nextRun("author");
  await moveHouse(world);
  world.board.apply(1, { name: "takeover" });
  await world.advance(MINUTE);
  expect(world.statusComments(1)).toEqual([
    expect.stringMatching(/^Another board took this work over.*kanbounce:claim:/s),
    expect.stringMatching(/author's turn.*kanbounce:takeover:/s),
  ]);
});

describe("two live boards", () => {
  async function pair() {
    const first = await teamWorld(POLLING);
    return [first, await first.secondBoard()];
  }
  const claims = ({ repo }) => repo.comments.filter(({ body }) => body.includes("kanbounce:claim:"));

  test.each([
    ["label", (repo) => repo.label("maintainer", 1, "kanbounce")],
    ["command", (repo) => repo.comment("maintainer", 1, "/kanban start")],
  ])("that see a %s in the same instant agree on one of them", async (_, ask) => {
    const boards = await pair();
    const [world] = boards;
    world.github.transport = () => {};
    world.repo.openIssue("maintainer", { title: "Add a widget" });
    ask(world.repo);
    await world.advance(3 * MINUTE);
    expect(boards.flatMap((board) => board.waitingRuns)).toEqual(["author"]);
    // The slower one makes no card at all of a command that has its answer already.
    const cards = boards.flatMap((board) => board.cards);
    expect(cards.filter(({ hold }) => hold?.reason !== "claimed_elsewhere")).toHaveLength(1);
    expect(claims(world)).toHaveLength(1);
  });

  test("tell their claims apart though the markers are alike", async () => {
    const [first, second] = await pair();
    await first.labelled();
    second.app.reconcile();
    await second.rest();
    expect([second.card().hold.reason, claims(first).length]).toEqual(["claimed_elsewhere", 1]);
  });

  test("answer a comment once, and after a takeover the other one does", async () => {
    const [first, second] = await pair();
    const { pull } = await first.opened();
    await first.advance(2 * MINUTE);
    expect(second.card().hold.reason).toBe("claimed_elsewhere");
    const run = await reworking(first, pull);
    await first.advance(2 * MINUTE);
    await fix(run);
    await first.advance(2 * MINUTE);
    expect([second.waitingRuns, first.botComments(pull.number).length]).toEqual([[], 1]);

    second.board.apply(1, { name: "takeover" });
    await first.advance(2 * MINUTE);
    expect(first.card().hold.reason).toBe("claimed_elsewhere");
    expect(second.card().hold.reason).toBe("active_pr");
    await second.app.adopt(operator(), 1, first.repo.urlOf(pull.number));
    await first.advance(2 * MINUTE);
    expect([second.card().lane, second.waitingRuns]).toEqual(["acceptance", []]);
    await first.say("maintainer", pull.number, "Count to seven.");
    await first.advance(2 * MINUTE);
    expect(first.waitingRuns).toEqual([]);
    expect(bodies(await second.nextRun("author"))).toEqual(["Count to seven."]);
  });

  test.each(Object.keys(SAYINGS))("hand over the %s that the first has not answered, and no other", async (kind) => {
    const [first, second] = await pair();
    const { pull } = await first.opened();
    SAYINGS[kind](first.repo, pull.number);
    await first.advance(2 * MINUTE);
    await fix(await first.nextRun("author"));
    await first.say("maintainer", pull.number, "Thanks!");
    await first.say("stranger", pull.number, "Count to nine.");
    SAYINGS[kind](first.repo, pull.number);
    await first.advance(2 * MINUTE);
    const cut = await first.nextRun("author");
    second.board.apply(1, { name: "takeover" });
    await first.advance(2 * MINUTE);
    await first.say("maintainer", pull.number, "And back.");
    await first.advance(2 * MINUTE);
    await first.say("maintainer", pull.number, "/kanban adopt");
    await first.advance(3 * MINUTE);
    const run = await second.nextRun("author");
    expect([cut.signal.aborted, bodies(run)]).toEqual([true, [...bodies(cut), "And back."]]);
    expect(first.statusComments(pull.number).join()).not.toContain("Merge it");
    await fix(run, "last.txt");
    await first.advance(2 * MINUTE);
    expect([first.waitingRuns, second.waitingRuns, second.card().lane]).toEqual([[], [], "acceptance"]);
  });

  test("hand over what was said in the second in which the pull request was opened", async () => {
    const [first, second] = await pair();
    const { pull } = await first.opened();
    await first.say("maintainer", pull.number, "Count to six.");
    await first.advance(2 * MINUTE);
    second.board.apply(1, { name: "takeover" });
    await first.advance(2 * MINUTE);
    await second.app.adopt(operator(), 1, first.repo.urlOf(pull.number));
    await first.advance(2 * MINUTE);
    expect(bodies(await second.nextRun("author"))).toEqual(["Count to six."]);
  });

  test("hand over no pause that has been lifted, and the words beside it", async () => {
    const [first, second] = await pair();
    const { pull } = await first.opened();
    await first.advance(MINUTE);
    await first.say("maintainer", pull.number, "Count to six.\n/kanban pause");
    await first.advance(2 * MINUTE);
    await first.say("maintainer", pull.number, "/kanban resume");
    await first.advance(2 * MINUTE);
    second.board.apply(1, { name: "takeover" });
    await first.advance(2 * MINUTE);
    await first.say("maintainer", pull.number, "/kanban adopt");
    await first.advance(2 * MINUTE);
    expect(second.card().paused).toBe(false);
    expect(bodies(await second.nextRun("author"))).toEqual(["Count to six."]);
  });

  test("hand over a note as context", async () => {
    const [first, second] = await pair();
    const { pull } = await first.opened();
    await first.advance(MINUTE);
    await first.say("maintainer", pull.number, "/kanban note Never count backwards.");
    await first.advance(2 * MINUTE);
    second.board.apply(1, { name: "takeover" });
    await first.advance(2 * MINUTE);
    await first.say("maintainer", pull.number, "/kanban adopt");
    await first.advance(2 * MINUTE);
    expect([second.card().lane, second.waitingRuns]).toEqual(["acceptance", []]);
    expect(second.store.comments.of(1)).toMatchObject([{ body: "Never count backwards.", why: "earlier" }]);
  });

  test("hand over no cancel that the adoption came after", async () => {
    const [first, second] = await pair();
    const { pull } = await first.opened();
    await first.say("maintainer", pull.number, "/kanban cancel");
    await first.advance(2 * MINUTE);
    const before = first.botComments(pull.number);
    second.board.apply(1, { name: "takeover" });
    await first.advance(2 * MINUTE);
    await second.app.adopt(operator(), 1, first.repo.urlOf(pull.number));
    await first.advance(2 * MINUTE);
    expect([second.card().lane, first.botComments(pull.number)]).toEqual(["acceptance", before]);
  });

  test("after a takeover the first board's statuses say so, until it takes the work back", async () => {
    const [first, second] = await pair();
    const { pull, issue } = await first.opened();
    await first.advance(2 * MINUTE);
    second.board.apply(1, { name: "takeover" });
    await first.advance(2 * MINUTE);
    expect(first.card().hold.detail).toMatch(/^Another board has claimed it on GitHub, so/);
    const former = expect.stringMatching(/^Another board took this work over/);
    expect(first.statusComments(pull.number)).toEqual([former]);
    expect(first.statusComments(issue.number)).toEqual([former, expect.stringContaining("kanbounce:takeover:")]);
    first.board.apply(1, { name: "takeover" });
    await first.advance(2 * MINUTE);
    expect(first.statusComments(pull.number)).toEqual([expect.stringContaining("Merge it")]);
    expect(first.statusComments(issue.number)).toEqual([former, former, expect.stringContaining("is in #2")]);
    expect([first.card().hold, second.card().hold.reason]).toEqual([null, "claimed_elsewhere"]);
  });

  test("a takeover of an issue stops the first board's run", async () => {
    const [first, second] = await pair();
    await first.labelled();
    const run = await first.nextRun("author");
    await first.advance(MINUTE);
    second.board.apply(1, { name: "takeover" });
    await first.advance(MINUTE);
    await run.finish({ files: { "first.txt": "1\n" } });
    await (await second.nextRun("author")).finish({ files: { "second.txt": "2\n" } });
    expect(run.signal.aborted).toBe(true);
    expect(first.repo.pulls.map(({ head }) => head)).toEqual([second.card().branch]);
  });
});

test("a restore brings back the card of a `/kanban start`, and does its work no second time", async () => {
  const { world, repo, say, write } = await jobsWorld({ way: "polling" });
  repo.openIssue("maintainer", { title: "Add a widget" });
  const restore = backedUp(world);
  await say(1, "/kanban start");
  await write(1, WIDGET);
  await restore();
  expect([world.cards.map(({ hold }) => hold.reason), world.waitingRuns]).toEqual([["active_pr"], []]);
});
