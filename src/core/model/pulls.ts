/** A pull request that a card has or had, and its checks. */

/** What GitHub says of it. */
export interface PullState {
  number: number;
  url: string;
  branch: string;
  state: "open" | "closed" | "merged";
  draft: boolean;
  /** In a merge queue. */
  queued: boolean;
  /** By GitHub's clock. */
  openedAt: number;
  closedAt: number | null;
}

export interface Pull extends PullState {
  repoId: number;
  /** It is a draft because the App opened it so. */
  ownDraft: boolean;
  /** As writers or the App last worded it. */
  description: string | null;
  /** A digest of the description whose editor was last looked up, whoever that was. */
  descriptionVersion: string | null;
  /** It was closed with its base branch, which is gone. */
  lostBase: boolean;
  /** The pull request that the App opened in its place. */
  replacedBy: number | null;
}

/** What the board knows of one head of a stacked card. A replay's is stored before it is pushed. */
export interface Footing {
  cardId: number;
  head: string;
  /** The head of the card below, as of which this one was found to be in place. */
  follows?: string | null;
  /** The commit that a replay started the card's own commits from. */
  base?: string | null;
  /** The board made it, so no run has had its files. */
  isRebuilt?: boolean;
  /** An earlier head whose own change is the same. */
  sameAs?: string | null;
}

/** By name: the required checks that passed, the failures that count, and those that the base has too. */
export type CheckResults = Record<"passed" | "failed" | "inherited", readonly string[]> & {
  /** Those that ended, or wait, in a way that only a person can mend. */
  stuck?: readonly { name: string; why: string }[];
  /** All that have been seen to pass, required or not. */
  green?: readonly string[];
};

export type HeadChecks = { cardId: number; head: string; results: CheckResults };
