/** A plan is proposed, revised and accepted. Its card then waits for its steps as for parents. */

import { type Actor, cardName, type Draft, planOf } from "../../model/card.js";
import type { Run } from "../../model/runs.js";
import type { WriteContext } from "../../ports/context.js";
import { paragraphs } from "../../text/plain.js";
import { refusal } from "../../tools/errors.js";
import type { NewTask } from "../cards/create.js";
import { record, repoOf } from "../cards/lookups.js";
import { notify } from "../cards/messages.js";
import { endRun, forgetFailures, forgetReturn, move } from "../cards/move.js";
import { askForOwnership, setOwnership } from "../cards/ownership.js";
import { linkParent } from "../cards/parents.js";
import { blockForAgent } from "../cards/stops.js";
import type { FieldsOf, Outcome } from "../commands/command.js";
import { overtakeOpenItems } from "../feedback/ledger.js";
import { sendToAuthor } from "../feedback/loops.js";
import { ownerOf, requireServed } from "../repos/owners.js";
import { answerItems, finishWithNothingToDo } from "../runs/author-end.js";
import { sendBack } from "../runs/unpushed.js";
import { whenSaid } from "../timeline/moments.js";
import { beginTenure } from "../timeline/tenures.js";
import { inOrder, otherRepos, planProblems, whyNotAcceptable } from "./steps.js";

export function finishPlannerRun(context: WriteContext, card: Draft, run: Run): void {
  const { plan: steps, summary = "", blocked, nothing_to_do } = run.result ?? {};
  // A run that only answers a question leaves the plan as it is.
  const proposes =
    !blocked &&
    (steps !== undefined ||
      (!planOf(card) && nothing_to_do === undefined) ||
      run.notes.some((note) => note.startsWith("plan ")));
  const problems = proposes ? planProblems(context, card, steps) : [];
  if (problems.length > 0) {
    sendBack(context, card, run, [paragraphs(problems.join(" "), ...run.notes)]);
    return;
  }
  const hasNewItems = context.store.feedback.hasPending(card.id);
  answerItems(context, card, { ...run, startHead: card.head });
  const seq = endRun(context, card, run, "succeeded", null);
  forgetFailures(card);
  forgetReturn(card);
  const ordered = proposes ? inOrder(steps ?? []) : null;
  if (ordered && JSON.stringify(ordered) !== JSON.stringify(planOf(card)?.steps)) {
    Object.assign(card, {
      plan: { summary, steps: ordered, acceptedBy: null },
      successSeq: seq,
      successAt: context.clock.now(),
    });
    record(context, card, "planned", { steps: ordered.length });
    notify(context, card, { kind: "plan", runId: run.id });
  }
  if (hasNewItems) sendToAuthor(context, card, "run again", "new_feedback");
  else if (blocked) blockForAgent(context, card, blocked);
  else if (nothing_to_do !== undefined && !proposes) finishWithNothingToDo(context, card, nothing_to_do, summary);
  else move(context, card, "hand in", "acceptance");
}

export function acceptPlan(
  context: WriteContext,
  card: Draft,
  { writable = [] }: FieldsOf["accept"],
  actor: Actor,
  create: (task: NewTask) => number,
): Outcome {
  const plan = planOf(card);
  const { issue, author, reviewer, workspace, workspacePath, priority, byStranger } = card;
  if (card.kind !== "plan" || !plan) throw refusal(`${cardName(card)} has no plan.`);
  const elsewhere = otherRepos(context, card);
  const objection = actor.kind !== "operator" && whyNotAcceptable(context, card, writable);
  if (objection) throw refusal(objection);
  for (const fullName of elsewhere) requireServed(context, ownerOf({ fullName }));
  const requestedBy = actor.kind === "person" ? actor.name : (card.requestedBy ?? undefined);
  const ids = new Map<string, number>();
  for (const { key, title, body, after, repo } of plan.steps) {
    const isElsewhere = repo !== undefined && elsewhere.includes(repo);
    const own = {
      author,
      reviewer,
      workspace,
      skills: [...card.skills],
      workspacePath: workspacePath ?? undefined,
      base: card.base ?? undefined,
    };
    const place = isElsewhere ? { repo } : { ...own, repo: repoOf(context, card)?.fullName };
    const parents = after.flatMap((other) => ids.get(other) ?? []);
    const origin = { planId: card.id, needsIssue: issue !== null, requestedBy, byStranger };
    const id = create({ title, body, priority, parents, ...place, ...origin });
    ids.set(key, id);
    linkParent(context, card, id);
  }
  card.plan = {
    ...plan,
    acceptedBy: actor.name,
    accepted: whenSaid(context),
    steps: plan.steps.map((step) => ({ ...step, card: ids.get(step.key) })),
  };
  record(context, card, "plan_accepted", { by: actor.name, cards: [...ids.values()] });
  move(context, card, "wait for steps");
  overtakeOpenItems(context, card);
  return {
    result: "done",
    message: `Accepted. Its steps are ${[...ids.values()].map((id) => cardName({ id })).join(", ")}.`,
  };
}

/** The step goes on without an issue if GitHub will not open one, as where issues are turned off. */
export function takeStepIssue(context: WriteContext, card: Draft, { issue, task }: FieldsOf["issue_opened"]): void {
  if (card.ownership !== "opening") return;
  // The step's task becomes the words on its issue, which would otherwise pass for an edit.
  Object.assign(card, { ...task, issue });
  const wording = { title: card.title, body: card.body, at: whenSaid(context).at };
  if (issue !== null) beginTenure(context, card, { number: issue, isPull: false, task: wording });
  record(context, card, "issue_opened", { issue });
  if (issue === null) setOwnership(context, card, "held");
  else askForOwnership(context, card, false);
}
