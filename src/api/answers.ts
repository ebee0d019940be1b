/** The shapes of the API's answers. The compiler holds their fields to the types that the server sends. */

import { z } from "@hono/zod-openapi";
import type { CardPage as CardPageView, RouteAnswer } from "../core/board/board.js";
import type { DispatchReport } from "../core/board/dispatch-pass.js";
import { LANES } from "../core/model/card.js";
import type { Proof } from "../core/model/evidence.js";
import type { NotActedOn } from "../core/model/feedback.js";
import { ROLE_NAMES, ROLES } from "../core/model/roles.js";
import type { Role, Spending } from "../core/model/runs.js";
import type { Outcome } from "../core/rules/commands/command.js";
import { NOT_ACTED_ON } from "../core/rules/feedback/context.js";
import type { PlanView } from "../core/rules/plans/progress.js";
import type { Pauses as PausesView } from "../core/rules/repos/pauses.js";
import type {
  CardSummary,
  CardView,
  FeedbackView,
  FindingView,
  HoldView,
  PictureView,
  PlaceView,
  ReviewView,
  RunView,
} from "../core/views/cards.js";
import type { Evidence } from "../core/views/evidence.js";
import type { News } from "../core/views/narrate.js";
import type { ScheduleView } from "../core/views/schedules.js";
import type { Stats as StatsView } from "../core/views/stats.js";
import type { ReloadReport } from "./services.js";

/** A schema for each field, and for no other. */
export type Shape<Sent> = Record<keyof Sent, z.ZodType>;

const text = z.string();
const texts = z.array(text);
const whole = z.int();
const flag = z.boolean();
const time = text.meta({ format: "date-time" });
const data = z.record(text, z.unknown());
const role = z.enum(Object.keys(ROLES) as Role[]);
const Lane = z.enum(LANES).openapi("Lane");

const hold = {
  reason: text,
  detail: text,
  remedy: text,
  advice: text.nullable(),
  commands: z
    .array(
      z.object({
        name: text,
        parent: whole.optional(),
        commit: text.optional(),
        role: z.enum(ROLE_NAMES).optional(),
        skills: z.array(text).optional(),
      }),
    )
    .describe("Those that would end it now, with the fields that are known."),
  until: time.nullable(),
  run: whole.nullable().describe("The run that failed, whose log has the rest of the detail."),
} satisfies Shape<HoldView>;
const HoldAnswer = z.object(hold).openapi("Hold", { description: "Why a card is not moving, and what would move it." });

const usage = { input_tokens: whole.nullable(), output_tokens: whole.nullable(), cost_usd: z.number().nullable() };
const spending = {
  runs: whole,
  unpriced_runs: whole.describe("Those that reported no cost."),
  estimated_runs: whole.describe("Those whose cost was worked out from their tokens."),
  seconds: z.number(),
  ...usage,
} satisfies Shape<Spending>;
const SpendingAnswer = z
  .object(spending)
  .openapi("Spending", { description: "A sum over runs. A figure that no agent reported is null." });

const summary = {
  id: whole,
  title: text,
  lane: Lane,
  paused: flag,
  priority: whole,
  repo: text.nullable(),
  issue: whole.nullable(),
  author: text,
  reviewer: text.nullable(),
  kind: z.enum(["change", "plan", "review", "question"]),
  step_of: whole.nullable(),
  stacked_on: whole.nullable(),
  assignee: text.nullable(),
  skills: texts,
  workspace: z.enum(["worktree", "scratch"]),
  workspace_path: text.nullable(),
  local_repo: text.nullable(),
  requested_by: text.nullable(),
  branch: text.nullable(),
  base: text.nullable(),
  head: text.nullable(),
  checks: z.object({ pending: texts, failed: texts, inherited: texts }),
  verified: z
    .object({ command: text, result: z.enum(["passed", "fails_on_base"]), flaky: z.literal(true).optional() })
    .nullable(),
  has_unpushed_work: flag,
  pull_request: z.object({ number: whole, url: text }).nullable(),
  pull_request_state: z.enum(["open", "closed", "merged"]).nullable(),
  // `nullable()` of a named schema is described as a type that no null fits.
  hold: z.union([HoldAnswer, z.null()]),
  turn: z.object({ who: z.enum(["author", "reviewer", "answerer", "maintainer", "board", "nobody"]), detail: text }),
  cautions: texts.describe("What people should know, though it does not stop the card."),
  block_recurrences: whole,
  review_rounds: whole,
  failures: whole,
  seq: whole.describe("Its newest event, to pass as `if_seq`."),
  created_at: time,
  updated_at: time,
} satisfies Shape<CardSummary>;
const Summary = z.object(summary).openapi("CardSummary");

const Run = z
  .object({
    id: whole,
    role,
    intent: z.enum(["fresh", "rework", "review", "screen", "verify", "answer"]),
    profile: text,
    state: z.enum([
      ...(["running", "publishing", "succeeded", "failed"] as const),
      ...(["timed_out", "rate_limited", "over_budget", "interrupted", "cancelled"] as const),
    ]),
    error: text.nullable(),
    summary: text.nullable(),
    notes: texts,
    refused_hosts: texts,
    verdict: text.nullable(),
    findings: z.array(z.object({ path: text.nullable(), line: whole.nullable(), body: text })),
    commit: text.nullable(),
    has_change: flag.describe("It left work of its own, finished or not, which has a diff."),
    started_at: time,
    ended_at: time.nullable(),
    seconds: z.number().nullable(),
    ...usage,
    cost_estimated: flag.describe("Its cost was worked out from its tokens."),
  } satisfies Shape<RunView>)
  .openapi("Run");

const Plan = z.object({
  summary: text,
  accepted_by: text.nullable(),
  steps: z.array(
    z.object({
      key: text,
      title: text,
      body: text,
      after: texts,
      repo: text.nullable(),
      card: whole.nullable(),
      lane: z.enum(LANES).nullable(),
      turn: text.nullable().describe("Whose turn it is, in a few words."),
      issue_url: text.nullable(),
      pull_request_url: text.nullable(),
    }),
  ),
} satisfies Shape<PlanView>);

const Review = z
  .object({
    reviewer: text,
    origin: z.enum(["run", "github", "command"]),
    verdict: z.enum(["approve", "request_changes"]),
    commit: text.nullable(),
    stands: flag,
  } satisfies Shape<ReviewView>)
  .openapi("Review");

const Place = z
  .object({
    path: text,
    line: whole.nullable().describe("With `deleted`, its number in the base's version. Null for a whole file."),
    deleted: z.boolean(),
    commit: text.nullable().describe("The commit in whose diff it was read."),
    hunk: text.nullable(),
  } satisfies Shape<PlaceView>)
  .openapi("Place");

const Feedback = z
  .object({
    id: whole,
    kind: z.enum(["comment", "review", "inline", "finding", "check", "conflict", "manual", "edit"]),
    source: z.enum(["person", "machine"]),
    author: text,
    body: text,
    state: z.enum(["screening", "pending", "delivered", "addressed", "withdrawn"]),
    outcome: z
      .enum(["fixed", "declined", "answered", "ignored", "unanswered", "overtaken", "removed"])
      .nullable()
      .describe("`removed`: a force-push or a revert took the fix away."),
    is_claim: z.boolean().describe("It was called fixed, and nothing was changed."),
    question: text.nullable().describe("What the card was stopped to ask, if this is the answer."),
    answer: text.nullable(),
    path: text.nullable(),
    line: whole.nullable(),
    place: Place.nullable(),
    url: text.nullable(),
    run: whole.nullable(),
    commit: text.nullable(),
    commits_url: text.nullable().describe("The page with all of the fix's commits, if it has several."),
    at: time,
  } satisfies Shape<FeedbackView>)
  .openapi("Feedback");

const Finding = z
  .object({
    id: whole,
    reviewer: text,
    path: text.nullable(),
    line: whole.nullable(),
    body: text,
    optional: flag,
    state: z.enum(["stands", "resolved"]),
    resolved_by: text.nullable(),
    run: whole,
    commit: text.nullable().describe("The commit that its review saw."),
    url: text.nullable(),
  } satisfies Shape<FindingView>)
  .openapi("Finding");

const evidence = {
  commit: text.nullable(),
  checked: texts,
  not_checked: texts,
  look_at: texts,
} satisfies Shape<Evidence>;
const proof = { command: text, tests: texts, output: text } satisfies Shape<Proof>;
const picture = { run: whole, number: whole, name: text, commit: text.nullable() } satisfies Shape<PictureView>;

export const StuckEntry = z
  .object({
    id: text,
    state: z.enum(["retrying", "set_aside"]),
    card: whole.nullable(),
    stream: text,
    kind: text,
    delivery: text.nullable(),
    failures: whole,
    error: text,
    at: time,
    next_try_at: time.nullable(),
  })
  .openapi("StuckEntry");

const event = { seq: whole, kind: text, at: time, data } satisfies Shape<CardView["events"][number]>;
const counts = z.object({ waiting: whole, retrying: whole, set_aside: whole });

export const Card = z
  .object({
    ...summary,
    body: text,
    parents: z.array(whole),
    children: z.array(whole),
    events: z.array(z.object(event)),
    reviews: z.array(Review),
    runs: z.array(Run),
    spending: SpendingAnswer,
    feedback: z.array(Feedback),
    edit_runs_author: z.boolean().describe("Whether a new task would have its author run again."),
    plan: Plan.nullable(),
    answer: text.nullable().describe("A question's newest."),
    evidence: z.object(evidence).nullable().describe("What is known of the head, in sentences."),
    proof: z
      .object(proof)
      .nullable()
      .describe("If it has held on the head. `output` is how it failed without the change."),
    findings: z.array(Finding),
    pictures: z.array(z.object(picture)).describe("The latest of each role, for those who can read the logs."),
    context: z.array(
      z.object({
        id: whole,
        author: text,
        body: text,
        reason: z.enum(Object.keys(NOT_ACTED_ON) as NotActedOn[]),
        why: text,
        url: text.nullable(),
        at: time,
      }),
    ),
    comments: z.array(z.object({ author: text, body: text, at: time })),
    stuck: z.array(StuckEntry),
  } satisfies Shape<CardView & { stuck: unknown }>)
  .openapi("Card");

const outcome = { result: z.enum(["done", "queued", "diverted", "unchanged"]), message: text } satisfies Shape<Outcome>;
export const CommandResult = z.object({ ...Card.shape, outcome: z.object(outcome) }).openapi("CommandResult");

export const CardPage = z
  .object({
    cards: z.array(Summary),
    next: whole.nullable().describe("Pass it as `after`, until it is null."),
  } satisfies Shape<CardPageView>)
  .openapi("CardPage");

export const Routed = z.object({ routed: flag, queued: flag } satisfies Shape<RouteAnswer>).openapi("Routed");

export const Dispatched = z
  .object({
    started: z.array(z.object({ card: whole, run: whole, role, profile: text })),
    held: z.array(z.object({ card: whole, ...hold })),
  } satisfies Shape<DispatchReport>)
  .openapi("Dispatched");

export const Reloaded = z
  .object({
    changed: texts.describe("The keys of kanbounce.yml whose new values are in force."),
    needs_restart: texts.describe("The keys, and the variables of .env, whose new values wait for a restart."),
  } satisfies Shape<ReloadReport>)
  .openapi("Reloaded");

export const Pauses = z.object({ board: flag, repos: texts } satisfies Shape<PausesView>).openapi("Pauses");

const Schedule = z
  .object({
    repo: text.nullable(),
    name: text,
    cron: text,
    title: text,
    next_at: time.nullable(),
    problem: text.nullable().describe("Why its card would be refused. A time that is due then stays due."),
    last_card: z
      .object({ id: whole, lane: Lane, created_at: time })
      .nullable()
      .describe("While it is unfinished, the schedule makes no other."),
  } satisfies Shape<ScheduleView>)
  .openapi("Schedule");

export const Schedules = z.object({ schedules: z.array(Schedule) }).openapi("Schedules");

export const Queue = z.object({ inbox: counts, outbox: counts, stuck: z.array(StuckEntry) }).openapi("Queue");

export const Retried = z.object({ retried: texts }).openapi("Retried");

export const Stats = z
  .object({
    days: whole,
    lanes: z.record(Lane, whole).meta({ required: LANES }),
    total: SpendingAnswer,
    profiles: z.array(z.object({ profile: text, ...spending })),
    cards: z.array(z.object({ card: whole, title: text, ...spending })),
  } satisfies Shape<StatsView>)
  .openapi("Stats");

export const NewsAnswer = z
  .object({ ...event, card: whole, title: text } satisfies Shape<News>)
  .openapi("News", { description: "The data of an unnamed event of the stream." });

export const SignInLink = z.object({ link: text, expires_in: whole.describe("In seconds.") }).openapi("SignInLink");

export const Health = z.object({ status: z.literal("ok"), warnings: texts.optional() }).openapi("Health");

export const Problem = z
  .object({
    title: text,
    status: whole,
    detail: text,
    field: text.optional(),
    problems: texts.optional(),
    warnings: texts.optional(),
  })
  .openapi("Problem", {
    description:
      "An error, by RFC 9457. `detail` names the cause, and `field` the input that is at fault. Only /healthz adds `problems` and `warnings`.",
  });
