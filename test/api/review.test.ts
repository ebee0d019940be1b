import { expect, test } from "vitest";
import { testBoard } from "../support/board.js";
import { openApi } from "./world.js";

const onLine = (line, more) => ({ body: `Spell out ${line}.`, path: "a.txt", line, ...more });

test.each(["acceptance", "review", "blocked"])("a review sends a card in %s back once, for one run", (lane) => {
  const t = testBoard();
  const id = t.cardIn(lane);
  const kinds = t.during(id, () =>
    t.board.apply(id, { name: "route", feedback: "Nearly.", comments: [onLine(2), onLine(1)] }),
  );
  expect(kinds.filter((kind) => kind === "unblocked")).toHaveLength(1);
  const run = t.claim(id);
  expect(t.card(id).feedback.map(({ body, state }) => [body, state])).toEqual(
    ["Nearly.", "Spell out 2.", "Spell out 1."].map((body) => [body, "delivered"]),
  );
  t.succeed(run);
  expect(t.lane(id)).toBe("review");
});

test("a comment keeps the commit whose lines it means, through later commits", () => {
  const t = testBoard();
  const id = t.create();
  t.succeed(t.claim(id), {}, "abcdef0123");
  const comments = [
    onLine(1),
    onLine(2, { commit: " ABCDEF0 ", deleted: true, hunk: "@@\r\n-two" }),
    onLine(3, { commit: "0123456" }),
  ];
  t.board.apply(id, { name: "route", feedback: " ", comments });
  t.write(id);
  expect(t.card(id).feedback.map(({ place }) => place)).toEqual([
    { path: "a.txt", line: 1, deleted: false, commit: "abcdef0123", hunk: null },
    { path: "a.txt", line: 2, deleted: true, commit: "abcdef0123", hunk: "@@\n-two" },
    { path: "a.txt", line: 3, deleted: false, commit: "0123456", hunk: null },
  ]);
});

test("a finding's item has the commit that was reviewed", () => {
  const t = testBoard();
  const id = t.cardIn("review");
  t.judge(t.claim(id), { verdict: "request_changes", findings: [onLine(4)] });
  expect(t.card(id).feedback).toMatchObject([{ place: { line: 4, commit: t.card(id).head } }]);
});

const second = (comment) => ({ feedback: "Nearly.", comments: [onLine(1), comment] });

test.each([
  [{}, "feedback", "feedback is missing: give text, or comments, or both."],
  [{ comments: [] }, "feedback", "feedback is missing: give text, or comments, or both."],
  [{ comments: [onLine(1)], path: "a.txt" }, "feedback", expect.stringContaining("give feedback too")],
  [{ comments: "Why?" }, "comments", "comments must be a list."],
  [{ comments: Array(101).fill(onLine(1)) }, "comments", "There are 101 comments, and the limit is 100 at once."],
  [second(onLine(0)), "comments", "Comment 2: The line must be 1 or more, not 0."],
  [second(onLine("two")), "comments", 'Comment 2: line must be a whole number, not "two".'],
  [second(onLine(2, { body: " " })), "comments", "Comment 2: The body is blank."],
  [second({ path: "a.txt" }), "comments", "Comment 2: body is missing: give text."],
  [second({ body: "Why?", line: 2 }), "comments", "Comment 2: Give the path of the file too."],
  [second("Why?"), "comments", 'Comment 2 must be a JSON object, not "Why?".'],
  [
    second(onLine(2, { side: "LEFT" })),
    "comments",
    expect.stringMatching(/^Comment 2 has no field "side"; it takes body/),
  ],
])("a bad review is refused whole, in words that say where: %#", async (review, field, detail) => {
  const { add, post, board } = await openApi();
  const id = add();
  expect(await post(`/cards/${id}/route`, review)).toMatchObject({ status: 400, body: { field, detail } });
  expect(board.getCard(id).feedback).toEqual([]);
});

test("a review that is sent twice is kept once", async () => {
  const { add, post, board } = await openApi();
  const id = add();
  const send = async () => (await post(`/cards/${id}/route`, { comments: [onLine(1), onLine(2)] })).body.queued;
  expect([await send(), await send(), board.getCard(id).feedback.length]).toEqual([true, false, 2]);
});
