import { expect, test } from "vitest";
import { jobClaims } from "../support/issuer.js";
import { BOT, createWorld } from "../support/world.js";
import { openSite } from "./site.js";

const BUMPER = "dependabot[bot]";
const STEPS = [
  { key: "a", title: "First", body: "", after: [] },
  { key: "b", title: "Second", body: "", after: ["a"] },
];

function steer(world, body, { actor = "maintainer", ...more } = {}) {
  const claims = jobClaims(world.repo, actor, more);
  const numbers = ["repository_id", "run_id", "run_attempt"].map((name) => [name, Number(claims[name])]);
  return world.app.steer({ ...claims, ...Object.fromEntries(numbers) }, body);
}

function openPull(repo, by, branch, fork) {
  const commit = repo.push(by, branch, { [`${branch}.txt`]: "a" }, { fork });
  return { commit, pr: repo.openPull(by, { head: fork ? `${fork}:${branch}` : branch, title: branch }).number };
}

test("a workflow asks for a plan, sends it back and accepts it", async () => {
  const world = await createWorld();
  const { card } = await steer(world, { command: "create", title: "Feeds", plan: true });
  await (await world.nextRun("planner")).finish({ result: { summary: "One.", plan: STEPS.slice(0, 1) } });
  expect(await steer(world, { command: "route", card, feedback: "Split it." })).toMatchObject({ outcome: "routed" });
  const again = await world.nextRun("planner");
  await again.finish({ result: { summary: "Two.", plan: STEPS, replies: again.replies("fixed") } });
  expect(await steer(world, { command: "accept", card })).toMatchObject({ outcome: "accepted", lane: "todo" });
  await steer(world, { command: "accept", card, step: "another" });
  expect(world.cards.map(({ step_of }) => step_of)).toEqual([null, card, card]);
});

test("a fork is reviewed only at a head that the call names, and not at an agent's wish", async () => {
  const profiles = { writer: { command: ["true"], sandbox: "none" }, critic: { command: ["true"] } };
  const world = await createWorld({ config: { profiles } });
  // No agent runs, so it does not matter whether this machine can confine one.
  world.context.host = { ...world.context.host, profileProblem: () => null };
  const { pr, commit } = openPull(world.repo, "stranger", "patch", "stranger");
  const review = (more, run) => steer(world, { command: "review", pr, ...more }, run);
  await expect(review()).rejects.toThrow("must name the commit");
  await expect(review({ commit: "0".repeat(40) })).rejects.toThrow("is not the head");
  await expect(review({ commit }, { actor: BOT, event_name: "push" })).rejects.toThrow("cannot review");
  await expect(review({ commit }, { actor: "stranger", event_name: "issue_comment" })).rejects.toThrow("write access");
  expect(world.cards).toEqual([]);
  expect(await review({ commit }, { run_id: "77" })).toMatchObject({ card: 1, outcome: "reviewing" });
  expect(await review({ commit }, { run_id: "77" })).toMatchObject({ card: 1, repeated: true });
  expect(world.card()).toMatchObject({ kind: "review", head: commit });
});

test("a workflow adopts only a listed bot's pull request, and the work waits to be allowed", async () => {
  const world = await createWorld({ defaults: { adopt_from: ["dependabot"] } });
  world.repo.roles.set(BUMPER, "write");
  const [own, bump] = [openPull(world.repo, "maintainer", "mine"), openPull(world.repo, BUMPER, "bump")];
  const adopt = ({ pr }, run) => steer(world, { command: "adopt", pr }, run);
  await expect(adopt(own)).rejects.toThrow("not from a bot in adopt_from");
  await expect(adopt(bump, { actor: BOT, event_name: "push" })).rejects.toThrow("cannot adopt");
  expect(await adopt(bump)).toMatchObject({ card: 1, outcome: "adopted", title: "bump" });
  expect(await adopt(bump, { run_id: "77" })).toMatchObject({ card: 1, outcome: "unchanged" });
  await steer(world, { command: "route", card: 1, feedback: "It fails." });
  await (await world.nextRun("author")).finish({ files: { "fix.txt": "fix" } });
  expect(world.card().hold.reason).toBe("awaiting_allow");
  expect(world.repo.branchHead("bump")).toBe(bump.commit);
  world.repo.closePull(BUMPER, bump.pr);
  await world.rest();
  expect(world.card().lane).toBe("archived");
});

test("the action passes plan on, and reviews the event's pull request", { timeout: 60_000 }, async () => {
  const site = await openSite();
  expect((await site.step({ command: "create", title: "Feeds", plan: "maybe" })).log).toContain("true or false");
  await site.step({ command: "create", title: "Feeds", plan: "true" });
  expect(site.card().kind).toBe("plan");
  site.repo.push("maintainer", "main", { ".github/kanbounce.yml": "reviewer: writer\n" });
  await site.github.delivered();
  const { pr, commit } = openPull(site.repo, "teammate", "mine");
  const event = { pull_request: { number: pr, head: { sha: commit } } };
  expect((await site.step({ command: "review" }, { event })).outputs).toMatchObject({
    card: "2",
    outcome: "reviewing",
  });
});
