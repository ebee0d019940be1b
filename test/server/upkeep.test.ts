import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { storeFacts } from "../../src/core/intake/store-facts.js";
import { anonymousTurning } from "../../src/core/model/facts.js";
import { Mirrors } from "../../src/runner/git/mirror/mirrors.js";
import { Health } from "../../src/server/health.js";
import { Pruner } from "../../src/server/pruner.js";
import { dump, testBoard } from "../support/board.js";
import { DAY, HOUR, MINUTE, SECOND } from "../support/clock.js";

function deliver({ store, clock }, key, body = "{}") {
  store.inbox.add({ payload: { name: "issues", body }, stream: key, priority: 0, at: clock.now(), key });
  return store.inbox.due(clock.now(), 9).find((entry) => entry.key === key).id;
}

describe("health", () => {
  function watched() {
    const t = testBoard();
    const health = new Health(t.context, () => true);
    health.start();
    const after = (ms) => {
      t.clock.advance(ms);
      return health.report();
    };
    return { t, after };
  }

  test("tells of a dispatcher that leaves a due card, but not of a card that waits for a slot", () => {
    const { t, after } = watched();
    for (let n = 0; n <= t.context.config.concurrency; n++) t.create();
    expect(after(30 * SECOND).problems).toEqual([]);
    expect(after(2 * MINUTE).problems).toEqual([expect.stringContaining("The dispatcher has made no progress")]);
    t.pass();
    expect(after(5 * MINUTE).problems).toEqual([]);
  });

  test("takes an outage for a warning, and a worker that has stopped for a problem", () => {
    const { t, after } = watched();
    const id = deliver(t, "one");
    for (let failures = 1; failures < 10; failures++) {
      t.store.inbox.postpone(id, t.clock.now(), "acme/secret answered 502", { failures, refusals: 0 });
      expect(after(10 * MINUTE)).toEqual({ problems: [], warnings: [expect.stringMatching(/^GitHub is down[^/]*$/)] });
    }
    expect(after(HOUR).problems).toEqual([expect.stringContaining("The inbox worker has made no progress")]);
    t.store.inbox.finish(id);
    expect(after(SECOND)).toEqual({ problems: [], warnings: [] });
  });
});

test("pruning takes finished entries after 8 days, and set-aside ones and logs after 30", async () => {
  const t = testBoard({ onDisk: true });
  const { store, clock } = t;
  const secret = "a private remark ".repeat(2000);
  store.transaction(() => {
    for (let n = 0; n < 1200; n++) store.inbox.finish(deliver(t, `done-${n}`, n < 5 ? secret : "{}"));
  });
  store.inbox.bury(deliver(t, "buried", secret), "422");
  deliver(t, "waiting");
  const where = { repoId: 1, number: 1, isPull: true };
  storeFacts(
    t.context,
    ["label", "closed", "reopened"].map((kind) => anonymousTurning(where, kind, clock.now())),
  );
  t.cardIn("review");
  t.cardIn("running");
  const logs = join(t.root, "logs");
  mkdirSync(logs);
  for (const name of ["1.log", "2.log", "99.log", "notes.txt"]) {
    writeFileSync(join(logs, name), "");
    utimesSync(join(logs, name), new Date(clock.now()), new Date(clock.now()));
  }
  const warn = vi.fn();
  const pruner = new Pruner(t.context, t.root, { warn }, new Mirrors(t.root, {}));
  pruner.start();
  async function after(ms) {
    // The pruner's timer is the only one, and it is set again when a pass ends.
    for (const step of [ms, HOUR]) {
      clock.advance(step);
      await vi.waitFor(() => expect(clock.deadlines).toHaveLength(1), 20_000);
    }
    return [dump(t.path).inbox.length, readdirSync(logs).join(" ")];
  }
  expect(await after(8 * DAY - 2 * HOUR)).toEqual([1202, "1.log 2.log 99.log notes.txt"]);
  expect(await after(DAY)).toEqual([2, "1.log 2.log 99.log notes.txt"]);
  expect(await after(21 * DAY - HOUR)).toEqual([2, "1.log 2.log 99.log notes.txt"]);
  expect(await after(DAY)).toEqual([1, "2.log notes.txt"]);
  await pruner.stop();
  expect([dump(t.path).facts.length, warn.mock.calls]).toEqual([3, []]);
  store.close();
  expect(readFileSync(t.path).includes("a private remark")).toBe(false);
});
