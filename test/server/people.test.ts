import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { createApi } from "../../src/api/app.js";
import { commandsBy } from "../../src/core/rules/commands/table.js";
import { gitRepository } from "../support/board.js";
import { HOUR, MINUTE } from "../support/clock.js";
import { browserOf } from "./browser.js";
import { eventually } from "./real-server.js";
import { teamScene } from "./team.js";

vi.mock("../../src/api/app.js", { spy: true });

const ROLES = ["reader", "writer", "operator"];
const REPO = { repo: "acme/widgets" };
const onCard = (name, least) => [`POST /cards/:id/${name}`, [least]];

/** For each call, the least role that may make it, and the body to try. */
const CALLS = Object.fromEntries([
  ...[
    "board",
    "board/plots",
    "board/cards/:id",
    "board/cards/:id/size",
    "board/cards/:id/threads",
    "cards",
    "cards/:id",
    "cards/:id/diff",
    "stats",
    "schedules",
    "events",
    "openapi.json",
  ].map((path) => [`GET /${path}`, ["reader"]]),
  ...["cards/:id/log", "cards/:id/transcript", "cards/:id/picture"].map((path) => [`GET /${path}`, ["writer"]]),
  ["POST /cards", ["writer", { ...REPO, title: "Another", paused: true }]],
  ...["reviews", "adoptions"].map((path) => [`POST /${path}`, ["writer", { ...REPO, pr: 99 }]]),
  ...["pause", "resume"].map((path) => [`POST /${path}`, ["writer", REPO]]),
  ...commandsBy("operator").map((name) => onCard(name, "writer")),
  ["POST /cards/:id/move", ["operator", { lane: "ready" }]],
  onCard("takeover", "operator"),
  ...["GET /queue", "POST /queue/retry", "POST /dispatch", "POST /reload", "POST /connect"].map((call) => [
    call,
    ["operator"],
  ]),
  ["POST /signin", ["the token"]],
]);

test("every call, as an operator, a writer and a reader", async () => {
  const scene = await teamScene();
  scene.board.pauseAll(true);
  const { routes } = createApi.mock.results.at(-1).value;
  const served = routes.filter(({ method, path }) => method !== "ALL" && path.startsWith("/api/v1/"));
  const calls = [...new Set(served.map(({ method, path }) => `${method} ${path.slice("/api/v1".length)}`))];
  expect(calls.toSorted()).toEqual(Object.keys(CALLS).toSorted());

  const hidden = [scene.add({ repo: "acme/secret" }), scene.add({ repo: undefined, workspace: "scratch" })];
  hidden.push(scene.add({ workspacePath: gitRepository(join(scene.root, "local")) }));
  for (const role of ROLES) {
    const browser = await scene.as(role);
    async function send(call, id) {
      const [method, path] = call.replace(":id", id).split(" ");
      const response = await browser.send(`/api/v1${path}`, {
        method,
        body: method === "POST" ? (CALLS[call][1] ?? {}) : undefined,
      });
      const text = path === "/events" ? await response.body.cancel() : await response.text();
      return { status: response.status, text: text?.replaceAll(`K${id}`, "K") };
    }
    for (const call of calls) {
      const least = ROLES.indexOf(CALLS[call][0]);
      const { status } = await send(call, scene.add());
      expect([call, role, [401, 403].includes(status)]).toEqual([
        call,
        role,
        least === -1 || ROLES.indexOf(role) < least,
      ]);
      expect(status, call).toBeLessThan(500);
      if (role === "operator" || !call.includes(":id")) continue;
      const missing = await send(call, 9999);
      expect(missing.status, call).toBe(404);
      for (const id of hidden) expect(await send(call, id), call).toEqual(missing);
    }
    expect((await browser.send("/metrics")).status).toBe(401);
    expect((await browser.give("/pause", {})).status).toBe(role === "operator" ? 200 : 403);
    const id = scene.add();
    for (const query of ["run=1", "unpushed=true"])
      expect((await browser.get(`/cards/${id}/diff?${query}`)).status === 403).toBe(role === "reader");
  }
});

test("a repository that someone cannot read leaks through nothing", async () => {
  const schedules = [{ name: "tidy", cron: "0 0 1 1 *", title: "Tidy up" }];
  const scene = await teamScene({ agent: "exit 1", defaults: { schedules } });
  const writer = await scene.as("writer");
  const stream = (await writer.send("/api/v1/events")).body.pipeThrough(new TextDecoderStream()).getReader();
  const hidden = scene.add({ repo: "acme/secret", title: "Classified merger", paused: false, author: "secret-coder" });
  await eventually(() => expect(scene.board.getCard(hidden).runs[0]?.state).toBe("failed"));
  scene.board.pauseAll(true, "acme/secret");
  const child = scene.add({ parents: [hidden], paused: false });
  scene.board.linkParent(scene.add({ repo: "acme/secret", title: "Classified sequel" }), child);
  scene.board.archiveTask(hidden);
  scene.board.addComment(child, "The end.");

  let told = "";
  while (!told.includes('"commented"')) told += (await stream.read()).value;
  await stream.cancel();
  const paths = [
    "/cards",
    `/cards/${child}`,
    `/board/cards/${child}`,
    "/board",
    "/board/plots",
    "/stats",
    "/schedules",
  ];
  const answers = await Promise.all(paths.map(async (path) => (await writer.get(path)).body));
  const seen = JSON.stringify([answers, await writer.session()]) + told;
  expect(seen).not.toMatch(new RegExp(`secret|Classified|\\bK${hidden}\\b|"(parent|card)":${hidden}\\b`));

  const [list, card, , board, plots, stats, listed] = answers;
  expect(list.cards.map(({ id }) => id)).toEqual([child]);
  expect(card).toMatchObject({
    parents: [],
    children: [],
    hold: { detail: expect.stringContaining("cannot read"), commands: [] },
  });
  expect(Object.values(board.columns).reduce((sum, { count }) => sum + count, 0)).toBe(1);
  expect(plots.lane_seconds.filter(({ count }) => count > 0)).toMatchObject([{ lane: "todo", count: 1 }]);
  expect(stats).toMatchObject({ total: { runs: 0 }, profiles: [], cards: [], lanes: { archived: 0, blocked: 1 } });
  expect(listed.schedules.map(({ repo }) => repo)).toEqual(["acme/widgets"]);

  const asIfMissing = async (ask) => {
    const [real, none] = await Promise.all(
      ["secret", "nothing"].map(async (name) => JSON.stringify(await ask(`acme/${name}`)).replaceAll(name, "")),
    );
    expect(real).toBe(none);
  };
  await asIfMissing((repo) => writer.get(`/cards?repo=${repo}`));
  await asIfMissing((repo) => writer.get(`/board?repo=${repo}`));
  await asIfMissing((repo) => writer.get(`/board?q=${repo}`));
  await asIfMissing((repo) => writer.give("/cards", { title: "Peek", repo }));
  await asIfMissing((repo) => writer.give("/pause", { repo }));
  await asIfMissing((repo) => writer.give("/reviews", { pr: `${scene.github.url}/${repo}/pull/1` }));
  for (const search of ["Classified", `K${hidden}`])
    expect(JSON.stringify((await writer.get(`/board?q=${search}`)).body)).not.toMatch(/"count":[1-9]/);
  for (const path of ["/cards", `/cards/${child}/link`]) {
    const body = path === "/cards" ? { ...REPO, title: "Peek", parents: [hidden] } : { parent: hidden };
    expect((await writer.give(path, body)).body.detail).toBe(`There is no card K${hidden}.`);
  }
});

test("a writer acts under their own name, and Mine has what they asked for and what waits for them", async () => {
  const scene = await teamScene();
  scene.board.pauseAll(true);
  const [writer, owner] = [await scene.as("writer"), await scene.as("owner")];
  const task = { title: "Asked for", idempotency_key: "one" };
  await owner.give("/cards", { ...task, repo: "acme/secret" });
  const asked = (await writer.give("/cards", { ...task, ...REPO })).body;
  expect(asked).toMatchObject({ repo: "acme/widgets", requested_by: "writer" });
  expect((await writer.give("/cards", { ...task, ...REPO })).body.id).toBe(asked.id);
  for (const place of [{ workspace: "scratch" }, { ...REPO, workspace_path: scene.root }])
    expect((await writer.give("/cards", { title: "Local", ...place })).status).toBe(403);

  const [toReview, steered, others] = [scene.add({ reviewer: "@Writer" }), scene.add(), scene.add()];
  await writer.give(`/cards/${steered}/route`, { feedback: "Use tabs." });
  await writer.give(`/cards/${others}/comment`, { body: "Noted." });
  expect(scene.board.getCard(steered).feedback).toMatchObject([{ author: "writer" }]);
  expect(scene.board.getCard(others).comments).toMatchObject([{ author: "writer" }]);
  const { columns } = (await writer.get("/board?mine=1")).body;
  expect(
    Object.values(columns)
      .flatMap(({ cards }) => cards.map(({ id }) => id))
      .toSorted(),
  ).toEqual([asked.id, toReview, steered]);
});

test("a reader is shown that a run failed, and none of what it printed", async () => {
  const scene = await teamScene({ agent: "echo private-output >&2; exit 1" });
  const id = scene.add({ paused: false });
  await eventually(() => expect(scene.board.getCard(id).lane).toBe("blocked"));
  const seenBy = async (login) => JSON.stringify((await (await scene.as(login)).get(`/board/cards/${id}`)).body);
  expect(await seenBy("writer")).toContain("private-output");
  expect(await seenBy("reader")).not.toContain("private-output");
  expect(JSON.parse(await seenBy("reader"))).toMatchObject({
    hold: { detail: expect.stringMatching(/exited with code 1\.$/) },
    offered: [],
    remedies: [],
  });
});

test("lost access ends within five minutes, on an open stream too, and the right to write within one", async () => {
  const scene = await teamScene({ behindMs: HOUR });
  const id = scene.add();
  const writer = await scene.as("writer");
  const stream = (await writer.send("/api/v1/events")).body.pipeThrough(new TextDecoderStream()).getReader();
  scene.widgets.roles.set("writer", "read");
  scene.clock.wind(MINUTE);
  expect((await writer.give(`/cards/${id}/resume`)).status).toBe(403);
  expect((await writer.get(`/cards/${id}`)).status).toBe(200);

  scene.widgets.roles.delete("writer");
  scene.clock.wind(5 * MINUTE);
  scene.board.addComment(id, "Not for them.");
  scene.board.pauseAll(true);
  let told = "";
  while (!told.includes("pauses")) told += (await stream.read()).value;
  expect((await writer.get(`/cards/${id}`)).status).toBe(404);

  scene.github.userTokens.revoke("writer");
  scene.clock.wind(5 * MINUTE);
  for (let part = await stream.read(); !part.done; part = await stream.read()) told += part.value;
  expect(told).not.toContain("commented");
  expect(await writer.session()).toMatchObject({ signed_in: false });
});

test("a token that has expired is renewed once, an outage allows nothing, and the home holds no token", async () => {
  const scene = await teamScene({ behindMs: 20 * HOUR });
  const writer = await scene.as("writer");
  scene.clock.wind(9 * HOUR);
  expect((await Promise.all([1, 2, 3].map(() => writer.get("/cards")))).map(({ status }) => status)).toEqual([
    200, 200, 200,
  ]);
  expect(scene.github.requests.filter(({ path }) => path.endsWith("/oauth/access_token"))).toHaveLength(2);

  scene.github.fault = ({ path }) => (path.startsWith("/user") ? { status: 502 } : undefined);
  scene.clock.wind(5 * MINUTE);
  expect(await writer.get("/cards")).toMatchObject({
    status: 503,
    body: { detail: expect.stringContaining("GitHub cannot say") },
  });
  scene.github.fault = undefined;
  expect((await writer.get("/cards")).status).toBe(200);
  const stored = readdirSync(scene.home).filter((name) => name.startsWith("board.db"));
  expect(stored.map((name) => readFileSync(join(scene.home, name), "latin1")).join("")).not.toMatch(
    /gh[ur]_[0-9a-f]{8}/,
  );
});

test("anyone reads a public repository's cards, until it is private again", async () => {
  const scene = await teamScene({ behindMs: HOUR });
  const id = scene.add();
  const refused = await browserOf(scene).signInAs("passer-by");
  expect([refused.status, (await refused.json()).detail]).toEqual([
    403,
    "passer-by can read none of this board's repositories.",
  ]);

  scene.widgets.isPublic = true;
  const owner = await scene.as("owner");
  await owner.give("/cards", { ...REPO, title: "Has the board read the repository again", paused: true });
  const passerBy = await scene.as("passer-by");
  expect([(await passerBy.get(`/cards/${id}`)).status, (await passerBy.get(`/cards/${id}/log`)).status]).toEqual([
    200, 403,
  ]);
  scene.widgets.isPublic = false;
  scene.clock.wind(5 * MINUTE);
  expect((await passerBy.get(`/cards/${id}`)).status).toBe(404);
});

test("GitHub's code works once, and only from the board's own page", async () => {
  const browser = browserOf(await teamScene());
  const code = await browser.codeFor("writer");
  const status = async (headers) => (await browser.post("/api/session/github", { code }, headers)).status;
  expect([await status({ origin: "https://elsewhere.example" }), await status({ "x-kanbounce": "" })]).toEqual([
    403, 403,
  ]);
  expect([await status(), await status()]).toEqual([200, 401]);
});

test("a reader gets neither the size of unpushed work, nor its lines in a comment", async () => {
  const scene = await teamScene({ agent: "echo one > widget.txt" });
  const id = scene.add({ paused: false });
  await eventually(() => expect(scene.board.getCard(id).lane).toBe("acceptance"));
  scene.board.pauseTask(id);
  const comments = [scene.board.getCard(id).head, "f".repeat(40)].map((commit) => ({
    ...{ body: `On ${commit}.`, path: "widget.txt", line: 1 },
    ...{ commit, hunk: "@@\n+one" },
  }));
  scene.board.apply(id, { name: "route", comments });
  const reader = await scene.as("reader");
  expect((await reader.get(`/cards/${id}`)).body.feedback.map(({ place }) => place.hunk)).toEqual(["@@\n+one", null]);
  const size = (unpushed) => reader.get(`/board/cards/${id}/size?unpushed=${unpushed}`);
  expect([(await size(false)).body.total, (await size(true)).status]).toEqual([
    { files: 1, added: 1, deleted: 0 },
    403,
  ]);
});
