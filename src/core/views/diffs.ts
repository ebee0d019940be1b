import type { Card } from "../model/card.js";
import type { Context } from "../ports/context.js";
import { loadCard } from "../rules/cards/lookups.js";
import { gateHold } from "../rules/pulls/gate.js";
import { type Changes, cautionsOf, type DiffView, omittedFrom } from "../text/diff.js";
import type { FileMove } from "../text/moves.js";
import { type Comparison, comparisonFor, type DiffQuery, type Unavailable } from "./comparison.js";

export interface MovesWanted {
  /** Commits' ids, or their starts. Each counts only if it is one of `heads`, or in their history. */
  from: string[];
  to: string;
  heads: string[];
}

/** For each commit that could be followed, as it was asked for, the files that have changed since. */
export type Moves = Record<string, FileMove[]>;

/** What a diff needs of git, and of the machine's secrets. */
export interface DiffReader {
  read(card: Card, comparison: Comparison): Promise<Changes | Unavailable>;
  moves(card: Card, wanted: MovesWanted): Promise<Moves>;
  redact<Data>(data: Data): Data;
}

function noDiff({ unavailable }: Unavailable): DiffView {
  const nothing = { total: { files: 0, added: 0, deleted: 0 }, files: [], notes: [], cautions: [] };
  return { commit: null, from: null, awaits_allow: false, unavailable, complete: false, ...nothing };
}

export async function readDiff(context: Context, reader: DiffReader, id: number, query: DiffQuery): Promise<DiffView> {
  const card = loadCard(context, id);
  const comparison = comparisonFor(context, card, query);
  if ("unavailable" in comparison) return noDiff(comparison);
  const { kind, commit } = comparison;
  const awaits_allow = query.unpushed === true && gateHold(context, card)?.commit === commit;
  const found = await reader.read(card, comparison);
  if ("unavailable" in found) return noDiff(found);
  const files = kind === "own" ? reader.redact(found.files) : found.files;
  const changes = { ...found, files };
  const cautions = cautionsOf(changes, JSON.stringify(files) !== JSON.stringify(found.files));
  return { commit, awaits_allow, unavailable: null, complete: omittedFrom(changes) === 0, cautions, ...changes };
}
