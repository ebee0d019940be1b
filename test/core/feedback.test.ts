import { describe, expect, test } from "vitest";
import { CRASH, testBoard } from "../support/board.js";
import { DAY, MINUTE, SECOND } from "../support/clock.js";

describe("what new feedback does", () => {
  test.each([
    ["review", "person", "bounce"],
    ["review", "machine", "bounce"],
    ["acceptance", "person", "route"],
    ["acceptance", "machine", "bounce"],
    ["blocked", "person", "route"],
    ["scheduled", "person", "route"],
    ["triage", "person", "route"],
    ["held", "person", "route"],
  ])("in %s, from a %s: %s", (place, source, loop) => {
    const t = testBoard();
    const id = t.cardIn(place);
    t[source](id, "Change it.");
    expect([t.audits(id).length, t.count(id, "review_bounced")]).toEqual(loop === "route" ? [1, 0] : [0, 1]);
    expect(t.claim(id).brief).toMatchObject({ role: "author", feedback: [{ body: "Change it." }] });
  });

  test.each(["blocked", "scheduled", "triage", "held"])("in %s, from a machine: waits for a person", (place) => {
    const t = testBoard();
    const id = t.cardIn(place);
    expect(t.during(id, () => t.machine(id))).toEqual(["feedback_received"]);
    expect(t.pass()).toEqual([]);
    t.person(id);
    expect(t.claim(id).brief.feedback).toMatchObject([{ kind: "check" }, { kind: "comment" }]);
  });

  describe.each(["person", "machine"])("from a %s", (source) => {
    test.each(["todo", "ready"])("in %s: joins the next run", (place) => {
      const t = testBoard();
      const id = t.cardIn(place);
      expect(t.during(id, () => t[source](id))).toEqual(["feedback_received"]);
      for (const parent of t.card(id).parents) t.board.completeTask(parent);
      expect(t.claim(id).brief.feedback).toHaveLength(1);
    });

    test("in an author's run: waits, then the author goes again, skipping review", () => {
      const t = testBoard();
      const id = t.create();
      const claim = t.claim(id);
      expect(t.during(id, () => t[source](id, "More.", { kind: "comment" }))).toEqual(["feedback_received"]);
      t.succeed(claim);
      expect(t.kinds(id).lastIndexOf("unblocked")).toBeGreaterThan(t.kinds(id).lastIndexOf("run_ended"));
      expect(t.claim(id).brief).toMatchObject({ role: "author", feedback: [{ body: "More." }] });
    });

    test("in a reviewer's run: waits, then bounces even an approved card", () => {
      const t = testBoard();
      const id = t.cardIn("review");
      const claim = t.claim(id);
      expect(t.during(id, () => t[source](id))).toEqual(["feedback_received"]);
      expect(t.judge(claim, { verdict: "approve" })).toBe(true);
      expect(t.card(id)).toMatchObject({ lane: "ready", review_rounds: 1, hold: null, comments: [] });
    });
  });

  test("an item that failed runs gave back is not new, but one that came during the last of them is", () => {
    const t = testBoard();
    const id = t.create();
    t.person(id);
    for (let n = 0; n < 3; n++) t.crash(id);
    expect([t.lane(id), t.states(id)]).toEqual(["blocked", ["pending"]]);
    t.board.unblockTask(id);
    t.crash(id);
    t.crash(id);
    const { run } = t.claim(id);
    t.person(id, "Try the other flag.");
    t.board.finishRun(run.id, CRASH);
    expect(t.card(id)).toMatchObject({ lane: "ready", failures: 0, hold: null });
  });

  test.each(["review", "acceptance"])("no card rests in %s with items pending", (lane) => {
    const t = testBoard();
    const id = t.cardIn("blocked");
    t.machine(id);
    expect(t.board.moveCard(id, lane)).toMatchObject({ lane: "ready", hold: null });
  });
});

describe("the ledger", () => {
  test("keeps one row for an item heard many times, even after its answer", () => {
    const t = testBoard();
    const id = t.create();
    const key = t.person(id, "Rename it.");
    for (const step of [() => {}, () => t.write(id)]) {
      step();
      expect(t.during(id, () => t.person(id, "Rename it.", { key }))).toEqual([]);
    }
    expect(t.states(id)).toEqual(["addressed"]);
  });

  test("an edit replaces pending text, and reopens a delivered item", () => {
    const t = testBoard();
    const id = t.create();
    const key = t.person(id, "One.");
    t.person(id, "Two.", { key });
    const claim = t.claim(id);
    expect(claim.brief.feedback).toMatchObject([{ body: "Two." }]);
    t.person(id, "Three.", { key });
    t.succeed(claim);
    expect(t.claim(id).brief.feedback).toMatchObject([{ body: "Three." }]);
  });

  test.each(["review", "acceptance", "blocked", "scheduled", "triage", "held"])(
    "withdrawing the last item puts the card back in %s",
    (place) => {
      const t = testBoard();
      const id = t.cardIn(place);
      const { lane, hold } = t.card(id);
      const keys = [t.person(id, "One."), t.person(id, "Two.")];
      t.withdraw(id, keys[0]);
      expect([t.lane(id), t.hold(id)]).toEqual(["ready", null]);
      t.withdraw(id, keys[1]);
      expect(t.card(id)).toMatchObject({ lane, hold, review_rounds: 0 });
      expect(t.board.checkRespawnGuard(id).reason).toBe("active_pr");
    },
  );

  test("an item withdrawn during its run is not given back by a crash", () => {
    const t = testBoard();
    const id = t.create();
    const key = t.person(id);
    const { run } = t.claim(id);
    t.withdraw(id, key);
    t.board.finishRun(run.id, CRASH);
    expect(t.states(id)).toEqual(["withdrawn"]);
  });

  test("a new head withdraws a failed check, and nothing that a person said", () => {
    const t = testBoard();
    const id = t.cardIn("acceptance");
    t.machine(id);
    t.person(id);
    t.observe(id, { head: "by-hand" });
    expect(t.states(id)).toEqual(["withdrawn", "pending"]);
  });

  test("a card that finishes says what it left undone, and takes it up again if it comes back", () => {
    const t = testBoard();
    const id = t.cardIn("review");
    t.person(id);
    t.claim(id);
    t.board.archiveTask(id);
    expect(t.card(id).feedback).toMatchObject([{ state: "withdrawn", outcome: "overtaken" }]);
    expect(t.notices()).toContainEqual(expect.objectContaining({ kind: "overtaken", feedbackIds: [1] }));
    t.board.moveCard(id, "ready");
    expect(t.states(id)).toEqual(["pending"]);
  });
});

describe("settling", () => {
  function expectStartIn(t, id, ms) {
    t.clock.advance(ms - 1);
    expect(t.pass()).toEqual([]);
    t.clock.advance(1);
    expect(t.pass()).toEqual([id]);
  }

  test.each([
    ["auto", "directed", 5 * SECOND],
    ["auto", "loose", MINUTE],
    ["10s", "loose", 10 * SECOND],
  ])("with settle %s, %s items within %i ms of each other go to one run", (settle, pace, window) => {
    const t = testBoard({ defaults: { settle } });
    const id = t.cardIn("acceptance");
    t.person(id, "One.", { pace });
    t.clock.advance(window - 1);
    expect(t.pass()).toEqual([]);
    t.person(id, "Two.", { pace });
    expectStartIn(t, id, window);
    expect(t.states(id)).toEqual(["delivered", "delivered"]);
  });

  test("a steady stream delays the run by ten windows at most", () => {
    const t = testBoard({ defaults: { settle: "10s" } });
    const id = t.cardIn("acceptance");
    for (let n = 0; n < 19; n++) {
      t.person(id, `Item ${n}.`, { pace: "loose" });
      t.clock.advance(5 * SECOND);
      expect(t.pass()).toEqual([]);
    }
    t.person(id, "One more.", { pace: "loose" });
    expectStartIn(t, id, 5 * SECOND);
  });

  test("a machine does not cut short the time that people were given", () => {
    const t = testBoard();
    const id = t.cardIn("acceptance");
    t.person(id, "Hm.", { pace: "loose" });
    t.machine(id, "Red.", { pace: "directed" });
    expectStartIn(t, id, MINUTE);
  });

  test("yesterday's withdrawn comment does not use up today's window", () => {
    const t = testBoard();
    const id = t.cardIn("review", { reviewer: "@maintainer" });
    t.withdraw(id, t.person(id, "Hm.", { pace: "loose" }));
    t.clock.advance(DAY);
    t.person(id, "Rename it.", { pace: "loose" });
    expectStartIn(t, id, MINUTE);
  });

  test("nor does a comment from early in a long run", () => {
    const t = testBoard();
    const id = t.create();
    const claim = t.claim(id);
    t.person(id, "Early.", { pace: "loose" });
    t.clock.advance(20 * MINUTE);
    t.person(id, "Late.", { pace: "loose" });
    t.succeed(claim);
    expectStartIn(t, id, MINUTE);
  });
});
