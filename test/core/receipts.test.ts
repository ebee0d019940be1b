import { join } from "node:path";
import { pino } from "pino";
import { expect, test, vi } from "vitest";
import { Board } from "../../src/core/board/board.js";
import { person } from "../../src/core/model/actors.js";
import { Mirrors } from "../../src/runner/git/mirror/mirrors.js";
import { Pruner } from "../../src/server/pruner.js";
import { openStore } from "../../src/store/sqlite.js";
import { dump, REPO, refused, testBoard } from "../support/board.js";
import { DAY } from "../support/clock.js";

const FORMAL = { name: "route", feedback: "Be formal.\nAnd brief." };
const SPENT = expect.objectContaining({
  code: "refused",
  field: "idempotency_key",
  message: expect.stringContaining("An earlier call with this key has already taken effect"),
});
const boardOf = (t, login, right = "write") =>
  new Board(t.context, { actor: person(login), rights: new Map(right ? [[REPO.id, right]] : []) });

test("feedback that is sent again counts once, through a restart and after the card is done", () => {
  const t = testBoard({ onDisk: true });
  const id = t.cardIn("acceptance");
  const first = t.board.apply(id, FORMAL, undefined, "form-1");
  t.write(id);
  t.approve(id);
  t.board.completeTask(id);
  const before = dump(t.path);

  const store = openStore(join(t.root, "board.db"));
  const retyped = { feedback: " Be formal.\r\nAnd brief.\r\n", author: undefined, name: "route" };
  expect(new Board({ ...t.context, store }).apply(id, retyped, undefined, " form-1 ")).toEqual(first);
  store.close();
  expect(dump(t.path)).toEqual(before);
  expect(t.card(id).feedback).toHaveLength(1);
});

test("a refused call leaves its key free, and what the caller had seen is no part of the call", () => {
  const t = testBoard();
  const id = t.cardIn("acceptance");
  const complete = (seq) => t.board.apply(id, { name: "complete", seen: { seq } }, undefined, "k");
  expect(() => complete(1)).toThrow(refused("refused", "K1"));
  const first = complete(t.card(id).seq);
  expect([first.result, complete(1)]).toEqual(["done", first]);
});

test("a call that changed nothing does not act later", () => {
  const t = testBoard();
  const id = t.create({ paused: true });
  const pause = () => t.board.apply(id, { name: "pause" }, undefined, "k").result;
  expect(pause()).toBe("unchanged");
  t.board.resumeTask(id);
  expect([pause(), t.hold(id)]).toEqual(["unchanged", null]);
});

test("a key is spent on one call", () => {
  const t = testBoard({ onDisk: true });
  const [id, other] = [t.cardIn("acceptance"), t.cardIn("acceptance")];
  t.board.apply(id, FORMAL, undefined, "k");
  const before = dump(t.path);
  expect(() => t.board.apply(id, { ...FORMAL, feedback: "Be casual." }, undefined, "k")).toThrow(SPENT);
  expect(() => t.board.apply(id, { name: "archive" }, undefined, "k")).toThrow(SPENT);
  expect(() => t.board.apply(other, FORMAL, undefined, "k")).toThrow(SPENT);
  expect(() => t.board.pauseAll(true, undefined, "k")).toThrow(SPENT);
  expect(dump(t.path)).toEqual(before);
});

test("each actor has keys of their own, and needs the right for a repeat too", () => {
  const t = testBoard();
  const id = t.cardIn("acceptance");
  const note = (board, body) => board.apply(id, { name: "comment", body }, undefined, "k");
  note(t.board, "One.");
  note(boardOf(t, "operator"), "Two.");
  note(boardOf(t, "ann"), "Three.");
  note(boardOf(t, "Ann"), "Three.");
  const notes = t.card(id).comments.filter(({ body }) => !body.startsWith("[audit]"));
  expect(notes.map(({ body }) => body).slice(-3)).toEqual(["One.", "Two.", "Three."]);
  expect(() => note(boardOf(t, "ann", "read"), "Three.")).toThrow(refused("forbidden", "write access"));
  expect(() => note(boardOf(t, "ann", null), "Other.")).toThrow(refused("not_found", "no card"));
  boardOf(t, "ann").pauseAll(true, REPO.fullName, "p");
  expect(() => boardOf(t, "ann", "read").pauseAll(true, REPO.fullName, "p")).toThrow(refused("forbidden", "write"));
});

test("a key lasts 7 days, and its receipt is then pruned", async () => {
  const t = testBoard({ onDisk: true });
  const id = t.create();
  const note = () => t.board.apply(id, { name: "comment", body: "Seen." }, undefined, "k");
  note();
  t.clock.advance(7 * DAY);
  note();
  expect(t.count(id, "commented")).toBe(1);
  t.clock.advance(1);
  note();
  expect([t.count(id, "commented"), dump(t.path).receipts.length]).toEqual([2, 1]);

  t.clock.advance(8 * DAY);
  const pruner = new Pruner(t.context, t.root, pino({ enabled: false }), new Mirrors(t.root, {}));
  pruner.start();
  t.clock.advance(1);
  await vi.waitFor(() => expect(dump(t.path).receipts).toEqual([]), 20_000);
  await pruner.stop();
});

test("an action whose receipt cannot be kept is undone", () => {
  const t = testBoard();
  const id = t.cardIn("acceptance");
  vi.spyOn(t.store.receipts, "put").mockImplementationOnce(() => {
    throw new Error("The disk is full.");
  });
  expect(() => t.board.apply(id, FORMAL, undefined, "k")).toThrow("The disk is full.");
  expect([t.lane(id), t.card(id).feedback]).toEqual(["acceptance", []]);
});

test("a key that is blank or too long is refused", () => {
  const t = testBoard();
  const pause = (key) => t.board.apply(t.create(), { name: "pause" }, undefined, key);
  expect(() => pause(" ")).toThrow(refused("invalid", "blank"));
  expect(() => pause("k".repeat(256))).toThrow(refused("invalid", "more than 255 characters"));
  expect(pause("k".repeat(255)).result).toBe("done");
});
