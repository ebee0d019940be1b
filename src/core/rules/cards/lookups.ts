import { type Card, type Draft, type EventKind, planOf, type Stop } from "../../model/card.js";
import type { DispatchNote } from "../../model/dispatch.js";
import { isFinished } from "../../model/lanes.js";
import type { Pull } from "../../model/pulls.js";
import type { Repo } from "../../model/repos.js";
import type { Run } from "../../model/runs.js";
import type { Settings } from "../../model/settings.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { noSuchCard } from "../../tools/errors.js";

export function loadCard({ store }: Context, id: number): Card {
  const card = store.cards.get(id);
  if (!card) throw noSuchCard(id);
  return card;
}

/** Appends to the card's events, and returns the event's place in the order. */
export function record(
  context: WriteContext,
  card: Draft,
  kind: EventKind,
  data: Record<string, unknown> = {},
): number {
  card.updatedAt = context.clock.now();
  const { seq } = context.store.events.add({ cardId: card.id, kind, at: card.updatedAt, data });
  card.lastSeq = seq;
  return seq;
}

export function liveRun({ store }: Context, card: Card): Run | undefined {
  return card.liveRunId === null ? undefined : store.runs.get(card.liveRunId);
}

/** The author's run, while its work is on its way to the branch. */
export function publishingRun(context: Context, card: Card): Run | undefined {
  const run = liveRun(context, card);
  return run?.state === "publishing" ? run : undefined;
}

export function repoOf({ store }: Context, card: Pick<Card, "repoId">): Repo | undefined {
  return card.repoId === null ? undefined : store.repos.get(card.repoId);
}

export function settingsOf({ config }: Context, repo: Repo | undefined): Settings {
  const settings = { ...config.defaults, ...repo?.overrides };
  // The edit that broke the file may have been meant to trust less.
  return repo?.settingsError ? { ...settings, trusted_bots: [], adopt_from: [], hold_stranger_code: true } : settings;
}

export const settingsFor = (context: Context, card: Pick<Card, "repoId">): Settings =>
  settingsOf(context, repoOf(context, card));

export function pullOf({ store }: Context, { repoId, pullNumber }: Card): Pull | null {
  return (repoId !== null && pullNumber !== null && store.pulls.get(repoId, pullNumber)) || null;
}

export function openPullOf(context: Context, card: Card): Pull | null {
  const pull = pullOf(context, card);
  return pull?.state === "open" ? pull : null;
}

export const hasOpenPull = (context: Context, card: Card): boolean => openPullOf(context, card) !== null;

export const isMerged = (context: Context, card: Card): boolean => pullOf(context, card)?.state === "merged";

/** Whether an agent of this card can still act on what is said. */
export const takesFeedback = (context: Context, card: Card): boolean =>
  !isFinished(card) &&
  card.kind !== "review" &&
  card.kind !== "question" &&
  !planOf(card)?.acceptedBy &&
  !isMerged(context, card);

/** The open pull request is the conversation; until there is one, the issue is. */
export function conversationOf(context: Context, card: Card): number | null {
  return card.issue === null || hasOpenPull(context, card) ? card.pullNumber : card.issue;
}

export const noteOf = ({ store }: Context, card: Card): DispatchNote => store.notes.of(card.id);

export function amendNote({ store }: WriteContext, card: Card, changes: Partial<Omit<DispatchNote, "cardId">>): void {
  store.notes.amend(card.id, changes);
}

export const appNamesOf = ({ store }: Context): string[] => [
  store.board.get()?.appSlug?.toLowerCase() ?? "kanbounce",
  "kanbounce",
];

export const isBoardLabel = (context: Context, repo: Repo, name: string | undefined): boolean =>
  name?.toLowerCase() === settingsOf(context, repo).label.toLowerCase();

/** When the board recorded the stop, by its own clock. */
export const stoppedAt = ({ store }: Context, card: Card, { seq }: Stop): number =>
  store.events.since(card.id, seq - 1)[0]?.at ?? 0;

/** GitHub has closed its pull request with the merged branch below it, and reopens no such one. */
export function awaitsReplacement(context: Context, card: Card): boolean {
  const pull = card.unstackFrom === null || isFinished(card) ? null : pullOf(context, card);
  return pull?.state === "closed" && pull.lostBase;
}
