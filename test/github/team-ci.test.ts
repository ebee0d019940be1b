import { describe, expect, test } from "vitest";
import { MINUTE, SECOND } from "../support/clock.js";
import { report, requiring, teamWorld } from "./team.js";

const UNTOUCHED = { lane: "acceptance", review_rounds: 0, feedback: [] };

describe("a failure that is not the author's", () => {
  test.each([
    ["a ruleset", (repo) => repo.addRuleset({ rules: [requiring("unit")] })],
    ["classic protection", (repo) => repo.protectedByChecks.set("main", ["unit"])],
  ])("is any but a required check's, by %s", async (_, protect) => {
    const world = await teamWorld();
    protect(world.repo);
    const { pull } = await world.accepted();
    await report(world, pull.head, { coverage: "failure" });
    expect(world.card()).toMatchObject(UNTOUCHED);
    await report(world, pull.head, { unit: "failure" });
    expect((await world.nextRun("author")).feedback).toMatchObject([{ author: "unit" }]);
  });

  test("is one that ignore_checks names", async () => {
    const world = await teamWorld({ defaults: { ignore_checks: ["codecov/*", "Preview"] } });
    const { pull } = await world.accepted();
    await report(world, pull.head, { "codecov/patch": "failure", preview: "failure" });
    expect(world.card()).toMatchObject(UNTOUCHED);
    await report(world, pull.head, { "preview (docs)": "failure" });
    expect((await world.nextRun("author")).feedback).toMatchObject([{ author: "preview (docs)" }]);
  });

  test("is one that the base has too, and the status says so until a re-run passes", async () => {
    const world = await teamWorld({ rules: [requiring("unit")] });
    const { pull } = await world.accepted();
    await report(world, "main", { unit: "failure" });
    await report(world, pull.head, { unit: "failure" });
    expect(world.card()).toMatchObject({ ...UNTOUCHED, runs: [{}], checks: { inherited: ["unit"] } });
    expect(world.statusComments(pull.number)[0]).toMatch(/Failing on the base too.*unit.*Run the failed checks again/);

    await report(world, "main", { unit: "success" });
    await world.restart();
    expect(world.card()).toMatchObject(UNTOUCHED);
    await report(world, pull.head, { unit: "success" });
    expect(world.statusComments(pull.number)[0]).toContain("The author is done. Merge it");
  });

  test("is withdrawn by a re-run that passes, and its round refunded", async () => {
    const world = await teamWorld({ rules: [requiring("unit")], defaults: { settle: "auto" } });
    const { pull } = await world.accepted();
    await report(world, pull.head, { unit: "failure" });
    expect(world.card()).toMatchObject({ lane: "ready", review_rounds: 1 });
    await report(world, pull.head, { unit: "success" });
    await world.advance(10 * SECOND);
    expect(world.card()).toMatchObject({ ...UNTOUCHED, runs: [{}], feedback: [{ state: "withdrawn" }] });
  });
});

test("one head bounces once, however many checks fail and whenever", async () => {
  const world = await teamWorld({ defaults: { settle: "auto" } });
  const { pull } = await world.accepted();
  await report(world, pull.head, { unit: "failure" });
  await report(world, pull.head, { lint: "failure" });
  await world.advance(10 * SECOND);
  const run = await world.nextRun("author");
  expect(run.feedback.map(({ author }) => author)).toEqual(["unit", "lint"]);
  await report(world, pull.head, { slow: "failure" });
  await run.finish({ result: { replies: run.replies("declined", "The runner is out of disk.") } });
  await report(world, pull.head, { slower: "failure", unit: "failure" });
  await world.advance(10 * SECOND);
  expect(world.card()).toMatchObject({ lane: "acceptance", review_rounds: 1, runs: [{}, {}] });
  expect(world.statusComments(pull.number)[0]).toMatch(/Still failing.*lint.*slow.*slower.*unit/);
});

describe("required checks that are pending", () => {
  test("keep the status from saying merge, and the requester from being called", async () => {
    const world = await teamWorld({ rules: [requiring("unit", "lint", "kanbounce")] });
    const { pull } = await world.accepted();
    await report(world, pull.head, { unit: "success" });
    expect(world.statusComments(pull.number)[0]).toMatch(/^\*\*Waiting.*required checks: \S*lint\S*\./s);
    expect(world.statusComments(pull.number)[0]).not.toMatch(/ready|merge it/i);
    expect(pull.requestedReviewers).toEqual([]);
    world.repo.commitStatus("ci[bot]", pull.head, { context: "lint", state: "success" });
    await world.rest();
    expect(world.statusComments(pull.number)[0]).toContain("Merge it");
    expect(pull.requestedReviewers).toEqual(["maintainer"]);

    world.repo.push("teammate", pull.head, { "more.txt": "more\n" });
    await world.rest();
    expect(world.card().checks.pending).toEqual(["unit", "lint"]);
  });

  test("follow a change to the rules, of which no webhook tells", async () => {
    const world = await teamWorld({ rules: [requiring("old name")], config: { reconcile_every: "5m" } });
    const { pull } = await world.accepted();
    await report(world, pull.head, { unit: "success" });
    expect(world.card().checks.pending).toEqual(["old name"]);
    world.repo.rulesets[0].rules = [requiring("unit")];
    await world.advance(15 * MINUTE);
    expect(world.statusComments(pull.number)[0]).toContain("Merge it");
    expect(pull.requestedReviewers).toEqual(["maintainer"]);
  });
});
