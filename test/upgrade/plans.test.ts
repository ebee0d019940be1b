import { expect, test } from "vitest";
import { openHome } from "./restore.js";
import { author, finish, named, say } from "./steps.js";

/** The write that would have moved one stack was set aside, and stays so. */
const openPlans = async () => Object.assign(await openHome(2, "plans"), { expectsTrouble: true });

const changed = ({ repo }, { pull }) => repo.changedFiles(pull).map(({ path }) => path);

function expectFinished(world, title) {
  const plan = named(world, title);
  expect([plan.now().lane, world.repo.issue(plan.issue).state], title).toEqual(["done", "closed"]);
}

test("a proposed plan is accepted, and a stack follows its merge until its plan is finished", async () => {
  const world = await openPlans();
  const [lower, upper] = [named(world, "lower"), named(world, "upper")];
  expect(upper.pull.base).toBe(lower.pull.head);
  world.repo.merge("maintainer", lower.pull.number, { method: "squash" });
  await world.rest();
  expect([upper.pull.base, changed(world, upper)]).toEqual(["main", ["upper.txt"]]);
  await finish(world, upper);
  expectFinished(world, "stack");

  const { issue } = named(world, "proposed");
  await say(world, issue, "/kanban accept");
  expect(world.repo.subIssues.get(issue).map(({ title }) => title)).toEqual(["first", "second"]);
  expect(world.cards.slice(world.frozen.cards.length).map(({ lane }) => lane)).toEqual(["running", "todo"]);
});

test("stacks that went wrong go on once they are unblocked", async () => {
  const world = await openPlans();
  const stuck = named(world, "not moved");
  await say(world, stuck.pull.number, "/kanban unblock");
  expect([stuck.pull.base, changed(world, stuck)]).toEqual(["main", ["not-moved.txt"]]);
  await finish(world, stuck);
  expectFinished(world, "stuck stack");

  const aside = named(world, "merged aside");
  await say(world, aside.issue, "/kanban unblock");
  await author(world, aside);
  await finish(world, aside);
  expect(world.repo.readFile("merged-aside.txt")).not.toBeNull();
  expectFinished(world, "late stack");
});
