import { expect, test } from "vitest";
import { ownContextFiles } from "../../src/core/prompts/context-files.js";
import { REPO, testBoard } from "../support/board.js";

test.each([
  ["public", true, ["task.md", "parent-K1.md"]],
  ["private", false, ["task.md"]],
])(
  "of a parent in another repository that is %s, an agent is told no more than its readers may know",
  (_kind, isPublic, names) => {
    const t = testBoard();
    t.store.repos.put({ ...REPO, id: 2, fullName: "acme/other", isPublic });
    const parent = t.create({ repo: "acme/other", paused: true });
    t.board.moveCard(parent, "done");
    const claim = t.claim(t.create({ parents: [parent] }));
    expect(ownContextFiles(t.context, claim)([]).map(({ name }) => name)).toEqual(names);
  },
);
