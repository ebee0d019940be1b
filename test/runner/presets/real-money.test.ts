/** What the real programs' runs are charged, and how claude takes a budget. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { TOKENS } from "../../support/model-server.js";
import { openBoard, PATIENCE, SLOW, testWith } from "./real-board.js";

/** Of one answer: 60 tokens in, 40 from the cache and 10 out. */
const PRICES = { codex: ["gpt-5", 0.00018], gemini: ["gemini-2.5-pro", 0.00018] };

for (const [agent, [name, price]] of Object.entries(PRICES)) {
  testWith(agent)(`${agent} is charged for a run that times out, and not again when it resumes`, SLOW, async () => {
    // The model is not the profile's, so only the program can tell it.
    const { model, home, clock, labelIssue, endOfRun } = await openBoard(agent, {
      model: null,
      args: ["--model", name],
    });
    model.command = "sleep 1; touch notes.txt; sleep 300";
    labelIssue();
    await vi.waitFor(() => expect(existsSync(join(home, "cards/1/author/notes.txt"))).toBe(true), PATIENCE);
    model.command = "true";
    clock.skip(80_000);
    const charged = (answers) => ({
      input_tokens: answers * TOKENS.input,
      cost_usd: expect.closeTo(answers * price, 8),
      cost_estimated: true,
    });
    expect(await endOfRun(1)).toMatchObject({ state: "timed_out", ...charged(1) });
    expect(await endOfRun(2)).toMatchObject({ state: "succeeded", ...charged(2) });
  });

  testWith(agent)(`${agent} is charged for the model of its own choice`, SLOW, async () => {
    const { labelIssue, endOfRun } = await openBoard(agent, { model: null });
    labelIssue();
    expect((await endOfRun(1)).cost_usd).toBeGreaterThan(0);
  });
}

testWith("claude")("claude stops at the card's budget, and goes on from there once it is renewed", SLOW, async () => {
  // An answer costs $0.000448.
  const { model, board, repo, labelIssue, endOfRun, card } = await openBoard("claude", {
    limits: { usd_per_card: 0.001 },
  });
  model.calls = ["echo one > notes.txt", "echo two >> notes.txt", "true", "echo three >> notes.txt"];
  labelIssue();
  expect(await endOfRun(1)).toMatchObject({ state: "over_budget", cost_usd: expect.closeTo(0.001344, 8) });
  expect(card()).toMatchObject({ failures: 0, has_unpushed_work: true, hold: { reason: "card_budget" } });
  board.apply(1, { name: "unblock" });
  expect(await endOfRun(2)).toMatchObject({ state: "succeeded", cost_estimated: false });
  expect(repo.readFile("notes.txt", card().head)).toBe("one\ntwo\nthree\n");
});
