import { fork } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { testBoard } from "../support/board.js";

/** Starts two processes on each card at the same moment, and returns how many won it. */
async function race(t, call, ids) {
  const argument = JSON.stringify({ path: t.path, config: t.input, call, ids });
  const racers = [1, 2].map(() => fork(new URL("racer.mjs", import.meta.url), [argument], { execArgv: [] }));
  onTestFinished(() => {
    for (const racer of racers) racer.kill();
  });
  const death = new Promise((_, reject) => {
    for (const racer of racers) racer.on("exit", (code) => code && reject(new Error(`A racer exited with ${code}.`)));
  });
  const answers = () => Promise.race([death, Promise.all(racers.map((racer) => once(racer, "message")))]);
  await answers();
  const winners = [];
  for (const id of ids) {
    for (const racer of racers) racer.send(id);
    winners.push((await answers()).filter(([won]) => won).length);
  }
  return winners;
}

test("of two processes that route a card, one does", async () => {
  const t = testBoard({ onDisk: true });
  const ids = Array.from({ length: 20 }, () => t.cardIn("acceptance"));
  expect(await race(t, "route", ids)).toEqual(ids.map(() => 1));
  for (const id of ids)
    expect([t.audits(id).length, t.count(id, "unblocked"), t.states(id)]).toEqual([1, 1, ["pending"]]);
});

test("of two processes that claim a card, one does", async () => {
  const t = testBoard({ onDisk: true });
  const ids = Array.from({ length: 20 }, () => t.create());
  expect(await race(t, "claim", ids)).toEqual(ids.map(() => 1));
  for (const id of ids) expect(t.card(id)).toMatchObject({ lane: "running", runs: [{ state: "running" }] });
});
