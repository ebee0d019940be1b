import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PARKED, refused, testBoard } from "../support/board.js";

const edit = (t, id, fields) => t.board.apply(id, { name: "edit", ...fields });

test.each([...PARKED, "review", "running"])("a new title starts no run on a card in %s", (place) => {
  const t = testBoard();
  const id = t.cardIn(place, { body: "Count to five." });
  expect(t.during(id, () => edit(t, id, { title: "Count", priority: 2 }))).toEqual(["prioritized", "task_edited"]);
  expect(t.card(id)).toMatchObject({ title: "Count", feedback: [], edit_runs_author: true });
});

test("a title that is all the task runs the author again, and the outcome says so", () => {
  const t = testBoard();
  expect(t.card(t.create()).edit_runs_author).toBe(false);
  const id = t.cardIn("acceptance");
  expect(edit(t, id, { title: "Count" }).message).toContain("Its author runs again");
  expect(t.card(id)).toMatchObject({ lane: "ready", feedback: [{ kind: "edit" }] });
});

test("a card that is held for a skill that is gone is offered an edit, and goes on without it", () => {
  const t = testBoard();
  const id = t.create({ skills: ["tidy"] });
  rmSync(join(t.root, "tidy-skills", "tidy"), { recursive: true });
  expect(t.pass()).toEqual([]);
  const { commands, remedy } = t.card(id).hold;
  expect(commands).toEqual([{ name: "edit", skills: [] }]);
  expect(remedy).toContain('Or take the skill off (kanbounce edit K1 --skills "").');
  t.board.apply(id, commands[0]);
  expect(t.pass()).toEqual([id]);
});

test("skills are read whatever their case and spaces, and start no run", () => {
  const t = testBoard();
  const id = t.cardIn("acceptance");
  edit(t, id, { skills: [" Tidy\r\n", "tidy", ""] });
  expect(t.card(id)).toMatchObject({ skills: ["tidy"], lane: "acceptance" });
  expect(edit(t, id, { skills: ["TIDY"] }).result).toBe("unchanged");
});

test.each([
  [["tidy", "tiddy"], refused("refused", 'has no skill "tiddy"')],
  [Array.from({ length: 33 }, (_, at) => `s${at}`), refused("invalid", "at most 32 skills")],
])("skills that cannot be used refuse the whole edit: %#", (skills, refusal) => {
  const t = testBoard();
  const before = t.card(t.create());
  expect(() => edit(t, before.id, { title: "Count", skills })).toThrow(refusal);
  expect(t.card(before.id)).toEqual(before);
});
