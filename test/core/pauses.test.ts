import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Board } from "../../src/core/board/board.js";
import { person } from "../../src/core/model/actors.js";
import { personToCall, turnInBrief } from "../../src/core/rules/cards/turn.js";
import { openCli } from "../cli/world.js";
import { gitRepository, REPO, refused, testBoard } from "../support/board.js";
import { createWorld } from "../support/world.js";

const columnsOf = (t) =>
  Object.fromEntries(t.store.overview.counts({ readable: null, terms: [] }).map(({ name, count }) => [name, count]));

test.for([undefined, REPO.fullName])("cards that wait for the pause of %s are nobody's turn", (repo) => {
  const t = testBoard();
  t.cardIn("acceptance");
  const waiting = [t.cardIn("review"), t.create()];
  t.board.pauseAll(true, repo);
  expect([t.pass(), columnsOf(t)]).toEqual([[], { acceptance: 1, review: 1, ready: 1 }]);
  for (const id of waiting) {
    expect(t.card(id).turn).toEqual({ who: "board", detail: expect.stringContaining("is paused") });
    expect(turnInBrief(t.context, t.store.cards.get(id))).toBe("paused");
  }
  t.board.pauseAll(false, repo);
  expect(t.pass()).toEqual(waiting);
});

test("a card that is held for more than the pause needs a person again after it", () => {
  const t = testBoard();
  const id = t.cardIn("held");
  const standing = () => [t.pass(), t.card(id).turn.who, columnsOf(t)];
  expect(standing()).toEqual([[], "maintainer", { held: 1 }]);
  t.board.pauseAll(true);
  expect(standing()).toEqual([[], "board", { ready: 1 }]);
  t.board.pauseAll(false);
  expect(standing()).toEqual([[], "maintainer", { held: 1 }]);
});

test("at the limit of open pull requests the turn is at those, and whoever asked is still told", () => {
  const t = testBoard({ limits: { open_prs_per_repo: 1 } });
  t.cardIn("acceptance");
  const id = t.create({ requestedBy: "ann" });
  t.pass();
  expect([t.hold(id), t.card(id).turn.who, columnsOf(t)]).toEqual([
    "open_pr_limit",
    "board",
    { acceptance: 1, ready: 1 },
  ]);
  expect(personToCall(t.context, t.store.cards.get(id))).toBe("ann");
});

test("the status on GitHub tells of a pause, also while the card waits for a slot", async () => {
  const world = await createWorld({ config: { concurrency: 1 } });
  await world.labelled();
  await world.nextRun("author");
  await world.labelled();
  world.board.pauseAll(true);
  await world.rest();
  const [status] = world.statusComments(world.card(2).issue);
  expect(status).toMatch(/\*\*Waiting \(K2, ready\)\*\*\s+The whole board is paused/);
});

test("the operator pauses a local repository, which nobody else learns of", () => {
  const t = testBoard({ concurrency: 9 });
  const [app, other] = ["app", "other"].map((name) => gitRepository(join(t.root, name)));
  t.context.config.default_workdir = `${app}/`;
  const [named, unnamed, elsewhere] = [app, undefined, other].map((workspacePath) =>
    t.create({ repo: undefined, workspacePath }),
  );
  expect(t.board.pauseAll(true, `${app}/`)).toEqual({ board: false, repos: [app] });
  expect([t.pass(), t.hold(unnamed)]).toEqual([[elsewhere], "repo_paused"]);
  expect(t.card(named).hold.remedy).toContain(`kanbounce resume --repo '${app}'`);

  const writer = new Board(t.context, { actor: person("ann"), rights: new Map([[REPO.id, "write"]]) });
  expect(writer.pauseAll(false, REPO.fullName).repos).toEqual([]);
  for (const path of [app, "/no/such"])
    expect(() => writer.pauseAll(false, path)).toThrow(refused("forbidden", "operator"));

  t.board.pauseAll(false, app);
  expect(t.pass()).toEqual([named, unnamed]);
});

test("a path that is no repository is refused, unless it is paused", () => {
  const t = testBoard();
  const app = gitRepository(join(t.root, "app"));
  t.board.pauseAll(true, app);
  rmSync(app, { recursive: true });
  expect(t.board.pauseAll(false, app).repos).toEqual([]);
  expect(() => t.board.pauseAll(true, app)).toThrow(refused("refused", "is not a git repository"));
});

test("the command pauses, lists and resumes a local repository by any path to it", async () => {
  const cli = await openCli();
  const app = gitRepository(join(cli.folder, "app"));
  const id = cli.add({ workspace: "worktree", workspacePath: app });
  expect(await cli.out("pause", "--repo", "./app/")).toMatch(/^Paused: \/.*\/app\. /);
  expect(await cli.out("list", "--repo", "./app")).toMatch(/K1 .* repo_paused /);
  expect(await cli.out("why", `K${id}`)).toContain("/app is paused");
  expect((await cli.json("resume", "--repo", `${app}//`)).repos).toEqual([]);
});
