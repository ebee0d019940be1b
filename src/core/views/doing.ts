import type { Context } from "../ports/context.js";
import { liveRun, loadCard } from "../rules/cards/lookups.js";
import { describePhase } from "../rules/runs/phases.js";
import type { Overview } from "./overview.js";

/** Gives `doing` to each tile that has a live run. That is its phase, or else from the log, which needs write access. */
export function withDoing(overview: Overview, context: Context, doingNow: (runId: number) => string | null): Overview {
  for (const tile of [...overview.columns.running.cards, ...overview.columns.review.cards]) {
    const run = liveRun(context, loadCard(context, tile.id));
    const phase = run && describePhase(run);
    if (run && (phase || tile.may_write)) tile.doing = phase || doingNow(run.id);
  }
  return overview;
}
