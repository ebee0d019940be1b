import { expect, test } from "vitest";
import { EVENTS } from "../../src/core/model/events.js";
import { testBoard } from "../support/board.js";

test("the events of a cancelled parent and its child have only the keys that the reference lists", () => {
  const t = testBoard();
  const parent = t.create();
  const child = t.create({ parents: [parent] });
  t.board.apply(parent, { name: "archive", saidAt: 1000 });

  const events = [parent, child].flatMap((id) => t.card(id).events);
  expect(events.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["archived", "blocked"]));
  for (const { kind, data } of events) expect(EVENTS[kind]).toEqual(expect.arrayContaining(Object.keys(data)));
});
