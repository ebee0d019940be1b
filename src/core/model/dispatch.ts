import type { Backoff, Hold } from "./holds.js";
import type { RunnerName } from "./settings.js";

/** The dispatcher's notes on a card: when its next run may start, and what it waits for. */
export interface DispatchNote {
  cardId: number;
  backoff: Backoff | null;
  /** The window in which further feedback joins the same run. */
  settling: Readonly<{ since: number; until: number }> | null;
  /** The hold that the dispatcher last announced. */
  heldFor: Hold["reason"] | null;
  /** When the dispatcher must next look at the card. */
  wakeAt: number | null;
  /** Whether only a free slot is missing. */
  queued: boolean;
  /** Whose slot that is. */
  runner: RunnerName;
}
