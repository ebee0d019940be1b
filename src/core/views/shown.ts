/** Takes out of a view what its viewer may not see: other repositories' cards, and for a reader all output of programs. */

import { type Card, cardName } from "../model/card.js";
import type { Context } from "../ports/context.js";
import { loadCard } from "../rules/cards/lookups.js";
import type { Outcome } from "../rules/commands/command.js";
import { wouldWork } from "../rules/commands/conditions.js";
import type { PlanView, StepView } from "../rules/plans/progress.js";
import { planCaution, stepsGoingOn } from "../rules/plans/view.js";
import { canSee, isOperator, rightOn, type Viewer, visibleRepo } from "../rules/repos/rights.js";
import { isOwnCheck } from "../rules/runs/unpushed.js";
import { firstLine } from "../text/plain.js";
import { BoardError } from "../tools/errors.js";
import type { CardSummary, CardView, FeedbackView, HoldView } from "./cards.js";
import { publishedHeads } from "./comparison.js";

type EventView = CardView["events"][number];

const ABOUT_PARENTS = ["waiting_for_parents", "parent_archived"];
const WITH_OUTPUT = ["run_failed", "retry_backoff", "block_loop", "push_refused", "publish_delayed", "prerequisite"];
const ELSEWHERE = {
  detail: "It waits for a card in a repository that you cannot read.",
  remedy: "Ask someone who can read both.",
  advice: "Ask someone who can read both.",
  commands: [],
};

function holdFor(context: Context, viewer: Viewer, card: Card, hold: HoldView): HoldView {
  const isHidden = ({ id, lane }: Pick<Card, "id" | "lane">): boolean =>
    lane !== "done" && !canSee(context, viewer, id);
  if (ABOUT_PARENTS.includes(hold.reason) && context.store.parents.of(card.id).some(isHidden))
    return { ...hold, ...ELSEWHERE };
  if (rightOn(viewer, card) === "write")
    return { ...hold, commands: hold.commands.filter((offer) => wouldWork(context, card, offer, viewer.actor)) };
  return {
    ...hold,
    commands: [],
    run: null,
    detail: WITH_OUTPUT.includes(hold.reason) ? firstLine(hold.detail) : hold.detail,
  };
}

/** A plan's words name its steps, and theirs name it, though each may be in another repository. */
function wordsFor(context: Context, viewer: Viewer, view: CardSummary): Pick<CardSummary, "turn" | "cautions"> {
  const { turn, cautions } = view;
  if (view.kind !== "plan" && view.step_of === null) return { turn, cautions };
  const card = loadCard(context, view.id);
  function reworded(text: string, word: typeof planCaution): string {
    const whole = word(context, card);
    return whole ? text.replace(whole, word(context, card, (id) => canSee(context, viewer, id)) ?? "").trim() : text;
  }
  return {
    turn: { ...turn, detail: reworded(turn.detail, stepsGoingOn) },
    cautions: cautions.flatMap((caution) => reworded(caution, planCaution) || []),
  };
}

export function summaryFor<View extends CardSummary>(context: Context, viewer: Viewer, view: View): View {
  if (isOperator(viewer)) return view;
  const hold = view.hold && holdFor(context, viewer, loadCard(context, view.id), view.hold);
  const step_of = view.step_of !== null && canSee(context, viewer, view.step_of) ? view.step_of : null;
  const { turn, cautions } = wordsFor(context, viewer, view);
  return { ...view, hold, step_of, cautions, turn: hold ? { ...turn, detail: hold.detail } : turn };
}

/** What came of a command, or its refusal. Of the cards that those name, only a parent can be in another repository. */
export function outcomeFor(context: Context, viewer: Viewer, id: number, give: () => Outcome): Outcome {
  if (isOperator(viewer)) return give();
  const hidden = context.store.parents
    .of(id)
    .filter((parent) => !canSee(context, viewer, parent.id))
    .map(cardName);
  const shown = (text: string): string =>
    text.replace(/\bK\d+\b/g, (name) => (hidden.includes(name) ? "(a card that you cannot read)" : name));
  try {
    const outcome = give();
    return { ...outcome, message: shown(outcome.message) };
  } catch (error) {
    throw error instanceof BoardError ? new BoardError(error.code, shown(error.message), error.field) : error;
  }
}

/** Null if it is about a card that the viewer cannot see. */
export function eventFor<Event extends Pick<EventView, "kind" | "data">>(
  context: Context,
  viewer: Viewer,
  card: Card,
  event: Event,
): Event | null {
  if (isOperator(viewer)) return event;
  const sees = (id: unknown): boolean => canSee(context, viewer, Number(id ?? 0));
  const data = { ...event.data };
  if (("parent" in data || data.kind === "parent_archived") && !sees(data.parent)) return null;
  if (Array.isArray(data.cards)) data.cards = data.cards.filter(sees);
  if (rightOn(viewer, card) === "write") return { ...event, data };
  if (typeof data.error === "string") data.error = firstLine(data.error);
  if (typeof data.detail === "string") data.detail = firstLine(data.detail);
  if (typeof data.reason === "string" && WITH_OUTPUT.includes(String(data.kind))) data.reason = firstLine(data.reason);
  return { ...event, data };
}

const HIDDEN_STEP = {
  body: "",
  repo: null,
  card: null,
  lane: null,
  turn: null,
  issue_url: null,
  pull_request_url: null,
};

function planFor(context: Context, viewer: Viewer, plan: PlanView): PlanView {
  const isVisible = ({ card, repo }: StepView): boolean =>
    card === null ? repo === null || visibleRepo(context, viewer, repo) !== undefined : canSee(context, viewer, card);
  const steps = plan.steps.map((step) =>
    isVisible(step) ? step : { ...step, ...HIDDEN_STEP, title: "A step in a repository that you cannot read" },
  );
  return { ...plan, steps };
}

/** A comment quotes the lines that it is about, which may be of work that was never pushed. */
function withoutUnpushedLines(item: FeedbackView, heads: string[]): FeedbackView {
  const { place, url } = item;
  const isPublic = url !== null || heads.some((head) => place?.commit && head.startsWith(place.commit));
  return !place || isPublic ? item : { ...item, place: { ...place, hunk: null } };
}

function withoutOutput(
  context: Context,
  card: Card,
  { runs, feedback }: CardView,
): Pick<CardView, "runs" | "feedback" | "pictures"> {
  const heads = publishedHeads(context, card);
  const aboutUnpushed = new Set(
    context.store.feedback.of(card.id).flatMap((item) => (isOwnCheck(item) ? item.id : [])),
  );
  return {
    pictures: [],
    runs: runs.map((run) => ({ ...run, error: run.error && firstLine(run.error), notes: [] })),
    feedback: feedback.map((item) =>
      aboutUnpushed.has(item.id) ? { ...item, body: firstLine(item.body) } : withoutUnpushedLines(item, heads),
    ),
  };
}

export function viewFor(context: Context, viewer: Viewer, view: CardView): CardView {
  if (isOperator(viewer)) return view;
  const card = loadCard(context, view.id);
  const sees = (id: number): boolean => canSee(context, viewer, id);
  return {
    ...summaryFor(context, viewer, view),
    parents: view.parents.filter(sees),
    children: view.children.filter(sees),
    plan: view.plan && planFor(context, viewer, view.plan),
    events: view.events.flatMap((event) => eventFor(context, viewer, card, event) ?? []),
    ...(rightOn(viewer, card) === "read" && withoutOutput(context, card, view)),
  };
}
