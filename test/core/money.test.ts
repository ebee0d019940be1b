import { describe, expect, test } from "vitest";
import { dispatchPass } from "../../src/core/board/dispatch-pass.js";
import { apply } from "../../src/core/door/apply.js";
import { operator } from "../../src/core/model/actors.js";
import { describeSpending } from "../../src/core/views/stats.js";
import { CRASH, refused, testBoard } from "../support/board.js";
import { DAY, HOUR, MINUTE } from "../support/clock.js";
import { createWorld } from "../support/world.js";

const WRITER = { kind: "person", name: "teammate" };
const give = (t, id, command, actor = operator()) => apply(t.context, actor, id, command);
const usage = (costUsd, more) => ({ inputTokens: 1, outputTokens: 1, costUsd, ...more });
const DRAFT = { commit: "d".repeat(40), onto: null, changed: true, draft: true };
const STOP = { kind: "over_budget", error: "It had spent all that it was given.", work: DRAFT };

/** Ends the card's next run, and gives the dollars that it was allowed. */
function run(t, id, cost, outcome = CRASH) {
  const claim = t.claim(id);
  t.board.finishRun(claim.run.id, { ...outcome, usage: usage(cost) });
  t.clock.advance(MINUTE);
  return claim.run.budget?.usd;
}

function raise(t, limits) {
  Object.assign(t.context.config.limits, limits);
  t.store.notes.wakeHeld(t.clock.now());
}

const budgets = (t) => dispatchPass(t.context).claims.map((claim) => claim.run.budget.usd);

describe("a card's budget", () => {
  const limited = () => testBoard({ limits: { usd_per_card: 5 } });

  test("each run is given what is left, and with no limit nothing", () => {
    const t = limited();
    const id = t.create();
    expect([run(t, id, 1.1), run(t, id, 2.2)]).toEqual([5, 3.9]);
    const free = testBoard();
    expect(run(free, free.create(), 1)).toBeUndefined();
  });

  test("a run that stops there keeps its work, is no failure, and holds the card whatever it reported", () => {
    const t = limited();
    const id = t.create();
    run(t, id, 4.9, STOP);
    t.clock.advance(2 * DAY);
    expect(t.pass()).toEqual([]);
    expect(t.card(id)).toMatchObject({
      lane: "ready",
      failures: 0,
      has_unpushed_work: true,
      runs: [{ state: "over_budget" }],
    });
    expect(t.card(id).hold).toMatchObject({ reason: "card_budget", detail: expect.stringContaining("$4.90") });
    give(t, id, { name: "steer", feedback: "Go on." }, WRITER);
    expect(t.pass()).toEqual([]);
    raise(t, { usd_per_card: 6 });
    expect(budgets(t)).toEqual([1.1]);
  });

  test("the operator's unblock gives it once more, however far it was passed, and only once", () => {
    const t = limited();
    const id = t.create();
    run(t, id, 41, STOP);
    expect(t.board.apply(id, { name: "unblock" }).message).toBe("Unblocked, with $5.00 more to spend.");
    expect(() => t.board.apply(id, { name: "unblock" })).toThrow(refused("refused", "nothing blocks it"));
    expect([run(t, id, 2), run(t, id, 3)]).toEqual([5, 3]);
    expect(t.card(id).hold.detail).toBe(
      "It has reached its budget of $5.00: its runs have cost $5.00 since that was renewed.",
    );
  });

  test.each([
    ["a writer's unblock", "unblock", WRITER],
    ["a writer's retry", "retry", WRITER],
    ["the operator's retry", "retry", undefined],
    ["a fresh start, which would only lose the work,", "retry", WRITER, true],
  ])("%s is refused, and told of the budget", (_, name, actor, fresh) => {
    const t = limited();
    const id = t.create();
    run(t, id, 6);
    expect(() => give(t, id, { name, ...(fresh && { fresh }) }, actor)).toThrow(refused("refused", "budget of $5.00"));
  });

  test("a writer lifts a block, and only the operator the budget behind it", () => {
    const t = limited();
    const id = t.create();
    run(t, id, 6);
    for (const [actor, started] of [
      [WRITER, []],
      [undefined, [id]],
    ]) {
      t.board.apply(id, { name: "block", reason: "Wait." });
      give(t, id, { name: "unblock" }, actor);
      expect([t.lane(id), t.pass()]).toEqual(["ready", started]);
    }
  });

  test("a review that stops there is done again, with no author's run", () => {
    const t = limited();
    const id = t.cardIn("review");
    run(t, id, 1, { ...STOP, work: null });
    expect([t.pass(), t.lane(id), t.hold(id)]).toEqual([[], "review", "card_budget"]);
    t.board.apply(id, { name: "unblock" });
    expect(dispatchPass(t.context).claims).toMatchObject([{ run: { role: "reviewer", budget: { usd: 5 } } }]);
  });

  test("a stop at a budget that the board did not give is a failure", () => {
    const t = testBoard();
    const id = t.create();
    run(t, id, 1, STOP);
    expect(t.card(id).failures).toBe(1);
  });

  test("on its pull request the requester is called each time, and a writer is told who can help", async () => {
    const world = await createWorld({ config: { limits: { usd_per_card: 5 } } });
    const { pull } = await world.accepted();
    const calls = () => world.botComments(pull.number).filter((body) => body.startsWith("@maintainer"));
    await world.say("teammate", pull.number, "Count to six.");
    for (const count of [1, 2]) {
      await world.until(() => world.runner.waiting.length > 0);
      const { job, end } = world.runner.waiting.pop();
      expect(job.budgetUsd).toBe(5);
      end({ ...STOP, work: null, usage: usage(5.2) });
      await world.advance(MINUTE);
      expect(calls()).toHaveLength(count);
      if (count === 1) world.board.apply(1, { name: "unblock" });
    }
    expect(calls()[0]).toMatch(/budget of \$5\.00.*Ask whoever runs this board/s);
    expect(calls()[0]).not.toContain("/kanban unblock");
    await world.say("teammate", pull.number, "/kanban unblock");
    expect(world.botComments(pull.number).at(-1)).toMatch(/did nothing.*budget of \$5\.00.*whoever runs this board/s);
  });
});

describe("the day's budget", () => {
  test("runs side by side are given no more than is left between them", () => {
    const t = testBoard({ limits: { usd_per_day: 30, usd_per_card: 20 }, concurrency: 3 });
    const first = t.create();
    expect(budgets(t)).toEqual([10]);
    for (let count = 0; count < 3; count++) t.create();
    expect(budgets(t)).toEqual([10, 10]);
    t.board.finishRun(t.card(first).runs[0].id, { ...CRASH, usage: usage(4) });
    expect(budgets(t)).toEqual([6]);
  });

  test("runs that each spend all that they were given, and end one by one, come to the limit and no more", () => {
    const t = testBoard({ limits: { usd_per_day: 20 }, concurrency: 4, defaults: { reviewer: null } });
    const ids = Array.from({ length: 8 }, () => t.create());
    const live = dispatchPass(t.context).claims.map((claim) => claim.run);
    const end = ({ id }, cost) => t.board.finishRun(id, { ...STOP, usage: usage(cost) });
    expect(t.hold(ids[4])).toBeFalsy();
    end(live[0], 5);
    expect([budgets(t), t.hold(ids[4])]).toEqual([[], "budget_in_use"]);
    end(live[1], 3);
    expect(budgets(t)).toEqual([1, 1]);
  });

  test("a card that stops at its share calls for a person, and the operator gives it another, and no more", () => {
    const t = testBoard({ limits: { usd_per_day: 10, usd_per_card: 4 }, concurrency: 4 });
    const id = t.create({ issue: 1 });
    run(t, id, 2.6, STOP);
    expect([t.pass(), t.card(id).turn.who, t.store.cards.get(id).ownColumn]).toEqual([[], "maintainer", "held"]);
    expect(t.notices()).toContainEqual(expect.objectContaining({ kind: "attention", reason: "daily_budget" }));
    expect(() => give(t, id, { name: "unblock" }, WRITER)).toThrow(refused("refused", "ask whoever runs this board"));
    expect(give(t, id, { name: "unblock" }).message).toContain("another share");
    expect(budgets(t)).toEqual([1.4]);
  });

  test("the card's own budget counts where it is less", () => {
    const t = testBoard({ limits: { usd_per_day: 30, usd_per_card: 5 } });
    expect(t.claim(t.create()).run.budget).toEqual({ usd: 5, setting: "usd_per_card", limit: 5 });
  });

  test("empty slots for Actions take no share", () => {
    const t = testBoard({ limits: { usd_per_day: 30 }, concurrency: 2 });
    t.context.config.profiles.get("editor").runner = "actions";
    t.create();
    expect(budgets(t)).toEqual([15]);
  });

  test("a card that stops at its share waits until money comes free, and the others go on", () => {
    const t = testBoard({ limits: { usd_per_day: 10 }, concurrency: 2 });
    const [earlier, id] = [t.create(), t.create()];
    run(t, earlier, 2);
    t.clock.advance(HOUR);
    expect(run(t, id, 3.9, STOP)).toBe(4);
    expect(t.pass()).toEqual([earlier]);
    t.board.archiveTask(earlier);
    const hold = {
      reason: "daily_budget",
      detail: expect.stringContaining("$4.00, its share"),
      until: "2030-01-02T00:00:00.000Z",
    };
    expect(t.card(id)).toMatchObject({ failures: 0, hold });
    t.clock.advance(DAY - HOUR - 2 * MINUTE);
    expect(t.pass()).toEqual([id]);
  });

  test("a higher limit lets it go on at once", () => {
    const t = testBoard({ limits: { usd_per_day: 10 }, concurrency: 2 });
    const id = t.create();
    run(t, id, 5, STOP);
    expect(t.pass()).toEqual([]);
    raise(t, { usd_per_day: 25 });
    expect(budgets(t)).toEqual([10]);
  });
});

test("a cost that was worked out from tokens is shown as about", () => {
  const t = testBoard();
  const id = t.create();
  t.board.finishRun(t.claim(id).run.id, { ...CRASH, usage: usage(1.35, { isCostEstimated: true }) });
  expect(t.card(id).runs).toMatchObject([{ cost_usd: 1.35, cost_estimated: true }]);
  expect(describeSpending(t.card(id).spending)).toMatch(/, about \$1\.35$/);
  t.clock.advance(MINUTE);
  run(t, id, null);
  expect(describeSpending(t.card(id).spending)).toMatch(/, about \$1\.35 or more$/);
});
