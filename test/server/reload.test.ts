import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { reloadConfig } from "../../src/server/reload.js";
import { openApi } from "../api/world.js";
import { browserOf, browserScene } from "./browser.js";
import { eventually, realScene } from "./real-server.js";

/** It finishes when the test lets it, and ends with the test's folder. */
const WAITING = `echo $$ > "$0/pid"; while [ -d "$0" ] && [ ! -e "$0/go" ]; do sleep 0.1; done`;
const TASK = { title: "Wait", workspace: "scratch" };

function edit({ env }, change) {
  const file = JSON.parse(readFileSync(env.KANBOUNCE_CONFIG, "utf8"));
  writeFileSync(env.KANBOUNCE_CONFIG, JSON.stringify({ ...file, ...change(file) }));
}

const onlyProfile = (name) => (file) => ({
  profiles: { [name]: Object.values(file.profiles)[0] },
  defaults: { author: name },
});

test("SIGHUP reads the file again, and a live run finishes though its profile is gone", { tags: "main" }, async () => {
  const scene = await realScene({ agent: WAITING });
  const server = await scene.start();
  await server.api("/cards", TASK);
  const pid = await scene.agentPid();
  edit(scene, onlyProfile("second"));
  server.child.kill("SIGHUP");
  const reloaded = { msg: "reloaded", changed: ["profiles", "defaults"], needs_restart: [] };
  await eventually(() => expect(server.logs()).toContainEqual(expect.objectContaining(reloaded)));
  expect((await server.api("/cards", { ...TASK, paused: true })).body.author).toBe("second");
  expect(process.kill(pid, 0)).toBe(true);
  writeFileSync(join(scene.root, "go"), "");
  await eventually(async () => expect((await server.card()).runs).toMatchObject([{ state: "succeeded" }]));
});

test("a broken or missing file changes nothing, and each way in tells the cause", async () => {
  const scene = await realScene();
  const server = await scene.start();
  const reload = () => scene.cli(["reload"], { KANBOUNCE_URL: server.url });
  edit(scene, (file) => ({ ...onlyProfile("second")(file), concurrency: "many" }));
  const cause = expect.stringMatching(/kanbounce\.yml:1: concurrency/);
  expect(await reload()).toEqual({ code: 1, out: "", err: cause });
  expect(await server.api("/reload", {})).toMatchObject({ status: 409, body: { detail: cause } });
  server.child.kill("SIGHUP");
  const failed = { level: "error", msg: "reload failed", cause };
  await eventually(() => expect(server.logs()).toContainEqual(expect.objectContaining(failed)));
  rmSync(scene.env.KANBOUNCE_CONFIG);
  expect(await reload()).toMatchObject({ code: 1, err: expect.stringContaining("does not exist") });
  expect((await server.api("/cards", { ...TASK, paused: true })).body.author).toBe("writer");
});

test("the command names what changed, and what only a restart changes", async () => {
  const scene = await realScene();
  const server = await scene.start();
  const reload = async () => (await scene.cli(["reload"], { KANBOUNCE_URL: server.url })).out;
  expect(await reload()).toBe("Reloaded, with no change.\n");
  edit(scene, () => ({ default_workdir: "/srv/first" }));
  expect(await reload()).toBe("Reloaded, with changes to default_workdir.\n");
  edit(scene, () => ({ default_workdir: "/srv/second", concurrency: 3 }));
  writeFileSync(join(scene.root, ".env"), "MODEL_KEY=secret\n");
  const restart = "Only a restart of the server changes default_workdir, MODEL_KEY.\n";
  expect(await reload()).toBe(`Reloaded, with changes to concurrency.\n${restart}`);
  expect(await reload()).toBe(`Reloaded, with no change.\n${restart}`);
});

test("a shorter reconcile_every takes over from the pass that was due", async () => {
  const scene = await realScene({ agent: WAITING });
  edit(scene, () => ({ reconcile_every: "1h" }));
  const server = await scene.start();
  const label = (title) =>
    scene.repo.label("maintainer", scene.repo.openIssue("maintainer", { title }).number, "kanbounce");
  const cardsCome = (count) =>
    eventually(async () => expect((await server.api("/cards")).body.cards).toHaveLength(count));
  label("By webhook");
  await cardsCome(1);
  scene.github.webhookUrl = null;
  label("By polling");
  edit(scene, () => ({ reconcile_every: "1s" }));
  expect((await server.api("/reload", {})).body.changed).toEqual(["reconcile_every"]);
  await cardsCome(2);
  label("By the next pass");
  await cardsCome(3);
});

test("cards that wait for a profile, a limit or a slot go on, and a person's block stays", async () => {
  const scene = await browserScene({ agent: WAITING });
  const { board, reload } = scene.server;
  const [first, second, third, blocked] = ["One", "Two", "Three", "Four"].map(scene.add);
  const becomes = (id, expected) => eventually(() => expect(board.getCard(id)).toMatchObject(expected));
  const change = (how) => {
    edit(scene, how);
    reload();
  };
  board.blockTask(blocked, { reason: "Not yet." });
  change(onlyProfile("other"));
  board.resumeTask(first);
  await becomes(first, { lane: "blocked", hold: { reason: "prerequisite" } });
  change(() => ({ limits: { runs_per_day: 1 } }));
  expect(board.getCard(first).lane).toBe("blocked");
  change(onlyProfile("writer"));
  await becomes(first, { lane: "running" });

  board.resumeTask(second);
  await becomes(second, { hold: { reason: "run_limit" } });
  change(() => ({ limits: {} }));
  await becomes(second, { lane: "running" });

  board.resumeTask(third);
  await scene.browser.signIn();
  expect((await (await scene.browser.post("/api/v1/dispatch")).json()).started).toEqual([]);
  change(() => ({ concurrency: 3 }));
  await becomes(third, { lane: "running" });
  expect(board.getCard(blocked).lane).toBe("blocked");
});

test("only the operator reloads, and the page is told of the new profiles", async () => {
  const scene = await browserScene();
  const { browser } = scene;
  await browser.signIn();
  edit(scene, onlyProfile("second"));
  expect((await browserOf(scene).post("/api/v1/reload")).status).toBe(401);
  expect((await browser.session()).profiles).toEqual(["writer"]);
  expect((await browser.post("/api/v1/reload")).status).toBe(200);
  expect((await browser.session()).profiles).toEqual(["second"]);
});

test("a board with no file, or one that cannot be written, keeps its configuration", () => {
  const { context } = openApi();
  expect(() => reloadConfig(context, undefined)).toThrow("does not come from a file");
  context.store.notes.wakeHeld = () => {
    throw new Error("The disk is full.");
  };
  const reread = () => ({ config: { ...context.config, concurrency: 9 }, changedVariables: [] });
  expect(() => reloadConfig(context, reread)).toThrow("disk is full");
  expect(context.config.concurrency).toBe(2);
});
