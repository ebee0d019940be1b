import { expect, test } from "vitest";
import { openApi, TOKEN } from "./world.js";

test("if_seq refuses an ending once feedback has come, and nothing is withdrawn", async () => {
  const { add, get, post, board } = await openApi();
  const id = add();
  const { seq } = (await get(`/cards/${id}`)).body;
  await post(`/cards/${id}/route`, { feedback: "Do not ship.", if_seq: seq });
  const { status, body } = await post(`/cards/${id}/complete`, { if_seq: seq });
  expect([status, body.detail]).toEqual([409, expect.stringContaining("feedback from operator")]);
  expect(board.getCard(id).feedback).toMatchObject([{ state: "pending" }]);
  expect((await post(`/cards/${id}/complete`, { if_seq: "1" })).status).toBe(400);
});

test("an answer says what came of the command", async () => {
  const { add, post } = await openApi();
  const id = add();
  const outcomes = [];
  for (const [name, body] of [["pause"], ["pause"], ["move", { lane: "todo" }]]) {
    outcomes.push((await post(`/cards/${id}/${name}`, body ?? {})).body.outcome.result);
  }
  expect(outcomes).toEqual(["done", "unchanged", "diverted"]);
});

test("a kind of block that an agent invents is no label of a metric", async () => {
  const { add, board, app } = await openApi();
  for (const kind of ["invented", "another", "needs_input"]) {
    const { run } = board.claimTask(add());
    board.finishRun(run.id, { kind: "finished", result: { blocked: { kind, reason: "Why?" } }, work: null });
  }
  const text = await (await app.request("/metrics", { headers: { authorization: `Bearer ${TOKEN}` } })).text();
  expect(text.match(/^kanbounce_holds.*/gm)).toEqual([
    'kanbounce_holds{reason="other"} 2',
    'kanbounce_holds{reason="needs_input"} 1',
  ]);
});
