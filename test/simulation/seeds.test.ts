import { expect, test } from "vitest";
import { addTally, describeFailure } from "./report.js";
import { simulate } from "./simulate.js";

const SEEDS = 200;
/** Seeds in which nothing happens would keep every promise. */
const LEAST = {
  "agents: runs started": 600,
  "agents: screener nonsense": 3,
  "agents: screener sort": 20,
  "answers that name a fix": 150,
  "cards at rest: done": 20,
  "cards judged while faults went on": 200,
  "children: freed": 5,
  "children: orphaned": 5,
  "commands answered": 100,
  "context: kept": 4,
  "context: linked issues of strangers": 30,
  "context: linked issues with writers' words": 100,
  "done cards whose work is on the default branch": 40,
  "faults: failure after a write": 100,
  "faults: list lagged": 500,
  "faults: new token refused": 500,
  "faults: server crash": 100,
  "faults: webhook dropped": 1000,
  "feedback: answered": 150,
  "feedback: ignored, and kept as context": 8,
  "feedback: screened, and kept as context": 5,
  "people: acceptAndPush": 20,
  "people: approve": 20,
  "plans: accepted more than once": 10,
  "plans: done": 6,
  "plans: held by a cancelled step": 1,
  "plans: invalid": 5,
  "plans: revised": 3,
  "plans: steps with a card and a sub-issue": 50,
  "reviews only: posted": 8,
  "reviews only: posted on a fork's": 0,
  "stacks: branches deleted from under a card": 4,
  "stacks: cards stacked": 15,
  "stacks: cards whose base was merged": 10,
  "stacks: followed the branch below": 3,
  "stacks: moved off a squashed branch": 2,
};

test(`${SEEDS} seeds keep the promises`, { timeout: 600_000 }, async () => {
  const tally = {};
  for (let seed = 1; seed <= SEEDS; seed++) {
    const outcome = await simulate(seed);
    if (outcome.violations.length > 0) expect.fail(describeFailure(outcome));
    addTally(tally, outcome.tally);
  }
  for (const [what, least] of Object.entries(LEAST)) expect(tally[what], what).toBeGreaterThan(least);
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
