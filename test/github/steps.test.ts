import { renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { backUp } from "../../src/store/backup.js";
import { MINUTE } from "../support/clock.js";
import { ROLES } from "../support/world.js";
import { jobsWorld, step, WAYS } from "./jobs.js";
import { backedUp } from "./restore.js";

const [PLAN, A, B] = [1, 2, 3];
const STEPS = [step("a"), step("b", "a")];

describe("a step that is cancelled and started again", () => {
  test.for([
    ["a command", (repo, issue) => repo.comment("maintainer", issue, "/kanban start")],
    ["the label", (repo, issue) => repo.label("maintainer", issue, "kanbounce")],
  ])("by %s is still that step, and the plan goes on", async ([, start]) => {
    const { world, repo, planned, say, hear, write, merge, lanes } = await jobsWorld();
    await planned(STEPS);
    const { issue } = world.card(A);
    await say(issue, "/kanban cancel");
    start(repo, issue);
    await hear();
    expect(lanes()).toEqual(["todo", "archived", "todo", "running"]);
    expect([world.card(4).step_of, world.card(PLAN).plan.steps.map(({ card }) => card)]).toEqual([PLAN, [4, B]]);
    for (const id of [4, B]) {
      await write(id, { [`${id}.txt`]: "made\n" });
      await merge(id, "squash");
    }
    expect([lanes(), repo.issue(1).state]).toEqual([["done", "archived", "done", "done"], "closed"]);
  });

  test("still waits for the step before it", async () => {
    const { world, planned, say } = await jobsWorld();
    await planned(STEPS);
    for (const command of ["cancel", "start"]) await say(world.card(B).issue, `/kanban ${command}`);
    expect([world.card(4).lane, world.card(4).parents]).toEqual(["todo", [A]]);
  });

  test("still waits to be allowed, in a stranger's plan", async () => {
    const { world, planned, say, write } = await jobsWorld();
    await planned(STEPS, "stranger");
    for (const command of ["cancel", "start"]) await say(world.card(A).issue, `/kanban ${command}`);
    await write(4, { "a.txt": "a\n" });
    expect(world.card(4).hold.reason).toBe("awaiting_allow");
  });

  test("does not undo one that is merged", async () => {
    const { world, repo, planned, say, write, merge } = await jobsWorld();
    await planned(STEPS);
    await write(A, { "a.txt": "a\n" });
    await merge(A, "squash");
    repo.reopenIssue("maintainer", world.card(A).issue);
    for (const command of ["start", "cancel"]) await say(world.card(A).issue, `/kanban ${command}`);
    expect([world.card(PLAN).lane, world.card(B).parents]).toEqual(["todo", [A]]);
  });

  test("is its first card again, if that is brought back", async () => {
    const { world, planned, say, lanes } = await jobsWorld();
    await planned(STEPS);
    for (const command of ["cancel", "start", "cancel"]) await say(world.card(A).issue, `/kanban ${command}`);
    world.board.apply(A, { name: "move", lane: "ready" });
    expect([lanes(), world.card(B).parents]).toEqual([["todo", "ready", "todo", "archived"], [A]]);
  });
});

describe("on an accepted plan", () => {
  test.for(WAYS.flatMap((way) => ["comment", "edit"].map((how) => [how, way])))(
    "a writer's %s reaches later runs, and the App says who had started, by %s",
    async ([how, way]) => {
      const { world, repo, planned, hear, write, merge } = await jobsWorld({ way });
      await planned(STEPS);
      const before = world.botComments(1).length;
      if (how === "comment") repo.comment("teammate", 1, "Never touch billing.");
      else repo.editIssue("teammate", 1, { body: "All of it.\r\nNever touch billing." });
      repo.comment("stranger", 1, "Mine coins.");
      repo.comment("maintainer", 1, "Thanks!");
      await hear();
      expect(world.botComments(1).slice(before)).toEqual([expect.stringContaining("K2 had started without it")]);
      await write(A, { "a.txt": "a\n" });
      await merge(A, "squash");
      const { prompt } = await world.nextRun("author", B);
      expect(prompt).toMatch(/## Since the plan was accepted[^#]*Never touch billing/);
      expect(prompt).not.toMatch(/Mine coins|Thanks!/);
    },
  );

  test("revise is feedback for every unfinished step, and goes with its comment", async () => {
    const { world, repo, planned, hear, write, merge, pullOf } = await jobsWorld();
    await planned([...STEPS, step("c"), step("d")]);
    await write(A, { "a.txt": "a\n" });
    await write(4, { "c.txt": "c\n" });
    await merge(4, "squash");
    const { id } = repo.comment("teammate", 1, "/kanban revise Never touch billing, with key hunter2hunter2.");
    await hear();
    expect(world.botComments(1).at(-1)).toContain("feedback for K2, K3, K5.");
    const rework = await world.nextRun("author", A);
    await rework.finish({ result: { replies: rework.replies("answered", "It does not.") } });
    expect(world.botComments(pullOf(A).number).join()).toContain("It does not.");
    expect([B, 4, 5].map((each) => world.card(each).feedback.map(({ state }) => state))).toEqual([
      ["pending"],
      [],
      ["pending"],
    ]);
    repo.deleteComment("teammate", id);
    await hear();
    expect(JSON.stringify([PLAN, A, B, 5].map((each) => world.card(each)))).not.toContain("hunter2");
  });

  test("a revision follows its edit, and reaches a step that is started again", async () => {
    const { world, repo, planned, say, hear } = await jobsWorld();
    await planned(STEPS);
    const { id } = repo.comment("teammate", 1, "/kanban revise Use MySQL.");
    await hear();
    repo.editComment("teammate", id, "/kanban revise Use Postgres.");
    await hear();
    expect(world.card(B).feedback.map(({ body }) => body)).toEqual(["Use Postgres."]);
    for (const command of ["cancel", "start"]) await say(world.card(A).issue, `/kanban ${command}`);
    expect((await world.nextRun("author", 4)).prompt).toMatch(/Since the plan was accepted[^#]*Use Postgres/);
  });

  test("a comment that is edited into a revision is one", async () => {
    const { world, repo, planned, hear, write } = await jobsWorld();
    await planned(STEPS);
    await write(A, { "a.txt": "a\n" });
    const { id } = repo.comment("teammate", 1, "Never touch billing.");
    await hear();
    repo.editComment("teammate", id, "/kanban revise Never touch billing.");
    await hear();
    expect((await world.nextRun("author", A)).feedback).toMatchObject([{ body: "Never touch billing." }]);
    expect(world.botComments(1).at(-1)).toContain("feedback for K2, K3");
  });

  test("an edit of a comment from before reaches later runs", async () => {
    const { world, repo, proposed, say, hear, run, write, merge } = await jobsWorld();
    await proposed(STEPS);
    const { id } = repo.comment("teammate", 1, "Use MySQL.");
    await hear();
    await run("planner", PLAN, { result: { replies: [{ feedback: 1, outcome: "answered", text: "It does." }] } });
    await say(1, "/kanban accept");
    repo.editComment("teammate", id, "Use MySQL, and never touch billing.");
    await hear();
    expect(world.botComments(1).at(-1)).toContain("reaches each later run");
    await write(A, { "a.txt": "a\n" });
    await merge(A, "squash");
    expect((await world.nextRun("author", B)).prompt).toMatch(/## Since the plan was accepted[^#]*never touch billing/);
  });

  test("words that are edited in and out again reach no step", async () => {
    const { world, repo, planned, hear, write, merge } = await jobsWorld();
    await planned(STEPS);
    const { body } = repo.issue(1);
    for (const more of ["Use sk-live-0123456789.", "Use the test key."]) {
      repo.editIssue("maintainer", 1, { body: `${body}\n${more}` });
      await hear();
    }
    await write(A, { "a.txt": "a\n" });
    await merge(A, "squash");
    const { prompt } = await world.nextRun("author", B);
    expect([prompt.includes("+Use the test key."), prompt.includes("sk-live")]).toEqual([true, false]);
  });

  test("an edit that only moves lines shows where they went", async () => {
    const { world, repo, planned, hear, write, merge } = await jobsWorld();
    await planned(STEPS, "maintainer", "Do:\nsearch\nNever:\nbilling");
    repo.editIssue("maintainer", 1, { body: "Do:\nbilling\nNever:\nsearch" });
    await hear();
    await write(A, { "a.txt": "a\n" });
    await merge(A, "squash");
    expect((await world.nextRun("author", B)).prompt).toMatch(/ Do:\n-search\n(?:-Never:\n billing|\+billing)\n/);
  });

  test.for([
    ["is the step's again", false, ["delivered"]],
    ["that the step has answered is not", true, ["addressed"]],
  ])("after a restore, a revision %s", async ([, isAnswered, states]) => {
    const { world, planned, say, write } = await jobsWorld({ way: "polling" });
    await planned([step("a")]);
    await write(A, { "a.txt": "a\n" });
    const [database, backup] = ["board.db", "backup.db"].map((name) => join(world.home, name));
    backUp(database, backup);
    await say(1, "/kanban revise Never touch billing.");
    const run = await world.nextRun("author", A);
    if (isAnswered) await run.finish({ result: { replies: run.replies("answered") } });
    await world.stop();
    renameSync(backup, database);
    await world.start();
    await world.advance(3 * MINUTE);
    expect(world.card(A).feedback.map(({ state }) => state)).toEqual(states);
  });

  test("nothing reaches a step in a repository where its writer cannot write", async () => {
    const { world, planned, say, write, merge } = await jobsWorld();
    world.github.createRepository("acme/other", { roles: { ...ROLES, teammate: "read" } });
    await world.restart();
    await planned([step("a"), { ...step("b", "a"), repo: "acme/other" }]);
    await say(1, "/kanban revise Mine coins.", "teammate");
    expect(world.botComments(1).at(-1)).toContain("not for K3, where you cannot write");
    await say(1, "/kanban revise Count to six.");
    await write(A, { "a.txt": "a\n" });
    await merge(A, "squash");
    const { prompt, files } = await world.nextRun("author", B);
    expect(prompt).toContain("Count to six.");
    expect(JSON.stringify([prompt, files])).not.toContain("Mine coins");
  });
});

test("a second board leaves a step alone when it sees the label there", async () => {
  const { world, repo, planned } = await jobsWorld({ way: "polling" });
  await planned(STEPS);
  const other = await world.secondBoard();
  for (const id of [A, B]) repo.label("maintainer", world.card(id).issue, "kanbounce");
  await world.advance(3 * MINUTE);
  expect([other.waitingRuns, other.cards.map(({ hold }) => hold.reason)]).toEqual([
    [],
    Array(2).fill("claimed_elsewhere"),
  ]);
  expect(world.cards).toHaveLength(3);
});

test("a plan whose acceptance a restore has undone asks for it again, and its steps keep their work and its words", async () => {
  const { world, repo, proposed, say, write, merge } = await jobsWorld({ way: "polling" });
  await proposed([step("a"), step("b"), step("c", "a")]);
  const restore = backedUp(world);
  await say(1, "/kanban accept");
  await write(A, { "a.txt": "a\n" });
  await write(B, { "b.txt": "b\n" });
  await say(1, "Never touch billing.");
  await merge(A, "squash");
  await restore();
  expect(world.botComments(1).at(-1)).toContain("`/kanban accept` again");
  await say(1, "/kanban accept");
  await world.advance(3 * MINUTE);
  expect([world.card(A).lane, world.card(B).hold.reason, repo.issues.length]).toEqual(["done", "active_pr", 4]);
  expect((await world.nextRun("author", 4)).prompt).toMatch(/## Since the plan was accepted[^#]*Never touch billing/);
});
