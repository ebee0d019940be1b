import { expect, test } from "vitest";
import { openApi } from "../api/world.js";
import { teamScene } from "./team.js";

test("every call that acts takes a key", async () => {
  const { paths } = (await openApi().get("/openapi.json")).body;
  const without = Object.entries(paths).filter(
    ([, { post }]) => post && !post.requestBody.content["application/json"].schema.properties.idempotency_key,
  );
  expect(without.map(([path]) => path)).toEqual([]);
});

test("a repeat gets the first outcome and the card as it is now, and another call with the key a 409", async () => {
  const api = openApi();
  const id = api.add();
  const block = (reason) => api.post(`/cards/${id}/block`, { reason, idempotency_key: "k" });
  const first = await block("Wait.");
  api.board.unblockTask(id);
  expect(await block("Wait.")).toMatchObject({ status: 200, body: { lane: "ready", outcome: first.body.outcome } });
  expect(await block("Stop.")).toMatchObject({ status: 409, body: { field: "idempotency_key" } });
});

test("a pause that is sent again does not undo the resume between", async () => {
  const api = openApi();
  expect((await api.post("/pause", { idempotency_key: "k" })).body.board).toBe(true);
  await api.post("/resume");
  expect(await api.post("/pause", { idempotency_key: "k" })).toMatchObject({ status: 200, body: { board: false } });
});

test("a retry that is sent again gets its first answer", async () => {
  const api = openApi();
  const { inbox } = api.context.store;
  inbox.add({ payload: { name: "issues", body: "{}" }, stream: "s", priority: 0, at: 0, key: "d" });
  inbox.bury(1, "422");
  const retry = (key) => api.post("/queue/retry", { id: "inbox-1", idempotency_key: key });
  const first = await retry("k");
  expect([first.body, await retry("k"), (await retry("other")).status]).toEqual([{ retried: ["inbox-1"] }, first, 404]);
});

async function withPull() {
  const scene = await teamScene({ defaults: { reviewer: "coder" } });
  scene.board.pauseAll(true);
  scene.widgets.push("writer", "topic", { "mine.txt": "mine\n" });
  const { number } = scene.widgets.openPull("writer", { title: "Mine", head: "topic" });
  return { ...scene, number, url: scene.widgets.urlOf(number), writer: await scene.as("writer") };
}

test.for(["/reviews", "/adoptions"])("%s acts once, also while the first call is on its way", async (path) => {
  const { board, writer, number, url } = await withPull();
  const send = (pull) => writer.give(path, { ...pull, idempotency_key: "k" });
  const both = await Promise.all([send({ pr: url }), send({ pr: url })]);
  expect(both.map(({ status, body }) => [status, body.id]).sort()).toEqual([
    [200, 1],
    [201, 1],
  ]);
  board.archiveTask(1);
  expect(await send({ repo: "Acme/Widgets", pr: number })).toMatchObject({ status: 200, body: { lane: "archived" } });
  expect((await send({ repo: "acme/widgets", pr: 99 })).body.field).toBe("idempotency_key");
  expect(board.listCards().cards).toHaveLength(1);
});

test("a card adopts once", async () => {
  const { add, board, writer, url } = await withPull();
  const id = add();
  const send = async () => (await writer.give(`/cards/${id}/adopt`, { url, idempotency_key: "k" })).body.outcome;
  const [first, second] = await Promise.all([send(), send()]);
  board.archiveTask(id);
  expect([first.result, second, await send()]).toEqual(["done", first, first]);
});
