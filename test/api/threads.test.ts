import { expect, test } from "vitest";
import { followLine } from "../../src/core/text/moves.js";
import { readThreads } from "../../src/core/views/threads.js";
import { diffWorld } from "./diff-world.js";

test("a line is followed past edits, to what replaced it, or to where it was", () => {
  const edits = [
    [1, 0, 2],
    [3, 2, 1],
    [7, 1, 0],
  ];
  expect([1, 3, 4, 5, 7, 8].map((line) => Object.values(followLine(edits, line)).join(" "))).toEqual([
    "3 same",
    "5 replaced",
    "5 gone",
    "6 same",
    "7 gone",
    "8 same",
  ]);
});

test("lines are followed between a card's own commits, and into unpushed work only for a writer", async () => {
  const { world, diff, diffs, rework, cli, repo } = await diffWorld();
  await world.labelled({ by: "stranger" });
  await (await world.nextRun("author")).finish({ files: { "widget.txt": "one\ntwo\n" } });
  const pushed = (await diff("unpushed=true")).commit;
  await cli.post("/cards/1/allow", { commit: pushed });
  await world.rest();
  await (await rework()).finish({ files: { "widget.txt": "zero\none\n2\n" } });
  const held = (await diff("unpushed=true")).commit;

  const { body } = await cli.get(`/board/cards/1/threads?to=${held}&from=${pushed},${"1".repeat(40)}`);
  const edits = [
    [1, 0, 1],
    [2, 1, 1],
  ];
  expect(body.moves).toEqual({ [pushed]: [{ from: "widget.txt", to: "widget.txt", edits }] });
  expect((await cli.get(`/board/cards/1/threads?to=${held}&from=main`)).status).toBe(400);

  const movesFor = async (right, from, to) => {
    const viewer = { rights: new Map([[repo.id, right]]) };
    return Object.keys((await readThreads(world.context, diffs, viewer, { id: 1, from: [from], to })).moves);
  };
  expect(await movesFor("write", held, pushed)).toEqual([held]);
  expect([await movesFor("read", held, pushed), await movesFor("read", pushed, held)]).toEqual([[], []]);
});
