import { expect, test } from "vitest";
import { reconfigure } from "../../src/core/board/reconfigure.js";
import { apply } from "../../src/core/door/apply.js";
import { GITHUB } from "../../src/core/model/actors.js";
import { NEEDS_A_PERSON } from "../../src/core/ports/overview-store.js";
import { testBoard, UNFINISHED } from "../support/board.js";

test.each(UNFINISHED)("a card in %s is held while its owner is not served, and is then as it was", (lane) => {
  const t = testBoard();
  const id = t.cardIn(lane);
  const serve = (owners) => reconfigure(t.context, { ...t.context.config, owners });
  const column = () => t.store.cards.get(id).ownColumn ?? lane;
  const before = [t.card(id), column()];

  serve(["globex"]);
  expect([t.pass(), t.board.claimTask(id), t.lane(id), t.hold(id)]).toEqual([[], null, lane, "owner_not_served"]);
  expect(t.card(id).hold.remedy).toContain("`owners: [globex, acme]`");
  expect(NEEDS_A_PERSON).toContain(column());

  serve(["globex", "ACME"]);
  // Only a card with a conversation on GitHub can have missed something.
  if (before[0].pull_request) {
    expect(t.pass()).toEqual([]);
    apply(t.context, GITHUB, id, { name: "caught_up", answered: [] });
  }
  expect(t.card(id)).toEqual({ ...before[0], events: expect.anything(), seq: expect.anything() });
  expect(t.pass()).toEqual(["ready", "review"].includes(lane) ? [id] : []);
  expect(column()).toBe(before[1]);
});

test("a card that is on no repository runs whoever is served", () => {
  const t = testBoard({ owners: ["globex"] });
  const id = t.create({ repo: undefined, workspace: "scratch" });
  expect(t.pass()).toEqual([id]);
});
