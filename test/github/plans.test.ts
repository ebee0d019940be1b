import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Board } from "../../src/core/board/board.js";
import { person } from "../../src/core/model/actors.js";
import { MINUTE } from "../support/clock.js";
import { jobsWorld, step, WAYS } from "./jobs.js";

const TWO = [step("a"), step("b", "a")];

test.for(WAYS)("a plan is revised, accepted twice and carried out once, by %s", async (way) => {
  const { world, repo, proposed, say, run, write, merge, lanes } = await jobsWorld({ way });
  await proposed([step("a")]);
  await say(1, "Split it.");
  await run("planner", 1, { files: { "dropped.txt": "x" }, result: { summary: "Split.", plan: TWO.toReversed() } });
  repo.comment("teammate", 1, "/kanban accept");
  await say(1, "/kanban accept");
  expect(repo.subIssues.get(1).map(({ title }) => title)).toEqual(["Step a", "Step b"]);
  expect(lanes()).toEqual(["todo", "running", "todo"]);

  await write(2, { "a.txt": "a\n" });
  await merge(2, "squash");
  expect(world.statusComments(1)).toEqual([
    expect.stringMatching(/1\. \[x\] .*K2, done.*\n2\. \[ \] .*K3, with the author/),
  ]);
  const second = await write(3, { "b.txt": "b\n" });
  for (const told of ["Write a.txt.", "All of it."]) expect(second.prompt).toContain(told);
  expect(Object.values(second.files).join()).toContain("Wrote a.txt.");
  await merge(3, "merge");
  expect(repo.issues.map(({ state }) => state)).toEqual(["closed", "closed", "closed"]);
  expect(repo.readFile("dropped.txt")).toBeNull();
  expect([world.botComments(2), world.botComments(3)]).toEqual([[], []]);
});

test("a plan that is routed to another author is planned by that one", async () => {
  const { world, proposed } = await jobsWorld();
  await proposed(TWO);
  world.board.routeFeedbackToAuthor(1, { feedback: "Split it.", author: "spare" });
  await world.nextRun("planner");
  expect(world.card().runs.at(-1).profile).toBe("spare");
});

test.for([
  [[], "no `plan`"],
  [[step("a", "b"), step("b", "a")], "cycle"],
  [[step("a"), step("a")], "Two steps"],
  [[step("a", "z")], "no step"],
  [[{ ...step("a"), repo: "acme/none" }], "cannot work"],
  [[{ ...step("a"), title: " \u200b" }], "a title"],
  [[{ ...step("a"), body: "x".repeat(40_001) }], "over 40000"],
  [[{ ...step("a"), body: "\0" }], "has NUL"],
  [Array.from({ length: 21 }, (_, at) => step(`s${at}`)), "limit is 20"],
])("an invalid plan goes back to the planner: %#", async ([plan, reason]) => {
  const { world, proposed } = await jobsWorld();
  await proposed(plan);
  expect((await world.nextRun("planner")).prompt).toContain(reason);
});

test("a planner that never gives a valid plan is stopped", async () => {
  const { world, proposed, run } = await jobsWorld();
  await proposed([]);
  for (let round = 0; round < 8 && world.waitingRuns.length > 0; round++) await run("planner", 1, {});
  expect([world.waitingRuns, world.card().turn.who]).toEqual([[], "maintainer"]);
});

test("an accept that was said before the plan changed accepts nothing", async () => {
  const { world, repo, proposed, say, hear } = await jobsWorld({ way: "polling" });
  await proposed([step("a")]);
  await say(1, "Split it.");
  const planner = await world.nextRun("planner");
  repo.comment("teammate", 1, "/kanban accept");
  await world.advance(5000);
  await planner.finish({ result: { plan: TWO } });
  await hear();
  expect(world.cards.map(({ lane }) => lane)).toEqual(["acceptance"]);
});

test("lost answers and a restart make each sub-issue once", { tags: "main" }, async () => {
  const { world, repo, planned } = await jobsWorld();
  const lost = new Set();
  world.intercept = async (request, answer) => {
    const response = await answer();
    if (request.method !== "POST" || !/issues$/.test(request.url) || lost.has(request.url)) return response;
    lost.add(request.url);
    return new Response("{}", { status: 502 });
  };
  await planned(TWO);
  await world.restart();
  await world.advance(5 * MINUTE);
  expect([lost.size, repo.issues.length, repo.subIssues.get(1).length]).toEqual([2, 3, 2]);
  expect(world.cards.map(({ issue }) => issue)).toEqual([1, 2, 3]);
});

test("a cancelled step leaves the plan to a person, who is told which", async () => {
  const { world, repo, planned, say, write, merge } = await jobsWorld();
  await planned([step("a"), step("b")]);
  await say(3, "/kanban cancel");
  await write(2, { "a.txt": "a\n" });
  await merge(2, "merge");
  expect(world.card().turn).toMatchObject({ who: "maintainer", detail: expect.stringMatching(/step.*K3/) });
  world.board.unlinkParent(1, 3);
  await world.rest();
  expect([world.card().lane, repo.issue(1).state]).toEqual(["done", "closed"]);
});

test("a step that is stopped before its sub-issue is opened says why there", async () => {
  const { world, proposed, hear } = await jobsWorld();
  await proposed(TWO);
  world.board.acceptTask(1);
  world.board.archiveTask(2);
  await hear();
  expect(world.botComments(world.card(3).issue)).toEqual([expect.stringContaining("K2 was archived")]);
});

test("a plan that is paused or cancelled says which steps go on, and so do they", async () => {
  const { world, planned, say, write, merge, lanes } = await jobsWorld();
  await planned(TWO);
  for (const command of ["pause", "cancel"]) {
    await say(1, `/kanban ${command}`);
    expect(world.botComments(1).at(-1)).toMatch(/steps go on.*K2, K3/);
  }
  expect(world.card(3).cautions).toEqual([expect.stringContaining("Its plan K1 was given up")]);
  await write(2, { "a.txt": "a\n" });
  await merge(2, "merge");
  expect(world.statusComments(1)).toEqual([expect.stringMatching(/steps go on.*: K3\./)]);
  expect(() => world.board.moveCard(1, "acceptance")).toThrow("no plan that waits");
  world.board.moveCard(1, "todo");
  expect([lanes(), world.card(3).cautions]).toEqual([["todo", "done", "running"], []]);
});

test("a step in another repository needs someone who can write there", async () => {
  const { world, repo, proposed, say } = await jobsWorld();
  const other = world.github.createRepository("acme/gadgets", { roles: { maintainer: "admin" } });
  await world.restart();
  await proposed([{ ...step("a"), repo: "Acme/Gadgets" }]);
  await say(1, "/kanban accept", "teammate");
  expect(world.botComments(1).at(-1)).toContain("Step 1 is in a repository that you cannot write to.");
  expect(world.botComments(1).at(-1)).not.toMatch(/gadgets/i);
  await say(1, "/kanban accept");
  expect(repo.subIssues.get(1)).toEqual([other.issue(1)]);
  expect((await world.nextRun("author", 2)).prompt).not.toContain("All of it.");
});

test("the steps of a stranger's issue wait to be allowed", async () => {
  const { world, repo, planned, write, say } = await jobsWorld();
  await planned([step("a")], "stranger");
  await write(2, { "a.txt": "a\n" });
  expect([repo.pulls, world.card(2).hold?.reason]).toEqual([[], expect.stringContaining("allow")]);
  await say(2, "/kanban allow");
  expect(repo.pulls).toHaveLength(1);
});

test("a plan with no issue makes cards with none, and the day's runs cover it", async () => {
  const { world, repo, run, lanes } = await jobsWorld({ config: { limits: { runs_per_day: 2 } } });
  world.board.createTask({ title: "Large", repo: "acme/widgets", plan: true });
  await run("planner", 1, { result: { plan: [step("a"), step("b")] } });
  world.board.acceptTask(1);
  await world.rest();
  expect([repo.issues, lanes(), world.card(3).hold.reason]).toEqual([[], ["todo", "running", "ready"], "run_limit"]);
});

test("a local step starts with the work of all its parents", async () => {
  const { world, run, write, lanes } = await jobsWorld();
  const path = join(world.home, "local");
  execFileSync("git", ["init", "-q", "-b", "main", path]);
  execFileSync("git", [
    "-C",
    path,
    "-c",
    "user.name=T",
    "-c",
    "user.email=t@example.invalid",
    "commit",
    "-q",
    "--allow-empty",
    "-m",
    "Start",
  ]);
  world.board.createTask({ title: "Large", workspacePath: path, plan: true });
  await run("planner", 1, { result: { plan: [step("a"), step("b"), step("c", "a"), step("d", "b", "c")] } });
  world.board.acceptTask(1);
  const complete = async (id) => {
    await world.until(() => world.card(id).lane !== "running");
    world.board.completeTask(id);
  };
  await write(2, { "a.txt": "a\n" });
  await complete(2);
  await write(3, { "b.txt": "b\n" });
  await complete(3);
  await run("author", 4, { result: { nothing_to_do: "It is there." } });
  await world.until(() => lanes()[3] !== "running");
  const last = await world.nextRun("author", 5);
  expect([last.read("a.txt"), last.read("b.txt")]).toEqual(["a\n", "b\n"]);
});

test("what the planner cost counts against the day's dollars", async () => {
  const { world, repo, say } = await jobsWorld({ config: { limits: { usd_per_day: 1 } } });
  repo.openIssue("maintainer", { title: "Large" });
  await say(1, "/kanban plan");
  world.runner.waiting
    .pop()
    .end({ kind: "finished", result: { plan: TWO }, work: null, faults: [], notes: [], usage: { costUsd: 2 } });
  await world.advance(5000);
  await say(1, "/kanban accept");
  expect([world.waitingRuns, world.card(2).hold?.reason]).toEqual([[], "daily_budget"]);
});

test("a plan and its steps name no card that their viewer cannot read", async () => {
  const { world, repo, planned } = await jobsWorld();
  const other = world.github.createRepository("acme/gadgets", { roles: { maintainer: "admin" } });
  await world.restart();
  await planned([step("a"), { ...step("b"), repo: other.fullName }]);
  const readerOf = ({ id }) => new Board(world.context, { actor: person("reader"), rights: new Map([[id, "read"]]) });
  const goingOn = "Its steps go on until each is stopped too: K2.";
  world.board.pauseTask(1);
  expect(readerOf(repo).getCard(1).cautions).toEqual([goingOn]);
  world.board.archiveTask(1);
  expect(readerOf(repo).getCard(1).turn.detail).toBe(`The card was given up. ${goingOn}`);
  expect(readerOf(repo).getCard(2).cautions).toEqual([expect.stringContaining("K1 was given up")]);
  expect(readerOf(other).getCard(3).cautions).toEqual([]);
});
