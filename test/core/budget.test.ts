import { describe, expect, test } from "vitest";
import { dispatchPass } from "../../src/core/board/dispatch-pass.js";
import { discardFinished } from "../../src/dispatch/discard.js";
import { CRASH, REPO, refused, testBoard } from "../support/board.js";
import { DAY, HOUR, MINUTE } from "../support/clock.js";

const limited = (limits, more = {}) => testBoard({ limits, concurrency: 10, ...more });
const alone = { defaults: { reviewer: null } };
const told = (t) => t.notices().flatMap(({ kind, reason, cardId }) => (kind === "attention" ? [[cardId, reason]] : []));
const holdWith = (reason, detail, remedy) =>
  expect.objectContaining({
    reason,
    detail: expect.stringContaining(detail),
    remedy: expect.stringContaining(remedy),
  });

function onIssue(t) {
  return t.create({ issue: t.board.listCards().cards.length + 1 });
}

function spend(t, id, costUsd) {
  t.board.finishRun(t.claim(id).run.id, { ...CRASH, usage: { inputTokens: 1, outputTokens: 1, costUsd } });
  t.clock.advance(MINUTE);
}

test("runs and open pull requests are limited by default, and money is not", () => {
  const limits = { runs_per_day: 100, open_prs_per_repo: 20, usd_per_day: null, usd_per_card: null };
  expect(testBoard().context.config.limits).toEqual(limits);
});

describe("runs per day", () => {
  test("a card waits until the oldest run is a day old, and its issue is told once", () => {
    const t = limited({ runs_per_day: 2 }, alone);
    t.write(t.create());
    t.clock.advance(HOUR);
    t.write(t.create());
    const [first, second] = [onIssue(t), onIssue(t)];
    expect(dispatchPass(t.context)).toEqual({ claims: [], nextAt: t.clock.now() + DAY - HOUR });
    expect(t.card(first).hold).toEqual(holdWith("run_limit", "2 runs", "Wait until 2030-01-02T00:00:00.000Z"));
    expect(t.board.claimTask(first)).toBeNull();
    expect(told(t)).toEqual([first, second].map((id) => [id, "run_limit"]));
    t.clock.advance(DAY - HOUR - 1);
    expect(t.pass()).toEqual([]);
    t.clock.advance(1);
    expect(t.pass()).toEqual([first]);
    expect([t.hold(second), told(t)]).toEqual(["run_limit", []]);
  });

  test("a review counts and waits too", () => {
    const t = limited({ runs_per_day: 1 });
    const id = t.cardIn("review");
    expect([t.pass(), t.hold(id)]).toEqual([[], "run_limit"]);
    t.clock.advance(DAY);
    expect(t.pass()).toEqual([id]);
  });

  test.each(["interrupted", "rate_limited"])("a run that ends %s gives its place to a held card at once", (kind) => {
    const t = limited({ runs_per_day: 1 });
    const { run } = t.claim(t.create());
    const waiting = t.create({ author: "editor", priority: 1 });
    expect(t.pass()).toEqual([]);
    t.board.finishRun(run.id, { kind, error: "It was cut off." });
    expect(t.pass()).toEqual([waiting]);
  });
});

describe("open pull requests", () => {
  test("authors at work count, so one pass cannot overshoot, and a failed one frees its place", () => {
    const t = limited({ open_prs_per_repo: 2 });
    const ids = [t.create(), t.create(), t.create()];
    expect(t.pass()).toEqual(ids.slice(0, 2));
    expect(t.card(ids[2]).hold).toEqual(holdWith("open_pr_limit", "acme/widgets", "Merge or close one"));
    t.board.finishRun(t.card(ids[0]).runs[0].id, CRASH);
    expect(t.pass()).toEqual([ids[2]]);
  });

  test.each([
    ["merged", (t, id) => t.observe(id, { state: "merged" })],
    ["closed", (t, id) => t.observe(id, { state: "closed" })],
    ["archived", (t, id) => t.board.archiveTask(id)],
  ])("one that is %s lets one card go, and the other is not told again", (_, free) => {
    const t = limited({ open_prs_per_repo: 1 });
    const open = t.cardIn("acceptance");
    const [first, second] = [onIssue(t), onIssue(t)];
    expect(t.pass()).toEqual([]);
    expect(told(t)).toEqual([first, second].map((id) => [id, "open_pr_limit"]));
    free(t, open);
    expect(t.pass()).toEqual([first]);
    expect([t.hold(second), told(t).filter(([id]) => id !== open)]).toEqual(["open_pr_limit", []]);
  });

  test("reviews, reworks, scratch cards and other repositories are not held", () => {
    const t = limited({ open_prs_per_repo: 1 });
    t.store.repos.put({ ...REPO, id: 2, fullName: "acme/gears" });
    const id = t.cardIn("review");
    t.reject(id);
    const others = [t.create({ workspace: "scratch" }), t.create({ repo: "acme/gears" })];
    const held = t.create();
    t.clock.advance(MINUTE);
    expect([t.pass(), t.hold(held)]).toEqual([[others[1], id, others[0]], "open_pr_limit"]);
  });
});

describe("money", () => {
  test("the day's budget holds every card until enough spending is a day old", () => {
    const t = limited({ usd_per_day: 0.8 });
    const id = t.create();
    spend(t, id, 0.1);
    // In floating point, 0.7 + 0.1 is less than 0.8.
    spend(t, id, 0.7);
    const other = t.create();
    expect(t.pass()).toEqual([]);
    expect(t.card(other).hold).toEqual(holdWith("daily_budget", "$0.80", "limits.usd_per_day"));
    t.clock.advance(DAY - 2 * MINUTE);
    expect(t.pass()).toEqual([id, other]);
  });

  test("a card's budget holds that card alone, until the limit is raised", () => {
    const t = limited({ usd_per_card: 1 });
    const id = onIssue(t);
    spend(t, id, 1.5);
    expect(t.pass()).toEqual([]);
    t.clock.advance(2 * DAY);
    const other = t.create();
    expect(t.pass()).toEqual([other]);
    expect(t.card(id).hold).toEqual(holdWith("card_budget", "$1.50", "limits.usd_per_card"));
    expect(told(t)).toEqual([[id, "card_budget"]]);
    t.context.config.limits.usd_per_card = 2;
    t.store.notes.wakeHeld(t.clock.now());
    expect(t.pass()).toEqual([id]);
  });

  test("a cancelled run is still paid for", () => {
    const t = limited({ usd_per_day: 1 });
    const { run } = t.claim(t.create());
    t.board.archiveTask(run.cardId);
    t.board.finishRun(run.id, { kind: "interrupted", error: "Ended.", usage: { costUsd: 1 } });
    expect(t.hold(t.create())).toBe("daily_budget");
  });
});

describe("a profile's repos", () => {
  test.each([["ACME/Widgets"], ["acme/*"]])("%s lets acme/widgets in, and a rename out of it blocks", (allowed) => {
    const t = testBoard();
    t.context.config.profiles.get("writer").repos = [allowed];
    const id = t.create();
    t.context.config.owners = ["acme", "acme-labs"];
    t.store.repos.put({ ...REPO, fullName: "acme-labs/widgets" });
    expect(t.pass()).toEqual([]);
    expect(t.card(id).hold).toEqual(holdWith("prerequisite", "may not be used in acme-labs/widgets", "repos"));
  });

  test("they bind a reviewer too, and no card without a repository", () => {
    const t = testBoard();
    t.context.config.profiles.get("critic").repos = ["acme/gears"];
    expect(() => t.create()).toThrow(refused("refused", 'The reviewer "critic" may not be used in acme/widgets'));
    expect(t.lane(t.create({ repo: undefined, workspace: "scratch" }))).toBe("ready");
  });
});

describe("checkouts", () => {
  async function sweep(t, during = () => {}) {
    const [removed, logged] = [[], []];
    const note = (_, message) => logged.push(message);
    const discard = async (id) => {
      removed.push(id);
      during(id);
    };
    await discardFinished(t.context, { discard }, { warn: note, error: note });
    return { removed: removed.sort(), logged };
  }

  test("those of finished cards go once, and one that cannot be removed stops no other", async () => {
    const t = testBoard();
    const finished = [t.cardIn("done"), t.cardIn("archived")];
    t.cardIn("blocked");
    t.board.archiveTask(t.create());
    const busy = (id) => {
      if (id === finished[0]) throw new Error("EBUSY");
    };
    expect(await sweep(t, busy)).toEqual({ removed: finished, logged: ["checkout was not removed"] });
    expect((await sweep(t)).removed).toEqual([]);
  });

  test("a card that is revived during the removal is cleaned again when it ends", async () => {
    const t = testBoard();
    const id = t.cardIn("archived");
    await sweep(t, () => t.board.moveCard(id, "ready"));
    t.board.completeTask(id);
    expect((await sweep(t)).removed).toEqual([id]);
  });
});
