/** The commands by which GitHub, runs and the clock tell the board what has happened. They apply in any lane. */

import type { Actor } from "../../model/card.js";
import type { Post, Removal } from "../../model/facts.js";
import type { Posting } from "../../model/feedback.js";
import type { CheckFacts, GitHubReview, PullFacts, Remark } from "../../model/github.js";
import type { InspectionReport } from "../../model/inspection.js";
import type { OwnershipRequest } from "../../model/outbox.js";
import type { Pull } from "../../model/pulls.js";
import type { Question, Subject } from "../../model/questions.js";
import type { PushOutcome, Replay, RunOutcome } from "../../model/runs.js";
import type { RunnerName } from "../../model/settings.js";

interface ReportSpec<Fields> {
  by: readonly Actor["kind"][];
  /** Never set: it only carries the type. */
  fields?: Fields;
}

const from = <Fields = object>(...by: Actor["kind"][]): ReportSpec<Fields> => ({ by });

export const REPORTS = {
  /** The card's row is new. */
  created: from<{ parents: number[]; wordedAt?: number }>("operator", "person", "workflow"),

  /** Its own pull request, or one on its branch that becomes so, is like this now. */
  pull_read: from<{ pull: PullFacts; mergeable?: { head: string; cleanly: boolean } }>("github"),
  /** Someone else's pull request says that it closes the card's issue. */
  rival_read: from<{ pull: Pick<Pull, "url" | "state">; mergedAt: number | null }>("github"),
  mention_read: from<{ url: string; open: boolean }>("github"),
  checks_read: from<{ head: string; checks: CheckFacts[] }>("github"),
  /** A webhook says so of a check that nothing waits for. */
  check_passed: from<{ head: string; check: string }>("github"),
  remarks_read: from<{ remarks: Remark[] }>("github"),
  /** Requests for changes that were never taken as news, as they are older than the card. */
  objections_read: from<{ reviews: GitHubReview[] }>("github"),
  /** Feedback has had its answer on GitHub, from a later copy of this board. */
  answer_found: from("github"),
  /** A writer stands behind these words of its issue. With `byStranger`, someone without write access wrote some. */
  task_edited: from<{ title: string; body: string; by: string; at: number; byStranger: boolean }>("github"),
  /** `text` is left out if its editor may not steer. With `runId`, that run's new words are on the pull request now. */
  description_read: from<{ text?: string; version: string; runId?: number }>("github"),
  /** Whether GitHub has said who edited the post at `url`. */
  editor_read: from<{ url: string; isKnown: boolean }>("github"),
  /** `texts` are its words in every version. */
  post_deleted: from<Pick<Post, "key" | "posting" | "at"> & { texts: string[] }>("github"),
  post_dismissed: from<{ key: string; reviewId: number }>("github"),
  person_seen: from("github"),
  /** A writer has asked for a card where this one is. */
  start_repeated: from<{ by: string }>("github"),
  writer_closed_issue: from<{ by: string }>("github"),
  writer_reopened: from<{ by: string; closedAt: number }>("github"),
  /** All that its issue had was read once its pull request was open. */
  issue_read: from<{ newestComment: number }>("github"),
  issue_gone: from<{ how: Removal["kind"] }>("github"),
  repo_changed: from<{ formerUrl: string; renamedBranch?: string }>("github"),
  /** It has got an issue or a pull request, which another board may want too. */
  ownership_needed: from<{ isTakeover: boolean }>("github"),
  ownership_read: from<{ ownership: "held" | "lost" | "restored"; asked?: OwnershipRequest }>("github"),
  ownership_refused: from<{ error: string }>("github"),
  /** Null if GitHub refused to open the step's issue. */
  issue_opened: from<{ issue: number | null; task?: { title: string; body: string } }>("github"),
  /** Another card has the issue of a step now. */
  step_restarted: from<{ from: number; to: number }>("clock"),
  /** A writer's `/kanban revise` on its plan. */
  plan_revised: from<{ key: string; author: string; body: string; saidAt: number }>("github"),
  review_asked: from<{ pull: PullFacts; isAutomatic: boolean }>("github"),
  /** A writer says what the next review should look at. */
  review_directed: from<{ by: string; body: string; posting: Posting }>("github"),
  /** An answerer has found that these do not apply. */
  findings_withdrawn: from<{ findingIds: number[]; by: string }>("github"),
  /** A writer has put a question in its conversation. */
  question_asked: from<{ question: Question }>("github"),
  question_withdrawn: from<{ key: string }>("github"),
  /** All that its open questions need has been read. Null if their issue or pull request is gone. */
  subject_read: from<{ subject: Subject | null; settled: string[] }>("github"),
  /** A copy of its commits is about to be pushed. `follows` is the head of the card below that it is for. */
  replay_made: from<{ follows: string; replay: Replay & { kind: "replayed" } }>("github"),
  restacked: from<{ follows: string; seenHead: string | null; replay: Replay }>("github"),
  pull_replaced: from<{ from: number; pull: PullFacts }>("github"),
  work_lost: from("github"),
  restack_refused: from<{ error: string }>("github"),
  caught_up: from<{ answered: string[] }>("github"),
  lock_read: from<{ locked: boolean }>("github"),
  findings_posted: from<{ postings: [findingId: number, posting: Posting][] }>("github"),
  /** The threads that writers have resolved, each by its first comment. */
  threads_read: from<{ threads: { id: number; by: string }[] }>("github"),
  head_inspected: from<{ head: string; report: InspectionReport }>("github"),

  run_ended: from<{ runId: number; outcome: RunOutcome }>("run", "clock"),
  /** Work that needs allowing can be read at `url`. */
  work_shown: from<{ runId: number; url: string }>("run"),
  push_delayed: from<{ runId: number; error: string }>("run"),
  /** `pull` is the one that was opened for the work. */
  push_ended: from<{ runId: number; push: PushOutcome; pull?: PullFacts }>("run"),

  wake: from("clock"),
  /** With `slot`, only if the run would take a slot of that runner. */
  claim: from<{ slot?: RunnerName }>("clock"),
  /** A parent, or the card below, has changed. */
  recheck: from("clock"),
  /** A new configuration has what the card was blocked for. */
  prerequisite_met: from("clock"),
  /** The defaults may be others now, which its status and its check would show. */
  reconfigured: from("clock"),
  checkout_removed: from("clock"),
};

export type ReportName = keyof typeof REPORTS;
