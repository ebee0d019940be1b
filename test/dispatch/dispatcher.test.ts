import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { Dispatcher } from "../../src/dispatch/dispatcher.js";
import { CRASH, gitRepository, testBoard } from "../support/board.js";
import { DAY, HOUR, SECOND } from "../support/clock.js";

const SCRATCH = { repo: undefined, workspace: "scratch", reviewer: null };
const FINISHED = { kind: "finished", result: {}, work: null };

/** A dispatcher whose runs end when the test says so. */
function dispatching(t = testBoard()) {
  const jobs = [];
  const runner = {
    run: (job, signal) =>
      new Promise((end) => {
        jobs.push({ card: job.brief.card.id, signal, end });
        signal.addEventListener("abort", () => end({ kind: "interrupted", error: "Stopped." }));
      }),
    recover: async () => CRASH,
    unreleased: async () => [],
    release: async () => {},
    discard: async () => {},
    push: async (_branch, work) => ({ kind: "pushed", head: work.commit }),
  };
  const log = { info() {}, warn() {}, error: vi.fn() };
  const dispatcher = new Dispatcher(t.context, { runner, log });
  onTestFinished(() => dispatcher.stop());
  async function advance(ms = 0) {
    for (const step of [0, ms, 0]) {
      await setImmediate();
      t.clock.advance(step);
    }
    await setImmediate();
  }
  return { t, dispatcher, jobs, log, advance, started: () => jobs.map(({ card }) => card) };
}

test("a commit wakes it, a freed slot too, and an idle board sets no timer", async () => {
  const { t, dispatcher, jobs, advance, started } = dispatching();
  await dispatcher.start();
  await advance();
  expect(t.clock.deadlines).toEqual([]);
  for (let n = 0; n < 3; n++) t.create(SCRATCH);
  await advance();
  expect(started()).toEqual([1, 2]);
  jobs[0].end(FINISHED);
  await advance();
  expect([started(), t.lane(1)]).toEqual([[1, 2, 3], "acceptance"]);
});

test("it sleeps until a scheduled time, and until a back-off ends", async () => {
  const { t, dispatcher, jobs, advance, started } = dispatching();
  t.board.scheduleTask(t.create(SCRATCH), new Date(t.clock.now() + HOUR));
  await dispatcher.start();
  await advance(HOUR - 1);
  expect([started(), t.clock.deadlines]).toEqual([[], [t.clock.now() + 1]]);
  await advance(1);
  jobs[0].end(CRASH);
  await advance(SECOND - 1);
  expect(started()).toEqual([1]);
  await advance(1);
  expect(started()).toEqual([1, 1]);
});

test("a held card is reported with its remedy, and costs no timer", async () => {
  const { t, dispatcher, advance } = dispatching();
  const id = t.cardIn("held");
  await dispatcher.start();
  await advance(DAY);
  expect(t.clock.deadlines).toEqual([]);
  expect(dispatcher.dispatchOnce()).toEqual({ started: [], held: [{ card: id, ...t.card(id).hold }] });
});

test.each(["start", "dispatchOnce"])("after %s, a block stops the agent and feedback does not", async (begin) => {
  const { t, dispatcher, jobs, advance } = dispatching();
  const id = t.create(SCRATCH);
  await dispatcher[begin]();
  await advance();
  t.person(id);
  await advance();
  expect(jobs[0].signal.aborted).toBe(false);
  t.board.blockTask(id, { reason: "Stop." });
  await advance();
  expect(jobs[0].signal.aborted).toBe(true);
  expect(t.card(id)).toMatchObject({ lane: "blocked", failures: 0, runs: [{ state: "cancelled" }] });
});

test("an agent that outlives its lease is stopped", async () => {
  const { t, dispatcher, jobs, advance } = dispatching();
  const id = t.create(SCRATCH);
  await dispatcher.start();
  await advance();
  await advance(HOUR);
  expect([jobs[0].signal.aborted, t.card(id).runs[0].state]).toEqual([true, "timed_out"]);
});

test("stopping ends the runs, and counts no failure", async () => {
  const { t, dispatcher, advance } = dispatching();
  const id = t.create(SCRATCH);
  await dispatcher.start();
  await advance();
  await dispatcher.stop();
  expect(t.card(id)).toMatchObject({ lane: "ready", failures: 0, runs: [{ state: "interrupted" }] });
  expect(t.clock.deadlines).toEqual([]);
});

test("at start it reruns what a dead server was running, and pushes what it had finished", async () => {
  const { t, dispatcher, advance, started } = dispatching();
  const cut = t.cardIn("running", SCRATCH);
  const unpushed = t.create({ workspacePath: gitRepository(join(t.root, "app")), reviewer: null });
  t.board.finishRun(t.claim(unpushed).run.id, { ...FINISHED, work: { commit: "abc", onto: null, changed: true } });
  await dispatcher.start();
  await advance(SECOND);
  expect([started(), t.card(cut).failures]).toEqual([[cut], 0]);
  expect(t.card(unpushed)).toMatchObject({ lane: "acceptance", head: "abc" });
});

test("a full disk delays a pass and a result, and loses neither", async () => {
  const { t, dispatcher, jobs, log, advance } = dispatching();
  const failOnce = () =>
    vi.spyOn(t.store, "transaction").mockImplementationOnce(() => {
      throw Object.assign(new Error("The disk is full."), { code: "SQLITE_FULL" });
    });
  const id = t.create(SCRATCH);
  await dispatcher.start();
  failOnce();
  await advance(SECOND);
  failOnce();
  jobs[0].end(FINISHED);
  await advance(SECOND);
  expect([t.lane(id), log.error.mock.calls.length]).toEqual(["acceptance", 2]);
});

test("a card on GitHub fails with the reason when there are no App credentials", async () => {
  const { t, dispatcher } = dispatching();
  const id = t.create();
  dispatcher.dispatchOnce();
  await dispatcher.idle();
  expect(t.card(id).runs).toMatchObject([{ state: "failed", error: expect.stringContaining("no App credentials") }]);
});
