import type { Card, Draft, EventKind } from "../../model/card.js";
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
