import { expect, test, vi } from "vitest";
import { gitRepository } from "../support/board.js";
import { openCli } from "./world.js";

async function asked(question = "Why lower case?", ...options) {
  const cli = await openCli();
  gitRepository(cli.folder);
  const { ended, result } = cli.start(["ask", question, "--workspace-path", ".", ...options]);
  await vi.waitUntil(() => result.err !== "");
  return { ...cli, ended };
}

const answer = ({ board }, result) =>
  board.finishRun(board.claimTask(1).run.id, { kind: "finished", result, work: null });

test("ask prints the answer of the reviewer's profile, and the card then shows only in a search", async () => {
  const cli = await asked();
  expect(cli.board.getCard(1)).toMatchObject({ kind: "question", author: "critic", workspace_path: cli.folder });
  answer(cli, { summary: "By \u001b[31mcustom." });
  expect(await cli.ended).toMatchObject({ code: 0, out: "By custom.\n" });
  expect(await cli.out("show", "K1")).toMatch(/Answer\n +By custom\./);
  expect([await cli.out("list"), await cli.out("list", "--lane", "done")].map((text) => text.includes("K1"))).toEqual([
    false,
    true,
  ]);
  const done = async (query) => {
    const headers = { authorization: `Bearer ${cli.env.KANBOUNCE_TOKEN}` };
    return (await (await cli.app.request(`/api/v1/board${query}`, { headers })).json()).columns.done.count;
  };
  expect([await done(""), await done("?q=lower")]).toEqual([0, 1]);
});

test("a long question is kept whole, and goes to the profile that is named", async () => {
  const question = `Why?\n\n${"Because. ".repeat(100)}`.trim();
  const cli = await asked(question, "--profile", "writer");
  expect(cli.board.getCard(1)).toMatchObject({ body: question, author: "writer" });
  answer(cli, { blocked: { kind: "needs_input", reason: "Which names?" } });
  expect(await cli.ended).toMatchObject({ code: 0, out: "Which names?\n" });
});

test("ask fails with the reason if no answer is coming", async () => {
  const cli = await asked();
  cli.board.pauseAll(true);
  expect(await cli.ended).toMatchObject({ code: 1, out: expect.stringContaining("The whole board is paused") });
});

test("a question takes no feedback, no reviewer and no plan", async () => {
  const { add, board } = await openCli();
  const id = add({ ask: true });
  expect(() => board.routeFeedback(id, { feedback: "Change it." })).toThrow("K1 is a question");
  expect(() => board.assignTask(id, "critic", "reviewer")).toThrow("K1 is a question");
  expect(() => board.moveCard(id, "acceptance")).toThrow("nothing to do in acceptance");
  expect(() => add({ ask: true, plan: true })).toThrow("not both");
});
