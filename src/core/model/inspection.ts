/** What git tells the board of a card's head. */

import type { Noteworthy } from "../text/noteworthy.js";
import type { Anchor } from "./findings.js";
import type { Stacking } from "./runs.js";

/** One run's change, which it said has fixed some items. */
export interface Fix {
  from: string;
  to: string;
  /** Each with the file that it points at. */
  items: { id: number; path: string | null; isRemoved: boolean }[];
}

/** What git is to tell of a card's head. */
export interface InspectionOrder {
  head: string;
  /** Where the head left its base, if the run that made it has said. */
  fork: string | null;
  /** The same for the card's last run, for when the base can no longer tell. */
  lastBase: string | null;
  stacking?: Stacking;
  /** The last head whose change could be read. */
  previous: string | null;
  fixes: Fix[];
  findings: (Anchor & { id: number })[];
}

export interface InspectionReport {
  /** Null if the change cannot be read. */
  noteworthy: Noteworthy[] | null;
  /** The items whose fix has gone, and those whose fix is back. */
  removed: number[];
  restored: number[];
  /** The login of whoever force-pushed, where GitHub tells. */
  rewrittenBy?: string;
  findings: (Omit<Anchor, "head"> & { id: number })[];
}

export interface Inspection extends Pick<InspectionReport, "noteworthy"> {
  cardId: number;
  /** The last head that was inspected. Null once the branch has been reset to it, which may have taken a fix away. */
  head: string | null;
  /** The last head whose change could be read. */
  lastRead: string | null;
}
