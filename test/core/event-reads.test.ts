import { expect, test, vi } from "vitest";
import { mayReplace } from "../../src/core/rules/pulls/restack.js";
import { stackingOf } from "../../src/core/rules/pulls/stacking.js";
import { publishedHeads } from "../../src/core/views/comparison.js";
import { testBoard } from "../support/board.js";

test.each([stackingOf, mayReplace, publishedHeads].map((rule) => [rule.name, rule]))(
  "%s reads no more events after a long talk",
  (_, rule) => {
    const t = testBoard();
    const [below, id] = [t.cardIn("acceptance"), t.cardIn("acceptance")];
    const { events, cards } = t.context.store;
    const readers = Object.keys(events).map((name) => vi.spyOn(events, name));
    function eventsRead() {
      for (const reader of readers) reader.mockClear();
      rule(t.context, { ...cards.get(id), stackedOn: below });
      return readers.flatMap(({ mock }) => mock.results.flatMap(({ value }) => value ?? [])).length;
    }
    const before = eventsRead();
    for (let round = 0; round < 5; round++) for (const each of [below, id]) t.person(each);
    expect(before).toBeGreaterThan(0);
    expect(eventsRead()).toBe(before);
  },
);
