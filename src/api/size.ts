import { LRUCache } from "lru-cache";
import { loadCard } from "../core/rules/cards/lookups.js";
import { judgedHead } from "../core/rules/evidence/inspection.js";
import type { Changes } from "../core/text/diff.js";
import { readDiff } from "../core/views/diffs.js";
import type { Services } from "./services.js";

const MOST_KEPT = 2000;

/** Null where the change cannot be read. */
export type SizeAnswer = { total: Changes["total"] | null };

/** Reads how large a card's change is. That costs a whole diff, so it is done once for each commit. */
export function sizeReader({ context, diffs }: Services): (id: number, unpushed: boolean) => Promise<SizeAnswer> {
  const known = new LRUCache<string, SizeAnswer>({ max: MOST_KEPT });
  return async (id, unpushed) => {
    const card = loadCard(context, id);
    const keyOf = (commit?: string | null): string => String([id, card.base, unpushed, commit]);
    const size = known.get(keyOf(unpushed ? card.unpushed?.commit : judgedHead(card)));
    if (size) return size;
    const { commit, total } = await readDiff(context, diffs, id, { unpushed });
    if (commit === null) return { total: null };
    known.set(keyOf(commit), { total });
    return { total };
  };
}
