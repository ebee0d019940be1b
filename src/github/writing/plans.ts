/** A plan on GitHub: its proposal, its steps' sub-issues, and their state. */

import { apply } from "../../core/door/apply.js";
import { takeRivals, taskOf } from "../../core/intake/opening.js";
import { GITHUB } from "../../core/model/actors.js";
import { type Card, cardName, planOf } from "../../core/model/card.js";
import type { Write } from "../../core/model/outbox.js";
import type { Step } from "../../core/model/runs.js";
import { loadCard, repoOf } from "../../core/rules/cards/lookups.js";
import { boardIdentity } from "../../core/rules/cards/ownership.js";
import { personToCall } from "../../core/rules/cards/turn.js";
import { viewPlan } from "../../core/rules/plans/progress.js";
import { inOrder, LONGEST_STEP } from "../../core/rules/plans/steps.js";
import { asOf } from "../../core/rules/timeline/moments.js";
import { code } from "../../core/text/markdown.js";
import { clip, oneLine, paragraphs } from "../../core/text/plain.js";
import { sanitizeCommitMessage } from "../../core/text/sanitize.js";
import { HOUR_MS } from "../../core/tools/clock.js";
import { LIMITS } from "../../core/tools/limits.js";
import { unless } from "../client/errors.js";
import { digest } from "../digest.js";
import type { IssueJson } from "../payloads.js";
import { requestRead, wholeOf } from "../read-requests.js";
import { conversationIn, type RepoScope, scopeOf } from "../scope.js";
import { readRivals } from "../timeline/opening.js";
import { inComments } from "./answers.js";
import { findMarked, marked } from "./markers.js";
import { safe } from "./wording.js";

type OpenedIssue = IssueJson & { id: number };

function placeOf(
  { after, repo }: Pick<Step, "after"> & { repo?: string | null },
  steps: readonly Pick<Step, "key">[],
): string {
  const numbers = after.map((key) => steps.findIndex((step) => step.key === key) + 1);
  return [numbers.length > 0 && `after step ${numbers.join(" and ")}`, repo && `in ${code(repo)}`]
    .filter(Boolean)
    .join(", ");
}

/** Whole, since whoever accepts it stands behind every word. */
export function wordPlan({ context }: RepoScope, card: Card, runId: number): Write[] {
  const { plan = [], summary = "" } = context.store.runs.get(runId)?.result ?? {};
  const steps = inOrder(plan);
  const called = personToCall(context, card);
  const parts = [
    paragraphs(`${called ? `@${called} ` : ""}**A plan for ${cardName(card)}**`, safe(summary)),
    ...steps.map((step, at) =>
      paragraphs(
        `### ${at + 1}. ${safe(oneLine(step.title))}`,
        placeOf(step, steps) && `(${placeOf(step, steps)})`,
        safe(step.body, LONGEST_STEP),
      ),
    ),
    "Comment `/kanban accept` to make a sub-issue and a card for each step, or say what should change.",
  ];
  return card.issue === null
    ? []
    : inComments(
        card.issue,
        parts.map((body) => ({ body })),
      );
}

export function listSteps({ context }: RepoScope, card: Card): string {
  const steps = viewPlan(context, card)?.steps ?? [];
  const lines = steps.map((step, at) => {
    const facts = [`K${step.card}`, step.turn, placeOf(step, steps), step.issue_url, step.pull_request_url];
    return `${at + 1}. [${step.lane === "done" ? "x" : " "}] ${code(oneLine(step.title))}: ${facts.filter(Boolean).join(", ")}`;
  });
  return lines.join("\n");
}

/** A list can lag, and an issue that is asked for by its number does not. */
async function findUnlisted(scope: RepoScope, key: string, newestListed: number): Promise<OpenedIssue | undefined> {
  for (let number = newestListed + 1; ; number++) {
    // A deleted issue keeps its number.
    const reading = unless([410], scope.api.get<OpenedIssue>(`${scope.root}/issues/${number}`));
    const issues = await unless(
      [404],
      reading.then((issue) => (issue ? [issue] : [])),
    );
    const found = findMarked(scope, issues ?? [], key);
    if (found || !issues) return found;
  }
}

async function findIssue(
  scope: RepoScope,
  key: string,
  since: number,
  begun: boolean,
): Promise<OpenedIssue | undefined> {
  let newest = 0;
  for await (const page of scope.api.pages<OpenedIssue>(`${scope.root}/issues`, {
    state: "all",
    sort: "created",
    direction: "desc",
  })) {
    const found = findMarked(scope, page, key);
    if (found) return found;
    newest = Math.max(newest, ...page.map(({ number }) => number));
    if (page.some(({ created_at }) => Date.parse(created_at ?? "") < since)) break;
  }
  return begun ? findUnlisted(scope, key, newest) : undefined;
}

/** A step's marker is the same after a restore, so a plan that is accepted again finds the issues that it has. */
export async function openStepIssue(scope: RepoScope, card: Card, begun: boolean): Promise<void> {
  const { context, api, root, client } = scope;
  const plan = loadCard(context, card.planId ?? 0);
  const home = repoOf(context, plan);
  if (card.ownership !== "opening" || !home) return;
  // The plan's issue may have gone since an attempt opened the step's.
  const planIssue = plan.issue ?? (begun ? context.store.tenures.of(plan.id)[0]?.number : undefined);
  if (planIssue === undefined) return void apply(context, GITHUB, card.id, { name: "issue_opened", issue: null });
  const step = planOf(plan)?.steps.find((each) => each.card === card.id);
  const key = `step:${boardIdentity(context)}-${digest(plan.createdAt, planIssue, step?.key)}`;
  const fields = {
    title: clip(sanitizeCommitMessage(card.title), LIMITS.titleCharacters),
    body: marked(paragraphs(safe(card.body, LONGEST_STEP), `A step of ${home.url}/issues/${planIssue}.`), key),
  };
  const found = await findIssue(scope, key, client.timeThere(plan.createdAt) - HOUR_MS, begun);
  const rivals = found ? await readRivals(scope, found.number) : [];
  const issue =
    found ??
    (plan.issue === null ? null : await unless([410], api.send<OpenedIssue>("POST", `${root}/issues`, fields)));
  const parent = await scopeOf(scope, home);
  // The issue may be linked already. Not every GitHub has sub-issues, and none has them across owners.
  if (issue && plan.issue !== null)
    await unless(
      [403, 404, 410, 422],
      parent.api.send("POST", `${parent.root}/issues/${plan.issue}/sub_issues`, { sub_issue_id: issue.id }),
    );
  const task = issue ? taskOf({ ...fields, number: issue.number }) : undefined;
  const opened = issue?.created_at ? asOf(context, { at: Date.parse(issue.created_at) }) : context;
  context.store.transaction(() => {
    apply(opened, GITHUB, card.id, { name: "issue_opened", issue: issue?.number ?? null, task });
    takeRivals(context, card.id, { repo: scope.repo, rivals });
    // What was said there while the board did not know it was not kept.
    if (issue) requestRead(scope, wholeOf(conversationIn(scope, issue.number, false)));
  });
}

/** For a plan, and for a card that was merged into the branch of another. GitHub closes the issue of neither. */
export async function closeIssue({ api, root }: RepoScope, { issue, lane }: Card): Promise<void> {
  if (lane === "done")
    await unless(
      [404, 410],
      api.send("PATCH", `${root}/issues/${issue}`, { state: "closed", state_reason: "completed" }),
    );
}
