/** Labels, closings and reopenings, as facts. */

import { isSinceWatched } from "../../core/intake/store-facts.js";
import { anonymousTurning, type Conversation, type Sight, type Turning } from "../../core/model/facts.js";
import { isBoardLabel } from "../../core/rules/cards/lookups.js";
import { holderOf } from "../../core/rules/timeline/tenures.js";
import type { IssueEventJson, IssueJson, User } from "../payloads.js";
import { standingOf } from "../reading/access.js";
import type { RepoScope } from "../scope.js";

/** Of an issue or a pull request, oldest first. */
export const listEvents = ({ api, root }: RepoScope, number: number): Promise<IssueEventJson[]> =>
  api.list(`${root}/issues/${number}/events`);

export const hasBoardLabel = ({ context, repo }: RepoScope, { labels }: Pick<IssueJson, "labels">): boolean =>
  labels?.some((label) => isBoardLabel(context, repo, label?.name)) === true;

/** `by` is left out where GitHub does not say who did it. */
export async function turningOf(
  scope: RepoScope,
  where: Conversation,
  kind: Turning["kind"],
  { at, by, eventId = null, saw }: { at: number; by?: User; eventId?: number | null; saw?: Sight },
): Promise<Turning> {
  const standing = by === undefined ? null : await standingOf(scope, by);
  return {
    ...anonymousTurning(where, kind, at),
    key: `${kind}:${where.number}:${eventId ?? `${at}:${by?.login}`}`,
    actor: by?.login ?? null,
    standing,
    eventId,
    saw,
  };
}

/**
 * The listed events that the board lacks. A labelling counts while the label is on: the last, and any other since the
 * last that the board knows. One from another repository counts from when the issue arrived.
 */
export async function listTurnings(scope: RepoScope, where: Conversation, isLabelled: boolean): Promise<Turning[]> {
  const { context, repo } = scope;
  const events = await listEvents(scope, where.number);
  const known = context.store.facts.turningsIn(repo.id, where.number);
  const arrival = events.findLast(({ event }) => event === "transferred");
  const before = arrival ? events.slice(0, events.indexOf(arrival)) : [];
  // The closing of an issue in its former repository may have cancelled what the label had asked for there.
  const since = events.slice(before.findLastIndex(({ event }) => event === "closed") + 1);
  const labels = since.filter(
    ({ event, label }) => isLabelled && event === "labeled" && isBoardLabel(context, repo, label?.name),
  );
  const lastKnown = Math.max(0, ...known.filter(({ kind }) => kind === "label").map(({ at }) => at));
  const arrivedAt = arrival ? Date.parse(arrival.created_at) : 0;
  // An issue's first card dates from its label, so what has become of the issue since then counts too.
  const isNew = !where.isPull && holderOf(context, where) === undefined;
  const labelledAt = isNew ? Date.parse(labels.at(-1)?.created_at ?? "") : Number.NaN;
  const turnings: Turning[] = [];
  for (const each of events) {
    const { id: eventId, event, actor: by } = each;
    const at = Date.parse(each.created_at);
    if (known.some((fact) => fact.eventId === eventId)) continue;
    const isRecent = isSinceWatched(repo, at) && at >= arrivedAt;
    if (each === arrival) turnings.push(await turningOf(scope, where, "arrived", { at, eventId }));
    if (labels.includes(each) && Math.max(at, arrivedAt) >= lastKnown && (isRecent || each === labels.at(-1)))
      turnings.push({ ...(await turningOf(scope, where, "label", { at, by, eventId })), at: Math.max(at, arrivedAt) });
    else if ((isRecent || at >= Math.max(labelledAt, arrivedAt)) && (event === "closed" || event === "reopened"))
      turnings.push(await turningOf(scope, where, event, { at, by, eventId }));
  }
  return turnings;
}
