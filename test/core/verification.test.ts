/** What the board does and says about `verify`, and about the steps around an agent. */

import { expect, test } from "vitest";
import { mayMerge } from "../../src/core/rules/pulls/obstacles.js";
import { withDoing } from "../../src/core/views/doing.js";
import { jobFor } from "../../src/dispatch/jobs.js";
import { testBoard } from "../support/board.js";
import { HOUR, MINUTE } from "../support/clock.js";

const PROBLEM = { detail: "`cargo test` cannot run.\n\ncargo: not found", remedy: "Install it." };
const workOf = ({ run }, more) => ({ commit: "new", onto: run.startHead, changed: true, ...more });

/** A card whose author has answered an item, with work that could not be checked. */
function unchecked(options) {
  const t = testBoard(options);
  const id = t.cardIn("acceptance");
  const key = t.person(id);
  const claim = t.claim(id);
  const result = { summary: "Renamed.", replies: [{ feedback: claim.items[0].id, outcome: "fixed", body: "Done." }] };
  const usage = { inputTokens: 1, outputTokens: 1, costUsd: 2 };
  t.board.finishRun(claim.run.id, { kind: "finished", result, work: workOf(claim), unchecked: PROBLEM, usage });
  return { t, id, key };
}

function pass(t, claim, verified = { command: "cargo test", result: "passed" }) {
  t.board.finishRun(claim.run.id, { kind: "finished", result: {}, work: workOf(claim, { verified }) });
  t.link(claim.card.id, { head: "new" });
  t.board.finishPublishing(claim.run.id, { kind: "pushed", head: "new" });
}

test("work that cannot be checked blocks its card, and an unblock checks it with no agent, round or budget", () => {
  const { t, id } = unchecked({ limits: { usd_per_card: 1, runs_per_day: 3 } });
  expect(t.card(id)).toMatchObject({
    lane: "blocked",
    hold: { reason: "prerequisite", detail: PROBLEM.detail },
    has_unpushed_work: true,
    review_rounds: 0,
    failures: 0,
  });
  const { spending } = t.card(id);
  t.board.apply(id, { name: "unblock" });
  const claim = t.claim(id);
  expect(jobFor(t.context, claim, null)).toMatchObject({ checkOnly: true, kept: { commit: "new" } });
  pass(t, claim);
  expect(t.card(id)).toMatchObject({ lane: "review", verified: { result: "passed" }, review_rounds: 0, spending });
  expect(t.card(id).feedback).toMatchObject([{ state: "addressed", outcome: "fixed", answer: "Done." }]);
});

test.each([
  ["cannot run again", (claim) => ({ kind: "finished", result: {}, work: workOf(claim), unchecked: PROBLEM })],
  ["is interrupted", (claim) => ({ kind: "interrupted", error: "Stopped.", work: workOf(claim) })],
  ["crashes", () => ({ kind: "failed", error: "The job died." })],
])("a check that %s still needs no agent, and keeps the author's answers", (_, outcome) => {
  const { t, id } = unchecked();
  t.board.apply(id, { name: "unblock" });
  const first = t.claim(id);
  t.board.finishRun(first.run.id, outcome(first));
  t.clock.advance(MINUTE);
  if (t.lane(id) === "blocked") t.board.apply(id, { name: "unblock" });
  const second = t.claim(id);
  expect(second.run.intent).toBe("verify");
  pass(t, second);
  expect(t.card(id).feedback).toMatchObject([{ outcome: "fixed" }]);
});

test.each([
  ["new feedback", (t, id) => t.person(id, "And this.")],
  ["an edit of the answered item", (t, id, key) => t.person(id, "Rename it twice.", { key })],
  ["a start from scratch", (t, id) => t.board.apply(id, { name: "retry", fresh: true })],
  ...[
    ["work that is gone", () => ({ kind: "interrupted", error: "Gone.", isWorkLost: true })],
    ["a check that fails", (claim) => ({ kind: "finished", result: {}, work: workOf(claim), faults: ["It fails."] })],
  ].map(([name, outcome]) => [
    name,
    (t, id) => {
      t.board.apply(id, { name: "unblock" });
      const claim = t.claim(id);
      t.board.finishRun(claim.run.id, outcome(claim));
      t.clock.advance(MINUTE);
    },
  ]),
])("after %s, the author itself runs", (_, happen) => {
  const { t, id, key } = unchecked();
  happen(t, id, key);
  const { run, items } = t.claim(id);
  expect([run.intent, items[0].body]).toEqual(["rework", expect.stringContaining("Rename it")]);
});

test.each(["the server stops", "the card is blocked"])("if %s during verify, the author does not run again", (how) => {
  const t = testBoard();
  const id = t.cardIn("acceptance");
  t.person(id);
  const claim = t.claim(id);
  if (how.includes("blocked")) t.board.blockTask(id, { reason: "Wait." });
  const result = { replies: [{ feedback: claim.items[0].id, outcome: "fixed", body: "Done." }] };
  t.board.finishRun(claim.run.id, { kind: "interrupted", error: "Stopped.", work: workOf(claim), result });
  t.clock.advance(MINUTE);
  if (how.includes("blocked")) t.board.apply(id, { name: "unblock" });
  const next = t.claim(id);
  expect(next.run.intent).toBe("verify");
  pass(t, next);
  expect(t.card(id).feedback).toMatchObject([{ outcome: "fixed", answer: "Done." }]);
});

test("where verify fails on the base too, the reviewer gets both outputs, and nobody is told to merge", async () => {
  const t = testBoard();
  const id = t.create();
  const outputs = { work: "2 tests failed", base: "1 test failed" };
  pass(t, t.claim(id), { command: "cargo test", result: "fails_on_base", outputs });
  const review = t.claim(id);
  const job = jobFor(t.context, review, null, async () => {});
  expect(job.prompt(job.brief, null)).toMatch(/On the work:.*2 tests failed.*On the base:.*1 test failed/s);
  expect(await job.context()).toContainEqual(expect.objectContaining({ name: "verify-base.log", text: outputs.base }));
  t.judge(review, { verdict: "approve" });
  const { lane, turn, verified } = t.card(id);
  expect([lane, verified]).toEqual(["acceptance", { command: "cargo test", result: "fails_on_base" }]);
  expect(turn.detail).toMatch(/on the base too.*try it yourself/);
  expect([/merge it/i.test(turn.detail), mayMerge(t.context, t.store.cards.get(id))]).toEqual([false, false]);
});

test("a verify that failed stays in the way after a person's push", () => {
  const t = testBoard({ defaults: { verify: ["cargo", "test"] } });
  const id = t.create();
  pass(t, t.claim(id), { command: "cargo test", result: "fails_on_base" });
  t.judge(t.claim(id), { verdict: "approve" });
  t.link(id, { head: "typo" });
  t.judge(t.claim(id), { verdict: "approve" });
  expect(t.card(id).turn.detail).toMatch(/failed on an earlier commit, and has not run since.*try it yourself/);
});

test("the turn and the tile say the phase, which keeps a waiting run's lease", () => {
  const t = testBoard();
  const id = t.create();
  const { onPhase } = jobFor(t.context, t.claim(id), null);
  function told() {
    const tile = { id, may_write: true };
    withDoing({ columns: { running: { cards: [tile] }, review: { cards: [] } } }, t.context, () => "npm test");
    return [t.card(id).turn.detail, tile.doing];
  }
  onPhase("setup");
  expect(told()).toEqual(Array(2).fill("The setup is running, before the agent starts."));
  for (let waited = 0; waited < 3 * HOUR; waited += 10 * MINUTE) {
    onPhase("port");
    t.clock.advance(10 * MINUTE);
    t.pass();
  }
  onPhase(null);
  expect(told()).toEqual(["The author is at work.", "npm test"]);
  onPhase("verify");
  expect(told()).toEqual(Array(2).fill("The verify command is running on the author's work."));
  expect(t.card(id).runs).toHaveLength(1);
});

test.each([
  [undefined, {}, true],
  ["main", {}, true],
  ["develop", { base: "develop" }, true],
  ["someones-branch", {}, false],
])("the base %s, under %j, is trusted: %s", (base, defaults, isTrusted) => {
  const t = testBoard({ defaults });
  expect(jobFor(t.context, t.claim(t.create({ base })), null).trustsBase).toBe(isTrusted);
});
