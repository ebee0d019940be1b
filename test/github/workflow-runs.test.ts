import { expect, test } from "vitest";
import { JOB_ENDS } from "../../src/fake-github/repository/index.js";
import { MINUTE, SECOND } from "../support/clock.js";
import { mentions, requiring, teamWorld } from "./team.js";

const unit = (end) => [{ name: "unit", ...(typeof end === "string" ? { conclusion: end } : end) }];

async function awaitingUnit(options) {
  const world = await teamWorld({ rules: [requiring("unit")], ...options });
  const { pull } = await world.opened();
  return { world, repo: world.repo, pull };
}

test.each([
  ["passed", "failure", unit("success")],
  ["begun again", "failure", unit({ status: "in_progress" })],
  ["queued again, with no job yet", "failure", []],
  ["cancelled for a run that passed", JOB_ENDS.replaced, unit("success")],
])("a job that a newer run of its workflow has %s starts no run and calls nobody", async (_, end, jobs) => {
  const { world, repo, pull } = await awaitingUnit({ defaults: { settle: "auto" } });
  repo.runWorkflow(pull.head, unit(end));
  // No webhook tells of a run that has no job yet, so it counts only if it is there when the failure is read.
  if (jobs.length > 0) await world.rest();
  repo.runWorkflow(pull.head, jobs);
  await world.advance(MINUTE);
  expect(world.waitingRuns).toEqual([]);
  expect(world.card()).toMatchObject({ lane: "acceptance", review_rounds: 0, cautions: [] });
  expect(world.card().turn.who).toBe(jobs[0]?.conclusion ? "maintainer" : "board");
  expect(mentions(world).join()).not.toContain("unit");
});

test.each([{ name: "Nightly" }, { event: "push" }])("a pass of the same name in %o hides no failure", async (other) => {
  const { world, repo, pull } = await awaitingUnit();
  repo.runWorkflow(pull.head, unit("failure"));
  repo.runWorkflow(pull.head, unit("success"), other);
  expect((await world.nextRun("author")).feedback).toMatchObject([{ kind: "check", author: "unit" }]);
});

test("a job that reaches its time limit is the author's", async () => {
  const { world, repo, pull } = await awaitingUnit();
  repo.runWorkflow(pull.head, unit(JOB_ENDS.timeLimit));
  expect((await world.nextRun("author")).feedback[0].body).toContain("maximum execution time of 10m");
});

test.each([
  ["payments have failed", unit(JOB_ENDS.billing)],
  ["awaiting a runner", unit(JOB_ENDS.noRunner)],
  ["not acquired", unit(JOB_ENDS.notAcquired)],
  ["It was cancelled", unit("cancelled")],
  ["approval", [], { conclusion: "action_required" }],
  ["could not start", [], { conclusion: "startup_failure" }],
])("a person is called once, and no run is paid for: %s", async (why, jobs, workflow) => {
  const { world, repo, pull } = await awaitingUnit({ config: { reconcile_every: "60s" } });
  repo.runWorkflow(pull.head, jobs, workflow);
  await world.advance(3 * MINUTE);
  expect(world.waitingRuns).toEqual([]);
  expect(world.card()).toMatchObject({ turn: { who: "maintainer" }, cautions: [expect.stringContaining(why)] });
  expect(mentions(world)).toEqual([expect.stringContaining(why)]);

  repo.runWorkflow(pull.head, unit("success"));
  await world.advance(30 * SECOND);
  expect(world.card()).toMatchObject({ lane: "acceptance", cautions: [] });
});

test.each([
  [/^\/_logs/, 503],
  [/\/logs$/, 500],
  [/\/logs$/, 410],
  [/\/annotations$/, 404],
])("a failure reaches the author though %s answers %i", async (route, status) => {
  const { world, repo, pull } = await awaitingUnit();
  world.github.fault = ({ path }) => (route.test(path) ? { status } : undefined);
  const annotations = [{ path: "a", start_line: 1, end_line: 1, annotation_level: "failure", message: "No six" }];
  repo.runWorkflow(pull.head, unit({ conclusion: "failure", summary: "1 failed", log: "##[error]", annotations }));
  await world.advance(MINUTE);
  expect((await world.nextRun("author")).feedback[0].body).toContain("1 failed");
});

test("an outage of annotations is waited out, since only they tell that a job never started", async () => {
  const { world, repo, pull } = await awaitingUnit();
  world.github.fault = ({ path }) => (path.endsWith("/annotations") ? { status: 502 } : undefined);
  repo.runWorkflow(pull.head, unit(JOB_ENDS.billing));
  await world.advance(MINUTE);
  world.github.fault = undefined;
  await world.advance(10 * MINUTE);
  expect([world.waitingRuns, world.card().cautions]).toEqual([[], [expect.stringContaining("payments")]]);
});
