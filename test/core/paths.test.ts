import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { followConfiguration } from "../../src/core/board/reconfigure.js";
import { parentBranches } from "../../src/core/rules/pulls/stacks.js";
import { OPERATOR } from "../../src/core/rules/repos/rights.js";
import { boardFacts } from "../../src/core/views/board-facts.js";
import { openBoard } from "../../src/index.js";
import { git, gitRepository, refused, tempFolder, testBoard } from "../support/board.js";
import { ManualClock, MINUTE } from "../support/clock.js";

function place() {
  const root = tempFolder();
  const app = gitRepository(join(root, "app"));
  symlinkSync(app, join(root, "link"));
  const spellings = [app, `${app}/`, `${root}//app`, `${app}/.`, `${root}/gone/../link`, ` ${app} `, `${root}/link/`];
  return { root, app, spellings };
}

const idsFor = (board, repo) => board.listCards({ repo }).cards.map(({ id }) => id);

test("every spelling of a path is one repository, and so is default_workdir", () => {
  const { root, app, spellings } = place();
  const t = testBoard({ default_workdir: `${root}/link/` });
  const ids = [...spellings, undefined].map((workspacePath) => t.create({ repo: undefined, workspacePath }));
  t.create({ repo: undefined, workspace: "scratch" });
  expect(ids.map((id) => t.card(id).local_repo)).toEqual(ids.map(() => app));
  for (const spelling of spellings) expect(idsFor(t.board, spelling)).toEqual(ids);
  expect(boardFacts(t.context, OPERATOR).paths).toEqual([app]);
});

test("a folder that is yet to be made has one spelling too, and a relative path is still refused", () => {
  const { root, app } = place();
  const t = testBoard();
  const pathOf = (workspacePath) => t.card(t.create({ repo: undefined, workspacePath, paused: true })).workspace_path;
  expect(pathOf(`${root}/link//later/./on/`)).toBe(`${app}/later/on`);
  mkdirSync(`${app} `);
  expect(pathOf(`${app} `)).toBe(`${app} `);
  expect(() => pathOf("./app")).toThrow(refused("refused", "is not an absolute path"));
  expect(() => t.create({ workspacePath: "/a".repeat(400_000) })).toThrow(refused("refused", "not a git repository"));
});

test("a repository has one turn, however its cards name it", () => {
  const { app } = place();
  const t = testBoard({ concurrency: 9, default_workdir: `${app}/` });
  followConfiguration(t.context);
  for (const workspacePath of [app, `${app}/`, undefined]) t.create({ repo: undefined, workspacePath });
  t.create();
  t.create({ repo: undefined, workspace: "scratch" });
  expect(t.store.overview.firstIds("ready", { readable: null, terms: [] }, 9)).toEqual([1, 4, 5, 2, 3]);
  expect(t.pass()).toEqual([1, 4, 5, 2, 3]);
});

test("a card starts from its parent's work, if one of them is in default_workdir and the other names it", () => {
  const { app } = place();
  const t = testBoard({ default_workdir: `${app}/`, defaults: { reviewer: null } });
  const parent = t.create({ repo: undefined });
  const { run } = t.claim(parent);
  t.board.finishRun(run.id, { kind: "finished", result: {}, work: { commit: "c1", onto: null, changed: true } });
  t.board.finishPublishing(run.id, { kind: "pushed", head: "c1" });
  t.board.completeTask(parent);
  const child = t.create({ repo: undefined, workspacePath: app, parents: [parent] });
  expect(parentBranches(t.context, t.store.cards.get(child))).toEqual([t.card(parent).branch]);
});

test("a pause and its cards follow a folder that has become a link", () => {
  const { root, app } = place();
  const t = testBoard();
  const later = join(root, "later");
  const id = t.create({ repo: undefined, workspacePath: later, paused: true });
  t.board.pauseAll(true, later);
  symlinkSync(app, later);
  followConfiguration(t.context);
  t.board.resumeTask(id);
  expect([t.card(id).local_repo, t.hold(id)]).toEqual([app, "repo_paused"]);
  expect(t.board.pauseAll(false, later).repos).toEqual([]);
});

test("a card whose path was stored as typed joins its repository, and keeps its mirror and its unpushed work", async () => {
  const { root, app } = place();
  const agent = "if [ -f begun.txt ]; then echo two > ended.txt; else echo one > begun.txt; exit 1; fi";
  const config = { profiles: { writer: { command: ["sh", "-c", agent], sandbox: "none" } } };
  const [file, clock] = [join(root, "board.db"), new ManualClock()];
  const old = openBoard(file, { config, clock });
  const { id, branch } = old.createTask({ title: "Count", workspacePath: app });
  const db = new Database(file);
  db.prepare("UPDATE cards SET workspace_path = ?").run(`${root}/link/`);
  db.close();
  old.dispatchOnce();
  await old.idle();
  await old.close();
  const mirrors = readdirSync(join(root, "mirrors"));

  const board = openBoard(file, { config, clock });
  onTestFinished(() => board.close());
  expect([idsFor(board, app), board.getCard(id).workspace_path]).toEqual([[id], app]);
  clock.advance(MINUTE);
  board.dispatchOnce();
  await board.idle();
  expect(board.getCard(id).runs.map(({ state }) => state)).toEqual(["failed", "succeeded"]);
  expect(git(app, "ls-tree", "--name-only", branch)).toBe("begun.txt\nended.txt");
  expect(readdirSync(join(root, "mirrors"))).toEqual(mirrors);
});
