import { expect, test } from "vitest";
import { openCli } from "./world.js";

function ask(board, id, reason) {
  const result = { blocked: { kind: "needs_input", reason } };
  board.finishRun(board.claimTask(id).run.id, { kind: "finished", result, work: null });
}

test("an answer that is sent again acts once, a stale one is refused, and show has its question", async () => {
  const { add, board, run, out } = await openCli();
  const id = add();
  ask(board, id, "Is it English?");
  const answer = ["route", "K1", "Yes", "--if-seq", String(board.getCard(id).seq)];
  expect(await out(...answer, "--idempotency-key", "first")).toContain("Routed");
  ask(board, id, "May I drop the users table?");
  expect((await run([...answer, "--idempotency-key", "first"])).code).toBe(0);
  expect(await run(answer)).toMatchObject({ code: 1, err: expect.stringContaining("drop the users table") });
  expect(board.getCard(id).lane).toBe("blocked");
  expect(await out("show", "K1")).toContain("    Question: Is it English?\n    Yes\n");
});

test("edit takes skills as names with commas", async () => {
  const { add, run } = await openCli();
  add();
  expect((await run(["edit", "K1", "--skills", "One, two"])).err).toContain('has no skill "one", "two"');
  expect((await run(["edit", "K1", "--skills", ""])).out).toContain("Nothing changed");
});
