/** A card's way through the two loops, read from its events. */
import type { Lane } from "../../core/model/card.js";
import type { CardView } from "../../core/views/cards.js";
import { LOOPS } from "../../core/views/narrate.js";

export interface Step {
  /** `running` covers the wait for the author as well as its work. `held` is the wait for that work to be allowed. */
  lane: Lane | "held";
  /** The loop that sent the card here. */
  by: "bounce" | "route" | null;
  from: string;
  to: string | null;
}

const isWithAuthor = (lane: Step["lane"]): boolean => lane === "ready" || lane === "running";

export function stepsOf(events: CardView["events"]): Step[] {
  const steps: Step[] = [];
  let by: Step["by"] = null;
  for (const { kind, data, at } of events) {
    const loop = (kind === "unblocked" && LOOPS[String(data.cause)]) || null;
    const last = steps.at(-1);
    by = loop ?? by;
    // A card that is routed while it is held in ready changes no lane.
    const staysReady = loop !== null && last?.lane === "ready";
    const isHeld = kind === "allow_requested";
    if (kind !== "created" && kind !== "status_changed" && !staysReady && !isHeld) continue;
    const lane = isHeld ? "held" : ((data.to ?? data.lane ?? "ready") as Lane);
    if (last && by === null && isWithAuthor(last.lane) && isWithAuthor(lane)) {
      last.lane = "running";
      continue;
    }
    if (last) last.to = at;
    steps.push({ lane, by, from: at, to: null });
    by = null;
  }
  return steps;
}
