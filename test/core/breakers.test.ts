import { describe, expect, test } from "vitest";
import { CRASH, REPO, refused, testBoard } from "../support/board.js";
import { HOUR, MINUTE, SECOND } from "../support/clock.js";

describe("review", () => {
  test.each([
    ["a verdict", (t, id) => t.reject(id)],
    ["a call", (t, id) => t.board.autoRouteReviewBounce(id, { feedback: "Add a test." })],
    ["a block", (t, id) => t.board.blockTask(id, { reason: " Review-Changes-Requested " })],
  ])("%s bounces the card, spends a round and resets nothing", (_, ask) => {
    const t = testBoard();
    const id = t.cardIn("review");
    t.board.blockTask(id, { reason: "Wait.", kind: "decision" });
    t.board.unblockTask(id);
    expect(t.during(id, () => ask(t, id)).slice(-3)).toEqual(["review_bounced", "unblocked", "status_changed"]);
    expect(t.card(id)).toMatchObject({ lane: "ready", review_rounds: 1, block_recurrences: 1, comments: [] });
    expect(t.claim(id).run).toMatchObject({ profile: "writer", intent: "rework" });
  });

  test.each([
    ["review", "review-changes-requested: the tests"],
    ["acceptance", "review-changes-requested"],
  ])("in %s the reason '%s' is an ordinary block", (place, reason) => {
    const t = testBoard();
    expect(t.board.blockTask(t.cardIn(place), { reason })).toMatchObject({ lane: "blocked", review_rounds: 0 });
  });

  test("findings reach the author with their places, and a bare request brings its summary", () => {
    const t = testBoard();
    const id = t.cardIn("review");
    const finding = { path: "a.ts", line: 3, body: "Off by one." };
    t.judge(t.claim(id), { verdict: "request_changes", findings: [finding] });
    const claim = t.claim(id);
    expect(claim.brief.feedback).toMatchObject([{ kind: "finding", author: "critic", ...finding }]);
    t.succeed(claim);
    t.judge(t.claim(id), { verdict: "request_changes", summary: "Too slow." });
    expect(t.claim(id).brief.feedback).toMatchObject([{ body: "Too slow.", path: null }]);
  });

  test("a person as reviewer starts no run, and accepts", () => {
    const t = testBoard();
    const id = t.cardIn("review", { reviewer: "@maintainer" });
    expect([t.pass(), t.card(id).assignee]).toEqual([[], "@maintainer"]);
    expect(t.board.acceptTask(id).lane).toBe("acceptance");
    expect(t.during(id, () => t.board.acceptTask(id))).toEqual([]);
  });

  test.each(["ready", "running", "blocked", "done"])("a card in %s is neither accepted nor bounced", (place) => {
    const t = testBoard();
    const id = t.cardIn(place);
    expect(() => t.board.acceptTask(id)).toThrow(refused("refused", "only a card in review"));
    expect(() => t.board.autoRouteReviewBounce(id, { feedback: "No." })).toThrow(refused("refused", place));
    expect(t.states(id)).toEqual([]);
  });

  test("silence is never approval", () => {
    const t = testBoard();
    const id = t.cardIn("review");
    t.judge(t.claim(id), { summary: "Looks fine." });
    expect(t.card(id)).toMatchObject({ lane: "review", failures: 1 });
  });
});

describe("the round cap", () => {
  function spent() {
    const t = testBoard();
    const id = t.cardIn("review");
    for (let round = 0; round < 3; round++) {
      t.reject(id);
      t.write(id);
    }
    return { t, id };
  }

  test.each([
    ["verdict", (t, id) => t.reject(id)],
    ["failed check", (t, id) => t.machine(id)],
    ["block", (t, id) => t.board.blockTask(id, { reason: "review-changes-requested" })],
  ])("a fourth %s means triage, and unblock refills the rounds", (_, ask) => {
    const { t, id } = spent();
    ask(t, id);
    expect([t.lane(id), t.hold(id), t.pass()]).toEqual(["triage", "review_round_cap", []]);
    expect(t.board.unblockTask(id)).toMatchObject({ lane: "ready", review_rounds: 0, hold: null });
  });

  test.each([
    ["comment", (t, id) => t.person(id)],
    ["call", (t, id) => t.board.autoRouteReviewBounce(id, { feedback: "Once more." })],
  ])("a person's %s is never capped", (_, ask) => {
    const { t, id } = spent();
    ask(t, id);
    expect(t.card(id)).toMatchObject({ lane: "ready", review_rounds: 4, hold: null });
  });

  test("a repository sets its own", () => {
    const t = testBoard();
    t.store.repos.put({ ...REPO, overrides: { max_review_rounds: 0 } });
    const id = t.cardIn("review");
    t.reject(id);
    expect([t.lane(id), t.states(id)]).toEqual(["triage", ["pending"]]);
  });
});

describe("the block loop", () => {
  const block = (t, id, kind) => t.board.blockTask(id, { kind, reason: "No key." });

  test("the second block of a kind means triage, whatever came between", () => {
    const t = testBoard();
    const id = t.create();
    for (const kind of ["access", "design"]) {
      expect(block(t, id, kind).lane).toBe("blocked");
      t.board.unblockTask(id);
    }
    expect(block(t, id, "Access")).toMatchObject({ lane: "triage", block_recurrences: 2 });
    expect(t.count(id, "block_loop_detected")).toBe(1);
  });

  test("a route starts the count again", () => {
    const t = testBoard();
    const id = t.create();
    block(t, id, "access");
    t.person(id);
    expect(block(t, id, "access").lane).toBe("blocked");
  });

  test.each(["parent_archived", "pr_closed", "review_round_cap", "scheduled", "retry_backoff"])(
    "a block of the kind %s is not taken for the board's own stop",
    (kind) => {
      const t = testBoard();
      const id = t.cardIn("review");
      t.reject(id);
      t.write(id);
      expect(block(t, id, kind)).toMatchObject({ lane: "blocked", turn: { who: "maintainer" } });
      expect(t.notices().filter((notice) => notice.kind === "attention")).toHaveLength(1);
      expect(t.board.unblockTask(id)).toMatchObject({ lane: "review", review_rounds: 1 });
    },
  );

  test("repeating the current block does nothing", () => {
    const t = testBoard();
    const id = t.create();
    block(t, id, "access");
    expect(t.during(id, () => block(t, id, "access"))).toEqual([]);
  });
});

describe("failures", () => {
  test.each(["failed", "timed_out"])("a run that %s is retried after 1 s and 2 s, then blocks", (kind) => {
    const t = testBoard();
    const id = t.create();
    const fail = () => t.board.finishRun(t.card(id).runs.at(-1).id, { kind, error: "Out of luck." });
    t.pass();
    for (const wait of [SECOND, 2 * SECOND]) {
      fail();
      t.clock.advance(wait - 1);
      expect([t.pass(), t.hold(id)]).toEqual([[], "retry_backoff"]);
      t.clock.advance(1);
      expect(t.pass()).toEqual([id]);
    }
    fail();
    t.clock.advance(HOUR);
    expect(t.pass()).toEqual([]);
    expect(t.card(id)).toMatchObject({ lane: "blocked", failures: 3, hold: { reason: "run_failed" } });
    expect(t.card(id).hold.detail).toContain("Out of luck.");
  });

  test("only failures in a row count", () => {
    const t = testBoard();
    const id = t.create();
    t.crash(id);
    t.crash(id);
    t.write(id);
    t.crash(id);
    expect(t.card(id)).toMatchObject({ lane: "review", failures: 1 });
  });

  test("an interruption counts none", () => {
    const t = testBoard();
    const id = t.create();
    for (let n = 0; n < 5; n++) {
      t.board.finishRun(t.claim(id).run.id, { ...CRASH, kind: "interrupted" });
      t.clock.advance(MINUTE);
    }
    expect(t.card(id)).toMatchObject({ lane: "ready", failures: 0, hold: null });
  });

  test("a run that outlives its lease loses its claim", () => {
    const t = testBoard();
    const id = t.create();
    const claim = t.claim(id);
    t.clock.advance(claim.run.leaseUntil - t.clock.now());
    t.pass();
    expect(t.card(id)).toMatchObject({ lane: "ready", failures: 1, runs: [{ state: "timed_out" }] });
    expect(t.judge(claim, {})).toBe(false);
  });
});

describe("a rate limit", () => {
  const limit = (t, claim) => t.board.finishRun(claim.run.id, { kind: "rate_limited", error: "Exit 75." });
  function expectCooldown(t, id, minutes) {
    t.clock.advance(minutes * MINUTE - 1);
    expect([t.board.claimTask(id), t.hold(id), t.card(id).failures]).toEqual([null, "rate_limited", 0]);
    t.clock.advance(1);
    expect(t.hold(id)).toBeNull();
  }

  test("doubles from five minutes, and starts over after a success", () => {
    const t = testBoard();
    const id = t.create();
    for (const minutes of [5, 10, 20, 40]) {
      limit(t, t.claim(id));
      expectCooldown(t, id, minutes);
    }
    t.write(id);
    t.reject(id);
    limit(t, t.claim(id));
    expectCooldown(t, id, 5);
  });

  test("holds the profile's other cards and no one else's, and counts once for runs that met it together", () => {
    const t = testBoard();
    const claims = [t.claim(t.create()), t.claim(t.create())];
    const [same, other] = [t.create(), t.create({ author: "editor" })];
    for (const claim of claims) limit(t, claim);
    expect(t.pass()).toEqual([other]);
    expectCooldown(t, same, 5);
  });

  test("makes a reviewer wait too, though that is not the respawn guard", () => {
    const t = testBoard();
    const id = t.cardIn("review");
    limit(t, t.claim(id));
    expectCooldown(t, id, 5);
    expect(t.count(id, "respawn_guarded")).toBe(0);
  });
});
