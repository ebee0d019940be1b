/** Which commits a card's diffs compare. */

import { type Card, cardName, reviewedOf } from "../model/card.js";
import { ROLES } from "../model/roles.js";
import type { Run, Stacking, Work } from "../model/runs.js";
import type { Context } from "../ports/context.js";
import { loadCard } from "../rules/cards/lookups.js";
import { stackingOf } from "../rules/pulls/stacking.js";
import { BoardError, invalid } from "../tools/errors.js";

/** With neither, the whole published change. */
export interface DiffQuery {
  run?: number;
  unpushed?: boolean;
}

export interface WholeChange {
  kind: "whole";
  commit: string;
  /** Where it left its base, as of its last run. It serves when the base can no longer say. */
  lastBase: string | null;
  /** Set if the card is stacked, or has been. */
  stacking?: Stacking;
}

export interface OwnChange {
  kind: "own";
  commit: string;
  /** The published commits that it was built on. */
  starts: string[];
  /** Earlier unpushed work that it went on from. */
  kept: string | null;
  /** Its parents' heads, which a first run may have started with. */
  inherited: string[];
}

export type Comparison = WholeChange | OwnChange;

/** In words, why there is nothing to compare. */
export type Unavailable = { unavailable: string };

function ownChange({ commit, onto, base }: Work, kept: string | null = null, inherited: string[] = []): OwnChange {
  return { kind: "own", commit, starts: [onto, base].flatMap((start) => start ?? []), kept, inherited };
}

function wholeChange(context: Context, card: Card): Comparison | Unavailable {
  const commit = reviewedOf(card)?.commit ?? card.head;
  if (commit === null) return { unavailable: `Nothing of ${cardName(card)} has been pushed.` };
  const last = context.store.runs.of(card.id).findLast(({ state, work }) => state === "succeeded" && work?.base);
  return { kind: "whole", commit, lastBase: last?.work?.base ?? null, stacking: stackingOf(context, card) };
}

/** What the author's run before this one left unpushed, unless the card started over in between. */
function keptFor({ store }: Context, run: Run): string | null {
  const runs = store.runs.of(run.cardId);
  const before = runs.findLast(({ id, role, work }) => id < run.id && ROLES[role].writes && work);
  if (!before?.work || before.state === "succeeded") return null;
  const events = store.events.since(run.cardId, 0);
  const startOf = ({ id }: Run): number => events.findIndex(({ kind, data }) => kind === "claimed" && data.run === id);
  const between = events.slice(startOf(before), startOf(run));
  return between.some(({ kind }) => kind === "started_over") ? null : before.work.commit;
}

function runsChange(context: Context, card: Card, id: number): Comparison | Unavailable {
  const run = context.store.runs.get(id);
  if (run?.cardId !== card.id) throw new BoardError("not_found", `${cardName(card)} has no run ${id}.`);
  if (!ROLES[run.role].writes) return { unavailable: `Run ${id} is a ${run.role}'s, which changes nothing.` };
  if (!run.work) return { unavailable: `Run ${id} ${run.endedAt === null ? "is still at work" : "left no change"}.` };
  const parents =
    run.work.onto === null
      ? context.store.parents.of(card.id).flatMap((parent) => loadCard(context, parent.id).head ?? [])
      : [];
  return ownChange(run.work, keptFor(context, run), parents);
}

export function comparisonFor(context: Context, card: Card, { run, unpushed }: DiffQuery): Comparison | Unavailable {
  if (run !== undefined && unpushed) throw invalid("Ask for a run's change or for the unpushed work, not for both.");
  const comparison = run === undefined ? null : runsChange(context, card, run);
  if (card.workspace === "scratch") return { unavailable: `${cardName(card)} has no repository, and so no diff.` };
  if (!unpushed) return comparison ?? wholeChange(context, card);
  // All that a push would add, however many runs it took: someone may allow it from this.
  return card.unpushed ? ownChange(card.unpushed) : { unavailable: `${cardName(card)} has no unpushed work.` };
}
