import { join } from "node:path";
import { expect, test } from "vitest";
import { gitRepository, REPO, testBoard } from "../support/board.js";

function board() {
  const t = testBoard({ concurrency: 1, defaults: { reviewer: null } });
  t.store.repos.put({ ...REPO, id: 2, fullName: "acme/gadgets" });
  const listed = () => t.store.overview.firstIds("ready", { readable: null, terms: [] }, 100);
  /** Starts and ends one card at a time, as the Ready column says. */
  function drain() {
    const expected = listed();
    const started = [];
    for (let [id] = t.pass(); id; [id] = t.pass()) {
      started.push(id);
      t.board.archiveTask(id);
    }
    expect(started).toEqual(expected);
    return started;
  }
  return { t, drain };
}

test("at equal priority repositories take turns, each with its oldest card", () => {
  const { t, drain } = board();
  for (let count = 0; count < 4; count++) t.create();
  for (let count = 0; count < 2; count++) t.create({ repo: "acme/gadgets" });
  t.create({ repo: undefined, workspacePath: gitRepository(join(t.root, "local")) });
  t.create({ repo: undefined, workspace: "scratch" });
  expect(drain()).toEqual([1, 5, 7, 8, 2, 6, 3, 4]);
});

test("a repository that has just had its turn waits for one that comes later", () => {
  const { t, drain } = board();
  for (let count = 0; count < 3; count++) t.create();
  t.board.archiveTask(t.pass()[0]);
  t.create({ repo: "acme/gadgets" });
  expect(drain()).toEqual([4, 2, 3]);
});

test("a higher priority goes before any turn", () => {
  const { t, drain } = board();
  t.create({ repo: "acme/gadgets" });
  for (let count = 0; count < 2; count++) t.create({ priority: 1 });
  expect(drain()).toEqual([2, 3, 1]);
});
