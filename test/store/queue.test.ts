import { describe, expect, test } from "vitest";
import { testBoard } from "../support/board.js";

describe.each(["inbox", "outbox"])("the %s", (name) => {
  function open() {
    const queue = testBoard().store[name];
    const add = (payload, more) => queue.add({ payload, stream: "a", priority: 0, at: 0, ...more });
    const due = (now = 0, limit = 10) => queue.due(now, limit).map(({ payload }) => payload);
    return { queue, add, due, head: () => queue.due(1000, 1)[0] };
  }

  test("gives a stream's entries one at a time, in order, whatever their priority", () => {
    const { queue, add, due, head } = open();
    add("first");
    add("second", { priority: 9 });
    expect(due()).toEqual(["first"]);
    queue.finish(head().id);
    expect(due()).toEqual(["second"]);
    queue.finish(head().id);
    expect(due()).toEqual([]);
  });

  test("orders streams by priority, then age, up to a limit", () => {
    const { add, due } = open();
    for (const [stream, priority] of Object.entries({ a: 0, b: 0, c: 2 })) add(stream, { stream, priority });
    expect([due(), due(0, 1)]).toEqual([["c", "a", "b"], ["c"]]);
  });

  test("a postponed entry holds up its own stream only, and remembers its attempt", () => {
    const { queue, add, due, head } = open();
    add("first");
    queue.begin(head().id);
    queue.postpone(head().id, 50, "502", { failures: 1, refusals: 0 });
    add("second");
    add("other", { stream: "b" });
    expect([due(49), queue.nextDueAfter(0), queue.nextDueAfter(50)]).toEqual([["other"], 50, null]);
    expect(queue.due(50, 1)).toMatchObject([{ payload: "first", begun: true, failures: 1, error: "502" }]);
  });

  test("a buried entry lets its stream go on, each entry at its own time", () => {
    const { queue, add, due, head } = open();
    add("bad");
    add("later", { at: 20 });
    queue.bury(head().id, "422");
    expect([due(19), due(20)]).toEqual([[], ["later"]]);
  });

  test("a key is taken for good", () => {
    const { queue, add, due, head } = open();
    expect([add("one", { key: "k" }), add("two", { key: "k" })]).toEqual([true, false]);
    queue.begin(head().id);
    queue.finish(head().id);
    expect([add("three", { key: "k" }), add("next"), due()]).toEqual([false, true, ["next"]]);
  });

  test.each(["begin", "finish", "bury"])("a merging key is free again after %s", (step) => {
    const { queue, add, head } = open();
    const status = () => add("status", { key: "k", merges: true });
    expect([status(), status()]).toEqual([true, false]);
    queue[step](head().id, "422");
    expect([status(), status()]).toEqual([true, false]);
  });
});
