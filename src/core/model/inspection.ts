/** What git tells the board of a card's head. */

import type { Noteworthy } from "../text/noteworthy.js";
import type { Anchor } from "./findings.js";
import type { Stacking } from "./runs.js";

/** What one run changed. */
export interface RunChange {
  from: string;
  to: string;
}

/** A change that its run said has fixed some items. */
export interface Fix extends RunChange {
  items: {
    id: number;
    /** The file that it points at. */
    path: string | null;
    isRemoved: boolean;
    /** The author's last run may have been asked to revert it. */
    mayBeTakenBack: boolean;
  }[];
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
  /** The change of the author's last run. */
  lastChange: RunChange | null;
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
