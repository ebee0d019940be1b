import { describe, expect, test } from "vitest";
import { MINUTE } from "../support/clock.js";
import { ownCheck, report, requiring, reworking, teamWorld } from "./team.js";

const QUEUE = { type: "merge_queue" };
const MORE = { files: { "six.txt": "six\n" } };

async function mergeable(rules = [QUEUE, requiring("unit")]) {
  const world = await teamWorld({ rules });
  const { pull } = await world.accepted();
  await report(world, pull.head, { unit: "success" });
  return { world, pull };
}

describe("a pull request in the merge queue", () => {
  test("starts no run until it leaves", { tags: "main" }, async () => {
    const { world, pull } = await mergeable();
    world.repo.enqueue("maintainer", pull.number);
    await world.say("teammate", pull.number, "Count to six.");
    expect([world.waitingRuns, world.card().hold.reason]).toEqual([[], "merge_queue"]);
    expect(world.statusComments(pull.number)[0]).toContain("merge queue");
    world.repo.dequeue("teammate", pull.number);
    expect((await world.nextRun("author")).feedback).toMatchObject([{ body: "Count to six." }]);
  });

  test.each([
    ["that a ruleset tells of", [QUEUE, requiring("unit")], 0],
    ["that only a refused push tells of", [requiring("unit")], 1],
  ])("%s gets a run's work once it leaves", async (_, rules, pushes) => {
    const { world, pull } = await mergeable(rules);
    const run = await reworking(world, pull);
    const sent = () => world.github.requests.filter(({ path }) => path.endsWith("/git-receive-pack")).length;
    const [head, before] = [pull.headSha, sent()];
    world.github.webhooks.hold();
    world.repo.enqueue("maintainer", pull.number);
    world.github.webhooks.lose();
    await run.finish(MORE);
    expect([pull.headSha, world.card().hold.reason, sent() - before]).toEqual([head, "merge_queue", pushes]);
    await world.stop();
    world.repo.dequeue("maintainer", pull.number);
    await world.start();
    expect(world.repo.readFile("six.txt", pull.head)).toBe("six\n");
    expect(world.card().lane).toBe("acceptance");
  });

  test("that merges ahead of feedback has those items listed", async () => {
    const { world, pull } = await mergeable();
    const run = await reworking(world, pull);
    const group = world.repo.enqueue("maintainer", pull.number);
    await run.finish(MORE);
    await world.say("teammate", pull.number, "Rename the file.");
    await report(world, group, { unit: "success" });
    expect(world.card()).toMatchObject({ lane: "done", feedback: [{ state: "withdrawn" }, { state: "withdrawn" }] });
    expect(world.botComments(pull.number).at(-1)).toMatch(/finished before.*Count further.*Rename the file/s);
    expect(world.repo.readFile("six.txt", pull.head)).toBeNull();
  });
});

describe("auto-merge", () => {
  async function armed() {
    const world = await teamWorld({ rules: [requiring("unit")] });
    const { pull } = await world.accepted();
    world.repo.setAutoMerge("maintainer", pull.number, true);
    return { world, pull };
  }

  test("is turned off before the agent's next commit, and the pull request says so", async () => {
    const { world, pull } = await armed();
    await (await reworking(world, pull)).finish(MORE);
    await report(world, pull.head, { unit: "success" });
    expect(pull).toMatchObject({ state: "open", autoMergeBy: null });
    expect(world.botComments(pull.number).filter((body) => body.startsWith("Auto-merge"))).toHaveLength(1);
  });

  test("is turned off after the push, if it was turned on just before", async () => {
    const { world, pull } = await armed();
    pull.autoMergeBy = null;
    const run = await reworking(world, pull);
    world.github.fault = ({ path }) => {
      if (path.endsWith("/git-receive-pack")) pull.autoMergeBy = "maintainer";
    };
    await run.finish(MORE);
    await report(world, pull.head, { unit: "success" });
    expect(pull).toMatchObject({ state: "open", autoMergeBy: null });
  });

  test("stays on through a run that only answers", async () => {
    const { world, pull } = await armed();
    const run = await reworking(world, pull);
    await run.finish({ result: { replies: run.replies("declined") } });
    await report(world, pull.head, { unit: "success" });
    expect(world.card()).toMatchObject({ lane: "done", pull_request_state: "merged" });
  });
});

describe.each(["webhook", "polling"])("the App's check, where it is required, comes by %s", (way) => {
  async function open(rules = [QUEUE]) {
    const world = await teamWorld({ rules: [...rules, requiring("kanbounce")], config: { reconcile_every: "5m" } });
    if (way === "polling") world.github.transport = () => {};
    await world.advance(15 * MINUTE);
    return { world, hear: () => world.advance(way === "polling" ? 5 * MINUTE : 0) };
  }

  test.each([
    ["a ruleset", [QUEUE]],
    ["classic protection", []],
  ])("to a person's pull request and its merge group, in a queue that %s sets", async (_, rules) => {
    const { world, hear } = await open(rules);
    world.repo.push("teammate", "topic", { "a.txt": "a\n" });
    const pull = world.repo.openPull("teammate", { head: "topic", title: "By hand" });
    await hear();
    expect(ownCheck(world, pull.headSha).conclusion).toBe("neutral");
    const group = world.repo.enqueue("teammate", pull.number);
    await hear();
    expect([ownCheck(world, group).conclusion, pull.merge?.by]).toEqual(["success", "teammate"]);
  });

  test("to a stranger's only once a writer approves it", async () => {
    const { world, hear } = await open();
    world.repo.push("stranger", "patch", { "a.txt": "a\n" }, { fork: "stranger" });
    const pull = world.repo.openPull("stranger", { head: "stranger:patch", title: "Patch" });
    world.repo.review("reader", pull.number, { state: "approved" });
    await hear();
    expect(world.writes).toEqual([]);
    world.repo.review("teammate", pull.number, { state: "approved" });
    await hear();
    expect(ownCheck(world, pull.headSha).conclusion).toBe("neutral");
  });
});

describe("the App's check on a person's pull request", () => {
  test("is absent until it is required, and then reaches those already open, on any base", async () => {
    const world = await teamWorld({ config: { reconcile_every: "15m" } });
    for (const branch of ["topic", "release", "fix"]) world.repo.push("teammate", branch, { [branch]: "a\n" });
    const early = world.repo.openPull("teammate", { head: "topic", title: "By hand" });
    await world.advance(30 * MINUTE);
    expect(world.writes).toEqual([]);
    world.repo.addRuleset({ branches: ["main", "release"], rules: [requiring("kanbounce")] });
    await world.advance(15 * MINUTE);
    const backport = world.repo.openPull("teammate", { head: "fix", base: "release", title: "Backport" });
    await world.rest();
    expect([early, backport].map(({ headSha }) => ownCheck(world, headSha)?.conclusion)).toEqual([
      "neutral",
      "neutral",
    ]);
  });

  test("never passes a card's commit, on whatever branch", async () => {
    const world = await teamWorld({ rules: [requiring("kanbounce")], defaults: { second_approval: true } });
    const { pull } = await world.accepted();
    world.repo.site.git.setRef(world.repo.id, "refs/heads/copy", pull.headSha);
    world.repo.refsMoved("maintainer");
    world.repo.openPull("maintainer", { head: "copy", title: "The same commit" });
    await world.rest();
    expect(ownCheck(world, pull.headSha).conclusion).toBe("action_required");
  });
});
