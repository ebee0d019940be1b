/** Cards as the API, the CLI and the library show them. */

import type { Card, CardEvent, Lane } from "../model/card.js";
import type { Proof } from "../model/evidence.js";
import { type Comment, type Feedback, lineOf, type NotActedOn, type Place, type Review } from "../model/feedback.js";
import { type Finding, placeOfFinding } from "../model/findings.js";
import type { Hold } from "../model/holds.js";
import { isFinished } from "../model/lanes.js";
import type { Pull } from "../model/pulls.js";
import { ROLES } from "../model/roles.js";
import type { Run, Spending, Verification } from "../model/runs.js";
import type { Context } from "../ports/context.js";
import { pullOf, repoOf } from "../rules/cards/lookups.js";
import { localAnchor } from "../rules/cards/preflight.js";
import { assigneeOf, type Turn, turnJustNow } from "../rules/cards/turn.js";
import type { Offer } from "../rules/commands/command.js";
import { linkToCommits, outcomeOf, type ShownOutcome } from "../rules/evidence/fixes.js";
import { proofOf } from "../rules/evidence/proofs.js";
import { NOT_ACTED_ON } from "../rules/feedback/context.js";
import { questionsAnswered } from "../rules/feedback/questions.js";
import { runsAgainOnEdit } from "../rules/feedback/task-edits.js";
import { holdOf } from "../rules/holds/find.js";
import { onCommandLine, remediesFor, wordRemedy } from "../rules/holds/remedies.js";
import { adviceOn, endOf, holdSpec, reasonOf } from "../rules/holds/table.js";
import { type PlanView, viewPlan } from "../rules/plans/progress.js";
import { checksOf, pendingChecks } from "../rules/pulls/readiness.js";
import { answerOf } from "../rules/questions/subject.js";
import { failedRunOf, whereTheRestIs } from "../rules/runs/failure.js";
import { verificationOf } from "../rules/runs/verification.js";
import { isoTime } from "../text/plain.js";
import { cautionsOf } from "./cautions.js";
import { type Evidence, evidenceOf, latestPictures } from "./evidence.js";

/** Why a card is not moving, and what would move it. */
export interface HoldView {
  reason: string;
  detail: string;
  /** In sentences, with commands as the command line takes them. */
  remedy: string;
  /** What would end it, apart from a command. */
  advice: string | null;
  /** Those that would end it now, each with the fields that are known. */
  commands: Offer[];
  /** When it ends by itself, if that is known. */
  until: string | null;
  /** The run that failed, whose log has the rest of the detail. */
  run: number | null;
}

export interface CardSummary {
  id: number;
  kind: Card["kind"];
  /** The plan that it is a step of, and the card whose branch it stands on. */
  step_of: number | null;
  stacked_on: number | null;
  title: string;
  lane: Lane;
  paused: boolean;
  priority: number;
  repo: string | null;
  issue: number | null;
  author: string;
  reviewer: string | null;
  assignee: string | null;
  skills: string[];
  workspace: Card["workspace"];
  workspace_path: string | null;
  /** The repository on the server that it works in: `workspace_path`, or else `default_workdir`. */
  local_repo: string | null;
  requested_by: string | null;
  branch: string | null;
  base: string | null;
  head: string | null;
  /** Of the head, by name. `pending` lists only required ones; `inherited` ones fail on the base too. */
  checks: { pending: string[]; failed: string[]; inherited: string[] };
  /** What came of `verify` on the head. */
  verified: Omit<Verification, "outputs"> | null;
  /** Whether an author has left work that is not on the branch. */
  has_unpushed_work: boolean;
  pull_request: Pick<Pull, "number" | "url"> | null;
  pull_request_state: Pull["state"] | null;
  hold: HoldView | null;
  turn: Turn;
  /** What people should know, though it does not stop the card. */
  cautions: string[];
  block_recurrences: number;
  review_rounds: number;
  failures: number;
  /** Its newest event, to pass as `if_seq`. */
  seq: number;
  created_at: string;
  updated_at: string;
}

export interface RunView extends Pick<Run, "id" | "role" | "intent" | "profile" | "state" | "error"> {
  summary: string | null;
  /** What the runner dropped, left out or changed. */
  notes: string[];
  refused_hosts: string[];
  verdict: string | null;
  /** A reviewer's, as it gave them. */
  findings: { path: string | null; line: number | null; body: string }[];
  commit: string | null;
  /** It left work of its own, finished or not, which has a diff. */
  has_change: boolean;
  started_at: string;
  ended_at: string | null;
  seconds: number | null;
  input_tokens: number | null;
  output_tokens: number | null;
  cost_usd: number | null;
  cost_estimated: boolean;
}

/** Where in a diff an item points. */
export interface PlaceView {
  path: string;
  /** With `deleted`, its number in the base's version. Null for a whole file. */
  line: number | null;
  deleted: boolean;
  /** The commit in whose diff it was read. */
  commit: string | null;
  hunk: string | null;
}

export interface FeedbackView
  extends Pick<Feedback, "id" | "kind" | "source" | "author" | "body" | "state" | "answer"> {
  /** `removed`: a force-push or a revert has taken the fix away. */
  outcome: Exclude<ShownOutcome, "claimed"> | null;
  /** It was called fixed, and nothing was changed. */
  is_claim: boolean;
  /** What the card was stopped to ask, if this is the answer. */
  question: string | null;
  path: string | null;
  line: number | null;
  place: PlaceView | null;
  url: string | null;
  run: number | null;
  commit: string | null;
  /** The page with all of the fix's commits, if it has several. */
  commits_url: string | null;
  at: string;
}

export interface FindingView extends Pick<Finding, "id" | "reviewer" | "path" | "line" | "body" | "optional"> {
  state: "stands" | "resolved";
  resolved_by: string | null;
  /** The review that raised it, and the commit that it saw. */
  run: number;
  commit: string | null;
  url: string | null;
}

export interface PictureView {
  run: number;
  /** Its place among that run's, from 1. */
  number: number;
  name: string;
  commit: string | null;
}

interface ContextView extends Pick<Comment, "id" | "author" | "body"> {
  reason: NotActedOn;
  why: string;
  url: string | null;
  at: string;
}

export interface ReviewView extends Pick<Review, "reviewer" | "origin" | "verdict" | "stands"> {
  commit: string | null;
}

export interface CardView extends CardSummary {
  body: string;
  /** Whether a new task would have its author run again. */
  edit_runs_author: boolean;
  plan: PlanView | null;
  /** A question's newest. */
  answer: string | null;
  evidence: Evidence | null;
  /** For the head that it was run on. */
  proof: Proof | null;
  findings: FindingView[];
  pictures: PictureView[];
  parents: number[];
  children: number[];
  events: (Pick<CardEvent, "seq" | "kind" | "data"> & { at: string })[];
  reviews: ReviewView[];
  runs: RunView[];
  spending: Spending;
  feedback: FeedbackView[];
  /** What was said on GitHub and not acted on. */
  context: ContextView[];
  comments: (Pick<Comment, "author" | "body"> & { at: string })[];
}

export function viewHold(context: Context, card: Card, hold: Hold | null): HoldView | null {
  if (!hold) return null;
  const until = endOf(hold);
  const run = failedRunOf(context, card, hold);
  const remedy = wordRemedy(context, card, hold, { word: (offer) => onCommandLine(card, offer) });
  return {
    reason: reasonOf(hold),
    detail: holdSpec(hold).detail(hold, card),
    remedy: run === null ? remedy : `${remedy} ${whereTheRestIs(card, run)}`,
    advice: adviceOn(card, hold) || null,
    commands: remediesFor(context, card, hold),
    until: until === null ? null : isoTime(until),
    run,
  };
}

export function summarize(context: Context, card: Card, hold = holdOf(context, card)): CardSummary {
  const { id, title, lane, paused, priority, issue, author, reviewer, workspace, branch, head } = card;
  const pull = pullOf(context, card);
  const { failed, inherited } = checksOf(context, card);
  const verified = verificationOf(card);
  return {
    id,
    kind: card.kind,
    step_of: card.planId,
    stacked_on: card.stackedOn,
    title,
    lane,
    paused,
    priority,
    repo: repoOf(context, card)?.fullName ?? null,
    issue,
    author,
    reviewer,
    assignee: assigneeOf(context, card),
    skills: [...card.skills],
    workspace,
    workspace_path: card.workspacePath,
    local_repo: localAnchor(context, card),
    requested_by: card.requestedBy,
    branch,
    base: card.base,
    head,
    checks: { pending: pendingChecks(context, card), failed: [...failed], inherited: [...inherited] },
    verified: verified && {
      command: verified.command,
      result: verified.result,
      ...(verified.flaky && { flaky: true }),
    },
    has_unpushed_work: card.unpushed !== null && !isFinished(card),
    pull_request: pull && { number: pull.number, url: pull.url },
    pull_request_state: pull?.state ?? null,
    hold: viewHold(context, card, hold),
    turn: turnJustNow(context, card),
    cautions: cautionsOf(context, card),
    block_recurrences: card.blockKinds.filter((kind) => kind === card.blockKinds.at(-1)).length,
    review_rounds: card.reviewRounds,
    failures: card.failures,
    seq: card.lastSeq,
    created_at: isoTime(card.createdAt),
    updated_at: isoTime(card.updatedAt),
  };
}

function viewRun(run: Run): RunView {
  const { id, role, intent, profile, state, error, result, work, startedAt, endedAt } = run;
  const workedUntil = run.handedInAt ?? endedAt;
  return {
    id,
    role,
    intent,
    profile,
    state,
    error,
    summary: result?.summary ?? result?.nothing_to_do ?? null,
    notes: [...run.notes],
    refused_hosts: [...run.refusedHosts],
    verdict: result?.verdict ?? null,
    findings: (result?.findings ?? []).map(({ path = null, line = null, body }) => ({ path, line, body })),
    commit: work && !work.draft ? work.commit : null,
    has_change: ROLES[role].writes && work !== null && work.commit !== (work.onto ?? work.base),
    started_at: isoTime(startedAt),
    ended_at: endedAt === null ? null : isoTime(endedAt),
    seconds: workedUntil === null ? null : (workedUntil - startedAt) / 1000,
    input_tokens: run.inputTokens,
    output_tokens: run.outputTokens,
    cost_usd: run.costUsd,
    cost_estimated: run.isCostEstimated === true,
  };
}

function viewFinding(finding: Finding): FindingView {
  const { id, reviewer, body, optional, resolvedBy, runId, head, posting } = finding;
  const state = resolvedBy === null ? "stands" : "resolved";
  const origin = { run: runId, commit: head, url: posting?.url ?? null };
  return { id, reviewer, ...placeOfFinding(finding), body, optional, state, resolved_by: resolvedBy, ...origin };
}

function viewPlace({ path, line, deleted = false, commit, hunk }: Place): PlaceView {
  return { path, line, deleted, commit: commit ?? null, hunk: hunk ?? null };
}

function viewFeedback(context: Context, card: Card, item: Feedback, question: string | null): FeedbackView {
  const { id, kind, source, author, body, state, answer, place, posting } = item;
  const outcome = outcomeOf(context, item);
  const commit = outcome === "fixed" ? item.answeredIn : null;
  return {
    id,
    kind,
    source,
    author,
    body,
    state,
    outcome: outcome === "claimed" ? "fixed" : outcome,
    is_claim: outcome === "claimed",
    question,
    answer,
    path: place?.path ?? null,
    line: lineOf(place),
    place: place && viewPlace(place),
    url: posting?.url ?? null,
    run: item.runId,
    commit,
    commits_url: commit && linkToCommits(context, card, context.store.runs.get(item.runId ?? 0), commit),
    at: isoTime(item.at),
  };
}

export function viewCard(context: Context, card: Card): CardView {
  const { store } = context;
  const said = store.comments.of(card.id);
  const [events, items] = [store.events.of(card.id), store.feedback.of(card.id)];
  const questions = questionsAnswered(events, items);
  return {
    ...summarize(context, card),
    body: card.body,
    edit_runs_author: runsAgainOnEdit(context, card),
    plan: viewPlan(context, card),
    answer: answerOf(context, card),
    evidence: evidenceOf(context, card),
    proof: proofOf(context, card),
    findings: store.findings.of(card).map(viewFinding),
    pictures: latestPictures(context, card).flatMap(({ run, commit, names }) =>
      names.map((name, at) => ({ run, number: at + 1, name, commit })),
    ),
    parents: store.parents.of(card.id).map(({ id }) => id),
    children: store.parents.childIds(card.id),
    events: events.map(({ seq, kind, at, data }) => ({ seq, kind, at: isoTime(at), data })),
    reviews: store.reviews
      .of(card.id)
      .map(({ reviewer, origin, verdict, head, stands }) => ({ reviewer, origin, verdict, commit: head, stands })),
    runs: store.runs.of(card.id).map(viewRun),
    spending: store.runs.spending({ cardId: card.id }),
    feedback: items.map((item) => viewFeedback(context, card, item, questions.get(item.id) ?? null)),
    context: said.flatMap(({ id, author, body, why, posting, at }) =>
      why ? { id, author, body, reason: why, why: NOT_ACTED_ON[why], url: posting?.url ?? null, at: isoTime(at) } : [],
    ),
    comments: said
      .filter(({ why }) => why === null || why === "earlier")
      .map(({ author, body, at }) => ({ author, body, at: isoTime(at) })),
  };
}
