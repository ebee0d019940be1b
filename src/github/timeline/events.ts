/** Labels, closings and reopenings, as facts. */

import { eventsThatCount, type ListedEvent } from "../../core/intake/listed-events.js";
import { anonymousTurning, type Conversation, type Sight, type Turning } from "../../core/model/facts.js";
import { isBoardLabel } from "../../core/rules/cards/lookups.js";
import type { IssueEventJson, IssueJson, User } from "../payloads.js";
import { standingOf } from "../reading/access.js";
import type { RepoScope } from "../scope.js";

const KINDS: Record<string, ListedEvent["kind"]> = {
  labeled: "label",
  closed: "closed",
  reopened: "reopened",
  transferred: "arrived",
};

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

/** Those of the listed events that count, and that the board lacks. */
export async function turningsAmong(
  scope: RepoScope,
  where: Conversation,
  isLabelled: boolean,
  listed: IssueEventJson[],
): Promise<Turning[]> {
  const events = listed.flatMap(({ id, event, created_at, actor, label }) => {
    const kind = KINDS[event];
    return kind ? [{ eventId: id, kind, at: Date.parse(created_at), by: actor, label: label?.name }] : [];
  });
  const turnings: Turning[] = [];
  for (const event of eventsThatCount(scope.context, scope.repo, { ...where, isLabelled }, events))
    turnings.push({ ...(await turningOf(scope, where, event.kind, event)), at: event.countsFrom });
  return turnings;
}

export const listTurnings = async (scope: RepoScope, where: Conversation, isLabelled: boolean): Promise<Turning[]> =>
  turningsAmong(scope, where, isLabelled, await listEvents(scope, where.number));
