import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { apply } from "../../src/core/door/apply.js";
import { person } from "../../src/core/model/actors.js";
import { git, gitRepository, refused, tempFolder, testBoard } from "../support/board.js";

const edit = (t, id, fields) => t.board.apply(id, { name: "edit", ...fields });

test("an edit before any run only changes the card, and its priority decides what starts first", () => {
  const t = testBoard({ concurrency: 1 });
  const [, id] = [t.create(), t.create({ body: "Old." })];
  expect(edit(t, id, { title: " Count\r\nwidgets ", body: " ", priority: 3 }).result).toBe("done");
  expect(t.card(id)).toMatchObject({ title: "Count widgets", body: "", priority: 3, feedback: [] });
  expect(edit(t, id, { priority: 3, title: "Count widgets" }).result).toBe("unchanged");
  expect(t.pass()).toEqual([id]);
});

test("new words go to an author that has seen the old, and a new priority starts no run", () => {
  const t = testBoard();
  const id = t.cardIn("acceptance", { body: "Count to five.", issue: 7 });
  edit(t, id, { priority: -1 });
  expect(t.lane(id)).toBe("acceptance");
  expect(edit(t, id, { body: "Count to six." }).message).toContain("Issue #7 keeps its words");
  expect(t.card(id)).toMatchObject({
    lane: "ready",
    feedback: [{ kind: "edit", body: expect.stringMatching(/six.*five/s) }],
  });
});

test.each([
  [{}, "Give a new title"],
  [{ title: " ", priority: 2 }, "title is blank"],
  [{ title: "x".repeat(257) }, "limit of 256"],
  [{ priority: 1.5 }, "whole number"],
])("the edit %j is refused, and changes nothing", (fields, message) => {
  const t = testBoard();
  const before = t.card(t.create());
  expect(() => edit(t, before.id, fields)).toThrow(refused("invalid", message));
  expect(t.card(before.id)).toEqual(before);
});

test("a path that cannot be worked in is refused at once, and its field is named", () => {
  const t = testBoard();
  const [repository, empty] = [gitRepository(tempFolder()), tempFolder()];
  git(empty, "init", "-q");
  writeFileSync(join(repository, "notes.txt"), "");
  const faults = {
    "~/repos/app": "not an absolute path",
    [join(repository, "notes.txt")]: "not a git repository",
    [empty]: "no commit",
  };
  for (const [workspacePath, fault] of Object.entries(faults)) {
    const error = expect.objectContaining({ field: "workspace_path", message: expect.stringContaining(fault) });
    expect(() => t.create({ repo: undefined, workspacePath })).toThrow(error);
  }
});

test("a question's only remedy is an answer", () => {
  const t = testBoard();
  const id = t.create();
  t.board.finishRun(t.claim(id).run.id, {
    kind: "finished",
    work: null,
    result: { blocked: { kind: "needs_input", reason: "Which?" } },
  });
  expect(t.card(id).hold.commands).toEqual([{ name: "route" }]);
});

test("only the item that was fixed has the commit beside it", () => {
  const t = testBoard();
  const id = t.cardIn("acceptance");
  for (const body of ["One.", "Two.", "Three."]) t.person(id, body);
  t.write(id, {
    replies: ["fixed", "declined"].map((outcome, index) => ({ feedback: index + 1, outcome, body: "So." })),
  });
  expect(t.card(id).feedback.map(({ commit }) => commit)).toEqual([t.card(id).head, null, null]);
});

test("a steer that is sent twice ends one run", () => {
  const t = testBoard();
  const id = t.cardIn("running");
  const steer = () => t.board.apply(id, { name: "steer", feedback: "Stop." }).result;
  expect(steer()).toBe("done");
  t.claim(id);
  expect([steer(), t.lane(id)]).toEqual(["unchanged", "running"]);
});

test("whoever steers from the page cannot give the second approval", () => {
  const t = testBoard({ defaults: { second_approval: true } });
  const id = t.cardIn("acceptance");
  apply(t.context, person("teammate"), id, { name: "route", feedback: "Rename it." });
  t.board.routeFeedback(id, { feedback: "And test it." });
  expect(t.store.feedback.steerers(id)).toEqual(["teammate"]);
});
