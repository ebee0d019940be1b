import { expect, test } from "vitest";
import { MINUTE } from "../support/clock.js";
import { BOT } from "../support/world.js";
import { jobsWorld, step } from "./jobs.js";
import { A, B, C, forcePushes, PLAN, stack, THREE } from "./stack.js";

test.for([
  ["merge", "webhooks", false],
  ["squash", "polling", true],
  ["rebase", "webhooks", true],
])("three deep, through a rework and each %s, by %s", async ([method, way, deletes]) => {
  const changes = [{ "a.txt": "a\n" }, { "a.txt": "a\nb\n" }, { "c.txt": "c\n" }];
  const { world, repo, say, write, merge, pullOf, shown, lanes } = await stack({ way, depth: 3, changes });
  expect(world.card(B).turn.detail).toContain("must be merged first");
  await say(pullOf(A).number, "Add a note.");
  await write(A, { "note.txt": "note\n" });
  expect(repo.readFile("note.txt", pullOf(C).head)).toBe("note\n");

  await merge(A, method, { deletes });
  expect([pullOf(B).base, shown(B), pullOf(C).base, shown(C)]).toEqual(["main", ["a.txt"], pullOf(B).head, ["c.txt"]]);
  await merge(B, method, { deletes });
  expect([pullOf(C).base, shown(C)]).toEqual(["main", ["c.txt"]]);
  await merge(C, method, { deletes });
  expect(["a.txt", "note.txt", "c.txt"].map((name) => repo.readFile(name))).toEqual(["a\nb\n", "note\n", "c\n"]);
  expect(lanes()).toEqual(["done", "done", "done", "done"]);
  expect(new Set(forcePushes(repo))).toEqual(new Set([pullOf(B).head, pullOf(C).head]));
});

test("a child that GitHub retargets after a squash is not sent to its author for its parent's own lines", {
  tags: "main",
}, async () => {
  const { world, merge, shown } = await stack({ changes: [{ "a.txt": "a\n" }, { "a.txt": "a\nb\n" }] });
  await merge(A, "squash", { deletes: true });
  expect([world.card(B).lane, world.card(B).feedback, shown(B)]).toEqual(["acceptance", [], ["a.txt"]]);
});

test("a true conflict that a child meets as its parent is merged goes to its author", async () => {
  const { world, repo, merge } = await stack();
  repo.push("teammate", "main", { "b.txt": "theirs\n" });
  await merge(A, "merge", { deletes: true });
  expect((await world.nextRun("author", B)).read("b.txt")).toContain("<<<<<<<");
});

test("a child that waits for its parent names whoever still objects to it", async () => {
  const { world, repo, write, pullOf, hear } = await stack();
  repo.review("teammate", pullOf(B).number, { state: "changes_requested", body: "Louder." });
  await hear();
  await write(B, { "b.txt": "B\n" });
  expect(world.card(B).turn.detail).toMatch(/must be merged first.*requested by teammate/);
});

test("a child whose first run is under way when its parent is squashed shows only its own change", async () => {
  const { world, merge, pullOf, shown, hear } = await stack({ changes: [{ "a.txt": "a\n", "x.txt": "x\n" }] });
  const child = await world.nextRun("author", B);
  await merge(A, "squash", { deletes: true });
  await child.finish({ files: { "a.txt": "a\nb\n" } });
  await hear();
  expect([pullOf(B).base, shown(B), world.card(B).lane]).toEqual(["main", ["a.txt"], "acceptance"]);
});

test("a child opens its pull request though its parent's branch is gone, and the board has not heard", async () => {
  const { world, repo, pullOf, shown } = await stack({ way: "polling", changes: [{ "a.txt": "a\n" }] });
  const child = await world.nextRun("author", B);
  repo.merge("maintainer", pullOf(A).number, { method: "squash" });
  repo.deleteBranch("maintainer", pullOf(A).head);
  await child.finish({ files: { "b.txt": "b\n" } });
  expect([pullOf(B).base, shown(B)]).toEqual(["main", ["b.txt"]]);
});

test("a child whose runs failed because its base was deleted goes on once the board hears of the merge", async () => {
  const { world, repo, write, pullOf, shown, hear } = await stack({ way: "polling", changes: [{ "a.txt": "a\n" }] });
  repo.merge("maintainer", pullOf(A).number, { method: "squash" });
  repo.deleteBranch("maintainer", pullOf(A).head);
  for (let tries = 0; tries < 3; tries++) {
    world.runner.waiting.pop().end({ kind: "failed", error: "The base branch does not exist." });
    await world.advance(3000);
  }
  expect(world.card(B).lane).toBe("blocked");
  await hear();
  await write(B, { "b.txt": "b\n" });
  expect([pullOf(B).base, shown(B)]).toEqual(["main", ["b.txt"]]);
});

test("a child that is being reworked when its parent is squashed keeps that work", async () => {
  const { world, repo, say, merge, pullOf, shown } = await stack();
  await say(pullOf(B).number, "More.");
  const child = await world.nextRun("author", B);
  await merge(A, "squash", { deletes: true });
  await child.finish({ files: { "b.txt": "more\n" } });
  expect([shown(B), repo.readFile("b.txt", pullOf(B).head)]).toEqual([["b.txt"], "more\n"]);
});

test("a child that is merged first is done only with its parent, and what stands on it can be reworked", async () => {
  const { world, repo, say, write, merge, pullOf, shown, lanes } = await stack(THREE);
  await merge(B, "squash", { deletes: true });
  expect([world.card(B).lane, pullOf(C).base, shown(C)]).toEqual(["todo", pullOf(A).head, ["c.txt"]]);
  await say(pullOf(C).number, "More.");
  await write(C, { "c.txt": "more\n" });
  await merge(A, "squash");
  expect([world.card(B).lane, pullOf(C).base, shown(C)]).toEqual(["done", "main", ["c.txt"]]);
  await merge(C, "squash");
  expect(["a", "b", "c"].map((name) => repo.readFile(`${name}.txt`))).toEqual(["a\n", "b\n", "more\n"]);
  expect(lanes()).toEqual(["done", "done", "done", "done"]);
  expect(repo.issues.map(({ state }) => state)).toEqual(Array(4).fill("closed"));
});

test("a card that is merged into the branch of one that waits for it is done", async () => {
  const { world, repo, merge, pullOf } = await stack({ depth: 1, changes: [{ "a.txt": "a\n" }] });
  const waiting = world.board.createTask({ title: "Later", repo: repo.fullName, parents: [A] });
  repo.push("maintainer", world.card(waiting.id).branch, { "later.txt": "later\n" });
  pullOf(A).base = world.card(waiting.id).branch;
  await merge(A, "merge");
  expect(world.card(A).lane).toBe("done");
});

test("a merge into the branch of a card that was itself merged into its parent is not done", async () => {
  const { world, repo, merge, pullOf } = await stack({ ...THREE, way: "polling" });
  repo.merge("maintainer", pullOf(B).number, { method: "squash" });
  await merge(C, "squash");
  await merge(A, "squash");
  expect([world.card(B).lane, world.card(C).lane, repo.readFile("c.txt")]).toEqual(["done", "blocked", null]);
});

test("a conflict that a squash hides from GitHub goes to the author too", async () => {
  const { world, repo, pullOf, hear } = await stack({
    changes: [
      { "a.txt": "a\n", "old.txt": "old\n" },
      { "b.txt": "b\n", "old.txt": null },
    ],
  });
  repo.merge("maintainer", pullOf(A).number, { method: "squash" });
  repo.push("teammate", "main", { "old.txt": "in use\n" });
  await hear();
  expect((await world.nextRun("author", B)).prompt).toContain("old.txt");
});

test.for([
  ["parent, then child", [A, B], "blocked"],
  ["child, then parent", [B, A], "done"],
])("%s, merged within a second while the board is down", async ([, order, lane]) => {
  const { world, repo, pullOf, hear } = await stack({ way: "polling" });
  const numbers = order.map((id) => pullOf(id).number);
  await world.stop();
  for (const number of numbers) repo.merge("maintainer", number, { method: "squash" });
  await world.start();
  await hear();
  expect([world.card(B).lane, repo.readFile("b.txt")]).toEqual([lane, lane === "done" ? "b\n" : null]);
});

test.for([
  ["the parent", false],
  ["the child", true],
])("a child merged into a dead branch is not done, when %s is heard of first", async ([, childFirst]) => {
  const { world, repo, say, run, pullOf, shown, merge, hear, lanes } = await stack();
  const [parent, child] = [pullOf(A), pullOf(B)];
  await world.advance(5 * MINUTE);
  const { transport } = world.github;
  const held = [];
  world.github.transport = (delivery) => void held.push(delivery);
  repo.merge("maintainer", parent.number, { method: "squash" });
  await hear();
  repo.merge("maintainer", child.number, { method: "squash" });
  await hear();
  world.github.transport = transport;
  for (const delivery of childFirst ? held.reverse() : held) {
    await transport(delivery);
    await world.rest();
  }
  expect([world.card(B).lane, world.card(PLAN).lane]).toEqual(["blocked", "todo"]);
  expect(world.card(B).turn.detail).toContain("gone no further");

  await say(3, "/kanban retry");
  await run("author", B, {});
  await hear();
  expect([pullOf(B).state, pullOf(B).base, shown(B)]).toEqual(["open", "main", ["b.txt"]]);
  await merge(B, "squash");
  expect(lanes()).toEqual(["done", "done", "done"]);
});

test("a child that cannot be moved off its merged parent's branch calls a person, and is moved once unblocked", async () => {
  const { world, pullOf, merge, say } = await stack();
  world.expectsTrouble = true;
  world.github.fault = ({ method, path }) =>
    method === "PATCH" && /pulls\/\d+$/.test(path) ? { status: 422 } : undefined;
  await merge(A, "merge");
  await world.advance(MINUTE);
  expect(world.card(B)).toMatchObject({ lane: "blocked", hold: { reason: "restack_refused" } });
  expect(world.botComments(pullOf(B).number)).toContainEqual(expect.stringContaining("could not be moved"));
  world.github.fault = undefined;
  await say(pullOf(B).number, "/kanban unblock");
  expect([pullOf(B).base, world.card(B).lane]).toEqual(["main", "acceptance"]);
});

test("a child whose parent is closed says so, holds up its own child, and goes on when that is reopened", async () => {
  const { world, repo, pullOf, hear } = await stack(THREE);
  repo.closePull("maintainer", pullOf(A).number);
  await hear();
  expect(world.botComments(pullOf(B).number).join()).toContain("was given up");
  expect(world.card(C).turn.detail).toContain("(K3), which must be merged first");
  repo.reopenPull("maintainer", pullOf(A).number);
  await hear();
  expect(world.card(B).turn.detail).toContain("must be merged first");
});

test("a child that has made nothing leaves a parent that is given up, and can start without it", async () => {
  const { world, repo, write, pullOf, shown, hear } = await stack({ depth: 3 });
  repo.closePull("maintainer", pullOf(B).number);
  repo.deleteBranch("maintainer", pullOf(B).head);
  await hear();
  world.runner.waiting.pop().end({ kind: "failed", error: "The base branch does not exist." });
  await hear();
  expect(world.card(C).hold).toMatchObject({ reason: "waiting_for_parents" });
  world.board.unlinkParent(C, B);
  await write(C, { "c.txt": "c\n" });
  expect([pullOf(C).base, shown(C)]).toEqual(["main", ["c.txt"]]);
});

test("a child that is closed just as its parent is squashed is moved when it is reopened", async () => {
  const { world, repo, pullOf, shown, hear } = await stack();
  const { number } = pullOf(B);
  world.github.webhooks.hold();
  repo.merge("maintainer", pullOf(A).number, { method: "squash" });
  repo.closePull("maintainer", number);
  await world.github.webhooks.send(...world.github.webhooks.lose());
  await hear();
  repo.reopenPull("maintainer", number);
  await hear();
  expect([pullOf(B).base, shown(B)]).toEqual(["main", ["b.txt"]]);
});

test("a conflict with the parent's rework goes to the child's author", async () => {
  const { world, say, write, pullOf, hear, authors } = await stack({
    changes: [{ "a.txt": "a\n" }, { "a.txt": "b\n" }],
  });
  await say(pullOf(A).number, "Louder.");
  await write(A, { "a.txt": "A\n" });
  await hear();
  const child = await world.nextRun("author", B);
  expect(child.read("a.txt")).toContain("<<<<<<<");
  await child.finish({ files: { "a.txt": "B\n" } });
  await hear();
  expect([world.card(B).lane, authors(B)]).toEqual(["acceptance", [BOT]]);
});

test("a conflict after a squash is only the true one, and brings back nothing that the child removed", async () => {
  const changes = [
    { "a.txt": "a\n", "old.txt": "old\n" },
    { "a.txt": "b\n", "old.txt": null, "shared.txt": "ours\n" },
  ];
  const { world, repo, merge, pullOf, hear } = await stack({ changes });
  repo.push("teammate", "main", { "shared.txt": "theirs\n" });
  await merge(A, "squash", { deletes: true });
  const child = await world.nextRun("author", B);
  expect([child.read("a.txt"), child.read("shared.txt")]).toEqual(["b\n", expect.stringContaining("<<<<<<<")]);
  await child.finish({ files: { "shared.txt": "both\n" } });
  await hear();
  expect(pullOf(B).author).toBe(BOT);
  await merge(B, "squash");
  expect(["a.txt", "old.txt", "shared.txt"].map((name) => repo.readFile(name))).toEqual(["b\n", null, "both\n"]);
});

test("20 steps in a diamond, squashed, put each change on the default branch once", { timeout: 240_000 }, async () => {
  const { world, repo, planned, pullOf, shown, lanes } = await jobsWorld({
    defaults: { stack: true },
    config: { limits: { open_prs_per_repo: null, runs_per_day: null } },
  });
  const arms = [..."pqrstu"].map((arm) => [
    step(`${arm}1`, "top"),
    step(`${arm}2`, `${arm}1`),
    step(`${arm}3`, `${arm}2`),
  ]);
  const steps = [step("top"), ...arms.flat(), step("end", ...arms.map((arm) => arm[2].key))];
  await planned(steps);
  const keyOf = (id) => world.card(id).title.replace("Step ", "");
  // An arm's steps add to one file, so a change that came twice would show.
  const fileOf = (key) => `${key.replace(/\d/, "")}.txt`;
  for (let merged = 0; merged < steps.length; merged++) {
    while (world.waitingRuns.length > 0) {
      const run = await world.nextRun("author");
      const key = keyOf(run.brief.card.id);
      if (key === "end") expect([..."pqrstu"].map((arm) => run.read(`${arm}.txt`).length)).toEqual(Array(6).fill(9));
      expect(run.feedback).toEqual([]);
      await run.finish({ files: { [fileOf(key)]: `${/[23]/.test(key) ? run.read(fileOf(key)) : ""}${key}\n` } });
    }
    const { id } = world.cards.find(({ id, lane }) => lane === "acceptance" && pullOf(id).base === "main");
    expect(shown(id)).toEqual([fileOf(keyOf(id))]);
    repo.merge("maintainer", pullOf(id).number, { method: "squash" });
    if (merged % 2) repo.deleteBranch("maintainer", pullOf(id).head);
    // The App paces its own posts by the minute.
    await world.advance(MINUTE);
  }
  const files = [...new Set(steps.map(({ key }) => fileOf(key)))];
  expect(files.map((name) => repo.readFile(name)).join("")).toBe(steps.map(({ key }) => `${key}\n`).join(""));
  expect([new Set(lanes()), repo.pulls.length, repo.issue(1).state]).toEqual([new Set(["done"]), 20, "closed"]);
});
