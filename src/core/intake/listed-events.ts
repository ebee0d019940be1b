/** When the list of a conversation's events is needed, and which of them count. */

import { type Conversation, editKey, type Fact, isPost, type Post, type Turning } from "../model/facts.js";
import type { Repo } from "../model/repos.js";
import type { Context } from "../ports/context.js";
import { isBoardLabel } from "../rules/cards/lookups.js";
import { isSameTask } from "../rules/feedback/task-edits.js";
import { holderOf, issueTenureOf, liveCardOf } from "../rules/timeline/tenures.js";
import { isUnheard, wordsIn } from "./post-words.js";
import { matters } from "./store-facts.js";
import { circleOf, dueIn } from "./timeline.js";
import { isSinceWatched } from "./watching.js";

export interface ListedEvent {
  eventId: number;
  kind: Exclude<Turning["kind"], "merged">;
  at: number;
  label?: string;
}

/** A conversation as it stands. */
export interface Outline extends Conversation {
  /** It is open, and has the board's label. */
  isLabelled: boolean;
  isClosed: boolean;
  wasReopened: boolean;
  namesCloser: boolean;
}

/** Whether a labelling that the board has not heard of could change anything. On a card that has its task, it could not. */
function dependsOnLabels(context: Context, where: Conversation): boolean {
  const { facts } = context.store;
  const card = liveCardOf(context, where);
  if (!card || card.kind === "review") return true;
  const edit = facts.get(where.repoId, editKey(where));
  const task = issueTenureOf(context, card)?.task;
  const awaitsLabel = edit?.kind === "edit" && task && !isSameTask(task, edit);
  const mayEnd = dueIn(context, circleOf(context, where)).some((fact) =>
    !isPost(fact) ? fact.kind !== "edit" : wordsIn(fact).commands.length > 0,
  );
  return awaitsLabel || mayEnd || facts.turningsIn(where.repoId, where.number).every(({ kind }) => kind !== "label");
}

/** Whether a closing and a reopening that the board has not heard of could change anything for the pull request's card. */
function dependsOnClosings(context: Context, { repoId, number }: Conversation): boolean {
  const { facts, pulls } = context.store;
  const card = holderOf(context, { repoId, number });
  const state = pulls.get(repoId, number)?.state;
  if (!card || state === "merged") return false;
  const turnings = facts.turningsIn(repoId, number).filter(({ kind }) => kind !== "label");
  const saidOnIssue = card.issue === null ? [] : facts.postsIn(repoId, card.issue);
  return (
    turnings.length > 0 ||
    card.lane === "archived" ||
    card.stop !== null ||
    saidOnIssue.some(({ handled }) => handled?.cardId === card.id && handled.meaning === "context")
  );
}

/** Whether the issue's arrival from another repository would make history of a writer's call. One with a webhook was said here. */
export function dependsOnArrival(context: Context, where: Conversation): boolean {
  const { facts } = context.store;
  if (where.isPull || holderOf(context, where)) return false;
  const isInDoubt = (post: Fact<Post>): boolean =>
    isUnheard(post) && post.standing === "writer" && !post.state && !post.ending && matters(context, post, post.body);
  return (
    facts.turningsIn(where.repoId, where.number).every(({ kind }) => kind !== "arrived") &&
    facts.postsIn(where.repoId, where.number).some(isInDoubt)
  );
}

export const mayCancel = (context: Context, outline: Outline): boolean =>
  !outline.isPull && outline.isClosed && liveCardOf(context, outline) !== undefined;

export const dependsOnEvents = (context: Context, outline: Outline): boolean =>
  // A writer may have closed it, and someone else reopened it, between two looks.
  (outline.wasReopened && liveCardOf(context, outline) !== undefined) ||
  (outline.isLabelled && dependsOnLabels(context, outline)) ||
  (mayCancel(context, outline) && !outline.namesCloser) ||
  (outline.isPull && dependsOnClosings(context, outline));

/**
 * Those that the board lacks, each with the time from which it counts. A labelling counts while the label is on: the last,
 * and any other since the last that the board knows. One from another repository counts from when the issue arrived.
 */
export function eventsThatCount<Each extends ListedEvent>(
  context: Context,
  repo: Repo,
  where: Conversation & Pick<Outline, "isLabelled">,
  events: Each[],
): (Each & { countsFrom: number })[] {
  const known = context.store.facts.turningsIn(repo.id, where.number);
  const arrival = events.findLast(({ kind }) => kind === "arrived");
  const arrivedAt = arrival?.at ?? 0;
  const before = arrival ? events.slice(0, events.indexOf(arrival)) : [];
  // The closing of an issue in its former repository may have cancelled what the label had asked for there.
  const labels = events
    .slice(before.findLastIndex(({ kind }) => kind === "closed") + 1)
    .filter(({ kind, label }) => where.isLabelled && kind === "label" && isBoardLabel(context, repo, label));
  const lastKnown = Math.max(0, ...known.filter(({ kind }) => kind === "label").map(({ at }) => at));
  // An issue's first card dates from its label, so what has become of the issue since then counts too.
  const firstCardAt = (!where.isPull && !holderOf(context, where) && labels.at(-1)?.at) || Infinity;
  function counts(event: Each): boolean {
    const { kind, at } = event;
    const isRecent = isSinceWatched(repo, at) && at >= arrivedAt;
    if (kind === "arrived") return event === arrival;
    if (kind !== "label") return isRecent || at >= Math.max(firstCardAt, arrivedAt);
    return labels.includes(event) && Math.max(at, arrivedAt) >= lastKnown && (isRecent || event === labels.at(-1));
  }
  return events
    .filter((event) => !known.some(({ eventId }) => eventId === event.eventId) && counts(event))
    .map((event) => ({ ...event, countsFrom: Math.max(event.at, arrivedAt) }));
}
