import { expect, test } from "vitest";
import { Board } from "../../src/core/board/board.js";
import { apply } from "../../src/core/door/apply.js";
import { CLOCK, operator, person } from "../../src/core/model/actors.js";
import { wouldWork } from "../../src/core/rules/commands/conditions.js";
import { CRASH, REPO, refused, testBoard } from "../support/board.js";

const UNDO = { name: "undo" };

function askWithWorkLeft(t, id) {
  const { run } = t.claim(id);
  t.board.finishRun(run.id, { ...CRASH, work: { commit: "half", onto: run.startHead, changed: true } });
  t.board.blockTask(id, { kind: "needs_input", reason: "Which name?" });
}

test.each(["todo", "ready", "review", "acceptance", "blocked", "scheduled", "triage", "held"])(
  "a card that was completed from %s comes back as it was",
  (place) => {
    const t = testBoard();
    const id = t.cardIn(place);
    t.machine(id);
    const state = () => {
      const { lane, hold, turn, feedback, reviews, review_rounds } = t.card(id);
      return { lane, hold, turn, feedback, reviews, review_rounds };
    };
    const before = state();
    t.board.completeTask(id);
    expect(t.board.apply(id, UNDO)).toEqual({ result: "done", message: "Put back." });
    expect(state()).toEqual(before);
    expect(() => t.board.apply(id, UNDO)).toThrow(refused("refused", "only a card in done"));
  },
);

test("a card that had passed review needs no other, unless it has got a commit since", () => {
  const t = testBoard();
  const [same, pushed] = [t.cardIn("acceptance"), t.cardIn("acceptance")];
  for (const id of [same, pushed]) t.board.completeTask(id);
  t.observe(pushed, { head: "theirs" });
  for (const id of [same, pushed]) t.board.apply(id, UNDO);
  expect([t.lane(same), t.lane(pushed)]).toEqual(["acceptance", "review"]);
});

test("a question comes back with its work, is not asked twice on GitHub, and can be answered", () => {
  const t = testBoard();
  const id = t.cardIn("acceptance");
  t.person(id);
  askWithWorkLeft(t, id);
  const { hold } = t.card(id);
  t.notices();
  t.board.completeTask(id);
  t.board.apply(id, UNDO);
  expect(t.card(id)).toMatchObject({ hold, has_unpushed_work: true });
  expect(t.notices().map(({ kind }) => kind)).not.toContain("question");
  expect(t.board.routeFeedback(id, { feedback: "Widget." }).routed).toBe(true);
});

test("an undo says what it cannot bring back", () => {
  const t = testBoard();
  const [running, asking] = [t.cardIn("running"), t.create()];
  askWithWorkLeft(t, asking);
  for (const id of [running, asking]) t.board.completeTask(id);
  apply(t.context, CLOCK, asking, { name: "checkout_removed" });
  expect(t.board.apply(running, UNDO).message).toContain("Its run was cancelled");
  expect(t.board.apply(asking, UNDO).message).toContain("Its unpushed work was removed");
  expect(t.pass()).toEqual([running]);
});

test("the checkout of a completed card is kept for a while if it has unpushed work", () => {
  const t = testBoard();
  const id = t.create();
  askWithWorkLeft(t, id);
  t.board.completeTask(id);
  const dueBefore = (time) => t.store.cards.nextFinishedOnDiskId(time);
  expect([dueBefore(t.clock.now()), dueBefore(t.clock.now() + 1)]).toEqual([undefined, id]);
});

test.each(["running", "blocked"])("a run that reports after a Complete from %s loses no work", (lane) => {
  const t = testBoard();
  const id = t.create();
  const { run } = t.claim(id);
  if (lane === "blocked") t.board.blockTask(id, { reason: "Not now." });
  t.board.completeTask(id);
  const due = () => t.store.cards.nextFinishedOnDiskId(t.clock.now());
  expect(due()).toBeUndefined();
  t.board.finishRun(run.id, { ...CRASH, work: { commit: "half", onto: run.startHead, changed: true } });
  expect(due()).toBeUndefined();
  t.board.apply(id, UNDO);
  expect(t.card(id).has_unpushed_work).toBe(true);
});

test("children wait again, but for one that has started", () => {
  const t = testBoard();
  const id = t.cardIn("blocked");
  const [waiting, started] = [t.create({ parents: [id] }), t.create({ parents: [id] })];
  t.board.completeTask(id);
  t.claim(started);
  expect(t.board.apply(id, UNDO).message).toContain("Work that waited for it has started");
  expect([t.lane(waiting), t.lane(started)]).toEqual(["todo", "running"]);
});

test("a plan that ended with the step waits for it again", () => {
  const t = testBoard();
  const plan = t.create({ plan: true });
  const steps = ["one", "two"].map((key) => ({ key, title: key, body: "Do it.", after: [] }));
  t.judge(t.claim(plan), { summary: "Two steps.", plan: steps });
  t.board.acceptTask(plan);
  const [first, last] = t.card(plan).parents;
  for (const id of [first, last]) t.board.completeTask(id);
  expect(t.lane(plan)).toBe("done");
  t.board.apply(last, UNDO);
  expect(t.lane(plan)).toBe("todo");
  t.board.completeTask(last);
  expect(t.lane(plan)).toBe("done");
});

test("only whoever completed a card can undo that", () => {
  const t = testBoard();
  const as = (login) => new Board(t.context, { actor: person(login), rights: new Map([[REPO.id, "write"]]) });
  const [hers, operators] = [t.cardIn("acceptance"), t.cardIn("done")];
  as("ada").completeTask(hers);
  const whoMay = (id) =>
    [person("Ada"), person("operator"), operator()].map((actor) =>
      wouldWork(t.context, t.store.cards.get(id), UNDO, actor),
    );
  expect([whoMay(hers), whoMay(operators)]).toEqual([
    [true, false, false],
    [false, false, true],
  ]);
  expect(() => as("bob").apply(hers, UNDO)).toThrow(refused("refused", "Only ada, who completed K1"));
  as("ada").apply(hers, UNDO);
  expect(t.lane(hers)).toBe("acceptance");
});

test.each([
  ["its pull request is merged", (t, id) => t.observe(id, { state: "merged" })],
  ["has been closed since", (t, id) => t.observe(id, { state: "closed" })],
  ["after the closing of the issue by ada", (t, id) => t.tell(id, { name: "writer_closed_issue", by: "ada" })],
  ["has no Complete to undo", (t, id) => ["triage", "done"].map((lane) => t.board.moveCard(id, lane))],
])("an undo is refused: %s", (why, happen) => {
  const t = testBoard();
  const id = t.cardIn("done");
  happen(t, id);
  expect(() => t.board.apply(id, UNDO)).toThrow(refused("refused", why));
});
