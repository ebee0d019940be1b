import type { Card } from "../../model/card.js";
import type { Place } from "../../model/feedback.js";
import { invalid } from "../../tools/errors.js";
import type { FieldsOf } from "../commands/command.js";

type Pointer = Pick<FieldsOf["route"], "path" | "line" | "deleted" | "commit" | "hunk">;

/** Where in a diff routed feedback points, if anywhere. */
export function placeOf(card: Card, { path, line, deleted, commit, hunk }: Pointer): Place | null {
  if (line !== undefined && line < 1) throw invalid(`The line must be 1 or more, not ${line}.`, "line");
  if (deleted && line === undefined) throw invalid("Say which line was deleted.", "line");
  if (path === undefined) {
    if ((line ?? commit ?? hunk) !== undefined) throw invalid("Give the path of the file too.", "path");
    return null;
  }
  // The author's next run starts from its unpushed work.
  const newest = card.unpushed?.commit ?? card.head;
  const read = commit?.toLowerCase();
  const outdated = read !== undefined && !newest?.startsWith(read);
  const version = outdated ? { outdated, commit: read } : { commit: newest ?? undefined };
  return { path, line: line ?? null, deleted: deleted || undefined, ...version, hunk };
}
