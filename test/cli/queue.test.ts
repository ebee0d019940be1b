import { expect, test } from "vitest";
import { createApi } from "../../src/api/app.js";
import { testBoard } from "../support/board.js";
import { MINUTE } from "../support/clock.js";
import { tallyIn } from "../support/tally.js";
import { createWorld } from "../support/world.js";
import { openCli } from "./world.js";

function apiOver({ context }, more) {
  const app = createApi({ context, token: "t", tally: tallyIn(context.store), ...more });
  return (path, body) =>
    app.request(path, { headers: { authorization: "Bearer t" }, ...(body && { method: "POST", body }) });
}

test("stuck entries are listed and shown on their card, without payloads, and can be retried", async () => {
  const { context, add, out, json, run } = await openCli();
  const { inbox, outbox } = context.store;
  expect(await out("queue")).toContain("Nothing is stuck.");
  const [id, other] = [add(), add()];
  outbox.add({ payload: { kind: "comment", body: "PRIVATE" }, stream: `K${id}:talk`, priority: 0, at: 0 });
  outbox.bury(1, "Validation Failed");
  inbox.add({ payload: { name: "issues", body: "PRIVATE" }, stream: "5#6", priority: 0, at: 0, key: "guid" });
  inbox.postpone(1, Date.UTC(2040, 0), "Bad Gateway", { failures: 2, refusals: 0 });

  const report = await json("queue");
  expect(report.stuck).toMatchObject([
    { id: "inbox-1", state: "retrying", card: null, kind: "issues", delivery: "guid", failures: 2 },
    { id: "outbox-1", state: "set_aside", card: id, kind: "comment", error: "Validation Failed", next_try_at: null },
  ]);
  expect(JSON.stringify(report)).not.toContain("PRIVATE");
  expect(await out("queue")).toMatch(/outbox-1 +set_aside +K1 .*Validation Failed/);
  for (const command of ["show", "why"]) {
    expect(await out(command, `K${id}`)).toContain("kanbounce queue --retry outbox-1");
    expect(await out(command, `K${other}`)).not.toContain("Stuck");
  }
  expect(await json("queue", "--retry", " Outbox-1")).toEqual({ retried: ["outbox-1"] });
  expect(await run(["queue", "--retry", "outbox-1"])).toMatchObject({
    code: 1,
    err: expect.stringContaining("not stuck"),
  });
  expect(await run(["queue", "--retry", "7"])).toMatchObject({
    code: 1,
    err: expect.stringContaining("such as inbox-12"),
  });
  expect(await json("queue", "--retry")).toEqual({ retried: ["inbox-1"] });
  expect([inbox, outbox].map((queue) => queue.due(Date.now(), 9).length)).toEqual([1, 1]);
});

test("a comment whose delivery was set aside shows on its card, and reaches the author when retried", async () => {
  const world = await createWorld();
  const { pull } = await world.accepted();
  const call = apiOver(world);
  const stuck = async () => (await (await call("/api/v1/cards/1")).json()).stuck;
  world.expectsTrouble = true;
  world.intercept = () => Response.json({ message: "Nonsense" }, { status: 400 });
  await world.say("teammate", pull.number, "Count to six.");
  await world.advance(MINUTE);
  expect(await stuck()).toMatchObject([{ state: "set_aside", card: 1, kind: "issue_comment", failures: 4 }]);
  world.intercept = (_request, answer) => answer();
  await call("/api/v1/queue/retry", "{}");
  expect((await world.nextRun("author")).feedback).toMatchObject([{ body: "Count to six." }]);
  expect(await stuck()).toEqual([]);
});

test("retried entries wait for the one under way, and then go in their old order", () => {
  const { outbox } = testBoard().store;
  for (const kind of ["a", "b", "c", "d"]) outbox.add({ payload: { kind }, stream: "s", priority: 0, at: 0 });
  for (const id of [1, 2]) outbox.bury(id, "422");
  expect(outbox.retryAll(0)).toEqual([1, 2]);
  for (const id of [3, 1, 2, 4]) {
    expect(outbox.due(0, 9).map((entry) => entry.id)).toEqual([id]);
    outbox.finish(id);
  }
});

test("/metrics needs the token, and counts the board", async () => {
  expect((await (await openCli()).app.request("/metrics")).status).toBe(401);
  const t = testBoard();
  t.person(t.cardIn("running"));
  t.clock.advance(MINUTE);
  for (let n = 0; n < 201; n++) t.create({ paused: true });
  t.notices();
  for (const stream of ["a", "b"]) t.store.inbox.add({ payload: {}, stream, priority: 0, at: 0 });
  t.store.inbox.bury(1, "422");
  const response = await apiOver(t, { quotas: () => [{ installation: 7, remaining: 4990 }] })("/metrics");
  const expected = [
    ...[
      'cards{lane="ready"} 201',
      'cards{lane="done"} 0',
      'holds{reason="paused"} 201',
      "oldest_pending_feedback_seconds 60",
    ],
    ...['queue_depth{queue="inbox"} 1', 'queue_depth{queue="outbox"} 0', 'queue_set_aside{queue="inbox"} 1'],
    ...['live_runs{state="running"} 1', 'github_quota_remaining{installation="7"} 4990'],
  ];
  expect((await response.text()).split("\n")).toEqual(
    expect.arrayContaining(expected.map((line) => `kanbounce_${line}`)),
  );
});
