/** What each command does. `apply` has checked who gives it, the lane and its conditions by now. */

import type { Actor, Draft } from "../model/card.js";
import { compare } from "../model/timeline.js";
import type { WriteContext } from "../ports/context.js";
import { assignCard } from "../rules/cards/assignment.js";
import { notePerson } from "../rules/cards/attendance.js";
import { completeCard, reopenPlan, undoCompletion } from "../rules/cards/completion.js";
import { type NewTask, setUpCard } from "../rules/cards/create.js";
import { publishingRun, record } from "../rules/cards/lookups.js";
import { notify } from "../rules/cards/messages.js";
import { askForOwnership, blockUnowned, catchUp, heedMarks, noteUnheard } from "../rules/cards/ownership.js";
import { linkParent, unlinkParent } from "../rules/cards/parents.js";
import { acceptCard, directReview, takeGitHubReview } from "../rules/cards/reviews.js";
import {
  blockByCommand,
  finishCard,
  moveCard,
  resumeStopped,
  scheduleCard,
  setPaused,
  unblockByCommand,
} from "../rules/cards/stops.js";
import type { FieldsOf, Handled } from "../rules/commands/command.js";
import { notePostings, takeResolvedThreads, withdrawFindings } from "../rules/evidence/findings.js";
import { takeInspection } from "../rules/evidence/inspection.js";
import { commentOnCard, promoteContext } from "../rules/feedback/context.js";
import { setLocked, takeRemarks } from "../rules/feedback/conversation.js";
import { deletePost, dismissPost } from "../rules/feedback/deleted.js";
import { notePassed, takeChecks, takeMergeability } from "../rules/feedback/head.js";
import { takeFeedback, withdrawByKey } from "../rules/feedback/ledger.js";
import { bounceCard, routeCard } from "../rules/feedback/route.js";
import { editCard, editTask } from "../rules/feedback/task-edits.js";
import { acceptPlan, takeStepIssue } from "../rules/plans/life.js";
import { followStep } from "../rules/plans/restart.js";
import { adoptPull } from "../rules/pulls/adoption.js";
import { askObjectors } from "../rules/pulls/calls.js";
import { closeIssueByWriter, loseIssue, reopenByWriter } from "../rules/pulls/closings.js";
import { followPull } from "../rules/pulls/follow.js";
import { allowWork, awaitAllowing } from "../rules/pulls/gate.js";
import { amendPull, linkPull, replacePull } from "../rules/pulls/life.js";
import { settleMention, takeRivalPull } from "../rules/pulls/mentions.js";
import { reportLostWork } from "../rules/pulls/merges.js";
import { endRestack, noteReplay, refuseRestack } from "../rules/pulls/replays.js";
import { followReviewed, reviewPull } from "../rules/pulls/review-only.js";
import { takeQuestion, takeSubject } from "../rules/questions/life.js";
import { followRepo } from "../rules/repos/changes.js";
import { endPush } from "../rules/runs/author-end.js";
import { endAgentRun } from "../rules/runs/end.js";
import { retryCard, steerCard } from "../rules/runs/retry.js";
import { startNextRun, wakeCard } from "../rules/runs/start.js";
import { forgetCheckout } from "../rules/runs/unpushed.js";
import { whenSaid } from "../rules/timeline/moments.js";
import { noteIssueRead } from "../rules/timeline/tenures.js";
import { noteWord } from "../rules/timeline/words.js";

/** `create` makes another card, in the same transaction. */
export type Handler<Fields> = (
  context: WriteContext,
  card: Draft,
  fields: Fields,
  actor: Actor,
  create: (task: NewTask) => number,
) => Handled;

export const HANDLERS: { [Name in keyof FieldsOf]: Handler<FieldsOf[Name]> } = {
  allow: allowWork,
  accept: (context, card, fields, actor, create) =>
    card.kind === "plan" ? acceptPlan(context, card, fields, actor, create) : acceptCard(context, card, fields, actor),
  route: routeCard,
  bounce: bounceCard,
  steer: steerCard,
  promote: promoteContext,
  unblock: unblockByCommand,
  retry: retryCard,
  resume: (context, card) => setPaused(context, card, false),
  assign: assignCard,
  edit: editCard,
  pause: (context, card) => setPaused(context, card, true),
  block: blockByCommand,
  schedule: (context, card, { until }) => scheduleCard(context, card, until.getTime()),
  complete: completeCard,
  undo: undoCompletion,
  archive: (context, card, _fields, { kind, name }) =>
    finishCard(context, card, "archived", `${kind === "person" ? "cancelled" : "archived"} by ${name}`),
  move: (context, card, { lane }, actor) => moveCard(context, card, lane, actor),
  comment: commentOnCard,
  adopt: (context, card, { found }, actor) => adoptPull(context, card, found, actor),
  takeover: (context, card) => askForOwnership(context, card, true),
  link: (context, card, { parent }) => linkParent(context, card, parent),
  unlink: (context, card, { parent }) => unlinkParent(context, card, parent),

  created: setUpCard,

  pull_read(context, card, { pull, mergeable }) {
    linkPull(context, card, pull);
    followPull(context, card, pull);
    followReviewed(context, card, pull);
    if (mergeable) takeMergeability(context, card, mergeable.head, mergeable.cleanly);
  },
  rival_read: (context, card, { pull, mergedAt }) => takeRivalPull(context, card, pull, mergedAt),
  mention_read: (context, card, { url, open }) => settleMention(context, card, url, open),
  checks_read: (context, card, { head, checks }) => takeChecks(context, card, head, checks),
  check_passed: notePassed,
  remarks_read: (context, card, { remarks }) => takeRemarks(context, card, remarks),
  objections_read(context, card, { reviews }) {
    for (const review of reviews) takeGitHubReview(context, card, review);
    askObjectors(context, card);
  },
  answer_found(context, card) {
    if (card.stop?.said && compare(whenSaid(context), card.stop.said) > 0) resumeStopped(context, card, "route");
  },
  issue_opened: (context, card, opened) => takeStepIssue(context, card, opened),
  step_restarted: followStep,
  plan_revised: (context, card, { key, author, body, saidAt }) =>
    takeFeedback(context, card, [
      { key, author, body, saidAt, kind: "manual", source: "person", signed: true, pace: "directed" },
    ]),
  review_asked: (context, card, { pull, isAutomatic }) => reviewPull(context, card, pull, isAutomatic),
  review_directed: directReview,
  findings_withdrawn: withdrawFindings,
  question_asked: takeQuestion,
  question_withdrawn: (context, card, { key }) => withdrawByKey(context, card, key),
  subject_read: takeSubject,
  replay_made: noteReplay,
  restacked: endRestack,
  pull_replaced: replacePull,
  work_lost: reportLostWork,
  task_edited: editTask,
  description_read(context, card, { text, version, runId }) {
    amendPull(context, card, { description: text, descriptionVersion: version });
    if (runId !== undefined) record(context, card, "described", { run: runId });
  },
  editor_read: (context, card, { url, isKnown }) =>
    void record(context, card, isKnown ? "post_verified" : "post_unverified", { url }),
  post_deleted: deletePost,
  post_dismissed: dismissPost,
  person_seen: notePerson,
  start_repeated: (context, card, { by }) =>
    noteWord(context, card, { matter: "life", stops: false, name: "start", by }),
  writer_closed_issue: (context, card, { by }) => closeIssueByWriter(context, card, by),
  writer_reopened: reopenByWriter,
  issue_read: noteIssueRead,
  issue_gone: (context, card, { how }) => loseIssue(context, card, how),
  repo_changed: (context, card, { formerUrl, renamedBranch }) => followRepo(context, card, formerUrl, renamedBranch),
  ownership_needed: (context, card, { isTakeover }) => askForOwnership(context, card, isTakeover),
  ownership_read: (context, card, { ownership, asked }) => heedMarks(context, card, ownership, asked),
  restack_refused: (context, card, { error }) =>
    refuseRestack(context, card, `Its pull request could not be moved to its new base. ${error}`),
  ownership_refused: (context, card, { error }) => blockUnowned(context, card, error),
  caught_up: (context, card, { answered }) => catchUp(context, card, answered),
  lock_read: (context, card, { locked }) => setLocked(context, card, locked),
  findings_posted: notePostings,
  threads_read: takeResolvedThreads,
  head_inspected: takeInspection,

  run_ended: (context, card, { runId, outcome }) => endAgentRun(context, card, runId, outcome),
  work_shown: (context, card, { runId, url }) => awaitAllowing(context, card, runId, url),
  push_delayed(context, card, { runId, error }) {
    const run = publishingRun(context, card);
    if (run?.id === runId) context.store.runs.save({ ...run, error });
  },
  push_ended: (context, card, { runId, push, pull }) => endPush(context, card, runId, push, pull),

  wake: wakeCard,
  claim: (context, card, { slot }) => startNextRun(context, card, slot),
  recheck(context, card) {
    noteUnheard(context, card);
    reopenPlan(context, card);
    // The card's status speaks of the card below, or of those that it waits for.
    if (card.stackedOn !== null || card.lane === "todo") notify(context, card, { kind: "status" });
  },
  prerequisite_met: (context, card) => resumeStopped(context, card, "reload"),
  reconfigured: (context, card) => notify(context, card, { kind: "status" }),
  checkout_removed: (_context, card) => forgetCheckout(card),
};
