import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { apply } from "../../src/core/door/apply.js";
import { CLOCK, operator, person, workflow } from "../../src/core/model/actors.js";
import { LANES } from "../../src/core/model/card.js";
import { loadCard } from "../../src/core/rules/cards/lookups.js";
import { OPERATOR } from "../../src/core/rules/repos/rights.js";
import { tileOf } from "../../src/core/views/overview.js";
import { CRASH, dump, pullUrl, refused, testBoard } from "../support/board.js";
import { MINUTE } from "../support/clock.js";

test("a command is refused to whoever the table does not name", { tags: "main" }, () => {
  const t = testBoard();
  const id = t.cardIn("review");
  for (const actor of [person("teammate"), workflow("ci"), CLOCK]) {
    expect(() => apply(t.context, actor, id, { name: "move", lane: "done" })).toThrow(
      refused("refused", "not a command that"),
    );
  }
  expect(() => apply(t.context, operator(), id, { name: "claim" })).toThrow(refused("refused", "not a command that"));
  expect(t.card(id)).toMatchObject({ lane: "review", runs: [{ role: "author" }] });
});

test.each([
  ["acceptance", { name: "accept" }, "in acceptance already"],
  ["done", { name: "complete" }, "in done already"],
  ["archived", { name: "archive" }, "in archived already"],
  ["done", { name: "route", feedback: "More." }, "finished"],
  ["review", { name: "move", lane: "review" }, "in review already"],
  ["review", { name: "resume" }, "no pause"],
  ["review", { name: "assign", profile: " critic ", role: "reviewer" }, "the reviewer already"],
  ["blocked", { name: "block", reason: "It needs a decision." }, "for that reason already"],
  ["todo", { name: "link", parent: 1 }, "waits for K1 already"],
])("in %s, %j changes nothing, and says so", (place, command, words) => {
  const t = testBoard({ onDisk: true });
  const id = t.cardIn(place);
  const before = dump(t.path);
  expect(t.board.apply(id, command)).toEqual({ result: "unchanged", message: expect.stringContaining(words) });
  // That it was said is remembered all the same.
  expect({ ...dump(t.path), last_words: before.last_words }).toEqual(before);
});

describe("a command that names what its giver saw", () => {
  const endings = [{ name: "accept" }, { name: "complete" }, { name: "archive" }, { name: "move", lane: "done" }];
  const news = {
    "a new commit, by-hand": (t, id) => t.observe(id, { head: "by-hand" }),
    "feedback from teammate": (t, id) => t.board.routeFeedback(id, { feedback: "Do not ship.", by: "teammate" }),
  };

  test.each(Object.keys(news))("is refused after %s", (what) => {
    for (const command of endings) {
      const t = testBoard();
      const id = t.cardIn("review");
      t.claim(id);
      const seen = { seq: t.card(id).seq };
      news[what](t, id);
      expect(() => t.board.apply(id, { ...command, seen })).toThrow(refused("refused", what));
      expect(t.lane(id)).toBe("review");
      expect(t.board.apply(id, { ...command, seen: { seq: t.card(id).seq } }).result).not.toBe("unchanged");
    }
  });

  test("is taken after news that could not change their mind", () => {
    const t = testBoard();
    const id = t.cardIn("review");
    const seen = { seq: t.card(id).seq };
    t.board.addComment(id, "A note.");
    t.withdraw(id, t.person(id));
    t.approve(id);
    expect(t.board.apply(id, { name: "complete", seen }).result).toBe("done");
  });

  test("is refused after a scratch card's new work, which has no commit", () => {
    const t = testBoard();
    const id = t.create({ workspace: "scratch" });
    const { run } = t.claim(id);
    const seen = { seq: t.card(id).seq };
    t.board.finishRun(run.id, { kind: "finished", result: {}, work: null });
    expect(() => t.board.apply(id, { name: "accept", seen })).toThrow(refused("refused", "new work"));
  });
});

describe("passed", () => {
  test("a reviewer who is assigned in acceptance reviews", () => {
    const t = testBoard();
    for (const reviewer of [null, "critic"]) {
      const id = t.create({ reviewer });
      t.write(id);
      if (reviewer) t.approve(id);
      expect(t.board.assignTask(id, "editor", "reviewer").lane).toBe("review");
      expect(t.claim(id).run).toMatchObject({ role: "reviewer", profile: "editor" });
    }
  });

  test("one who is assigned while the card is stopped, or while another reviews, does too", () => {
    const t = testBoard();
    const [blocked, reviewing] = [t.cardIn("blocked"), t.cardIn("review")];
    const claim = t.claim(reviewing);
    for (const id of [blocked, reviewing]) t.board.assignTask(id, "editor", "reviewer");
    t.board.unblockTask(blocked);
    t.judge(claim, { verdict: "approve" });
    expect([blocked, reviewing].map((id) => t.claim(id).run.profile)).toEqual(["editor", "editor"]);
  });

  test("a new author does not pass a card", () => {
    const t = testBoard();
    const id = t.cardIn("acceptance");
    t.board.assignTask(id, "editor");
    expect(t.card(id)).toMatchObject({ lane: "acceptance", reviews: [{ reviewer: "critic", origin: "run" }] });
  });

  test("a move to acceptance is the operator's approval, and is listed as that", () => {
    const t = testBoard();
    const id = t.cardIn("review");
    t.board.moveCard(id, "acceptance");
    const { head, reviews } = t.card(id);
    expect(reviews).toEqual([
      { reviewer: "operator", origin: "command", verdict: "approve", commit: head, stands: true },
    ]);
  });

  test("a scratch card's rework is reviewed again", () => {
    const t = testBoard();
    const id = t.create({ workspace: "scratch" });
    const write = () => t.board.finishRun(t.claim(id).run.id, { kind: "finished", result: {}, work: null });
    write();
    t.approve(id);
    t.board.routeFeedback(id, { feedback: "Again." });
    write();
    expect(t.lane(id)).toBe("review");
  });

  test("an accept with feedback pending says that the card has not passed", () => {
    const t = testBoard();
    const id = t.cardIn("review");
    t.claim(id);
    t.person(id);
    expect(t.board.apply(id, { name: "accept" })).toEqual({
      result: "diverted",
      message: expect.stringContaining("has not passed"),
    });
    expect(t.lane(id)).toBe("ready");
  });
});

test("blocks that name no kind are never a loop, and do not hide one", () => {
  const t = testBoard();
  const id = t.cardIn("review");
  const blockAs = (actor, kind) => {
    apply(t.context, actor, id, { name: "block", reason: "Wait.", kind });
    const lane = t.lane(id);
    t.board.unblockTask(id);
    return lane;
  };
  const [human, teammate] = [operator(), person("teammate")];
  const lanes = [[human, "key"], [human], [human], [teammate], [teammate], [human, "key"]].map((args) =>
    blockAs(...args),
  );
  expect(lanes).toEqual(["blocked", "blocked", "blocked", "blocked", "blocked", "triage"]);
});

test("under an archived parent, feedback is kept and not called routed, and the remedy is to unlink", () => {
  const t = testBoard();
  const child = t.cardIn("todo");
  t.board.blockTask(child, { reason: "Wait." });
  t.board.archiveTask(1);
  expect(t.board.routeFeedback(child, { feedback: "Go." })).toEqual({ routed: false, queued: true });
  expect(t.card(child).hold.commands).toEqual([{ name: "unlink", parent: 1 }]);
  t.board.unlinkParent(child, 1);
  expect(t.board.unblockTask(child)).toMatchObject({ lane: "ready", hold: null });
});

test("work that is cut off on its way to the branch is where the next run starts", () => {
  const t = testBoard();
  const id = t.create();
  const work = { commit: "unpushed", onto: null, changed: true };
  t.board.finishRun(t.claim(id).run.id, { kind: "finished", result: {}, work });
  t.board.blockTask(id, { reason: "Wait." });
  t.board.unblockTask(id);
  expect(t.claim(id)).toMatchObject({ run: { intent: "rework" }, card: { unpushed: work } });
});

test.each(["\ud800", "a\0b"])("the library refuses %j as bad input", (text) => {
  const t = testBoard();
  for (const field of ["title", "body", "base", "author"]) {
    expect(() => t.create({ [field]: text })).toThrow(expect.objectContaining({ code: "invalid" }));
  }
  expect(() => t.board.addComment(t.create(), text)).toThrow(refused("invalid", "surrogate"));
});

test("whatever has happened to a card, each button and remedy that it offers works", () => {
  const ending = (end) => (t, id) => {
    const claim = t.board.claimTask(id);
    if (claim) end(t, claim);
  };
  const steps = {
    work: ending((t, claim) =>
      claim.run.role === "author" ? t.succeed(claim) : t.judge(claim, { verdict: "approve" }),
    ),
    reject: ending((t, claim) => claim.run.role === "reviewer" && t.judge(claim, { verdict: "request_changes" })),
    crash: ending((t, { run }) => t.board.finishRun(run.id, CRASH)),
    limit: ending((t, { run }) => t.board.finishRun(run.id, { ...CRASH, kind: "rate_limited" })),
    block: (t, id) => t.board.blockTask(id, { reason: "Wait.", kind: "key" }),
    schedule: (t, id) => t.board.scheduleTask(id, new Date(t.clock.now() + MINUTE)),
    pause: (t, id) => t.board.pauseTask(id),
    mention: (t, id) => t.board.addComment(id, pullUrl(7)),
    close: (t, id) => t.card(id).head && t.observe(id, { state: "closed" }),
    link: (t, id) => t.board.linkParent(id, 1),
    orphan: (t) => t.board.archiveTask(1),
    retire: (t) => t.context.config.profiles.delete("critic"),
    wait: (t) => t.clock.advance(10 * MINUTE),
    ...Object.fromEntries(LANES.map((lane) => [`move ${lane}`, (t, id) => t.board.moveCard(id, lane)])),
  };
  const typed = { feedback: "Something new.", reason: "Something else.", profile: "editor", parent: 1, priority: 7 };
  const reasons = new Set();
  const undo = new Error("Undo.");

  function expectToWork(t, id, offer, isRemedy) {
    const { hold } = t.card(id);
    const attempt = () =>
      t.store.transaction(() => {
        expect(t.board.apply(id, { ...typed, ...offer }).result).not.toBe("unchanged");
        const isFreed = t.card(id).hold?.reason !== hold?.reason;
        // Under an archived parent, unlinking is the first step of two.
        if (isRemedy && offer.name !== "unlink") expect(isFreed).toBe(true);
        throw undo;
      });
    expect(attempt).toThrow(undo);
  }

  const stories = fc.array(fc.constantFrom(...Object.keys(steps)), { maxLength: 12, size: "max" });
  const property = fc.property(stories, (story) => {
    const t = testBoard({ defaults: { max_review_rounds: 0 } });
    t.create({ paused: true });
    const id = t.create();
    for (const name of story) {
      try {
        steps[name](t, id);
      } catch (error) {
        if (error.code !== "refused") throw error;
      }
      const { hold, offered } = tileOf(t.context, OPERATOR, loadCard(t.context, id));
      reasons.add(hold?.reason);
      for (const offer of hold?.commands ?? []) expectToWork(t, id, offer, true);
      // Whether an assignment works depends on the name that is typed.
      for (const button of offered.filter((each) => each !== "assign")) expectToWork(t, id, { name: button }, false);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 120 });
  expect([...reasons]).toEqual(
    expect.arrayContaining(["parent_archived", "prerequisite", "rate_limited", "active_pr"]),
  );
});
