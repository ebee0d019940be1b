import { expect, test } from "vitest";
import { apply } from "../../src/core/door/apply.js";
import { person } from "../../src/core/model/actors.js";
import { asOf } from "../../src/core/rules/timeline/moments.js";
import { refused, testBoard } from "../support/board.js";
import { MINUTE } from "../support/clock.js";

const DROP = "May I drop the users table?";
const YES = { name: "route", feedback: "Yes" };

const ask = (t, id, reason, kind = "needs_input") =>
  t.board.finishRun(t.claim(id).run.id, { kind: "finished", result: { blocked: { kind, reason } }, work: null });

const questions = (t, id) => t.card(id).feedback.map(({ question }) => question);

/** Someone has opened the first question, and a colleague has answered it meanwhile. */
function answeredByAnother() {
  const t = testBoard();
  const id = t.create();
  ask(t, id, "Is it English?");
  const seen = { seq: t.card(id).seq };
  t.person(id, "It is.");
  return { t, id, seen };
}

test.each([
  YES,
  { name: "route", comments: [{ body: "Yes", path: "a.txt" }] },
  { name: "steer", feedback: "Yes" },
  { name: "promote", comment: "1" },
  { name: "schedule", until: new Date("2040-01-01") },
  { name: "unblock" },
  { name: "retry" },
  { name: "complete" },
])("$name does not end a question that its giver has not seen", (command) => {
  const { t, id, seen } = answeredByAnother();
  ask(t, id, DROP);
  const before = t.card(id);
  expect(() => t.board.apply(id, { ...command, seen })).toThrow(refused("refused", `a new question, "${DROP}"`));
  expect(t.card(id)).toEqual(before);
});

test("the same words, asked anew, are another question, which can be answered once it is seen", () => {
  const { t, id, seen } = answeredByAnother();
  ask(t, id, "Is it English?");
  expect(() => t.board.apply(id, { ...YES, seen })).toThrow(refused("refused", "a new question"));
  expect(t.board.apply(id, { ...YES, seen: { seq: t.card(id).seq } }).result).toBe("done");
});

test("an unseen question counts after it has been answered, and an unseen block while it stands", () => {
  const { t, id, seen } = answeredByAnother();
  ask(t, id, DROP, "permission");
  expect(() => t.board.apply(id, { ...YES, seen })).toThrow(refused("refused", `a new block, "${DROP}"`));
  t.board.unblockTask(id);
  expect(t.board.apply(id, { ...YES, seen }).result).toBe("queued");
  ask(t, id, DROP);
  t.person(id, "No.");
  expect(() => t.board.apply(id, { ...YES, seen })).toThrow(refused("refused", DROP));
});

test("feedback goes through after a colleague's, and after a commit", () => {
  const { t, id, seen } = answeredByAnother();
  t.write(id);
  t.approve(id);
  expect(t.board.apply(id, { ...YES, seen }).result).toBe("done");
});

test("a retry that was written on GitHub before a question does not end it", () => {
  const t = testBoard();
  const id = t.create();
  const then = asOf(t.context, { at: t.clock.now() });
  t.clock.advance(MINUTE);
  ask(t, id, DROP);
  expect(() => apply(then, person("ada"), id, { name: "retry" })).toThrow(
    refused("refused", "blocked after you wrote"),
  );
});

test("each answer keeps its question, and other feedback has none", () => {
  const { t, id } = answeredByAnother();
  t.person(id, "And be brief.");
  ask(t, id, DROP);
  t.machine(id);
  t.board.apply(id, { name: "steer", feedback: "No." });
  ask(t, id, "Sure?");
  t.board.unblockTask(id);
  t.board.moveCard(id, "blocked");
  t.person(id, "Go on.");
  expect(questions(t, id)).toEqual(["Is it English?", null, null, DROP, null]);
});

test("a question whose answer is withdrawn stands beside the next", () => {
  const t = testBoard();
  const id = t.create();
  ask(t, id, DROP);
  t.withdraw(id, t.person(id, "Yes."));
  t.person(id, "No.");
  expect(questions(t, id)).toEqual([DROP, DROP]);
});
