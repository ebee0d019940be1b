/** What GitHub tells the board, in the board's words. */

import type { Pull } from "./card.js";
import type { Comment, Place, Posting, Source, Verdict } from "./feedback.js";

/** What someone is to a repository. */
export type Standing = "writer" | "outsider" | "app" | "trusted bot" | "bot";

/** A pull request as GitHub has it now. */
export interface PullFacts extends Pull {
  head: string;
  /** When the board first had word of that head, if that was before now. */
  headAt?: number;
  branch: string;
  base: string;
  fromFork: boolean;
  mergedAt: number | null;
  /** What its merge left at the head of its base. */
  mergeCommit?: string;
  /** The issues of its repository that its description says it closes. */
  closes: number[];
}

export interface Adoptable {
  pull: PullFacts;
  repoId: number;
  fromDefaultBranch: boolean;
  fromProtectedBranch: boolean;
  /** Whoever asks wrote it, or has the maintain or admin role. */
  byOwner: boolean;
  openedByApp: boolean;
  /** The bot in `adopt_from` that opened it, if one did. */
  listedBot?: string;
}

export interface Check {
  /** Tells it from the head's other checks, and is the same after a re-run. */
  identity: string;
  name: string;
  /** `replaced`: by a newer run of its workflow. `stuck`: only a person can mend it, and `why` says so. */
  state: "failed" | "passed" | "pending" | "replaced" | "stuck";
  why?: string;
  /** Set where it is a job on Actions. */
  jobId?: number;
}

export interface CheckFacts extends Check {
  /** What the author needs to know about a failure. Only a new one has it read. */
  report?: string;
  failsOnBase?: boolean;
}

/** A comment, a review's own text, or an inline comment. */
export interface Post {
  /** `comment:ID`, `review:ID` or `inline:ID`. */
  key: string;
  kind: "comment" | "review" | "inline";
  author: string;
  body: string;
  /** Differs when its words do. */
  version: string;
  /** By GitHub's clock. */
  saidAt: number;
  /** The verdict of the review that it is, or belongs to, and the commit that the review saw. */
  verdict: Verdict | null;
  commit: string | null;
  dismissed: boolean;
  /** The App has answered these very words on GitHub, though perhaps not from this copy of the board. */
  isAnswered?: boolean;
  place: Place | null;
  posting: Posting;
}

/** A post by someone whose words count. */
export interface Remark extends Omit<Post, "body" | "version" | "dismissed"> {
  source: Source;
  /** What it says, less any command. */
  text: string;
  /** The text of its `/kanban revise` or `/kanban steer`, which always counts. */
  revision: string;
  /** It gives `/kanban accept`, so its other words are an approval's. */
  accepts?: boolean;
  /** Its place is known to have been closed by then, which times in whole seconds cannot always tell. */
  afterClosing: boolean;
  /** It was said on the issue while the card's pull request was closed. */
  besideClosedPull?: boolean;
  /** It was said on the issue while an earlier pull request of the card was open. */
  besideFormerPull?: boolean;
}

/** A writer's review that approves or requests changes. */
export interface GitHubReview {
  id: number;
  reviewer: string;
  verdict: Verdict;
  commit: string;
}

/** An issue or a pull request. */
export interface Conversation {
  repoId: number;
  number: number;
  isPull: boolean;
}

export type Said = Pick<Comment, "key" | "author" | "body"> & Partial<Pick<Comment, "place" | "posting">>;

/** A job on Actions, as its OIDC token describes it. */
export interface WorkflowJob {
  repository: string;
  repository_id: number;
  actor: string;
  event_name: string;
  ref: string;
  workflow: string;
  workflow_ref: string;
  run_id: number;
  run_attempt: number;
}
