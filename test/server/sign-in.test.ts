import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { Sessions } from "../../src/api/sessions.js";
import { openApi } from "../api/world.js";
import { startCli } from "../cli/world.js";
import { DAY, ManualClock, MINUTE } from "../support/clock.js";
import { browserOf, browserScene } from "./browser.js";

const CARD = { title: "Greet", workspace: "scratch", paused: true };

test("a link signs one browser in, until it signs out", async () => {
  const scene = await browserScene();
  const { browser, server, env } = scene;
  expect(await browser.session()).toEqual({ signed_in: false, github_sign_in: false });
  expect((await browser.send("/api/v1/cards")).status).toBe(401);

  const { out } = await startCli(["signin"], { env, folder: scene.root }).ended;
  const [link] = out.split("\n");
  expect(link).toMatch(new RegExp(`^${server.url}/signin#\\w{48}$`));
  const cookie = (await browser.signIn(link)).headers.get("set-cookie");
  expect(cookie).toMatch(
    new RegExp(`^kanbounce_${env.PORT}=[\\w-]{43}; Max-Age=2592000; Path=/; HttpOnly; SameSite=Lax$`),
  );
  expect(await browser.session()).toEqual({
    signed_in: true,
    github: "none",
    profiles: ["writer"],
    ...{ github_sign_in: false, login: null, repos: [], writable: [], paths: [] },
    label: { name: "kanbounce", repo: null, repo_url: null },
    demo: false,
  });
  expect((await browser.post("/api/v1/cards", CARD)).status).toBe(201);
  expect((await browserOf(scene).signIn(link)).status).toBe(401);
  expect((await browser.post("/api/v1/signin")).status).toBe(401);
  expect((await browser.send("/metrics")).status).toBe(401);
  expect((await browser.post("/api/v1/demo/comment", { card: 1, body: "Hi" })).status).toBe(404);

  const kept = browser.cookie;
  await browser.send("/api/session", { method: "DELETE" });
  expect((await browser.send("/api/v1/cards", { headers: { cookie: kept } })).status).toBe(401);
});

test("a session is stored hashed, outlives a restart, and ends with the token", async () => {
  const scene = await browserScene();
  const { browser, home } = scene;
  await browser.signIn();
  await scene.stop();
  const files = readdirSync(home).filter((name) => name.startsWith("board.db"));
  const stored = files.map((name) => readFileSync(join(home, name), "latin1")).join("");
  const db = new Database(join(home, "board.db"), { readonly: true });
  const ids = db.prepare("SELECT id FROM sessions").pluck().all();
  db.close();
  expect(ids.map((id) => stored.includes(id))).toEqual([true]);
  expect(stored).not.toContain(browser.cookie.split("=")[1]);
  await scene.start();
  expect((await browser.session()).signed_in).toBe(true);
  await scene.start({ KANBOUNCE_TOKEN: "another" });
  expect((await browser.session()).signed_in).toBe(false);
});

test("a link lasts 15 minutes, and a session 30 days", () => {
  const clock = new ManualClock();
  const sessions = new Sessions({ store: openApi().context.store, clock }, "token");
  const [early, late] = [sessions.newCode(), sessions.newCode()];
  clock.advance(15 * MINUTE - 1);
  const { cookie } = sessions.beginByCode(early);
  clock.advance(1);
  expect(sessions.beginByCode(late)).toBeNull();
  clock.advance(30 * DAY - 2);
  expect(sessions.find(cookie)).toBeDefined();
  clock.advance(1);
  expect(sessions.find(cookie)).toBeUndefined();
});

test("the cookie changes nothing unless the board's own page asks", async () => {
  const { browser, server } = await browserScene();
  const link = server.signInLink();
  expect((await browser.signIn(link, { origin: "http://127.0.0.1:1" })).status).toBe(403);
  expect((await browser.signIn(link)).status).toBe(200);
  for (const headers of [
    { "x-kanbounce": "" },
    { origin: "" },
    { origin: "null" },
    { origin: "http://127.0.0.1:1" },
    { "sec-fetch-site": "same-site" },
    { "sec-fetch-site": "cross-site" },
  ]) {
    expect((await browser.post("/api/v1/cards", CARD, headers)).status).toBe(403);
    expect((await browser.send("/api/session", { method: "DELETE", headers })).status).toBe(403);
  }
  expect(server.board.listCards().cards).toEqual([]);
  expect((await browser.post("/api/v1/cards", CARD, { origin: "", "sec-fetch-site": "same-origin" })).status).toBe(201);
});

test("behind an https proxy the link is the public one and the cookie is Secure", async () => {
  const origin = "https://board.example.com";
  const { browser, server } = await browserScene({ variables: { KANBOUNCE_URL: origin } });
  const link = server.signInLink();
  expect(link).toContain(`${origin}/signin#`);
  expect((await browser.signIn(link, { origin })).headers.get("set-cookie")).toContain("; Secure");
  expect((await browser.post("/api/v1/cards", CARD, { origin })).status).toBe(201);
});

test("the page's files come with a strict policy, and no other file does", async () => {
  const { browser, github } = await browserScene();
  const types = { "/": "html", "/signin": "html", "/cards/7": "html", "/plots": "html", "/connect": "html" };
  for (const [path, type] of Object.entries({ ...types, "/app.js": "javascript", "/app.css": "css" })) {
    const { status, headers } = await browser.send(path);
    expect([path, status]).toEqual([path, 200]);
    expect(Object.fromEntries(headers)).toMatchObject({
      "content-type": `text/${type}; charset=utf-8`,
      "x-content-type-options": "nosniff",
      "referrer-policy": "no-referrer",
    });
    const policy = headers.get("content-security-policy").split("; ");
    const wanted = [
      "script-src 'self'",
      "style-src 'self'",
      "frame-ancestors 'none'",
      `form-action 'self' ${github.url}`,
    ];
    expect(policy).toEqual(expect.arrayContaining(wanted));
  }
  expect((await browser.send("/index.js")).status).toBe(404);
});

test("the cookie alone, which a browser sends to every port of the host, lets no one in", async () => {
  const scene = await browserScene();
  await scene.browser.signIn();
  const other = browserOf(scene);
  await other.signIn();
  for (const proof of ["", other.proof]) {
    const thief = Object.assign(browserOf(scene), { cookie: scene.browser.cookie, proof });
    expect(await thief.session()).toEqual({ signed_in: false, github_sign_in: false });
    for (const path of ["cards", "events"]) expect((await thief.send(`/api/v1/${path}`)).status).toBe(401);
    expect((await thief.post("/api/v1/cards", CARD)).status).toBe(401);
    await thief.send("/api/session", { method: "DELETE" });
  }
  expect((await scene.browser.session()).signed_in).toBe(true);
});
