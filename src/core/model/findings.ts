/** What a reviewer agent has found. It belongs to the pull request, and so outlasts the card that found it. */

import type { Posting } from "./feedback.js";

/** A place in the files of one commit. */
export interface Anchor {
  head: string;
  path: string;
  /** Null for a whole file, and for a line that has been deleted since. */
  line: number | null;
}

export interface Finding {
  id: number;
  cardId: number;
  repoId: number | null;
  /** Null while its card has no pull request. */
  pullNumber: number | null;
  /** The review that raised it, and the commit that it saw. */
  runId: number;
  reviewer: string;
  head: string | null;
  path: string | null;
  line: number | null;
  body: string;
  optional: boolean;
  /** Where its place is on a later commit. */
  moved: Anchor | null;
  posting: Posting | null;
  /** The profile or the login that ended it. Null while it stands. */
  resolvedBy: string | null;
}

/** On the newest commit that it has been followed to. */
export const placeOfFinding = ({ moved, path, line }: Finding): Pick<Finding, "path" | "line"> =>
  moved ? { path: moved.path, line: moved.line } : { path, line };
