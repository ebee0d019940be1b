import { describe, expect, test } from "vitest";
import { REPO, refused, testBoard, UNFINISHED } from "../support/board.js";
import { DAY, HOUR } from "../support/clock.js";

test("a card goes from ready to done, with one status_changed for each step", () => {
  const t = testBoard();
  const id = t.create({ title: "  Café: add\r\n a widget! " });
  expect(t.card(id)).toMatchObject({
    title: "Café: add a widget!",
    branch: expect.stringMatching(/^kanbounce\/k1-cafe-add-a-widget-\w{7}$/),
  });
  t.write(id);
  expect(t.card(id)).toMatchObject({ author: "writer", assignee: "critic" });
  t.approve(id);
  expect(t.card(id)).toMatchObject({ assignee: null, hold: null, turn: { who: "maintainer" } });
  t.observe(id, { state: "merged" });
  const moves = t.card(id).events.filter(({ kind }) => kind === "status_changed");
  expect(moves.map(({ data }) => data.to)).toEqual(["running", "review", "acceptance", "done"]);
});

describe("creating", () => {
  test.each([
    [{ title: " \n" }, "title is blank"],
    [{ title: "x".repeat(257) }, "256"],
    [{ priority: 1.5 }, "whole number"],
    [{ reviewer: "@two words" }, "not a GitHub login"],
    [{ workspace: "scratch", workspacePath: "/srv/app" }, "takes no path"],
    [{ skills: Array.from({ length: 33 }, (_, n) => `s${n}`) }, "32 skills"],
    [{ parents: Array.from({ length: 101 }, (_, n) => n) }, "100 parents"],
  ])("bad input %# is named, and stores nothing", (task, text) => {
    const t = testBoard();
    expect(() => t.create(task)).toThrow(refused("invalid", text));
    expect(t.board.listCards().cards).toEqual([]);
  });

  test("a title's limit counts characters", () => {
    const t = testBoard();
    expect(t.card(t.create({ title: "🙂".repeat(256) })).branch).toMatch(/^kanbounce\/k1-\w{7}$/);
  });

  test("an idempotency key returns the first card", () => {
    const t = testBoard();
    expect([1, 2].map(() => t.create({ idempotencyKey: "a" }))).toEqual([1, 1]);
    expect(t.create({ idempotencyKey: "b" })).toBe(2);
  });

  test("the list is paged and filtered", () => {
    const t = testBoard();
    for (let n = 0; n < 101; n++) t.create();
    expect(t.board.listCards().next).toBe(100);
    expect(t.board.listCards({ after: 100, repo: "ACME/Widgets" })).toMatchObject({ cards: [{ id: 101 }], next: null });
    t.board.archiveTask(7);
    expect(t.board.listCards({ lane: "archived" }).cards).toMatchObject([{ id: 7 }]);
    expect(t.board.listCards({ repo: "acme/other" }).cards).toEqual([]);
  });
});

describe.each([
  ["blocked", (t, id) => t.board.blockTask(id, { kind: "legal", reason: "Wait for the licence." })],
  ["scheduled", (t, id) => t.board.scheduleTask(id, new Date("2035-01-01"))],
  ["done", (t, id) => t.board.completeTask(id)],
  ["archived", (t, id) => t.board.archiveTask(id)],
])("sending a card to %s", (lane, send) => {
  test.each(UNFINISHED)("works from %s", (from) => {
    const t = testBoard();
    const id = t.cardIn(from);
    send(t, id);
    expect(t.lane(id)).toBe(lane);
    expect(t.board.claimTask(id)).toBeNull();
  });

  test.each(["ready", "review"])("ends the run claimed in %s, whose late result changes nothing", (from) => {
    const t = testBoard();
    const id = t.cardIn(from);
    const claim = t.claim(id);
    send(t, id);
    const before = t.card(id);
    expect(before.runs.at(-1).state).toBe("cancelled");
    expect(t.judge(claim, { verdict: "approve" })).toBe(false);
    expect(t.card(id)).toEqual(before);
  });

  test("is refused for a finished card", () => {
    const t = testBoard();
    const id = t.cardIn(lane === "done" ? "archived" : "done");
    expect(() => send(t, id)).toThrow(refused("refused", "Move it"));
  });
});

test("only a claim moves a card into running, and only once", () => {
  const t = testBoard();
  const id = t.create();
  expect(() => t.board.moveCard(id, "running")).toThrow(refused("refused", "Only a run that starts"));
  expect(() => t.board.moveCard(id, "later")).toThrow(refused("invalid", "not a lane"));
  t.claim(id);
  expect(t.board.claimTask(id)).toBeNull();
});

test("a finished card comes back by a move", () => {
  const t = testBoard();
  const id = t.cardIn("archived");
  expect(t.board.moveCard(id, "review").lane).toBe("review");
  expect(t.pass()).toEqual([id]);
});

test("an assign leaves the live run alone and names the next author", () => {
  const t = testBoard();
  const id = t.create();
  const claim = t.claim(id);
  expect(t.board.assignTask(id, " editor ")).toMatchObject({ author: "editor", assignee: "writer" });
  t.succeed(claim);
  t.reject(id);
  expect(t.claim(id).run.profile).toBe("editor");
});

test("higher priority starts first, then the oldest, within concurrency", () => {
  const t = testBoard({ concurrency: 3 });
  const [, first, urgent, second] = [-1, 0, 5, 0].map((priority) => t.create({ priority }));
  expect(t.pass()).toEqual([urgent, first, second]);
  expect(t.pass()).toEqual([]);
});

test("a paused card records feedback and starts nothing", () => {
  const t = testBoard();
  const id = t.cardIn("acceptance");
  t.board.pauseTask(id);
  t.person(id);
  expect([t.pass(), t.board.claimTask(id), t.hold(id), t.states(id)]).toEqual([[], null, "paused", ["pending"]]);
  t.board.resumeTask(id);
  expect(t.pass()).toEqual([id]);
});

test("pausing lets a live run end, and holds the review", () => {
  const t = testBoard();
  const id = t.create();
  const claim = t.claim(id);
  t.board.pauseTask(id);
  t.succeed(claim);
  expect([t.lane(id), t.pass()]).toEqual(["review", []]);
});

test.each(["ready", "review"])("a card scheduled in %s goes on there at its time", (from) => {
  const t = testBoard();
  const id = t.cardIn(from);
  expect(() => t.board.scheduleTask(id, new Date("soon"))).toThrow(refused("invalid", "valid date"));
  t.board.scheduleTask(id, new Date(t.clock.now() + HOUR));
  t.clock.advance(HOUR - 1);
  expect(t.pass()).toEqual([]);
  t.clock.advance(1);
  expect(t.pass()).toEqual([id]);
  expect(t.card(id).runs.at(-1).role).toBe(from === "ready" ? "author" : "reviewer");
});

describe("parents", () => {
  test("a child is promoted when its last parent is done, and waits again if one comes back", () => {
    const t = testBoard();
    const parents = [t.cardIn("acceptance"), t.create({ paused: true })];
    const child = t.create({ parents });
    t.observe(parents[0], { state: "merged" });
    expect(t.card(child)).toMatchObject({ lane: "todo", hold: { detail: "It waits for K2 to be done." } });
    expect([t.board.recomputeReady(), t.board.claimTask(child)]).toEqual([[], null]);
    expect(t.during(child, () => t.board.completeTask(parents[1]))).toEqual(["promoted", "status_changed"]);
    t.board.moveCard(parents[1], "blocked");
    expect([t.lane(child), t.pass()]).toEqual(["todo", []]);
  });

  test("recomputeReady promotes a child that was left behind", () => {
    const t = testBoard();
    const parent = t.create();
    const child = t.create({ parents: [parent] });
    t.store.cards.save({ ...t.store.cards.get(parent), lane: "done" });
    expect(t.board.recomputeReady()).toEqual([child]);
  });

  test("a cycle or a missing parent is refused, and a diamond is not", () => {
    const t = testBoard();
    const top = t.create();
    const middle = t.create({ parents: [top] });
    const bottom = t.create({ parents: [middle] });
    for (const parent of [top, middle, bottom]) {
      expect(() => t.board.linkParent(top, parent)).toThrow(refused("refused", "cycle"));
    }
    expect(() => t.create({ parents: [99] })).toThrow(refused("not_found", "K99"));
    t.board.linkParent(bottom, top);
    expect(t.during(bottom, () => t.board.linkParent(bottom, top))).toEqual([]);
    expect(t.card(bottom).parents).toEqual([top, middle]);
  });

  test("an archived parent blocks its child until it comes back", () => {
    const t = testBoard();
    const parent = t.create();
    const child = t.create({ parents: [parent] });
    t.board.archiveTask(parent);
    expect(t.card(child)).toMatchObject({ lane: "blocked", hold: { reason: "parent_archived" } });
    expect(() => t.board.unblockTask(child)).toThrow(refused("refused", "kanbounce unlink K2 K1"));
    t.board.moveCard(parent, "ready");
    expect(t.lane(child)).toBe("todo");
  });

  test("the remedy always names an archived parent that is still linked", () => {
    const t = testBoard();
    const parents = [t.create(), t.create()];
    const child = t.create({ parents });
    for (const parent of parents) t.board.archiveTask(parent);
    expect(t.card(child).hold.remedy).toContain("unlink K3 K1");
    expect(t.board.unlinkParent(child, 1).hold.remedy).toContain("unlink K3 K2");
    expect(t.board.unlinkParent(child, 2).lane).toBe("ready");
  });
});

describe("the pull request", () => {
  test.each([...UNFINISHED, "archived"])("merged means done from %s", (from) => {
    const t = testBoard();
    const id = t.cardIn(from);
    t.link(id, { head: "abc" });
    t.observe(id, { state: "merged" });
    expect(t.card(id)).toMatchObject({ lane: "done", hold: null, pull_request_state: "merged" });
    expect(t.card(id).runs.filter((run) => run.ended_at === null)).toEqual([]);
    expect(t.during(id, () => t.observe(id, { state: "open" }))).toEqual([]);
  });

  test.each(["review", "acceptance"])("closed in %s means triage, and reopened puts the card back", (from) => {
    const t = testBoard();
    const id = t.cardIn(from);
    t.observe(id, { state: "closed" });
    expect([t.lane(id), t.hold(id)]).toEqual(["triage", "pr_closed"]);
    t.observe(id, { state: "open" });
    expect(t.lane(id)).toBe(from);
  });

  test("a person's push in acceptance means review again", () => {
    const t = testBoard();
    const id = t.cardIn("acceptance");
    t.observe(id, { head: "by-hand" });
    expect(t.lane(id)).toBe("review");
  });

  test("an approval of a commit that is no longer the head does not count", () => {
    const t = testBoard();
    const id = t.cardIn("review");
    const claim = t.claim(id);
    t.observe(id, { head: "by-hand" });
    t.judge(claim, { verdict: "approve" });
    expect([t.lane(id), t.pass()]).toEqual(["review", [id]]);
  });

  test("is adopted into review, unless the App may not push to it", () => {
    const t = testBoard();
    const id = t.create();
    const pull = { pull: t.facts(id, { head: "abc", branch: "topic" }), repoId: REPO.id };
    const adopt = (card, more) =>
      t.board.apply(card, { name: "adopt", url: pull.pull.url, found: { ...pull, ...more } });
    const fromFork = { pull: { ...pull.pull, fromFork: true } };
    for (const origin of [fromFork, { fromDefaultBranch: true }, { fromProtectedBranch: true }]) {
      expect(() => adopt(id, origin)).toThrow(refused("refused", "cannot be adopted"));
    }
    adopt(id);
    expect(t.card(id)).toMatchObject({ lane: "review", branch: "topic" });
    expect(() => adopt(t.create())).toThrow(refused("refused", "belongs to K1"));
  });
});

describe("unblock", () => {
  test.each(["todo", "ready", "review", "acceptance"])("resumes in %s", (from) => {
    const t = testBoard();
    const id = t.cardIn(from);
    t.board.blockTask(id, { reason: "Wait." });
    t.board.scheduleTask(id, new Date(t.clock.now() + DAY));
    expect(t.board.unblockTask(id).lane).toBe(from);
    const why = from === "todo" ? "is not blocked, but held. It waits for K1" : "nothing blocks it";
    expect(() => t.board.unblockTask(id)).toThrow(refused("refused", why));
  });

  test("costs no author run after a reviewer's crashes", () => {
    const t = testBoard();
    const id = t.cardIn("review");
    for (let n = 0; n < 3; n++) t.crash(id);
    expect(t.board.unblockTask(id)).toMatchObject({ lane: "review", failures: 0 });
    expect(t.claim(id).run.role).toBe("reviewer");
  });

  test("goes to the author with items pending", () => {
    const t = testBoard();
    const id = t.cardIn("blocked");
    t.machine(id);
    t.board.unblockTask(id);
    expect(t.claim(id).brief).toMatchObject({ role: "author", feedback: [{ kind: "check" }] });
  });

  test("after a closed pull request leads to a new one", () => {
    const t = testBoard();
    const id = t.cardIn("acceptance");
    t.observe(id, { state: "closed" });
    t.board.unblockTask(id);
    const claim = t.claim(id);
    expect(claim.brief).toMatchObject({ role: "author", pr: null });
    t.succeed(claim);
    expect(t.card(id)).toMatchObject({ lane: "review", pull_request: { number: 201 }, pull_request_state: "open" });
  });
});
