/** Which commits a card's diffs compare. */

import { type Card, cardName, reviewedOf } from "../model/card.js";
import { ROLES } from "../model/roles.js";
import type { Run, Stacking, Work } from "../model/runs.js";
import type { Context } from "../ports/context.js";
import { loadCard } from "../rules/cards/lookups.js";
import { judgedHead } from "../rules/evidence/inspection.js";
import { stackingOf } from "../rules/pulls/stacking.js";
import { BoardError, invalid } from "../tools/errors.js";

/** With none, the whole published change. */
export interface DiffQuery {
  run?: number;
  unpushed?: boolean;
  /** A commit's id, or its start. */
  since?: string;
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

/** What the whole change has gained since an earlier commit. */
export interface News extends Omit<WholeChange, "kind"> {
  kind: "news";
  /** Lower-case hex digits. It counts only if it is one of `heads`, or in their history. */
  since: string;
  heads: string[];
}

export type Comparison = WholeChange | OwnChange | News;

/** In words, why there is nothing to compare. */
export type Unavailable = { unavailable: string };

function ownChange({ commit, onto, base }: Work, kept: string | null = null, inherited: string[] = []): OwnChange {
  return { kind: "own", commit, starts: [onto, base].flatMap((start) => start ?? []), kept, inherited };
}

function wholeChange(context: Context, card: Card): WholeChange | Unavailable {
  const commit = judgedHead(card);
  if (commit === null) return { unavailable: `Nothing of ${cardName(card)} has been pushed.` };
  const last = context.store.runs.of(card.id).findLast(({ state, work }) => state === "succeeded" && work?.base);
  return { kind: "whole", commit, lastBase: last?.work?.base ?? null, stacking: stackingOf(context, card) };
}

/** The commits at which its branch has stood, which anyone who can see the card may read. */
export function publishedHeads({ store }: Context, card: Card): string[] {
  const told = store.events
    .ofKinds(card.id, "head_changed", "review_asked")
    .map(({ kind, data }) => (kind === "head_changed" ? data.head : data.commit));
  return [...new Set([...told, card.head, reviewedOf(card)?.commit])].filter((head) => typeof head === "string");
}

function news(context: Context, card: Card, since: string): News | Unavailable {
  const whole = wholeChange(context, card);
  return "unavailable" in whole ? whole : { ...whole, kind: "news", since, heads: publishedHeads(context, card) };
}

/** What the author's run before this one left unpushed, unless the card started over in between. */
function keptFor({ store }: Context, run: Run): string | null {
  const runs = store.runs.of(run.cardId);
  const before = runs.findLast(({ id, role, work }) => id < run.id && ROLES[role].writes && work);
  if (!before?.work || before.state === "succeeded") return null;
  const events = store.events.ofKinds(run.cardId, "claimed", "started_over");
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

export function comparisonFor(context: Context, card: Card, query: DiffQuery): Comparison | Unavailable {
  const { run, unpushed, since } = query;
  if (since !== undefined && (run !== undefined || unpushed))
    throw invalid("`since` is for the published change, so it cannot go with `run` or `unpushed`.", "since");
  if (run !== undefined && unpushed) throw invalid("Ask for a run's change or for the unpushed work, not for both.");
  const comparison = run === undefined ? null : runsChange(context, card, run);
  if (card.workspace === "scratch") return { unavailable: `${cardName(card)} has no repository, and so no diff.` };
  if (since !== undefined) return news(context, card, since);
  if (!unpushed) return comparison ?? wholeChange(context, card);
  // All that a push would add, however many runs it took: someone may allow it from this.
  return card.unpushed ? ownChange(card.unpushed) : { unavailable: `${cardName(card)} has no unpushed work.` };
}
