import { apply } from "../core/door/apply.js";
import { CLOCK } from "../core/model/actors.js";
import type { Context } from "../core/ports/context.js";
import { loadCard } from "../core/rules/cards/lookups.js";
import { DAY_MS } from "../core/tools/clock.js";
import type { Log } from "../core/tools/log.js";
import type { Runner } from "../runner/ports/runner.js";

/** For so long an answerer's conversation is kept, for a follow-up to resume, and a completed card's unpushed work, for an undo. */
const FOLLOW_UP_MS = 7 * DAY_MS;

/** Removes the checkouts of finished cards. One that cannot be removed is logged, and left. */
export async function discardFinished(context: Context, runner: Runner, log: Log): Promise<void> {
  try {
    for (;;) {
      const id = context.store.cards.nextFinishedOnDiskId(context.clock.now() - FOLLOW_UP_MS);
      if (id === undefined) return;
      await runner
        .discard(id, loadCard(context, id).lane === "done")
        .catch((err: unknown) => log.warn({ err, card: id }, "checkout was not removed"));
      apply(context, CLOCK, id, { name: "checkout_removed" });
    }
  } catch (err) {
    log.error({ err }, "cannot write to the board");
  }
}
