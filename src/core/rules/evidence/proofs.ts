/** Which proof a card has, and which a run is to try. */

import type { Card } from "../../model/card.js";
import type { Proof, ProofClaim, ProofOrder } from "../../model/evidence.js";
import type { Run } from "../../model/runs.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { resultOfUnchecked } from "../runs/unchecked.js";

export function proofOf({ store }: Context, { id, head }: Card): Proof | null {
  const last = store.proofs.get(id);
  return last?.head === head ? last.proof : null;
}

/** The card has a proof that has not been tried on its head. */
export const hasStaleProof = (context: Context, card: Card): boolean =>
  ![undefined, card.head].includes(context.store.proofs.get(card.id)?.head);

/** The command of the proof that was dropped because it fails on the head, or has lost a test. */
export function brokenProofOf({ store }: Context, { savedRunId, head }: Card): string | undefined {
  const { work } = store.runs.get(savedRunId) ?? {};
  return work?.commit === head ? work.brokenProof : undefined;
}

const claimIn = ({ command, tests }: ProofClaim): ProofClaim => ({ command, tests });

/** What a run is to prove if its agent claims nothing. */
export function proofToTry(context: Context, card: Card, { intent }: Run): ProofOrder | null {
  const { proofs, runs } = context.store;
  const claimed = intent === "verify" && resultOfUnchecked(context, card)?.proof;
  if (claimed) return { claim: claimed, isNew: true, heldOn: null };
  const last = proofs.get(card.id);
  // A run that only mends returned work seldom gives its proof again.
  const earlier = last?.proof ?? (card.unpushed && runs.get(card.savedRunId)?.result?.proof);
  return earlier ? { claim: claimIn(earlier), isNew: false, heldOn: last?.head ?? null } : null;
}

/** The work is on the branch. It had the files of `commit`, and the card's last proof was tried on any that were new. */
export function keepProof({ store }: WriteContext, card: Card, commit: string, proof: Proof | undefined): void {
  if (proof) store.proofs.put({ cardId: card.id, head: commit, proof });
  else if (store.proofs.get(card.id)?.head !== commit) store.proofs.remove(card.id);
}
