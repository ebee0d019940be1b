/** Follows a line from one commit to another. */

export const MOST_COMMITS_FOLLOWED = 100;

/** From the old version's line `start`, so many lines were deleted, and so many added in their place. */
export type Edit = [start: number, deleted: number, added: number];

/** What became of one file that changed. */
export interface FileMove {
  from: string;
  to: string;
  /** In order. Null if they are past the limit of a diff. */
  edits: Edit[] | null;
}

export interface FollowedLine {
  /** For one that is gone, the last line before where it would be. */
  line: number;
  /** A line that was replaced is the one at its place among the new ones. It is gone if there is none. */
  fate: "same" | "replaced" | "gone";
}

export function followLine(edits: Edit[], line: number): FollowedLine {
  let shift = 0;
  for (const [start, deleted, added] of edits) {
    if (line < start) break;
    if (line < start + deleted) {
      const isGone = line - start >= added;
      return isGone ? { line: start + shift + added - 1, fate: "gone" } : { line: line + shift, fate: "replaced" };
    }
    shift += added - deleted;
  }
  return { line: line + shift, fate: "same" };
}
