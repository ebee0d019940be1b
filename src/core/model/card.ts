/** A card as it is stored. Times are milliseconds since the epoch. */

import type { EVENTS } from "./events.js";
import type { StopCause } from "./holds.js";
import type { Asked } from "./questions.js";
import type { AgentResult, Step, Verification, Work } from "./runs.js";
import type { Moment } from "./timeline.js";

export const LANES = [
  "triage",
  "todo",
  "scheduled",
  "ready",
  "running",
  "review",
  "acceptance",
  "blocked",
  "done",
  "archived",
] as const;
export type Lane = (typeof LANES)[number];

/** `held` and `to_review` need a person though their lanes do not. `landing` is in acceptance, and needs none. */
export const OWN_COLUMNS = ["held", "to_review", "landing"] as const;
export type OwnColumn = (typeof OWN_COLUMNS)[number];

/** A call that has an idempotency key. */
export interface KeyedCall {
  /** Made of the key, and of whose it is. */
  id: string;
  /** Differs when the call's words do. */
  wording: string;
}

/** Whoever gives a command. `name` is how events and feedback are signed. */
export interface Actor {
  kind: "operator" | "person" | "workflow" | "run" | "github" | "clock";
  name: string;
  /** The call that they are making, if it is to act only once. */
  call?: KeyedCall;
}

/** `from` is the lane in which the card will resume. `seq` is the event that tells one stop from another. */
export type Stop = Readonly<
  StopCause & {
    from: Lane;
    seq: number;
    /** When it was ordered, or its pull request was closed. Feedback that is older does not free the card. */
    said?: Moment;
    /** The stop that a closing has covered, which is back once the pull request is open. */
    over?: { lane: Lane; stop: Stop };
  }
>;

/** Work that is not on the card's branch yet, whatever keeps it back. The next author run starts from it. */
interface Unpushed extends Work {
  /** Where a writer can read it, and since when, if it needs allowing. */
  shown: { url: string; at: number; seq: number } | null;
  allowed: boolean;
  /** GitHub refused something in its history, so it is to be pushed as one commit. */
  squash?: boolean;
  /** That run finished it, given those items, and only `verify` is still due. With no run, it is a replayed head. */
  unchecked?: { runId: number | null; items: readonly number[] };
  /** What its author said of the items that it fixes. They stay open until it is pushed, and go to no further run. */
  fixes?: Required<Pick<AgentResult, "replies" | "lessons">>;
}

export interface Plan {
  summary: string;
  /** In an order in which they can be done. Each has its card once the plan is accepted. */
  steps: readonly (Step & { card?: number })[];
  acceptedBy: string | null;
  accepted?: Moment;
  /** The task as it was accepted, once that has been edited. */
  acceptedTask?: { title: string; body: string };
}

/** What a review-only card looks at. */
export interface Reviewed {
  commit: string;
  fromFork: boolean;
  /** `review_pulls` made it, so it follows new commits. */
  isAutomatic: boolean;
}

/** What a card is to do, and who does it. */
interface Task {
  id: number;
  /** The plan that it is a step of. */
  planId: number | null;
  title: string;
  body: string;
  /** Higher starts first. */
  priority: number;
  author: string;
  /** A profile, `@login`, or null for no review. */
  reviewer: string | null;
  skills: readonly string[];
  workspace: "worktree" | "scratch";
  workspacePath: string | null;
  /** How that was first spelled, if otherwise. Its mirror on disk is named after that. */
  formerPath: string | null;
  repoId: number | null;
  issue: number | null;
  /** The GitHub login that asked for the work. */
  requestedBy: string | null;
  /** The name of the schedule that made it. */
  schedule: string | null;
  idempotencyKey: string | null;
  branch: string | null;
  /** Null means the repository's default branch. */
  base: string | null;
  /** Someone without write access wrote its text. */
  byStranger: boolean;
  /** So each commit waits for a writer to allow it. */
  needsAllowing: boolean;
  createdAt: number;
}

/** Where the work stands. */
interface Progress {
  lane: Lane;
  paused: boolean;
  pullNumber: number | null;
  head: string | null;
  /** When the head was pushed at the latest, which is when the board first saw it. */
  headAt: number;
  unpushed: Readonly<Unpushed> | null;
  /** The newest author's run whose work the card has had. What an older one reports late is out of date. */
  savedRunId: number;
  /** What this run and those before it left on disk is to be thrown away. */
  discardedRunId: number;
  verified: Readonly<Verification & { head: string }> | null;
  /** Only reviews after this event can pass the card. */
  reviewAskedSeq: number;
  /**
   * Whether this board may work on its issue or pull request. `opening`: a step's issue is yet to be made.
   * `restored`: it has yet to read what it missed.
   */
  ownership: "held" | "opening" | "asked" | "lost" | "restored";
  /** The profile that is to sort the items in `screening`, while there are any. */
  screener: string | null;
  /** The card whose branch its own was built on, until that one is merged. */
  stackedOn: number | null;
  /** The last head of that card, once it is merged and until this card's branch has been moved off it. */
  unstackFrom: string | null;
  /** The App cannot post in its conversation. */
  locked: boolean;
  stop: Stop | null;
  /** Where the card goes back to if all the feedback that sent it to its author is withdrawn, or its finish is undone. */
  returnTo: Readonly<{ lane: Lane; stop: Stop | null; reviewRounds: number }> | null;
  liveRunId: number | null;
  /** Whether a runner may have a checkout of it. */
  onDisk: boolean;
  /** Its newest event. */
  lastSeq: number;
  updatedAt: number;
}

/** What the breakers and the respawn guard count, kept here so that they never read the log. */
interface Counters {
  /** The kind of each block that named one, since the last route. */
  blockKinds: readonly string[];
  reviewRounds: number;
  failures: number;
  /** When a person last had to do with it. */
  personAt: number;
  /** Events. Zero means never. */
  handoffSeq: number;
  successSeq: number;
  unblockedSeq: number;
  successAt: number | null;
}

/** What `apply` derives, so that the store can look cards up without knowing the rules. */
interface Derived {
  /** Its column on the web board, where its lane would not tell whether it needs a person. */
  ownColumn: OwnColumn | null;
  /** It counts towards its repository's `open_prs_per_repo`. */
  takesPullSlot: boolean;
}

/** A change makes a pull request, a plan makes cards, a review comments on someone else's work, and a question is answered. */
export type Kind =
  | { kind: "change" }
  /** `planner` is the profile that writes the plan. Its steps get the card's author and reviewer. */
  | { kind: "plan"; planner: string; plan: Readonly<Plan> | null }
  | { kind: "review"; reviewed: Readonly<Reviewed> }
  /** Its `author` is the profile that answers. One that was not asked on GitHub has the question as its task. */
  | { kind: "question"; asked: Readonly<Asked> | null };

export type NewCard = Omit<Task, "id"> & Kind & Progress & Counters & Derived;

/** A card as a command's handler gets it, inside `apply`. */
export type Draft = NewCard & Pick<Task, "id">;

/** A card as everyone else gets it. */
export type Card = Readonly<Draft>;

export const planOf = (card: Card): Readonly<Plan> | null => (card.kind === "plan" ? card.plan : null);

export const reviewedOf = (card: Card): Readonly<Reviewed> | null => (card.kind === "review" ? card.reviewed : null);

export const askedOf = (card: Card): Readonly<Asked> | null => (card.kind === "question" ? card.asked : null);

/** Its agent meets a stranger's code or words, and no writer sees what it makes of them before that is posted. */
export const isDistrusted = (card: Card): boolean =>
  card.kind === "question" ? card.byStranger : reviewedOf(card)?.fromFork === true;

/** The profile that gets the card's feedback. */
export const workerOf = (card: Card): string => (card.kind === "plan" ? card.planner : card.author);

export type EventKind = keyof typeof EVENTS;

export interface CardEvent {
  seq: number;
  cardId: number;
  kind: EventKind;
  at: number;
  data: Record<string, unknown>;
}

/** Someone else's pull request that may already do a card's work. */
export interface Mention {
  id: number;
  cardId: number;
  url: string;
  /** The event that recorded it, for the respawn guard. */
  seq: number;
  /** False once GitHub says closed, merged or not found. */
  open: boolean;
}

export const cardName = (card: { id: number }): string => `K${card.id}`;

/** Where the web board shows a run, with its transcript open. */
export const runPath = (card: { id: number }, runId: number): string => `/cards/${card.id}#run-${runId}`;

export const cardNames = (cards: Card[]): string => cards.map(cardName).join(", ");
