import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { openStore } from "../../src/store/sqlite.js";
import { tempFolder } from "../support/board.js";
import { MINUTE } from "../support/clock.js";
import { createWorld } from "../support/world.js";

/** A reconcile pass is about every repository, and each paused path is shown. */
const WHOLE_BY_DESIGN = ["SELECT * FROM repos ORDER BY id", "SELECT * FROM paused_paths WHERE true"];

/** From now on, notes each statement that is run, with its connection and one set of its parameters. */
function watchStatements() {
  const statements = new Map();
  const { prepare } = Database.prototype;
  const spy = vi.spyOn(Database.prototype, "prepare").mockImplementation(function (text) {
    const statement = prepare.call(this, text);
    if (!/^\s*(SELECT|INSERT|UPDATE|DELETE|WITH)/.test(text)) return statement;
    for (const method of ["run", "get", "all"]) {
      const run = statement[method].bind(statement);
      statement[method] = (...parameters) => {
        statements.set(text, { db: this, parameters });
        return run(...parameters);
      };
    }
    return statement;
  });
  onTestFinished(() => spy.mockRestore());
  return statements;
}

/** Walking a whole index is a scan too, unless the index is partial and so holds only the rows in question. */
function scansOf(statements) {
  return [...statements].flatMap(([text, { db, parameters }]) => {
    const lists = db.pragma("table_list").flatMap(({ name }) => db.pragma(`index_list(${name})`));
    const isPartial = (index) => lists.some(({ name, partial }) => name === index && partial);
    const steps = db.prepare(`EXPLAIN QUERY PLAN ${text}`).all(...parameters);
    return steps
      .map(({ detail }) => detail)
      .filter(
        (step) => /^SCAN |AUTOMATIC|ANY\(/.test(step) && !/^SCAN (CONSTANT ROW|below|sources)|VIRTUAL TABLE/.test(step),
      )
      .filter((step) => !isPartial(/INDEX (\w+)/.exec(step)?.[1]) && !WHOLE_BY_DESIGN.includes(text))
      .map((step) => `${step}: ${text}`);
  });
}

test("no statement scans a table, from a label through feedback, checks and reconciling to the merge", async () => {
  const statements = watchStatements();
  const limits = { usd_per_day: 100, usd_per_card: 100 };
  const world = await createWorld({ config: { reconcile_every: "60s", limits } });
  const { repo, board } = world;
  const { id, pull } = await world.accepted();
  const child = board.createTask({ title: "Next", repo: repo.fullName, parents: [id], idempotencyKey: "next" });

  await world.say("maintainer", pull.number, "Please count to six.");
  await (await world.nextRun("author", id)).finish({ files: { "widget.txt": "six\n" }, result: { summary: "Six." } });
  await world.approve(id);
  repo.checkRun(pull.head, { name: "test", conclusion: "failure" });
  repo.review("teammate", pull.number, {
    state: "commented",
    comments: [{ path: "widget.txt", line: 1, body: "Why?" }],
  });
  repo.push("maintainer", "other", { "other.txt": "other\n" });
  await world.say("maintainer", repo.openPull("maintainer", { head: "other", title: "Other" }).number, "Mine.");
  repo.push("maintainer", "main", { "news.txt": "news\n" });
  await world.advance(MINUTE);

  board.pauseAll(true);
  board.routeFeedback(id, { feedback: "And seven." });
  board.checkRespawnGuard(child.id);
  world.dispatcher.dispatchOnce();
  for (const lane of [undefined, "ready"]) {
    for (const name of [undefined, repo.fullName]) board.listCards({ lane, repo: name });
  }
  board.pauseAll(false);
  repo.merge("maintainer", pull.number);
  await world.rest();
  expect([world.card(id).lane, world.card(child.id).lane]).toEqual(["done", "running"]);

  const tables = [
    "cards",
    "events",
    "feedback",
    "runs",
    "inbox",
    "outbox",
    "facts",
    "tenures",
    "reviews",
    "mentions",
    "parents",
  ];
  const texts = [...statements.keys()];
  expect(tables.filter((table) => !texts.some((text) => text.includes(`FROM ${table}`)))).toEqual([]);
  expect(scansOf(statements)).toEqual([]);
});

test("a comment is taken without reading the posts before it, or a burst would take the square of its size", async () => {
  const world = await createWorld();
  const { id, pull } = await world.accepted();
  world.board.pauseAll(true);
  await world.say("maintainer", pull.number, "Please count to six.");
  const postsIn = vi.spyOn(world.store.facts, "postsIn");
  await world.say("maintainer", pull.number, "Please count to seven.");
  expect(world.card(id).feedback).toHaveLength(2);
  expect(postsIn).not.toHaveBeenCalled();
});

test("a statement that has lost its index is found out", () => {
  const statements = watchStatements();
  const store = openStore(join(tempFolder(), "board.db"));
  onTestFinished(() => store.close());
  store.events.of(1);
  expect(scansOf(statements)).toEqual([]);
  [...statements.values()][0].db.exec("DROP INDEX events_card; DROP INDEX events_kind");
  expect(scansOf(statements)).toEqual([expect.stringMatching(/^SCAN events: SELECT \* FROM events WHERE card_id/)]);
});
