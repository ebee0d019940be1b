import { Readable } from "node:stream";
import { Hono } from "hono";
import { expect, test } from "vitest";
import { eventRoutes } from "../../src/api/events.js";
import { Sessions } from "../../src/api/sessions.js";
import { runCli } from "../../src/cli/program.js";
import { OPERATOR } from "../../src/core/rules/repos/rights.js";
import { describeEvent } from "../../src/core/views/narrate.js";
import { openApi } from "../api/world.js";
import { ManualClock, SECOND } from "../support/clock.js";
import { browserScene } from "./browser.js";
import { eventually } from "./real-server.js";

/** The stream with no socket, so that a read is the only thing that takes from it. */
function openStreams() {
  const { context, add, board } = openApi();
  const clock = new ManualClock();
  const routes = new Hono()
    .use((call, next) => call.set("viewer", OPERATOR) ?? next())
    .route(
      "/",
      eventRoutes({ ...context, clock }, { sessions: new Sessions(context, "token") }, new AbortController().signal),
    );
  async function open(query = "", headers = {}) {
    const reader = (await routes.request(`/api/v1/events${query}`, { headers })).body.getReader();
    const next = async () => Buffer.from((await reader.read()).value ?? []).toString();
    return { reader, next, start: await next() };
  }
  return { context, clock, add, board, open };
}

const turn = () => new Promise(setImmediate);
const seqs = (text) => [...text.matchAll(/^id: (\d+)/gm)].map(([, seq]) => Number(seq));

test("a commit wakes the stream with no tick of the clock, and silence brings a heartbeat", async () => {
  const { add, open, clock } = openStreams();
  add();
  const { next, start, reader } = await open();
  expect(start).toBe('retry: 1000\nid: 1\nevent: start\ndata: {"seq":1}\n\n');
  const waiting = next();
  await turn();
  add({ title: "data: 1" });
  const news = JSON.parse(/^id: 2\ndata: (.*)\n\n$/.exec(await waiting)[1]);
  expect(news).toEqual({
    seq: 2,
    card: 2,
    title: "data: 1",
    kind: "created",
    at: expect.stringMatching(/Z$/),
    data: expect.any(Object),
  });

  const beat = next();
  await turn();
  clock.advance(15 * SECOND);
  expect(await beat).toBe(": heartbeat\n\n");

  void next();
  await turn();
  expect(clock.deadlines).toHaveLength(1);
  await reader.cancel();
  expect(clock.deadlines).toEqual([]);
});

test("a stream resumes from its place, and the header wins over the query", async () => {
  const { add, open } = openStreams();
  for (let i = 0; i < 4; i++) add();
  expect(seqs(await (await open("?after=1")).next())).toEqual([2, 3, 4]);
  expect(seqs(await (await open("?after=1", { "last-event-id": "3" })).next())).toEqual([4]);
});

test("a reader that is far behind, or ahead of a restored board, is reset and goes on", async () => {
  const { add, open, board, context } = openStreams();
  const id = add();
  const slow = await open();
  context.store.transaction(() => {
    for (let i = 0; i < 1001; i++) board.addComment(id, "More");
  });
  const reset = 'id: 1002\nevent: reset\ndata: {"seq":1002}\n\n';
  expect(await slow.next()).toBe(reset);
  expect(await (await open("?after=5000")).next()).toBe(reset);
  add();
  expect(seqs(await slow.next())).toEqual([1003]);
});

test("signing out ends that browser's stream, and stopping ends the rest", async () => {
  const scene = await browserScene();
  const { browser } = scene;
  expect((await browser.send("/api/v1/events")).status).toBe(401);
  await browser.signIn();
  expect((await browser.send("/api/v1/events?after=soon")).status).toBe(400);
  const byCookie = await browser.send("/api/v1/events");
  const byToken = await browser.send("/api/v1/events", { headers: { authorization: "Bearer the-token" } });
  await browser.send("/api/session", { method: "DELETE" });
  scene.add("After the sign-out");
  expect(await byCookie.text()).not.toContain("After the sign-out");
  const rest = byToken.text();
  await scene.stop(600_000);
  expect(await rest).toContain("After the sign-out");
});

function startWatch({ env, root }, ...args) {
  const seen = { out: "", err: "", readerLeft: false };
  const ended = runCli(["watch", ...args], {
    ...{ env, cwd: () => root, stdin: Readable.from([]) },
    stdout: {
      write(text, done) {
        seen.out += text;
        done(seen.readerLeft ? new Error("EPIPE") : null);
      },
    },
    stderr: { write: (text) => (seen.err += text) },
  });
  return Object.assign(seen, { ended });
}

test("watch tells each event once across a restart, keeps text as text, and ends when its reader leaves", async () => {
  const scene = await browserScene();
  const watchers = [startWatch(scene), startWatch(scene, "--json")];
  const [words, json] = watchers;
  for (const each of watchers) await eventually(() => expect(each.err).toContain("Watching"));
  const id = scene.add("Greet");
  const reason = "one\u001b[2J\n12:00:00 K9 \u202etwo";
  await eventually(() => expect(words.out).toMatch(/^\d\d:\d\d:\d\d {2}K1 Greet: Created\.\n/));
  await scene.start();
  scene.server.board.blockTask(id, { reason });
  await eventually(() => expect(words.out).toContain("K1 Greet: Blocked: one 12:00:00 K9 two.\n"));
  expect(words.err).toMatch(/Trying again\.\nConnected again\.\n$/);
  await eventually(() => expect(json.out).toContain("status_changed"));
  const told = json.out.trimEnd().split("\n").map(JSON.parse);
  expect(told.map(({ seq }) => seq)).toEqual(scene.server.board.getCard(id).events.map(({ seq }) => seq));
  expect(told.find(({ kind }) => kind === "blocked").data.reason).toBe(reason);
  expect(json.out).not.toContain("\u202e");

  for (const each of watchers) each.readerLeft = true;
  scene.add();
  expect(await Promise.all(watchers.map(({ ended }) => ended))).toEqual([0, 0]);
});

test("watch says at once if the token is wrong or no server runs", async () => {
  const scene = await browserScene();
  await scene.stop();
  const alone = startWatch(scene);
  expect([await alone.ended, alone.err]).toEqual([1, expect.stringContaining("No server is running")]);
  await scene.start({ KANBOUNCE_TOKEN: "another" });
  const refused = startWatch(scene);
  expect([await refused.ended, refused.err]).toEqual([1, expect.stringContaining("refused the token")]);
});

test("an event of a kind that is not known is still told", () => {
  expect(describeEvent({ kind: "newly_added", data: {} })).toBe("newly added.");
  expect(describeEvent({ kind: "constructor", data: {} })).toBe("constructor.");
});
