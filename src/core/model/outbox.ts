import type { Stop } from "./card.js";
import type { Feedback } from "./feedback.js";
import type { Hold } from "./holds.js";

/** What became of an item in one run. It is a copy, since an edit may reopen the item before GitHub is told. */
export interface Answer {
  feedbackId: number;
  outcome: NonNullable<Feedback["outcome"]>;
  body: string | null;
  /** The version of the post that the run was given. */
  version?: string;
}

/** Names a hold that people are called to. It is worded when it is sent. */
export type Attention = { stopSeq: number } | { reason: Hold["reason"] };

/** What the board needs done on GitHub. Each is stored in the transaction that caused it. */
export type CardMessage =
  | { kind: "publish"; runId: number }
  /** Removes the ref under which work was shown for allowing. */
  | { kind: "unshow" }
  | { kind: "auto_merge_off"; runId: number }
  | { kind: "job"; runId: number }
  | { kind: "lookup"; url: string }
  | ({ kind: "ownership" } & OwnershipRequest)
  | { kind: "status" }
  /** Words the status of a pull request that the card has left. */
  | { kind: "last_status"; number: number }
  /** Asks for a status after a wait, which must not hold up other statuses. */
  | { kind: "status_due" }
  /** Calls a person to a check or a stack that only they can mend, if that is still so. */
  | { kind: "caution" }
  | { kind: "plan"; runId: number }
  | { kind: "step_issue" }
  | { kind: "close_issue" }
  | { kind: "nothing_to_do"; reason: string }
  /** Replays the card's commits on the branch below, or moves it off that branch, if that is still due. */
  | { kind: "restack" }
  /** Tells a replacement where it comes from, and what is still open. */
  | { kind: "replaced"; from: number; to: number }
  | { kind: "taken"; feedbackId: number }
  | { kind: "answers"; runId: number; answers: Answer[]; commit: string | null }
  | { kind: "findings"; runId: number }
  /** Resolves the threads of those that have still ended by then. */
  | { kind: "findings_ended"; findingIds: number[] }
  /** Format 2 did not keep where a finding was posted, unless it went to an author. */
  | { kind: "find_threads" }
  | { kind: "inspect" }
  | { kind: "review_request"; login: string }
  | { kind: "ready_for_review" }
  | ({ kind: "attention" } & Attention)
  /** It is posted even if it has been overtaken, so that whatever follows makes sense. */
  | { kind: "question"; text: string; stopSeq: number }
  | { kind: "overtaken"; feedbackIds: number[] }
  /** An answerer's reply to the question that is this item, with the findings that it withdraws. */
  | { kind: "reply_due"; feedbackId: number; withdrawn: number[] }
  /** These questions will have no answer. */
  | { kind: "unanswered"; feedbackIds: number[]; stop: Stop | null };

export interface OwnershipRequest {
  number: number;
  isTakeover: boolean;
}

interface Saying {
  number: number;
  body: string;
  /** The posts that it answers, each as `KEY@VERSION`. */
  answers?: string[];
  /** Names it on GitHub, so that it is posted once whichever boards, or copies of one, come to say it. */
  once?: string;
}

/** A write whose words are already chosen. */
export type Write =
  | ({ kind: "comment" } & Saying)
  | ({ kind: "reply"; threadId: number } & Saying)
  /** Takes a deleted post's words out of what the App has said since. */
  | { kind: "redact"; number: number; isPull: boolean; url: string; quotes: string[]; since: number }
  | { kind: "close_pull"; number: number }
  | { kind: "resolve" | "unresolve"; number: number; threadId: number }
  | { kind: "check"; sha: string; conclusion: "success" | "neutral"; title: string }
  | { kind: "reaction"; number: number; on: "comment" | "inline"; id: number; content: "eyes" | "+1" };

/** A `repository_dispatch`. GitHub keeps no record of one to look for, so after a crash it may be sent again. */
interface Dispatch {
  kind: "dispatch";
  eventType: string;
  payload: Record<string, string | number | null>;
}

export interface Lesson {
  kind: "lesson";
  text: string;
  /** The comment that it comes from. */
  url: string | null;
  tell?: { number: number; answers: string };
}

/** Brings the proposed lessons up to date. `without` is the link to a deleted comment, whose lessons go. */
export interface Refresh {
  kind: "refresh_lessons";
  without?: string;
}

/** Asks for a schedule's time, which another board may want too. */
export interface Tick {
  kind: "tick";
  schedule: string;
  time: number;
}

export type OutboxMessage =
  | (CardMessage & { cardId: number; repoId: number | null })
  | ((Write | Dispatch | Lesson | Tick | Refresh) & { repoId: number });

/**
 * Messages of one track and subject are sent in order; tracks do not wait for each other. Under pressure the higher
 * priority goes first.
 */
const TRACKS = { work: 3, talk: 2, events: 2, status: 1, extras: 0 } as const;

const TRACK_OF: Record<OutboxMessage["kind"], keyof typeof TRACKS> = {
  publish: "work",
  unshow: "work",
  auto_merge_off: "work",
  lesson: "talk",
  refresh_lessons: "talk",
  job: "work",
  lookup: "work",
  ownership: "talk",
  caution: "talk",
  plan: "talk",
  step_issue: "work",
  close_issue: "talk",
  nothing_to_do: "talk",
  restack: "work",
  replaced: "talk",
  tick: "work",
  answers: "talk",
  findings: "talk",
  findings_ended: "talk",
  find_threads: "talk",
  inspect: "work",
  attention: "talk",
  question: "talk",
  ready_for_review: "talk",
  check: "talk",
  review_request: "talk",
  overtaken: "talk",
  reply_due: "talk",
  unanswered: "talk",
  comment: "talk",
  reply: "talk",
  redact: "talk",
  status: "status",
  status_due: "status",
  last_status: "extras",
  taken: "extras",
  reaction: "talk",
  resolve: "talk",
  unresolve: "talk",
  close_pull: "talk",
  dispatch: "events",
};

export function trackOf(message: Pick<OutboxMessage, "kind">): { name: keyof typeof TRACKS; priority: number } {
  const name = TRACK_OF[message.kind];
  return { name, priority: TRACKS[name] };
}
