import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { MIGRATIONS, migrate } from "../../src/store/migrations.js";
import { openStore } from "../../src/store/sqlite.js";
import { dump, REPO, tempFolder, testBoard } from "../support/board.js";

function usedDatabase() {
  const t = testBoard({ onDisk: true });
  t.cardIn("acceptance");
  const db = new Database(t.path);
  onTestFinished(() => db.close());
  return { t, db, before: dump(t.path), version: () => db.pragma("user_version", { simple: true }) };
}

test("a database opens again as it was left", () => {
  const { t, before, version } = usedDatabase();
  const again = openStore(t.path);
  expect(again.cards.get(1)).toEqual(t.store.cards.get(1));
  again.close();
  expect([dump(t.path), version()]).toEqual([before, MIGRATIONS.length]);
});

test("a database from a newer version is refused, and left alone", () => {
  const { t, db, before, version } = usedDatabase();
  db.pragma("user_version = 999");
  expect(() => openStore(t.path)).toThrow(/format 999, from a newer kanbounce/);
  expect([dump(t.path), version()]).toEqual([before, 999]);
});

test("only new migrations run, once", () => {
  const { t, db, before, version } = usedDatabase();
  for (let n = 0; n < 2; n++) migrate(db, [...MIGRATIONS, "CREATE TABLE extra (a)"]);
  expect([dump(t.path), version()]).toEqual([{ ...before, extra: [] }, MIGRATIONS.length + 1]);
});

test("a failing migration leaves the database untouched", () => {
  const { t, db, before, version } = usedDatabase();
  const upgrade = () => migrate(db, [...MIGRATIONS, "CREATE TABLE extra (a)", "DELETE FROM events; DROP TABLE typo"]);
  expect(upgrade).toThrow(/typo/);
  expect([dump(t.path), version()]).toEqual([before, MIGRATIONS.length]);
});

test("commits are synced to disk, in WAL mode", () => {
  const spy = vi.spyOn(Database.prototype, "pragma");
  const store = openStore(join(tempFolder(), "board.db"));
  const [db] = spy.mock.contexts;
  spy.mockRestore();
  expect(["synchronous", "journal_mode"].map((name) => db.pragma(name, { simple: true }))).toEqual([2, "wal"]);
  store.close();
});

test("listeners hear once of a commit that wrote, and not of a read or a rollback", () => {
  const { store } = testBoard();
  store.transaction(() => {});
  const listener = vi.fn();
  store.onCommit(listener);
  store.transaction(() => store.repos.all());
  store.transaction(() => {
    for (const reviewId of [1, 2]) store.transaction(() => store.commentedReviews.put({ repoId: 1, reviewId }));
    expect(listener).not.toHaveBeenCalled();
  });
  const failing = () => {
    store.inbox.add({ payload: {}, stream: "a", priority: 0, at: 0 });
    throw new Error("No.");
  };
  expect(() => store.transaction(failing)).toThrow("No.");
  expect([listener.mock.calls.length, store.inbox.due(0, 1)]).toEqual([1, []]);
});

test("the schema itself allows a card one live run", () => {
  const t = testBoard();
  const { id: _, ...run } = t.claim(t.create()).run;
  expect(() => t.store.runs.add(run)).toThrow(/UNIQUE/);
});

test("cards are found by issue, pull request and branch, and survive a rename", () => {
  const t = testBoard();
  const id = t.cardIn("review", { issue: 5 });
  const { cards, repos } = t.store;
  repos.put({ ...REPO, fullName: "acme/gadgets" });
  const found = [cards.byIssue(1, 5), cards.byPull(1, 101), cards.byBranch(1, t.card(id).branch), cards.byPull(2, 101)];
  expect(found.map((card) => card?.id)).toEqual([id, id, id, undefined]);
  expect([t.card(id).repo, repos.byName("acme/widgets")]).toEqual(["acme/gadgets", undefined]);
});
