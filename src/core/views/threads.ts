/** What the page needs to draw comments and findings at their lines, in the diff of any commit of a card. */

import type { Card } from "../model/card.js";
import type { Context } from "../ports/context.js";
import { loadCard } from "../rules/cards/lookups.js";
import { rightOn, type Viewer } from "../rules/repos/rights.js";
import type { PlaceView } from "./cards.js";
import { publishedHeads } from "./comparison.js";
import type { DiffReader, Moves } from "./diffs.js";

interface FindingThread {
  id: number;
  /** Where it was raised. */
  place: PlaceView;
  /** The items that handed it to the author. */
  feedback: number[];
}

export interface ThreadsView {
  findings: FindingThread[];
  moves: Moves;
}

function findingThreads({ store }: Context, card: Card): FindingThread[] {
  return store.findings.of(card).flatMap(({ id, path, line, head }) => {
    if (path === null) return [];
    const items = store.feedback.ofFinding(id).filter(({ cardId }) => cardId === card.id);
    const place = { path, line, deleted: false, commit: head, hunk: null };
    return { id, place, feedback: items.map((item) => item.id) };
  });
}

function readableHeads(context: Context, viewer: Viewer, card: Card): string[] {
  const works = [card.unpushed, ...context.store.runs.of(card.id).map(({ work }) => work)];
  const unpublished = rightOn(viewer, card) === "write" ? works.flatMap((work) => work?.commit ?? []) : [];
  return [...new Set([...publishedHeads(context, card), ...unpublished])];
}

/** `from` are the commits that the page's comments were written on. Those of the findings are added. */
export async function readThreads(
  context: Context,
  reader: DiffReader,
  viewer: Viewer,
  asked: { id: number; to: string; from: string[] },
): Promise<ThreadsView> {
  const card = loadCard(context, asked.id);
  const findings = findingThreads(context, card);
  const commits = new Set([...asked.from, ...findings.flatMap(({ place }) => place.commit ?? [])]);
  commits.delete(asked.to);
  const wanted = { from: [...commits], to: asked.to, heads: readableHeads(context, viewer, card) };
  const isNeeded = commits.size > 0 && wanted.heads.includes(wanted.to);
  return { findings, moves: isNeeded ? await reader.moves(card, wanted) : {} };
}
