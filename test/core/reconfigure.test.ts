import { expect, test } from "vitest";
import { followConfiguration } from "../../src/core/board/reconfigure.js";
import { testBoard } from "../support/board.js";

test.each([
  ["a default", ({ config }) => Object.assign(config, { defaults: { ...config.defaults, second_approval: true } })],
  ["a profile", ({ config }) => Object.assign(config, { profiles: new Map([...config.profiles].slice(0, 1)) })],
  ["the board's address", ({ host }) => Object.assign(host, { publicUrl: "https://board.example" })],
])("a start queues the status of a card in acceptance only once %s has changed", (_, change) => {
  const t = testBoard();
  followConfiguration(t.context);
  t.cardIn("acceptance");
  t.notices();
  const { store, clock } = t.context;
  const queuedByStart = () => {
    followConfiguration(t.context);
    const kinds = store.outbox.due(clock.now(), 9).map(({ payload }) => payload.kind);
    t.notices();
    return kinds;
  };
  expect(queuedByStart()).toEqual([]);
  change(t.context);
  expect([queuedByStart(), queuedByStart()]).toEqual([["status"], []]);
});
