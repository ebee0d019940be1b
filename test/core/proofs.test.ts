/** Which proof a card has, and which its next run is to try. */

import { expect, test } from "vitest";
import { promptFor } from "../../src/core/prompts/prompt.js";
import { jobFor } from "../../src/dispatch/jobs.js";
import { testBoard } from "../support/board.js";

const CLAIM = { command: "sh a.test.sh", tests: ["a.test.sh"] };
const PROOF = { ...CLAIM, output: "no two" };

/** The card's next author's run hands in `commit`, and the branch ends at `head`. */
function handIn(t, id, commit, proof, push = { head: commit }) {
  const claim = t.claim(id);
  const job = jobFor(t.context, claim, null);
  const work = { commit, onto: t.card(id).head, changed: true, proof };
  t.board.finishRun(claim.run.id, { kind: "finished", result: {}, work });
  t.board.finishPublishing(claim.run.id, { kind: "pushed", ...push });
  return job;
}

function proven() {
  const t = testBoard();
  const id = t.create();
  t.succeed(t.claim(id), {}, "one");
  t.judge(t.claim(id), { verdict: "request_changes" });
  handIn(t, id, "two", PROOF);
  return { t, id };
}

test("the reviewer gets the proof with its failure, and the card has it only for that head", () => {
  const { t, id } = proven();
  const review = t.claim(id);
  expect(promptFor(t.context, review)(review.brief, null)).toMatch(/sh a.test.sh.*no two.*Is that the right failure/s);
  expect(t.card(id)).toMatchObject({
    proof: PROOF,
    evidence: { checked: [expect.stringContaining("fails without it")] },
  });
  t.tell(id, { name: "pull_read", pull: t.facts(id, { head: "theirs" }) });
  expect(t.card(id).proof).toBeNull();
  expect(t.card(id).evidence.not_checked).toContain("The proof has not run on this commit.");
});

test("a proof that a rework has dropped is not tried again", () => {
  const { t, id } = proven();
  t.judge(t.claim(id), { verdict: "request_changes" });
  expect(handIn(t, id, "three").proof).toEqual({ claim: CLAIM, isNew: false, heldOn: "two" });
  expect([t.card(id).proof, t.store.proofs.get(id)]).toEqual([null, undefined]);
});

test("work that was merged with a person's push has its proof run again, with no agent", () => {
  const { t, id } = proven();
  t.judge(t.claim(id), { verdict: "request_changes" });
  handIn(t, id, "three", PROOF, { head: "merged", isAltered: true });
  expect(t.card(id).proof).toBeNull();
  expect(handIn(t, id, "merged", PROOF)).toMatchObject({ checkOnly: true, proof: { claim: CLAIM } });
  expect(t.card(id)).toMatchObject({ lane: "review", proof: PROOF });
});
