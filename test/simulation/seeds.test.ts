import { expect, test } from "vitest";
import { addTally, describeFailure } from "./report.js";
import { simulate } from "./simulate.js";

const SEEDS = 320;
/** Seeds in which nothing happens would keep every promise. */
const LEAST = {
  "agents: runs started": 600,
  "agents: screener nonsense": 3,
  "agents: screener sort": 20,
  "answers that name a fix": 150,
  "cancels: kept through a triager's reopening": 2,
  "cancels: undone by a writer": 1,
  "cards at rest: done": 20,
  "cards judged while faults went on": 200,
  "cards whose issue has gone": 5,
  "children: freed": 5,
  "children: orphaned": 5,
  "commands answered": 100,
  "context: kept": 4,
  "context: linked issues of strangers": 30,
  "context: linked issues with writers' words": 100,
  "deleted comments looked for": 20,
  "done cards whose work is on the default branch": 40,
  "faults: failure after a write": 100,
  "faults: list lagged": 500,
  "faults: new token refused": 500,
  "faults: server crash": 100,
  "faults: webhook dropped": 1000,
  "feedback: answered": 150,
  "feedback: ignored, and kept as context": 8,
  "feedback: screened, and kept as context": 5,
  "findings: ended by a reviewer": 5,
  "findings: ended by a writer": 1,
  "findings: ended by its answer": 10,
  "findings: repeated": 8,
  "former pull requests that were reopened": 0,
  "last words: adopt after a cancel": 1,
  "last words: assign": 5,
  "last words: cancel": 20,
  "last words: freed from a block": 10,
  "last words: freed from a schedule": 8,
  "last words: from several places": 30,
  "last words: labeled after a cancel": 3,
  "last words: pause": 15,
  "last words: reopened after a cancel": 1,
  "last words: start after a cancel": 0,
  "last words: stop": 30,
  "last words: within one second": 4,
  "lists lagged: /commits/N/check-runs": 100,
  "lists lagged: /commits/N/status": 100,
  "lists lagged: /graphql": 5,
  "lists lagged: /issues/N/events": 100,
  "lists lagged: /issues/N/timeline": 30,
  "lists lagged: /pulls": 8,
  "lists lagged: /pulls/N/comments": 100,
  "lists lagged: /pulls/N/reviews": 100,
  "people: acceptAndPush": 20,
  "people: approve": 20,
  "people: closings and reopenings by those who cannot write": 8,
  "people: issues deleted": 4,
  "people: issues transferred": 4,
  "plans: accepted more than once": 10,
  "plans: done": 6,
  "plans: held by a cancelled step": 1,
  "plans: invalid": 5,
  "plans: revised": 3,
  "plans: steps with a card and a sub-issue": 50,
  "questions: answered": 30,
  "questions: mentions answered": 3,
  "questions: on a stranger's words": 3,
  "questions: told why not": 2,
  "reviews only: posted on a fork's": 0,
  "reviews only: posted": 8,
  "stacks: branches deleted from under a card": 4,
  "stacks: cards stacked": 15,
  "stacks: cards whose base was merged": 10,
  "stacks: followed the branch below": 3,
  "stacks: moved off a squashed branch": 2,
  "stories with one pull request's number in two repositories": 8,
};

test(`${SEEDS} seeds keep the promises`, { timeout: 600_000 }, async () => {
  const tally = {};
  for (let seed = 1; seed <= SEEDS; seed++) {
    const outcome = await simulate(seed);
    if (outcome.violations.length > 0) expect.fail(describeFailure(outcome));
    addTally(tally, outcome.tally);
  }
  for (const [what, least] of Object.entries(LEAST)) expect.soft(tally[what], what).toBeGreaterThan(least);
});

test("a seed always gives the same trace, and no other seed does", async () => {
  const play = async () => {
    const traces = [];
    for (let seed = 1; seed <= 10; seed++) traces.push((await simulate(seed)).trace.join("\n"));
    return traces;
  };
  const first = await play();
  expect(await play()).toEqual(first);
  expect(new Set(first).size).toBe(first.length);
  expect(first.join()).toContain("CRASHES");
});
