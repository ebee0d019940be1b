/** What an author hands in to show that its change works. */

/** An author's word that `command` passes on its work, and fails on the base with only `tests` added. */
export interface ProofClaim {
  command: string;
  tests: string[];
}

/** A claim that has held. `output` is the end of the failure on the base. */
export interface Proof extends ProofClaim {
  output: string;
}

/** `isNew`: its author has just claimed it, and gets it back if it does not hold. An older one is dropped. */
export interface ProofOrder {
  claim: ProofClaim;
  isNew: boolean;
  /** The commit on which it has held already. */
  heldOn: string | null;
}

/** The card's last proof, and the head that it held on. */
export type HeadProof = { cardId: number; head: string; proof: Proof };

/** The images that a run has saved. A scratch card's are of no commit. */
export interface Pictures {
  commit: string | null;
  names: string[];
}
