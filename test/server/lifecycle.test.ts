import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { dump } from "../support/board.js";
import { eventually, realScene } from "./real-server.js";

/** It ends with the test's folder, should nothing else end it. */
const WAITING = 'echo $$ > "$0/pid"; while [ -d "$0" ]; do sleep 0.1; done';
const TASK = { title: "Wait", workspace: "scratch" };

test("a second server is refused and touches nothing; after kill -9 the home is free, though an agent lives on", async () => {
  const { home, cli, start, agentPid } = await realScene({ agent: WAITING });
  const first = await start();
  await first.api("/cards", TASK);
  const pid = await agentPid();
  const files = readdirSync(home);
  expect(await cli(["serve"], { KANBOUNCE_TOKEN: "" })).toEqual({
    code: 1,
    out: "",
    err: expect.stringContaining(`Another kanbounce server is running on ${home}.`),
  });
  expect([readdirSync(home), (await first.card()).runs.map(({ state }) => state)]).toEqual([files, ["running"]]);
  for (const name of ["board.db", "board.db-wal", "board.db-shm", "server.lock"]) {
    expect(statSync(join(home, name)).mode & 0o777).toBe(0o600);
  }
  first.child.kill("SIGKILL");
  await first.exited;
  expect(process.kill(pid, 0)).toBe(true);
  const second = await start();
  expect((await second.health()).status).toBe(200);
  second.child.kill("SIGINT");
  expect(await second.exited).toBe(0);
});

test("SIGTERM answers the request in flight, takes no other, ends the agent without a failure and empties the outbox", async () => {
  const { home, repo, start, agentPid } = await realScene({ agent: WAITING });
  const server = await start();
  repo.label("maintainer", repo.openIssue("maintainer", { title: "Wait" }).number, "kanbounce");
  await agentPid();
  const headers = { ...server.signed("late", "{}"), expect: "100-continue" };
  const sending = request(server.webhookUrl, { method: "POST", headers });
  await once(sending, "continue");
  server.child.kill("SIGTERM");
  await eventually(() => expect(server.logs().map(({ msg }) => msg)).toContain("run ended"));
  await expect(server.health()).rejects.toThrow();
  const [response] = await once(sending.end("{}"), "response");
  expect([response.statusCode, response.headers.connection, await server.exited]).toEqual([202, "close", 0]);
  const { cards, runs, inbox, outbox } = dump(join(home, "board.db"));
  expect([cards, runs]).toMatchObject([[{ lane: "ready", failures: 0 }], [{ state: "interrupted" }]]);
  expect([inbox.some(({ key }) => key === "late"), outbox.filter(({ state }) => state !== "done")]).toEqual([true, []]);
});

test.each([
  [1, 0],
  [2, 143],
])("while GitHub hangs, %i SIGTERM ends the server with %i", async (signals, code) => {
  const silent = createServer(() => {}).listen(0, "127.0.0.1");
  onTestFinished(() => silent.close().closeAllConnections());
  await once(silent, "listening");
  const asked = once(silent, "request");
  const server = await (await realScene()).start({ GHE_HOST: `127.0.0.1:${silent.address().port}` });
  await asked;
  for (let sent = 0; sent < signals; sent++) {
    server.child.kill("SIGTERM");
    await eventually(() => expect(server.logs().map(({ msg }) => msg)).toContain("stopping"));
  }
  expect(await server.exited).toBe(code);
});

test("logs are JSON with the delivery's id, and the server outlives their reader", async () => {
  const server = await (await realScene()).start();
  await server.webhook("first");
  await eventually(() =>
    expect(server.logs()).toContainEqual(expect.objectContaining({ level: "info", delivery: "first" })),
  );
  server.child.stdout.destroy();
  server.child.stderr.destroy();
  for (const id of ["a", "b", "c"]) expect((await server.webhook(id)).status).toBe(202);
  server.child.kill("SIGTERM");
  expect(await server.exited).toBe(0);
});

test.each([
  ["is from a newer release", (path) => new Database(path).exec("PRAGMA user_version = 999").close(), "Upgrade"],
  ["is damaged", (path) => writeFileSync(path, "Not a board.\n".repeat(500)), "Restore a backup"],
])("a database that %s is one line and exit 1", async (_what, spoil, remedy) => {
  const { home, cli } = await realScene();
  const path = join(home, "board.db");
  mkdirSync(home);
  spoil(path);
  const size = readFileSync(path).length;
  const { code, err } = await cli(["serve"]);
  expect([code, readFileSync(path).length]).toEqual([1, size]);
  expect(err).toMatch(new RegExp(`^kanbounce: .*${path}.*${remedy}.*\n$`));
});

test("an unknown LOG_LEVEL is refused", async () => {
  const { code, err } = await (await realScene()).cli(["serve"], { LOG_LEVEL: "loud" });
  expect([code, err]).toEqual([1, expect.stringContaining('LOG_LEVEL: "loud" is not one of')]);
});
