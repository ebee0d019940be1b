import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Sql } from "../../src/store/sql.js";
import { dump, PARKED, pullUrl, refused, testBoard } from "../support/board.js";

const call = { feedback: "Rename it." };

describe.each(PARKED)("a route from %s", (place) => {
  test("reaches the author, past the guard, with one audit note", () => {
    const t = testBoard();
    const id = t.cardIn(place);
    const events = t.during(id, () => expect(t.board.routeFeedbackToAuthor(id, call)).toBe(true));
    expect(events.filter((kind) => kind !== "status_changed")).toEqual(["feedback_received", "assigned", "unblocked"]);
    expect(t.card(id)).toMatchObject({ lane: "ready", assignee: "writer", hold: null, block_recurrences: 0 });
    expect(t.audits(id)).toMatchObject([{ body: `[audit] Routed to writer for ${pullUrl(101)}:\n\nRename it.` }]);
    expect(t.pass()).toEqual([id]);
    expect(t.card(id).runs.at(-1)).toMatchObject({ role: "author", intent: "rework" });
  });

  test("is a no-op when repeated, before the run and during it", () => {
    const t = testBoard();
    const id = t.cardIn(place);
    t.board.routeFeedbackToAuthor(id, call);
    for (const step of [() => {}, () => t.claim(id)]) {
      step();
      const before = t.card(id);
      expect(t.board.routeFeedback(id, { feedback: "\uFEFFRename it. \r\n" })).toEqual({
        routed: false,
        queued: false,
      });
      expect(t.card(id)).toEqual(before);
    }
  });

  test("leaves the database untouched whichever write fails", () => {
    const t = testBoard({ onDisk: true });
    const id = t.cardIn(place);
    t.notices();
    const before = dump(t.path);
    const write = Sql.prototype.run;
    const attempted = [];
    let left = 0;
    const spy = vi.spyOn(Sql.prototype, "run").mockImplementation(function (text, ...values) {
      if (left-- > 0) return write.call(this, text, ...values);
      attempted.push(/(?:INTO|UPDATE) (\w+)/.exec(text)[1]);
      throw new Error("The disk failed.");
    });
    onTestFinished(() => spy.mockRestore());
    for (let allowed = 0; allowed < 50 && t.audits(id).length === 0; allowed++) {
      expect(dump(t.path)).toEqual(before);
      left = allowed;
      try {
        t.board.routeFeedbackToAuthor(id, { ...call, author: "editor" });
      } catch (error) {
        expect(error.message).toBe("The disk failed.");
      }
    }
    // The outbox asks again for the head to be inspected, which nothing does here.
    const tables = ["feedback", "events", "comments", "outbox", "dispatch_notes", "cards"];
    expect(new Set(attempted)).toEqual(new Set(tables));
    expect(t.card(id)).toMatchObject({ lane: "ready", author: "editor", hold: null, feedback: [{ state: "pending" }] });
  });
});

test("a route resets the three counters", () => {
  const t = testBoard();
  const id = t.cardIn("review");
  t.reject(id);
  for (let n = 0; n < 3; n++) t.crash(id);
  expect(t.card(id)).toMatchObject({ review_rounds: 1, failures: 3, block_recurrences: 1 });
  t.board.routeFeedbackToAuthor(id, call);
  expect(t.card(id)).toMatchObject({ review_rounds: 0, failures: 0, block_recurrences: 0 });
});

test("a route in the same millisecond as the handoff lifts it, and the next handoff in it holds again", () => {
  const t = testBoard();
  const id = t.cardIn("acceptance");
  t.board.routeFeedbackToAuthor(id, call);
  expect(t.board.checkRespawnGuard(id)).toBeNull();
  t.write(id);
  expect(t.board.checkRespawnGuard(id).reason).toBe("active_pr");
  expect(new Set(t.card(id).events.map(({ at }) => at)).size).toBe(1);
});

test("a route can name another author", () => {
  const t = testBoard();
  const id = t.cardIn("acceptance");
  t.board.routeFeedbackToAuthor(id, { ...call, author: " editor " });
  expect(t.claim(id).run.profile).toBe("editor");
});

test.each([
  [{ ...call, author: "" }, "author is blank"],
  [{ ...call, author: " \t" }, "author is blank"],
  [{ feedback: "\r\n" }, "feedback is blank"],
  [{ feedback: "x".repeat(65_537) }, "65,536"],
])("bad call %# is an error, and changes nothing", (bad, text) => {
  const t = testBoard();
  const id = t.cardIn("acceptance");
  const before = t.card(id);
  expect(() => t.board.routeFeedbackToAuthor(id, bad)).toThrow(refused("invalid", text));
  expect(t.card(id)).toEqual(before);
});

test("a missing card gives false", () => {
  expect(testBoard().board.routeFeedbackToAuthor(99, call)).toBe(false);
});

test.each(["todo", "ready", "running", "review"])("in %s the feedback is queued, with no audit note", (place) => {
  const t = testBoard();
  const id = t.cardIn(place);
  expect(t.board.routeFeedback(id, { ...call, author: "editor" })).toEqual({ routed: false, queued: true });
  expect([t.audits(id), t.states(id), t.card(id).author]).toEqual([[], ["pending"], "writer"]);
});

test.each(["done", "archived"])("a card that is %s takes no feedback", (place) => {
  const t = testBoard();
  const id = t.cardIn(place);
  const before = t.card(id);
  expect(t.board.routeFeedback(id, call)).toEqual({ routed: false, queued: false });
  t.person(id);
  expect(t.card(id)).toEqual(before);
});

test("a routed card with an unfinished parent waits in todo, and then runs", () => {
  const t = testBoard();
  const id = t.cardIn("acceptance");
  const parent = t.create({ paused: true });
  t.board.linkParent(id, parent);
  t.board.routeFeedbackToAuthor(id, call);
  expect(t.lane(id)).toBe("todo");
  t.board.completeTask(parent);
  expect(t.pass()).toEqual([id]);
});

test("the same words count again once they were answered", () => {
  const t = testBoard();
  const id = t.cardIn("acceptance");
  t.board.routeFeedbackToAuthor(id, call);
  t.write(id);
  t.approve(id);
  expect(t.board.routeFeedbackToAuthor(id, call)).toBe(true);
  expect(t.states(id)).toEqual(["addressed", "pending"]);
});
