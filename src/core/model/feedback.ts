/** What is said on a card: reviews, comments and items of feedback. */

/** Only a person frees a parked card, and only a machine runs into the round cap. */
export type Source = "person" | "machine";

export type Verdict = "approve" | "request_changes";

export interface Review {
  id: number;
  cardId: number;
  /** The commit that it saw. Null on a scratch card. */
  head: string | null;
  reviewer: string;
  /** An agent's run, a writer's review on GitHub, or an accept. */
  origin: "run" | "github" | "command";
  verdict: Verdict;
  githubId: number | null;
  /** False once it is dismissed, or replaced by its reviewer's next one on GitHub. */
  stands: boolean;
  /** The event that recorded it. */
  seq: number;
  /** When it was given on GitHub, by that clock. */
  saidAt: number | null;
}

/** Why something that was said is context, and not feedback. */
export type NotActedOn =
  "earlier" | "elsewhere" | "praise" | "approval" | "for_others" | "bot" | "unaddressed" | "screened" | "ignored";

/** How the board signs, and begins, its own copy of the feedback that sent a card back. */
export const AUDIT = { author: "kanbounce", mark: "[audit]" } as const;

export interface Comment {
  id: number;
  cardId: number;
  /** `context` is what writers and trusted bots said on GitHub that asks nothing of the author. A `request` is for the reviewer. */
  kind: "comment" | "audit" | "context" | "request";
  why: NotActedOn | null;
  place: Place | null;
  posting: Posting | null;
  /** Its identity on GitHub, if it came from there. */
  key: string | null;
  author: string;
  body: string;
  at: number;
}

export type FeedbackKind = "comment" | "review" | "inline" | "finding" | "check" | "conflict" | "manual" | "edit";
type FeedbackState = "screening" | "pending" | "delivered" | "addressed" | "withdrawn";
export type ReplyOutcome = "fixed" | "declined" | "answered" | "ignored";

/** Where in the diff an item points. */
export interface Place {
  path: string;
  /** Null for a whole file. */
  line: number | null;
  startLine?: number;
  /** The lines are of the base's version, and the change deletes them. */
  deleted?: boolean;
  /** The lines are those of an earlier commit. */
  outdated?: boolean;
  /** The commit in whose diff the lines were read, if that is known. */
  commit?: string;
  hunk?: string;
}

/** Where on GitHub an item was written. */
export interface Posting {
  /** The issue or pull request. */
  number: number;
  id: number;
  url: string;
  reviewId?: number;
  /** The first comment of its inline thread. */
  threadId?: number;
  /** What trusted voices said earlier in that thread. */
  thread?: { author: string; body: string }[];
}

/** A force-push or a revert has taken an item's fix away. */
export interface LostFix {
  head: string;
  by: string | null;
  /** The event that recorded it, and its time. */
  seq: number;
  at: number;
}

export interface Feedback {
  id: number;
  cardId: number;
  /** Its identity at its origin, so that reading it twice makes one row. */
  key: string | null;
  kind: FeedbackKind;
  source: Source;
  author: string;
  body: string;
  place: Place | null;
  posting: Posting | null;
  /** It is surely meant for the author, who therefore cannot ignore it. */
  directed: boolean;
  /** It has no post on GitHub, and its author is a login all the same. */
  signed: boolean;
  /** The Actions job whose failure it is. */
  jobId: number | null;
  /** The finding that it hands to the author. */
  findingId: number | null;
  state: FeedbackState;
  /** The run that it was last given to. */
  runId: number | null;
  /** `overtaken` marks an item withdrawn because its card finished first. */
  outcome: ReplyOutcome | "unanswered" | "overtaken" | null;
  answer: string | null;
  /** The head that the answer speaks of. */
  answeredIn: string | null;
  /** The card's newest event when it was answered. */
  answeredSeq: number | null;
  lostFix: LostFix | null;
  at: number;
  /** When it got its present words, by GitHub's clock. */
  saidAt: number;
  answeredAt: number | null;
}

/** The line in the card's own version of the file, if the place has one. */
export const lineOf = (place: Place | null): number | null => (place?.deleted ? null : (place?.line ?? null));

/** As a comment keeps it. Only an item needs what was said before it. */
export const withoutThread = (posting: Posting): Posting => ({ ...posting, thread: undefined });
