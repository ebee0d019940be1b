import { type Context, loadCard } from "../core/context.js";
import type { Overview } from "../core/views/overview.js";
import type { Services } from "./services.js";

/** Gives `doing` to each tile that has a live run. It is from the log, which needs write access. */
export function withDoing(overview: Overview, context: Context, doingNow: Services["doingNow"]): Overview {
  for (const tile of [...overview.columns.running.cards, ...overview.columns.review.cards]) {
    const { liveRunId } = loadCard(context, tile.id);
    if (liveRunId !== null && tile.may_write) tile.doing = doingNow(liveRunId);
  }
  return overview;
}
