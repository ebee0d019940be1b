import { readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { Board } from "../../src/core/board/board.js";
import { dispatchPass } from "../../src/core/board/dispatch-pass.js";
import { reconfigure } from "../../src/core/board/reconfigure.js";
import { MIGRATIONS, migrate } from "../../src/store/migrations.js";
import { openStore } from "../../src/store/sqlite.js";
import { dump, tempFolder, testBoard } from "../support/board.js";

// Each format has its sample: rows for every table, as that release wrote them. A released one is never edited.
test.each(MIGRATIONS.map((_, index) => index + 1))("a populated board in format %i opens and works", (format) => {
  const path = join(tempFolder(), "board.db");
  const db = new Database(path);
  migrate(db, MIGRATIONS.slice(0, format));
  db.exec(readFileSync(new URL(`samples/format-${format}.sql`, import.meta.url), "utf8"));
  db.close();
  const counts = () => Object.fromEntries(Object.entries(dump(path)).map(([table, rows]) => [table, rows.length]));
  const before = counts();
  expect(Object.keys(before).filter((table) => before[table] === 0)).toEqual([]);

  const store = openStore(path);
  onTestFinished(() => store.close());
  // What these held is in other tables now. test/upgrade follows each kind.
  const { memos: _memos, posts: _posts, labellings: _labellings, former_pulls: _former, ...kept } = before;
  // Format 3 has the one open pull request inspected, and its status written again.
  expect(counts()).toMatchObject({ ...kept, outbox: kept.outbox + (format < 3 ? 2 : 0) });
  expect(store.repoReads.get(1).label).toBe("kanbounce");
  const context = { ...testBoard({ owners: ["globex"] }).context, store };
  const board = new Board(context);
  const cards = board.listCards().cards.map(({ id }) => board.getCard(id));
  expect(cards.map(({ lane }) => lane)).toEqual(["acceptance", "blocked", "todo", "running"]);
  expect(cards[3].feedback).toMatchObject([{ body: "Rename it.", state: "pending" }]);
  expect(store.inbox.stuck(["*"], 9)).toMatchObject([{ kind: "issues", error: "Not Found" }]);
  expect(store.outbox.due(context.clock.now(), 99).map(({ payload }) => payload.kind)).toContain("status");
  expect(board.routeFeedback(1, { feedback: "Once more." }).routed).toBe(true);
  expect([dispatchPass(context).claims, board.getCard(1).hold.reason]).toEqual([[], "owner_not_served"]);
  reconfigure(context, { ...context.config, owners: ["acme"] });
  expect(dispatchPass(context).claims.map(({ card }) => card.id)).toContain(1);
});
