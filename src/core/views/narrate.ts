import type { EventKind } from "../model/card.js";
import { AUDIT } from "../model/feedback.js";
import { plural, shortSha } from "../text/plain.js";
import type { CardView, RunView } from "./cards.js";
import type { Evidence } from "./evidence.js";

type Data = Record<string, unknown>;

/** An event as the event stream tells it. */
export interface News {
  seq: number;
  card: number;
  title: string;
  kind: EventKind;
  at: string;
  data: Data;
}

/** The causes of an `unblocked` event that send a card round again, and the loop that each belongs to. */
export const LOOPS: Record<string, "bounce" | "route"> = {
  bounce: "bounce",
  route: "route",
  new_feedback: "route",
  steer: "route",
};

const words = (name: unknown): string => String(name).replace(/[_-]/g, " ");
const short = (commit: unknown): string => shortSha(String(commit));
const sentence = (text: string): string => (/[.!?…]$/.test(text) ? text : `${text}.`);

const FEEDBACK: Record<string, string> = {
  comment: "A comment",
  review: "A review",
  inline: "An inline comment",
  finding: "A finding",
  check: "A failed check",
  conflict: "A merge conflict",
  edit: "An edit of the task",
};

const JOBS: Record<string, string> = { reviewer: "a review", screener: "screening", answerer: "on an answer" };

const RUN_ENDS: Record<string, string> = {
  timed_out: "timed out",
  rate_limited: "was rate-limited",
  over_budget: "stopped at its budget",
  interrupted: "was interrupted",
  cancelled: "was cancelled",
};

const HOLDS: Record<string, string> = {
  active_pr: "its pull request is open, and there is no new feedback",
  recent_success: "its author has just finished, and there is no new feedback",
  rate_limited: "its author's profile is rate-limited",
};

const CLAIMS: Record<string, string> = {
  asked: "The board is claiming it on GitHub",
  held: "It is this board's",
  lost: "It is another board's",
  restored: "The board must read what it has missed before the card goes on",
};

function checks({ failed }: Data): string {
  return Array.isArray(failed) && failed.length > 0 ? `Checks fail: ${failed.join(", ")}` : "Its checks changed";
}

function assignment(data: Data): string {
  if ("author" in data) return `Given to ${data.author} as author`;
  return data.reviewer ? `Given to ${data.reviewer} as reviewer` : "It has no reviewer now";
}

function approval({ by, verdict }: Data): string {
  if (verdict === null) return `The review by ${by} was dismissed`;
  return String(verdict).startsWith("approve") ? `${by} approved it on GitHub` : `${by} requested changes on GitHub`;
}

const WORDING: Record<EventKind, (data: Data) => string> = {
  created: ({ by, issue }) => `Created${by ? ` by ${by}` : ""}${issue ? ` from issue #${issue}` : ""}`,
  status_changed: ({ from, to }) => `Moved from ${from} to ${to}`,
  assigned: assignment,
  unblocked: ({ cause }) =>
    cause === "new_feedback" ? "Feedback came during the run, so it goes round again" : "Free to run again",
  blocked: ({ reason }) => `Blocked: ${reason}`,
  prerequisite_blocked: ({ detail }) => `Cannot run: ${detail}`,
  block_loop_detected: ({ reason }) => `Blocked the same way again, so a person must decide: ${reason}`,
  budget_renewed: () => "The operator gave it more to spend",
  scheduled: ({ until }) => `Scheduled for ${until}`,
  promoted: () => "It no longer waits for a parent",
  paused: () => "Paused",
  resumed: () => "Resumed",
  linked: ({ parent }) => `It now depends on K${parent}`,
  unlinked: ({ parent }) => `It no longer depends on K${parent}`,
  commented: ({ author }) => `${author} commented on the card`,
  claimed: ({ profile, role, intent }) =>
    intent === "verify"
      ? `The work of ${profile} is being verified again`
      : `${profile} started ${JOBS[String(role)] ?? "work"}`,
  run_ended: ({ role, state, error }) =>
    `The ${role}'s run ${RUN_ENDS[String(state)] ?? words(state)}${error ? `: ${error}` : ""}`,
  respawn_guarded: ({ reason }) => `Held: ${HOLDS[String(reason)] ?? words(reason)}`,
  review_bounced: ({ round }) => `Sent back for changes, round ${round}`,
  review_cap_reached: ({ rounds }) => `Changes are still wanted after round ${rounds}, so a person must decide`,
  accepted: ({ by, head }) => `${by} approved ${head ? short(head) : "it"}`,
  feedback_received: ({ kind, author }) => `${FEEDBACK[String(kind)] ?? "Feedback"} came from ${author}`,
  feedback_edited: ({ author }) => `${author} edited their feedback`,
  feedback_withdrawn: ({ overtaken }) =>
    overtaken ? "It finished before some feedback was answered" : "Feedback was withdrawn",
  pr_linked: ({ number }) => `Pull request #${number} is open`,
  pr_mentioned: ({ url }) => `Another pull request may cover it: ${url}`,
  pr_mention_ended: ({ url }) => `${url} no longer holds it`,
  pr_closed: ({ number }) => `Pull request #${number} was closed unmerged`,
  pr_reopened: ({ number }) => `Pull request #${number} was reopened`,
  pr_merged: () => "Its pull request was merged",
  pr_changed: ({ draft, queued, base }) =>
    `Its pull request${base ? ` into ${base}` : ""} is ${queued ? "in the merge queue" : draft ? "a draft" : "ready for review"}`,
  head_changed: ({ head }) => `Its branch is now at ${short(head)}`,
  head_inspected: ({ head }) => `The board looked over ${short(head)}`,
  fix_removed: ({ by }) => `A push${by ? ` by ${by}` : ""} removed a fix`,
  findings_resolved: ({ findings, by }) => `${by} resolved ${plural([findings].flat().length, "finding")}`,
  checks_changed: checks,
  approvals_changed: approval,
  allow_requested: ({ commit }) => `Commit ${short(commit)} waits for a writer to allow it`,
  allowed: ({ by, commit, always }) => `${by} allowed ${always || !commit ? "its work" : short(commit)} to be pushed`,
  post_unverified: ({ url }) => `A comment waits until GitHub says who edited it: ${url}`,
  post_verified: ({ url }) => `${url} no longer waits`,
  claim_changed: ({ claim }) => CLAIMS[String(claim)] ?? words(claim),
  lock_changed: ({ locked }) => `Its conversation is ${locked ? "locked" : "open again"}`,
  task_edited: ({ by }) => `${by} changed the task`,
  prioritized: ({ by, priority }) => `${by} set its priority to ${priority}`,
  skills_changed: ({ by, skills }) => `${by} set its skills to ${[skills].flat().join(", ") || "none"}`,
  issue_gone: ({ issue, how }) => `Issue #${issue} was ${how}`,
  post_deleted: () => "A comment was deleted on GitHub",
  described: () => "The author reworded the pull request",
  screened: ({ items, acted, error }) =>
    error
      ? `The screener failed, so everything is acted on: ${error}`
      : `${acted} of ${items} comments in doubt are feedback`,
  planned: ({ steps }) => `A plan of ${plural(steps as number, "step")} is proposed`,
  plan_accepted: ({ by }) => `${by} accepted the plan`,
  issue_opened: ({ issue }) => (issue ? `Its sub-issue is #${issue}` : "GitHub would not open its sub-issue"),
  stacked: ({ on }) => `It stands on the branch of K${on}`,
  replayed: ({ same }) => `Its commits were replayed on a new base${same ? ", with the same change" : ""}`,
  stack_left: ({ from }) => `K${from} was given up, so it will not start on that branch`,
  unstacked: ({ from }) => `K${from} is merged, so it moves off that branch`,
  review_asked: ({ commit }) => `A review of ${short(commit)} is wanted`,
  review_directed: ({ by }) => `${by} said what the reviewer should look at`,
  steered: ({ by }) => `${by} steered it`,
  started_over: ({ by }) => `${by} had it start over`,
  left_unattended: () => "It has gone on too long without a person, so one must decide",
  completed: ({ cause }) => (/^completed by/.test(String(cause)) ? "Completed" : `Done: ${cause}`),
  completion_undone: ({ by }) => `${by} put it back as it was`,
  archived: () => "Archived",
};

/** One plain sentence, without the card's name. It may quote users and agents, so show it as text. */
export function describeEvent({ kind, data }: { kind: string; data: Data }): string {
  // A newer server may know more kinds.
  return sentence(Object.hasOwn(WORDING, kind) ? WORDING[kind as EventKind](data) : words(kind));
}

export const awaitsAllow = ({ hold }: Pick<CardView, "hold">): boolean => hold?.reason === "awaiting_allow";

/** A run whose work waits to be allowed is `publishing` to the board, though nothing is being published. */
export const stateOfRun = (card: Pick<CardView, "hold">, { state }: RunView): string =>
  state === "publishing" && awaitsAllow(card) ? "held" : state;

/** Less those that are listed as context or as feedback too. */
export const ownComments = ({ comments, context }: Pick<CardView, "comments" | "context">): CardView["comments"] =>
  comments
    .filter(({ author, body }) => !(author === AUDIT.author && body.startsWith(AUDIT.mark)))
    .filter(({ at, body }) => !context.some((each) => each.at === at && each.body === body));

const EVIDENCE_HEADINGS = { checked: "Checked", not_checked: "Not checked", look_at: "Look at" } as const;

/** The lists that have anything in them, under their headings. */
export const listsIn = (evidence: Evidence): [heading: string, lines: string[]][] =>
  (Object.keys(EVIDENCE_HEADINGS) as (keyof typeof EVIDENCE_HEADINGS)[])
    .filter((list) => evidence[list].length > 0)
    .map((list) => [EVIDENCE_HEADINGS[list], evidence[list]]);
