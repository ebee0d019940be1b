import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { HOUR, MINUTE, SECOND } from "../support/clock.js";
import { createWorld, WIDGET } from "../support/world.js";
import { requiring, reworking, teamWorld } from "./team.js";

const isGit = ({ path }) => path.includes(".git/");
const minted = (world) => world.github.requests.filter(({ path }) => path.endsWith("/access_tokens")).length;
const bodies = (run) => run.feedback.map(({ body }) => body);

describe("a new token", () => {
  test.each([401, 403, 404])(
    "that gets %i for its first seconds is tried again, by the API and git",
    async (status) => {
      const world = await teamWorld({ github: { tokenLag: { ms: 4 * SECOND, status } } });
      await world.labelled();
      await world.advance(5 * SECOND);
      expect(minted(world)).toBe(1);
      // Git waits in real time, so GitHub's clock moves with each of its requests.
      world.github.fault = (request) => void (isGit(request) && world.clock.advance(2 * SECOND));
      const run = await world.nextRun("author");
      await run.finish({ files: { "widget.txt": WIDGET } });
      expect(world.github.requests.filter(isGit).map((each) => each.status)).toContain(status);
      expect(world.card()).toMatchObject({ lane: "acceptance", hold: null });
      expect(minted(world)).toBe(2);
    },
  );

  test("that stays unknown is replaced after 10 s, and no comment is lost", async () => {
    const world = await teamWorld();
    const { pull } = await world.opened();
    await world.advance(HOUR);
    const before = minted(world);
    world.github.lagTokens({ ms: HOUR, status: 404 });
    await world.say("maintainer", pull.number, "Count to six.");
    world.github.lagTokens({ ms: 0, status: 404 });
    await world.advance(9 * SECOND);
    expect([minted(world) - before, world.waitingRuns]).toEqual([1, []]);
    await world.advance(MINUTE);
    expect(bodies(await world.nextRun("author"))).toEqual(["Count to six."]);
  });
});

test.each(["RATE_LIMIT", "RATE_LIMITED"])("GraphQL's %s is waited out", async (type) => {
  const world = await teamWorld();
  const { pull } = await world.opened();
  const comments = [{ path: "widget.txt", line: 1, body: "Start at zero." }];
  world.repo.review("maintainer", pull.number, { state: "commented", comments });
  const run = await world.nextRun("author");
  world.github.graphqlLimit = type;
  await run.finish({ files: { "widget.txt": `zero\n${WIDGET}` }, result: { replies: run.replies("fixed") } });
  await world.advance(10 * MINUTE);
  expect(world.github.requests.some(({ path }) => path === "/graphql")).toBe(true);
  expect(world.repo.resolvedThreads.size).toBe(0);
  world.github.graphqlLimit = null;
  await world.advance(HOUR);
  expect(world.repo.resolvedThreads.size).toBe(1);
});

test.each([
  [/\/rules\/branches\//, 403],
  [/\/rules\/branches\//, 404],
  [/widgets\/branches\//, 404],
  [/branches\//, 404],
])("a stray answer from %s, %i, erases no rules, and a sure one does", async (route, status) => {
  const world = await teamWorld({ rules: [requiring("unit")], config: { reconcile_every: "10m" } });
  world.repo.protectedByChecks.set("main", ["lint"]);
  await world.opened();
  const required = () => world.store.repos.get(world.repo.id).rules[0].requiredChecks;
  world.github.fault = ({ path }) => (route.test(path) ? { status, message: "No" } : undefined);
  await world.advance(40 * MINUTE);
  expect(required()).toEqual(["unit", "lint"]);
  expect(world.card().hold).toBe(null);
  world.github.fault = undefined;
  world.repo.rulesets.length = 0;
  await world.advance(40 * MINUTE);
  expect(required()).toEqual(["lint"]);
});

test("a stray 403 for the base branch loses no label and no rule", async () => {
  const world = await teamWorld();
  world.repo.protectedByChecks.set("main", ["lint"]);
  await world.labelled();
  world.github.fault = ({ path }) =>
    path.endsWith("widgets/branches/main") ? { status: 403, message: "No" } : undefined;
  await world.labelled();
  expect(world.cards.map(({ hold }) => hold)).toEqual([null, null]);
  expect(world.store.repos.get(world.repo.id).rules[0].requiredChecks).toEqual(["lint"]);
});

describe("without the workflows permission", () => {
  const CI = ".github/workflows/ci.yml";
  async function writing() {
    const world = await teamWorld({ repo: { files: { [CI]: "on: push\n", "README.md": "Widgets\n" } } });
    await world.labelled();
    return { world, repo: world.repo, run: await world.nextRun("author") };
  }

  test("the author's own change to a workflow goes back to the author", async () => {
    const { world, repo, run } = await writing();
    await run.finish({ files: { [CI]: "on: never\n", "widget.txt": WIDGET } });
    await world.advance(MINUTE);
    const again = await world.nextRun("author");
    expect(again.prompt).toContain(CI);
    await again.finish({ files: { [CI]: "on: push\n" } });
    expect(repo.changedFiles(repo.pulls[0]).map(({ path }) => path)).toEqual(["widget.txt"]);
  });

  test("so does one that only GitHub refuses, whatever the file is called", async () => {
    const world = await teamWorld();
    world.intercept = async ({ url }, answer) => {
      if (!url.endsWith("/access_tokens")) return answer();
      return Response.json({ ...(await (await answer()).json()), permissions: undefined }, { status: 201 });
    };
    await world.labelled();
    await (await world.nextRun("author")).finish({ files: { ".github/workflows/my build.yml": "on: push\n" } });
    await world.advance(MINUTE);
    expect(bodies(await world.nextRun("author"))).toEqual([expect.stringMatching(/my build.yml.*Take that out/s)]);
  });

  test("an old workflow is mended by merging the base", async () => {
    const { world, repo, run } = await writing();
    repo.push("maintainer", "main", { [CI]: "on: pull_request\n" });
    await run.finish({ files: { "widget.txt": WIDGET } });
    expect(world.card().lane).toBe("acceptance");
    expect(repo.readFile(CI, repo.pulls[0].head)).toBe("on: pull_request\n");
    expect(repo.changedFiles(repo.pulls[0]).map((file) => file.path)).toEqual(["widget.txt"]);
  });

  test("an old base that conflicts is the author's to merge", async () => {
    const { world, repo, run } = await writing();
    repo.push("maintainer", "main", { [CI]: "on: pull_request\n", "README.md": "Gadgets\n" });
    await run.finish({ files: { "README.md": "Widgets that count\n" } });
    await world.advance(MINUTE);
    const again = await world.nextRun("author");
    expect(again.prompt).toContain("Merge origin/main into your branch");
    const git = (...args) =>
      spawnSync("git", ["-c", "user.name=a", "-c", "user.email=a@b", ...args], { cwd: again.path });
    git("merge", "origin/main");
    writeFileSync(join(again.path, "README.md"), "Gadgets that count\n");
    git("commit", "-am", "Merge main");
    await again.finish();
    expect(world.card().lane).toBe("acceptance");
    expect(repo.changedFiles(repo.pulls[0]).map(({ path }) => path)).toEqual(["README.md"]);
  });

  test("a refusal that speaks of a time-out is tried again", async () => {
    const { world, repo, run } = await writing();
    repo.workflowTimeOuts = 2;
    await run.finish({ files: { "widget.txt": WIDGET } });
    expect(world.card().hold.reason).toBe("publish_delayed");
    await world.advance(5 * MINUTE);
    expect([world.card().lane, repo.workflowTimeOuts]).toEqual(["acceptance", 0]);
  });
});

describe("a locked conversation", () => {
  test("holds up only the answers, which follow once", async () => {
    const world = await teamWorld();
    const { repo } = world;
    const { pull } = await world.opened();
    repo.setLocked("maintainer", pull.number, true);
    const comments = [{ path: "widget.txt", line: 1, body: "Start at zero." }];
    repo.review("maintainer", pull.number, { state: "commented", body: "Add a test.", comments });
    const run = await world.nextRun("author");
    await run.finish({ files: { "test.txt": "1\n" }, result: { replies: run.replies("fixed", "As asked.") } });
    await world.advance(HOUR);
    const answers = () => [...repo.comments, ...repo.inlineComments].filter(({ body }) => body.includes("As asked."));
    expect(repo.readFile("test.txt", pull.head)).toBe("1\n");
    expect(world.card()).toMatchObject({ lane: "acceptance", cautions: [expect.stringContaining("locked")] });
    expect(answers()).toEqual([]);

    repo.setLocked("maintainer", pull.number, false);
    await world.advance(HOUR);
    expect([answers().length, world.card().cautions]).toEqual([2, []]);
  });

  test("on the issue stops no work, and no post on the pull request", async () => {
    const world = await createWorld();
    const { number } = world.repo.openIssue("maintainer", { title: "Add a widget" });
    world.repo.setLocked("maintainer", number, true);
    world.repo.label("maintainer", number, "kanbounce");
    await world.say("maintainer", number, "/kanban help");
    expect(world.card().cautions).toEqual([expect.stringContaining("locked")]);
    await (await world.nextRun("author")).finish({ files: { "widget.txt": WIDGET } });
    await world.approve(1);
    await world.advance(MINUTE);
    expect([world.card().lane, world.statusComments(2).length]).toEqual(["acceptance", 1]);
    world.repo.setLocked("maintainer", number, false);
    await world.advance(HOUR);
    expect([world.card().cautions, world.botComments(number).length]).toEqual([[], 1]);
  });

  test("on a pull request stops no review", async () => {
    const world = await createWorld();
    const { pull } = await world.opened();
    world.repo.setLocked("maintainer", pull.number, true);
    const findings = [{ path: "widget.txt", line: 1, body: "Start at zero." }];
    const result = { verdict: "request_changes", summary: "Nearly.", findings };
    await (await world.nextRun("reviewer")).finish({ result });
    const run = await world.nextRun("author");
    await run.finish({ files: { "zero.txt": "0\n" }, result: { replies: run.replies("fixed") } });
    await world.approve(1);
    expect(world.card().lane).toBe("acceptance");
    world.repo.setLocked("maintainer", pull.number, false);
    await world.advance(HOUR);
    expect(world.card().cautions).toEqual([]);
    expect(world.repo.inlineComments[0].body).toContain("Start at zero.");
  });
});

describe("an archived repository", () => {
  test("starts no agent until it is unarchived", async () => {
    const world = await teamWorld();
    world.board.pauseAll(true);
    await world.labelled();
    world.repo.setArchived("maintainer", true);
    await world.rest();
    world.board.pauseAll(false);
    await world.advance(MINUTE);
    expect([world.card().hold.reason, world.waitingRuns]).toEqual(["repo_archived", []]);
    world.repo.setArchived("maintainer", false);
    await world.advance(MINUTE);
    expect(world.waitingRuns).toEqual(["author"]);
  });

  test("that no webhook told of keeps the finished work, and says why", async () => {
    const world = await teamWorld();
    await world.labelled();
    const run = await world.nextRun("author");
    world.repo.archived = true;
    await run.finish({ files: { "widget.txt": WIDGET } });
    await world.advance(MINUTE);
    expect(world.card().hold.reason).toBe("repo_archived");
    world.repo.setArchived("maintainer", false);
    await world.advance(HOUR);
    expect([world.card().lane, world.waitingRuns]).toEqual(["acceptance", []]);
  });
});

describe("the default branch", () => {
  test("is followed through a rename, during a run and with an open pull request", async () => {
    const world = await createWorld();
    const { pull } = await world.accepted();
    await world.labelled();
    const run = await world.nextRun("author");
    world.repo.renameBranch("maintainer", "main", "trunk");
    await world.rest();
    expect(world.card(1).lane).toBe("acceptance");
    await run.finish({ files: { "other.txt": "1\n" } });
    await (await reworking(world, pull)).finish({ files: { "more.txt": "1\n" } });
    expect(world.repo.pulls.map(({ base }) => base)).toEqual(["trunk", "trunk"]);
    expect(world.cards.map(({ hold }) => hold)).toEqual([null, null]);
  });

  test.each([
    ["renamed", "trunk", (repo) => repo.renameBranch("maintainer", "main", "trunk")],
    [
      "only changed",
      "main",
      (repo) => {
        repo.push("maintainer", "trunk", { "new.txt": "1\n" });
        repo.setDefaultBranch("maintainer", "trunk");
      },
    ],
  ])("was %s after a pull request was closed, so the next goes into %s", async (_, base, change) => {
    const world = await teamWorld();
    const { pull } = await world.opened();
    world.repo.closePull("maintainer", pull.number);
    await world.rest();
    change(world.repo);
    await world.rest();
    await world.say("maintainer", pull.number, "/kanban retry");
    await (await world.nextRun("author")).finish({ files: { "more.txt": "1\n" } });
    expect(world.repo.pulls.at(-1)).toMatchObject({ state: "open", base });
  });
});

test("commits carry the address that GitHub links to the App", async () => {
  const world = await teamWorld();
  const { pull } = await world.opened();
  const { site, id } = world.repo;
  const log = spawnSync("git", ["log", "-1", "--format=%ae %ce", pull.headSha], { cwd: site.git.directory(id) });
  const address = `${site.idOf("account", "kanbounce[bot]")}+kanbounce[bot]@users.noreply.127.0.0.1`;
  expect(String(log.stdout)).toBe(`${address} ${address}\n`);
});
