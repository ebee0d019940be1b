import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseConfig } from "../../src/config/file.js";
import { reconfigure } from "../../src/core/board/reconfigure.js";
import { runSchedules } from "../../src/core/intake/schedules.js";
import { operator } from "../../src/core/model/actors.js";
import { Health } from "../../src/server/health.js";
import { dump, refused } from "../support/board.js";
import { DAY, HOUR, MINUTE } from "../support/clock.js";
import { createWorld, ROLES } from "../support/world.js";
import { jobsWorld, step, WAYS } from "./jobs.js";

const POLLS = { reconcile_every: "60s" };
const LINE = "`owners: [acme, globex]`";

/** As `kanbounce reload` does. */
async function serve(world, owners) {
  world.config = { ...world.config, owners };
  reconfigure(world.context, parseConfig(world.config, world.home));
  world.app.reconcile();
  await world.rest();
}

/** The calls since `from` that needed or minted an installation's token. */
const entered = ({ github }, from) =>
  github.requests
    .slice(from)
    .map(({ path }) => path)
    .filter((path) => !/^\/app(\/installations)?$|\/installation$/.test(path));

const named = ({ logs }) => logs.flatMap(({ account }) => account ?? []);
const columnOf = ({ store }, id) => store.cards.get(id).ownColumn;

describe.each(WAYS)("by %s", (way) => {
  test("a stranger who installs the App gets nothing, leaves nothing, and is named once", async () => {
    const { world, hear } = await jobsWorld({ way, config: POLLS });
    const { github } = world;
    const files = { ".github/kanbounce.yml": "schedules: [{ name: a, cron: '* * * * *', title: Mine }]" };
    const theirs = github.createRepository("globex/things", { roles: ROLES, files, installed: false });
    github.addToInstallation("maintainer", theirs);
    theirs.openIssue("maintainer", { title: "Mine", labels: ["kanbounce"] });
    theirs.comment("maintainer", theirs.openIssue("maintainer", { title: "More" }).number, "/kanban start");
    await hear();
    await world.advance(5 * MINUTE);

    expect([world.cards, theirs.comments.length, theirs.reactions, named(world)]).toEqual([[], 1, [], ["globex"]]);
    expect(entered(world, 0).filter((path) => /globex/.test(path) || path.includes(theirs.installation.id))).toEqual(
      [],
    );
    expect(JSON.stringify(dump(join(world.home, "board.db")))).not.toContain("globex");
    expect(dump(join(world.home, "board.db")).inbox).toEqual([]);

    await serve(world, ["acme", " GLOBEX "]);
    expect(world.cards).toMatchObject([{ title: "Mine", repo: "globex/things", lane: "running" }]);
  });

  test("what was said and what failed while an owner was off the list is caught up on", async () => {
    const { world, repo, say } = await jobsWorld({ way });
    repo.openIssue("maintainer", { title: "A widget" });
    await say(1, "/kanban start");
    await (await world.nextRun("author")).finish({ files: { a: "a\n" }, result: { summary: "Done." } });
    await world.advance(HOUR);
    await serve(world, ["globex"]);
    const from = world.github.requests.length;
    await say(2, "Please rename it.");
    repo.checkRun(world.card().head, { name: "build", conclusion: "failure" });
    await world.advance(10 * MINUTE);
    expect([world.card().hold.reason, world.card().feedback, entered(world, from)]).toEqual([
      "owner_not_served",
      [],
      [],
    ]);

    await serve(world, undefined);
    expect(
      world
        .card()
        .feedback.map(({ kind }) => kind)
        .sort(),
    ).toEqual(["check", "comment"]);
    expect(world.waitingRuns).toEqual(["author"]);
  });

  test("a repository is held when it is transferred to a stranger, and goes on when it comes back", async () => {
    const { world, repo, hear } = await jobsWorld({ way, config: POLLS });
    const { github } = world;
    const { id } = github.createRepository("globex/things").installation;
    world.board.createTask({ title: "Greet", repo: "acme/widgets", paused: true });
    github.transfer("maintainer", repo, "globex");
    await hear();
    world.board.resumeTask(1);
    await hear();
    expect(world.card()).toMatchObject({ repo: "globex/widgets", lane: "ready", runs: [] });
    expect(world.card().hold.remedy).toContain(LINE);
    expect(entered(world, 0).filter((path) => /globex/.test(path) || path.includes(id))).toEqual([]);

    github.transfer("maintainer", repo, "acme");
    await hear();
    expect([world.card().repo, world.waitingRuns, columnOf(world, 1)]).toEqual(["acme/widgets", ["author"], null]);
  });

  test("the App's owner is still served under a new name, and a listed one is held until the list follows", async () => {
    const { world, repo, say } = await jobsWorld({ way });
    world.github.renameAccount("acme", "acme-inc");
    await say(repo.openIssue("maintainer", { title: "A widget" }).number, "/kanban start");
    expect([world.card().repo, world.waitingRuns, named(world)]).toEqual(["acme-inc/widgets", ["author"], []]);

    await serve(world, ["acme-inc"]);
    world.github.renameAccount("acme-inc", "acme-ltd");
    await say(1, "/kanban pause");
    expect(world.card().hold.remedy).toContain("`owners: [acme-inc, acme-ltd]`");
    await serve(world, ["acme-ltd"]);
    expect(world.card()).toMatchObject({ repo: "acme-ltd/widgets", paused: true });
  });
});

test("an App that an enterprise owns serves nobody until owners are listed", async () => {
  const world = await createWorld();
  world.github.app.owner = null;
  await world.restart();
  await world.labelled();
  expect([world.cards, named(world)]).toEqual([[], ["acme"]]);
  await serve(world, "acme");
  expect(world.waitingRuns).toEqual(["author"]);
});

test("a live run, a waiting write and a waiting webhook outlast their owner's removal, and nothing fails", async () => {
  const world = await createWorld({ config: POLLS });
  const { github, repo } = world;
  const { issue } = await world.labelled();
  const run = await world.nextRun("author");
  github.fault = () => ({ status: 503 });
  repo.dispatch("maintainer", "kanbounce", { command: "create", title: "From a dispatch" });
  await world.rest();
  await serve(world, ["globex"]);
  github.fault = undefined;
  await world.advance(MINUTE);
  const [from, lines] = [github.requests.length, world.logs.length];
  await run.finish({ files: { a: "a\n" }, result: { summary: "Done." } });

  const health = new Health(world.context, () => true);
  health.report();
  await world.advance(HOUR);
  expect(health.report()).toEqual({ problems: [], warnings: [] });
  expect([entered(world, from), repo.pulls, world.cards.length]).toEqual([[], [], 1]);
  expect(world.logs.slice(lines).filter(({ level }) => level !== "info")).toEqual([]);
  expect([world.card().hold.reason, columnOf(world, 1)]).toEqual(["owner_not_served", "held"]);

  await world.restart();
  await serve(world, ["globex", "acme"]);
  await world.advance(MINUTE);
  expect([repo.pulls.length, world.card().runs[0].state, columnOf(world, 1)]).toEqual([1, "succeeded", null]);
  expect(world.cards.map(({ title }) => title)).toEqual([issue.title, "From a dispatch"]);
});

test("git gets no token for a removed owner, not even one that it had", async () => {
  const world = await createWorld();
  await world.labelled();
  const { origin } = world.app.branchOf(world.store.cards.get(1));
  expect(await origin.token()).toMatch(/^ghs_/);
  await serve(world, ["globex"]);
  await expect(origin.token()).rejects.toThrow("does not serve the account acme");
  await expect(origin.reach("acme/lib")).rejects.toThrow("does not serve the account acme");
});

test("a caller is refused with the line to add, and a mention of a stranger's pull request is not read", async () => {
  const world = await createWorld();
  const { app, github } = world;
  const { id } = github.createRepository("globex/things").installation;
  for (const call of [
    () => app.resolveRepo(" Globex/Things"),
    () => app.review(operator(), "globex/things", 1),
    () => app.adoptPull(operator(), "globex/things", 1),
  ])
    await expect(call()).rejects.toEqual(refused("refused", LINE));

  world.board.createTask({ title: "Greet", workspace: "scratch", paused: true });
  world.board.addComment(1, `See ${github.url}/globex/things/pull/1.`);
  await world.rest();
  expect(world.store.mentions.of(1)).toMatchObject([{ open: false }]);
  expect(entered(world, 0).filter((path) => /globex/i.test(path) || path.includes(id))).toEqual([]);
});

test("a removed owner gets no card from the library, a schedule or a plan", async () => {
  const schedules = [{ name: "tidy", cron: "0 3 * * *", title: "Tidy up" }];
  const { world, proposed, say, run } = await jobsWorld({ defaults: { schedules } });
  world.github.createRepository("globex/things", { roles: ROLES });
  await serve(world, ["acme", "globex"]);
  runSchedules(world.context);
  const plan = [{ ...step("a"), repo: "globex/things" }];
  await proposed(plan);
  await serve(world, ["acme"]);

  await say(1, "/kanban accept");
  expect(world.botComments(1).at(-1)).toContain("Step 1 is in an account that the board does not serve.");
  expect(world.botComments(1).at(-1)).not.toContain("globex");
  expect(() => world.board.acceptTask(1)).toThrow(LINE);
  expect(() => world.board.createTask({ title: "Greet", repo: "globex/things" })).toThrow(LINE);
  await say(1, "Please plan it again.");
  await run("planner", 1, { result: { plan } });
  expect(world.card().feedback.at(-1).body).toContain("not among the `owners`");

  world.clock.advance(DAY);
  expect(runSchedules(world.context).refusals).toEqual([]);
  await world.rest();
  expect(world.cards.map(({ repo }) => repo)).toEqual(["acme/widgets", "acme/widgets"]);
});

test.each([
  ["/kanban cancel", "archived"],
  ["/kanban block Not yet.", "blocked"],
])("work that waited is not pushed before a %s of the meantime is read", async (said, lane) => {
  const world = await createWorld();
  const { issue } = await world.labelled();
  const run = await world.nextRun("author");
  await serve(world, ["globex"]);
  await run.finish({ files: { a: "a\n" }, result: { summary: "Done." } });
  await world.advance(MINUTE);
  await world.say("maintainer", issue.number, said);

  world.github.fault = ({ path }) => (path.includes("/issues") ? { status: 503 } : undefined);
  await serve(world, ["acme"]);
  await world.advance(MINUTE);
  world.github.fault = undefined;
  await world.advance(MINUTE);
  expect([world.card().lane, world.repo.pulls]).toEqual([lane, []]);
});

test("no run starts before what was said in the meantime is read", async () => {
  const world = await createWorld();
  const { pull } = await world.accepted();
  await serve(world, ["globex"]);
  world.board.routeFeedback(1, { feedback: "Count to six." });
  await world.advance(MINUTE);
  await world.say("maintainer", pull.number, "/kanban pause");
  const runs = world.card().runs.length;
  await serve(world, ["acme"]);
  expect([world.card().hold.reason, world.card().runs.length]).toEqual(["paused", runs]);
});
