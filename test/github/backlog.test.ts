import Database from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { slim } from "../../src/github/slim.js";
import { SECOND } from "../support/clock.js";
import { createWorld } from "../support/world.js";

test("a burst of comments is answered first, then heard, and the status is written once", async () => {
  const world = await createWorld();
  const { id, pull } = await world.accepted();
  world.board.pauseAll(true);
  await world.rest();
  world.github.webhooks.hold();
  for (let n = 0; n < 150; n++) world.repo.comment("maintainer", pull.number, `Please rename widget ${n}.`);
  const receive = ({ guid, event, signature, body }) => world.app.receive({ id: guid, name: event, signature, body });
  await Promise.all(world.github.webhooks.lose().map(receive));
  const edits = () => world.writes.filter((write) => /^PATCH .*\/issues\/comments/.test(write)).length;
  const before = edits();
  await world.rest();
  expect(world.card(id).feedback).toEqual([]);
  await world.advance(SECOND);
  expect([world.card(id).feedback.length, edits() - before]).toEqual([150, 0]);
  await world.advance(10 * SECOND);
  expect([edits() - before, world.statusComments(pull.number)]).toEqual([1, [expect.stringContaining("150 items")]]);
});

test("a delivery, a claim and the start of a write wait for the disk, and hearing the delivery does not", async () => {
  const pragma = vi.spyOn(Database.prototype, "pragma");
  onTestFinished(() => pragma.mockRestore());
  const world = await createWorld();
  const [db] = pragma.mock.contexts;
  const { pull } = await world.accepted();
  const levels = new Set();
  db.function("note", (what) => void levels.add(`${what} ${level}`));
  let level = "FULL";
  const exec = db.exec.bind(db);
  db.exec = (text) => {
    const done = exec(text);
    level = { 1: "NORMAL", 2: "FULL" }[db.pragma("synchronous", { simple: true })];
    return done;
  };
  db.exec(`
    CREATE TEMP TRIGGER delivery AFTER INSERT ON inbox WHEN NOT new.merges BEGIN SELECT note('delivery'); END;
    CREATE TEMP TRIGGER heard AFTER INSERT ON feedback BEGIN SELECT note('heard'); END;
    CREATE TEMP TRIGGER claim AFTER INSERT ON runs BEGIN SELECT note('claim'); END;
    CREATE TEMP TRIGGER write AFTER UPDATE OF begun ON outbox BEGIN SELECT note('write'); END`);
  await world.say("maintainer", pull.number, "Please count to six.");
  expect([...levels].sort()).toEqual(["claim FULL", "delivery FULL", "heard NORMAL", "write FULL"]);
});

test("the inbox keeps what handlers read and what a dispatch's sender wrote, and nothing else", () => {
  const payload = (more) => ({
    issue: { number: 2, labels: [{ name: "bug", ...more }, null], pull_request: { ...more }, closed_by: null },
    comment: { body: "See events_url.", html_url: "page", line: null, user: { login: "maintainer", ...more }, ...more },
    client_payload: { events_url: "theirs" },
    ...more,
  });
  expect(slim(payload({ events_url: "api", email: "m@example.com" }))).toEqual(payload({}));
});
