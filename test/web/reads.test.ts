import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { saveRepo } from "../../src/core/intake/repos.js";
import { OPERATOR } from "../../src/core/rules/repos/rights.js";
import { overviewOf } from "../../src/core/views/overview.js";
import { plotsOf } from "../../src/core/views/plots.js";
import { describeSpending } from "../../src/core/views/stats.js";
import { Sql } from "../../src/store/sql.js";
import { stepsOf } from "../../src/web/card/steps.js";
import { openApi } from "../api/world.js";
import { gitRepository, REPO, tempFolder, testBoard, UNFINISHED } from "../support/board.js";
import { MINUTE } from "../support/clock.js";
import { tallyIn } from "../support/tally.js";

const overviewIn = (t, query) =>
  overviewOf(t.context, OPERATOR, query, { tally: tallyIn(t.store), pause: async () => {} });
const idsBy = async (t, query = {}) =>
  Object.fromEntries(
    Object.entries((await overviewIn(t, query)).columns)
      .filter(([, { count }]) => count > 0)
      .map(([name, { cards }]) => [name, cards.map(({ id }) => id)]),
  );

test.each([...UNFINISHED, "done", "archived"])("a card in %s is in that column", async (lane) => {
  const t = testBoard();
  const id = t.cardIn(lane);
  expect((await idsBy(t))[lane]).toEqual([id]);
});

test("a card that only a person can move is in held, and not in its lane too", async () => {
  const t = testBoard();
  const guarded = t.cardIn("held");
  const paused = t.create({ paused: true });
  const retrying = t.create();
  t.board.finishRun(t.claim(retrying).run.id, { kind: "failed", error: "It exited with 1." });
  t.pass();
  expect(t.hold(retrying)).toBe("retry_backoff");
  expect(await idsBy(t)).toEqual({ held: [guarded, paused], ready: [retrying] });
  saveRepo(t.context, { ...REPO, installed: false });
  expect(Object.keys(await idsBy(t))).toEqual(["held"]);
});

test("ready is in the order of starting, and filters and search narrow it", async () => {
  const t = testBoard();
  t.store.repos.put({ ...REPO, id: 2, fullName: "acme/blog" });
  t.create({ title: "Open the CAFÉ", issue: 7 });
  t.create({ title: "Reach 100% cover", repo: "acme/blog", priority: 5 });
  t.create({ title: "Открыть the shop", author: "editor" });
  const found = async (query) => (await idsBy(t, query)).ready ?? [];
  expect(await found({})).toEqual([2, 1, 3]);
  expect([await found({ repo: "ACME/blog" }), await found({ repo: "acme/none" })]).toEqual([[2], []]);
  expect([await found({ profile: "editor" }), await found({ profile: "critic" })]).toEqual([[3], [2, 1, 3]]);
  const searches = {
    " cafe  OPEN ": [1],
    the: [1, 3],
    "%": [2],
    открыть: [3],
    K2: [2],
    "#7": [1],
    "#0": [],
    "' OR 1": [],
  };
  for (const [search, ids] of Object.entries(searches)) expect(await found({ search }), search).toEqual(ids);
  t.write(3);
  const named = [
    "#103",
    "PR 103",
    "pr#103 shop",
    "pull request 103",
    "103",
    "ACME/widgets#103",
    "https://board.example/cards/K3",
    "(K3),",
    '"PR 103"',
    "<https://board.example/cards/K3>.",
    `origin/${t.board.getCard(3).branch}`,
  ];
  for (const search of [...named, `${REPO.url}/pull/103/files#diff-1`, ` ${REPO.url}/issues/103#issuecomment-7 `])
    expect(await idsBy(t, { search }), search).toEqual({ review: [3] });
  expect(await Promise.all(["acme/blog#103", "acme/none#103", "PR 10"].map((search) => idsBy(t, { search })))).toEqual([
    {},
    {},
    {},
  ]);
  for (const search of ["acme/blog", "https://github.com/acme/blog/tree/main", "git@github.com:acme/blog.git"])
    expect(await idsBy(t, { search }), search).toEqual({ ready: [2] });
});

test("a card needs a person if it waits for their review, and none while GitHub merges it", async () => {
  const t = testBoard();
  const [forPerson, forAgent, queued] = [
    t.cardIn("review", { reviewer: "@teammate" }),
    t.cardIn("review"),
    t.cardIn("acceptance"),
  ];
  t.observe(queued, { queued: true });
  expect(await idsBy(t)).toEqual({ to_review: [forPerson], review: [forAgent], landing: [queued] });
  t.board.assignTask(forPerson, "critic", "reviewer");
  t.observe(queued, { queued: false });
  expect(await idsBy(t)).toEqual({ review: [forPerson, forAgent], acceptance: [queued] });
});

test("local repositories can be told apart and filtered by, the default one too", async () => {
  const [app, blog] = ["app", "blog"].map((name) => gitRepository(join(tempFolder(), name)));
  const t = testBoard({ default_workdir: blog });
  const ids = [{ workspacePath: app }, {}, { workspace: "scratch" }].map((task) =>
    t.create({ repo: undefined, ...task }),
  );
  expect(ids.map((id) => t.card(id).local_repo)).toEqual([app, blog, null]);
  expect(await Promise.all([app, blog].map((repo) => idsBy(t, { repo })))).toEqual([{ ready: [1] }, { ready: [2] }]);
  expect(t.board.listCards({ repo: blog }).cards.map(({ id }) => id)).toEqual([2]);
});

test("feedback during a run, and a steer, are each a round in the timeline and the plot", async () => {
  const t = testBoard();
  const id = t.create();
  const first = t.claim(id);
  t.person(id);
  t.succeed(first);
  t.claim(id);
  t.board.apply(id, { name: "steer", feedback: "Stop." });
  t.write(id);
  t.observe(id, { state: "merged" });
  expect(stepsOf(t.card(id).events).map(({ lane, by }) => (by ? `${by} ${lane}` : lane))).toEqual([
    ...["running", "route running", "route running", "review", "done"],
  ]);
  expect(plotsOf(t.store, t.clock.now(), 1).rounds.median).toBe(2);
});

test("the median of $1 and $9 is $5, and a sum that lacks a run says so", async () => {
  const t = testBoard();
  const price = (id, costUsd) => t.store.runs.save({ ...t.store.runs.of(id)[0], costUsd });
  const ids = [t.cardIn("review"), t.cardIn("acceptance")];
  ids.forEach((id, index) => {
    price(id, [1, 9][index]);
    t.observe(id, { state: "merged" });
  });
  expect(plotsOf(t.store, t.clock.now(), 1).cost_usd).toMatchObject({ median: 5, count: 2, partly_priced: 1 });
  expect(ids.map((id) => describeSpending(t.card(id).spending))).toEqual([
    "1 run, 0 s, $1.00",
    "2 runs, 0 s, at least $9.00",
  ]);
});

test("counting and searching read the index alone", async () => {
  const t = testBoard();
  t.create();
  const asked = vi.spyOn(Sql.prototype, "statement");
  await overviewIn(t, { search: "widget", profile: "writer", repo: REPO.fullName });
  const values = { readable: null, repoId: 1, path: null, isDefaultPath: 0, profile: null, mine: null, terms: "[]" };
  const plans = asked.mock.calls
    .filter(([text]) => text.includes("cards_board"))
    .map(([text]) =>
      asked.mock.contexts[0].db.prepare(`EXPLAIN QUERY PLAN ${text}`).all({ ...values, column: "ready", limit: 1 }),
    );
  asked.mockRestore();
  expect(plans.map((plan) => plan.some(({ detail }) => detail.includes("COVERING INDEX cards_board")))).toEqual([
    true,
    true,
  ]);
});

test("the API pages a column, and names what is wrong with a query", async () => {
  const api = openApi();
  for (let n = 0; n < 25; n++) api.add();
  const ready = async (query) => (await api.get(`/board${query}`)).body.columns.ready;
  expect(await ready("")).toMatchObject({ count: 25, more: 60, cards: { length: 20 } });
  expect(await ready("?ready=60")).toMatchObject({ count: 25, more: null, cards: { length: 25 } });
  expect((await api.get("/board?ready=501")).body).toMatchObject({ status: 400, detail: "ready must be at most 500." });
  expect((await api.get("/board/plots?days=0")).status).toBe(400);
  expect((await api.get("/board/cards/K99")).status).toBe(404);
});

test("the plots and the timeline follow a card through both loops", async () => {
  const t = testBoard();
  const id = t.create();
  const work = (minutes, costUsd) => {
    const claim = t.claim(id);
    t.clock.advance(minutes * MINUTE);
    t.store.runs.save({ ...t.store.runs.get(claim.run.id), costUsd });
    const replies = claim.items.map((item) => ({ feedback: item.id, outcome: "fixed", body: "Done." }));
    t.succeed(claim, { replies });
  };
  work(10, 1);
  t.reject(id);
  work(2, 0.5);
  t.approve(id);
  t.clock.advance(60 * MINUTE);
  t.person(id);
  work(20, 0.25);
  t.approve(id);
  t.observe(id, { state: "merged" });

  const plots = plotsOf(t.store, t.clock.now(), 1);
  expect(plots.lane_seconds).toContainEqual({ lane: "running", count: 3, median: 600, p90: 1200 });
  expect(plots.lane_seconds).toContainEqual({ lane: "acceptance", count: 2, median: 1800, p90: 3600 });
  expect(plots.rounds.bins.map(({ count }) => count)).toEqual([0, 0, 1, 0, 0, 0]);
  expect(plots.answer_seconds.bins.map(({ count }) => count)).toEqual([0, 1, 0, 1, 0, 0, 0]);
  expect(plots.cost_usd).toMatchObject({ merged: 1, median: 1.75, latest: [{ card: id, cost_usd: 1.75 }] });
  expect(stepsOf(t.card(id).events).map(({ lane, by }) => (by ? `${by} ${lane}` : lane))).toEqual([
    ...["running", "review", "bounce running", "review", "acceptance"],
    ...["route running", "review", "acceptance", "done"],
  ]);

  t.clock.advance(25 * 60 * MINUTE);
  expect(plotsOf(t.store, t.clock.now(), 1)).toMatchObject({
    rounds: { count: 0, median: null },
    answer_seconds: { count: 0 },
    cost_usd: { merged: 0 },
  });
});

test("a run that found nothing to do says why", () => {
  const t = testBoard();
  const id = t.create();
  t.board.finishRun(t.claim(id).run.id, { kind: "finished", work: null, result: { nothing_to_do: "It is so." } });
  expect(t.board.getCard(id).runs).toMatchObject([{ summary: "It is so." }]);
});
