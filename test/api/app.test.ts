import { Hono } from "hono";
import { expect, test } from "vitest";
import { openApi, TOKEN } from "./world.js";

const CARD = { title: "Greet", workspace: "scratch" };
const MB = 2 ** 20;

test("health needs no token, and lists what is wrong", async () => {
  expect(await (await openApi().app.request("/healthz")).json()).toEqual({ status: "ok" });
  const ill = await openApi({ health: () => ({ problems: ["The disk is full."], warnings: [] }) }).app.request(
    "/healthz",
  );
  expect([ill.status, (await ill.json()).problems]).toEqual([503, ["The disk is full."]]);
});

test.each(["", "Bearer", "Bearer wrong", `Bearer ${TOKEN}x`, `Basic ${TOKEN}`])("%j is 401", async (authorization) => {
  const { send, board } = openApi();
  const response = await send("/cards", { method: "POST", body: JSON.stringify(CARD), headers: { authorization } });
  expect(response.status).toBe(401);
  expect(response.headers.get("content-type")).toBe("application/problem+json");
  expect(board.listCards().cards).toEqual([]);
});

test("mounted in another app, it keeps its errors and leaves other paths alone", async () => {
  const outer = new Hono().route("/", openApi().app).post("/api/github/webhooks", (context) => context.text("mine"));
  for (const path of ["/api/v1/nothing", "/api/v1/cards/9"]) {
    const response = await outer.request(path, { headers: { authorization: `bearer ${TOKEN}` } });
    expect(await response.json()).toMatchObject({ status: 404 });
  }
  expect(await (await outer.request("/api/github/webhooks", { method: "POST" })).text()).toBe("mine");
});

test("create takes a BOM, nulls and K names, and answers with the whole card", async () => {
  const { post, add, board } = openApi();
  add();
  const task = { ...CARD, body: null, repo: null, skills: null, parents: ["k1", 1], idempotency_key: "once" };
  const made = await post("/cards", `\uFEFF${JSON.stringify(task)}\r\n`);
  expect(made).toEqual({ status: 201, body: { ...board.getCard(2), stuck: [] } });
  expect(made.body).toMatchObject({ lane: "todo", parents: [1], reviewer: "critic" });
  expect((await post("/cards", task)).body.id).toBe(2);
  expect((await post("/cards", { ...CARD, reviewer: null })).body.reviewer).toBeNull();
});

test("the board is given the repository's resolved name", async () => {
  const { post } = openApi({ resolveRepo: async () => "acme/renamed" });
  expect((await post("/cards", { title: "Greet", repo: "acme/old" })).body.detail).toContain("acme/renamed");
});

test.each([
  ["/cards", "", 400, "title is missing"],
  ["/cards", "{", 400, "not JSON"],
  ["/cards", Buffer.from('{"title":"\xE9"}', "latin1"), 400, "UTF-8"],
  ["/cards", "[]", 400, "JSON object"],
  ["/cards", { ...CARD, titel: 1 }, 400, 'Unknown field "titel"'],
  ["/cards", { ...CARD, priority: 1.5 }, 400, "priority must be a whole number"],
  ["/cards", { ...CARD, parents: [1, "x"] }, 400, 'Parent 2 must be a card ID such as 12 or K12, not "x".'],
  ["/cards", { ...CARD, title: "x".repeat(257) }, 400, "256"],
  ["/cards", { ...CARD, repo: " " }, 400, "repo is blank"],
  ["/cards", { ...CARD, repo: "acme/none" }, 409, "GitHub knows no acme/none"],
  ["/cards/1/route", { feedback: "Again.", author: " " }, 400, "author"],
  ["/cards/1/move", { lane: "later" }, 400, "lane must be one of triage"],
  ["/cards/1/schedule", { until: "2099-01-01T09:00:00" }, 400, "until has no offset"],
  ["/cards/1/schedule", { until: "2099-01-01T09:00" }, 400, "until has no offset"],
  ["/cards/1/schedule", { until: "2099-02-30T09:00:00Z" }, 400, "until must be an ISO time"],
  ["/cards/1/pause", { now: true }, 400, '"now"'],
  ["/dispatch", { now: true }, 400, '"now"'],
  ["/cards/1/accept", {}, 409, "only a card in review"],
  ["/cards/K9/route", { feedback: "Again." }, 404, "K9"],
  ["/cards/one/pause", {}, 404, "not a card ID"],
  ["/cards/1/explode", {}, 404, "POST /api/v1/cards/1/explode"],
])("%s with %j is %i, and changes nothing", async (path, body, status, cause) => {
  const { post, add, board } = openApi();
  const before = board.getCard(add());
  expect(await post(path, body)).toMatchObject({ status, body: { status, detail: expect.stringContaining(cause) } });
  expect([board.listCards().cards.length, board.getCard(1)]).toEqual([1, before]);
});

test("a list of very many wrong items gets a short answer", async () => {
  const { status, body } = await openApi().post("/cards", { ...CARD, skills: Array(200_000).fill(0) });
  expect(status).toBe(400);
  expect(body.detail.length).toBeLessThan(500);
});

test("a body past 1 MB is refused without being read to its end", async () => {
  const { send, post } = openApi();
  expect((await post("/cards", JSON.stringify(CARD).padEnd(MB))).status).toBe(201);
  for (const [headers, mostRead] of [
    [{ "content-length": String(8 * MB) }, MB / 4],
    [{}, 2 * MB],
  ]) {
    let read = 0;
    const pull = (stream) => {
      read += 65_536;
      return read > 8 * MB ? stream.close() : stream.enqueue(new Uint8Array(65_536));
    };
    const body = new ReadableStream({ pull });
    expect((await send("/cards", { method: "POST", headers, body, duplex: "half" })).status).toBe(413);
    expect(read).toBeLessThan(mostRead);
  }
});

test.each([
  ["SQLITE_FULL", 503],
  ["OTHER", 500],
])("a fault %s is %i, logged and not shown", async (code, status) => {
  const fault = Object.assign(new Error("/secret/path"), { code });
  const { post, logged } = openApi({ resolveRepo: () => Promise.reject(fault) });
  const answer = await post("/cards", { ...CARD, repo: "acme/widgets" });
  expect([answer.status, logged]).toEqual([status, [fault]]);
  expect(JSON.stringify(answer)).not.toContain("secret");
});

test("lists hold summaries, a page at a time", async () => {
  const { get, add } = openApi();
  for (let count = 0; count < 101; count++) add();
  const { cards, next } = (await get("/cards?lane=&repo=&after=")).body;
  expect([cards.length, next, cards[0].events]).toEqual([100, 100, undefined]);
  expect((await get("/cards?lane=+Ready&after=K100")).body).toMatchObject({ cards: [{ id: 101 }], next: null });
  for (const query of ["lane=later", "after=x", "lanes=ready", "lane=ready&lane=done"]) {
    expect((await get(`/cards?${query}`)).status).toBe(400);
  }
});

test("a card is steered by its actions", async () => {
  const { post, add, adopted } = openApi();
  add();
  add();
  for (const [action, body, expected] of [
    ["pause", undefined, { paused: true }],
    ["resume", " ", { paused: false }],
    ["comment", { body: "Hello." }, { comments: [{ body: "Hello." }] }],
    ["block", { reason: "Why?", kind: null }, { lane: "blocked", hold: { reason: "manual" } }],
    ["unblock", {}, { lane: "ready" }],
    ["schedule", { until: "2099-01-01T09:00+02:00" }, { hold: { detail: expect.stringContaining("T07:00:00") } }],
    ["route", { feedback: "Now.", author: null }, { routed: true, queued: false }],
    ["link", { parent: "K2" }, { parents: [2] }],
    ["unlink", { parent: 2 }, { parents: [] }],
    ["assign", { profile: "critic" }, { author: "critic" }],
    ["assign", { profile: "writer", role: "reviewer" }, { author: "critic", reviewer: "writer" }],
    ["adopt", { url: "https://github.com/acme/widgets/pull/7" }, { id: 1 }],
    ["complete", {}, { lane: "done" }],
    ["move", { lane: " Triage " }, { lane: "triage" }],
    ["archive", {}, { lane: "archived" }],
  ]) {
    expect(await post(`/cards/k1/${action}`, body), action).toMatchObject({ status: 200, body: expected });
  }
  expect(adopted).toEqual([[1, "https://github.com/acme/widgets/pull/7"]]);
  await post("/cards/2/move", { lane: "review" });
  expect((await post("/cards/2/accept")).body.lane).toBe("acceptance");
  await post("/cards/2/move", { lane: "review" });
  expect((await post("/cards/2/bounce", { feedback: "No." })).body.lane).toBe("ready");
  expect((await post("/dispatch")).body.started).toMatchObject([{ card: 2, role: "author" }]);
});
