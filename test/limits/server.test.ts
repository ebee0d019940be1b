import { once } from "node:events";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { eventually, realScene } from "../server/real-server.js";

const MB = 2 ** 20;
const SMALL_HEAP = { NODE_OPTIONS: "--max-old-space-size=160" };

/** Sends a chunked body and never ends it, so an answer can only be a refusal that did not wait for the end. */
async function answerBeforeEnd(url, headers, body) {
  const sending = request(url, { method: "POST", headers }).on("error", () => {});
  sending.write(body);
  const [response] = await once(sending, "response");
  const { detail } = JSON.parse(await text(response));
  sending.destroy();
  return [response.statusCode, detail];
}

test("each limit on a request names itself", async () => {
  const server = await (await realScene()).start(SMALL_HEAP);
  const cards = `${server.url}/api/v1/cards`;
  for (const [url, megabytes] of [
    [server.webhookUrl, 25],
    [cards, 1],
  ]) {
    const refusal = [413, expect.stringContaining(` ${megabytes} MB`)];
    const size = megabytes * MB + 1;
    expect(await answerBeforeEnd(url, server.headers, Buffer.alloc(size))).toEqual(refusal);
    expect(await answerBeforeEnd(url, { ...server.headers, "content-length": size }, "{")).toEqual(refusal);
  }
  const task = { title: "t".repeat(256), workspace: "scratch", paused: true };
  expect((await server.api("/cards", task)).status).toBe(201);
  for (const [path, body, limit] of [
    ["/cards", { ...task, title: "t".repeat(257) }, "256"],
    ["/cards", { ...task, parents: Array.from({ length: 101 }, (_, n) => n + 1) }, "100"],
    ["/cards", { ...task, skills: Array.from({ length: 33 }, (_, n) => `skill-${n}`) }, "32"],
    ["/cards/1/route", { feedback: "f".repeat(65_537) }, "65,536"],
  ]) {
    expect(await server.api(path, body)).toMatchObject({
      status: 400,
      body: { detail: expect.stringContaining(limit) },
    });
  }
});

test("a refusal that leaves a body unread is heard, and the connection serves the next call", async () => {
  const server = await (await realScene()).start();
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  const ports = new Set();
  async function post(url, bytes) {
    const sending = request(url, { method: "POST", headers: server.headers, agent }).end(Buffer.alloc(bytes));
    const [response] = await once(sending, "response");
    ports.add(sending.socket.localPort);
    await text(response);
    return response.statusCode;
  }
  const api = `${server.url}/api/v1`;
  expect(await post(`${api}/cards`, MB + 1)).toBe(413);
  expect(await post(`${api}/nothing`, MB)).toBe(404);
  expect(await post(server.webhookUrl, 25 * MB + 1)).toBe(413);
  expect([await post(`${api}/cards`, 1), ports.size]).toEqual([400, 1]);
  agent.destroy();
});

test("a flood of large forged webhooks leaves room for real ones", async () => {
  const server = await (await realScene()).start(SMALL_HEAP);
  // Bytes that are not UTF-8 take the most room as text.
  const body = Buffer.alloc(25 * MB, 0xff);
  const forge = () =>
    new Promise((resolve) => {
      const sending = request(server.webhookUrl, { method: "POST", headers: server.signed("forged", "other") });
      sending.on("response", (response) => resolve(response.resume().statusCode));
      sending.on("error", () => resolve("hung up")).end(body);
    });
  const flood = Promise.all(Array.from({ length: 40 }, forge));
  for (let n = 0; n < 10; n++) expect((await server.webhook(`real-${n}`)).status).toBe(202);
  const answers = await flood;
  expect(answers.filter((answer) => ![401, 503, "hung up"].includes(answer))).toEqual([]);
  expect(answers.filter((answer) => answer === 401).length).toBeLessThan(answers.length);
  expect((await server.webhook("largest", "{}".padEnd(25 * MB))).status).toBe(202);
  await eventually(async () => expect((await server.api("/queue")).body.inbox.waiting).toBe(0));
});

test("an agent's log keeps both ends, and its result file has a limit", async () => {
  const agent = `echo first; head -c ${300 * MB} /dev/zero; echo last; head -c ${2 * MB} /dev/zero > "$KANBOUNCE_RESULT"`;
  const { home, start } = await realScene({ agent });
  const server = await start(SMALL_HEAP);
  await server.api("/cards", { title: "Talk", workspace: "scratch" });
  await eventually(async () =>
    expect((await server.card()).runs[0].error).toMatch(/result file .* limit of (1048576 bytes|1 MB)/),
  );
  await server.api("/cards/1/archive", {});
  const log = join(home, "logs", "1.log");
  const parts = [log, ...readdirSync(`${log}.end`).map((name) => join(`${log}.end`, name))];
  const size = parts.reduce((sum, part) => sum + statSync(part).size, 0);
  const read = async (from) => (await server.api(`/cards/1/log?run=1&from=${from}`)).body.text;
  expect(size).toBeGreaterThan(28 * MB);
  expect(size).toBeLessThanOrEqual(32 * MB);
  expect([(await read(0)).slice(0, 6), await read(6 + 300 * MB)]).toEqual(["first\n", "last\n"]);
  server.child.kill("SIGTERM");
  expect(await server.exited).toBe(0);
});

test("a configuration file has a limit", async () => {
  const { env, cli } = await realScene();
  writeFileSync(env.KANBOUNCE_CONFIG, "#".repeat(MB + 1));
  expect(await cli(["serve"], SMALL_HEAP)).toMatchObject({ code: 1, err: expect.stringContaining("limit of 1 MB") });
});
