/** Follows lines from one commit to another. */

import { parsePatch } from "diff";
import type { InspectionOrder, InspectionReport } from "../../../core/model/inspection.js";
import type { FileChange } from "../../../core/text/diff.js";
import { type Edit, type FileMove, followLine } from "../../../core/text/moves.js";
import type { Moves, MovesWanted } from "../../../core/views/diffs.js";
import { commitsStarting } from "../history/history.js";
import { changesBetween } from "./changes.js";
import type { Source } from "./compare.js";

function editsIn(patch: string): Edit[] {
  const edits: Edit[] = [];
  for (const { oldStart, lines } of parsePatch(patch).flatMap(({ hunks }) => hunks)) {
    let at = oldStart;
    const signs = lines.map((each) => each.charAt(0).replace("\\", "")).join("");
    for (const [run, deleted = "", added = ""] of signs.matchAll(/ +|(?=[-+])(-*)(\+*)/g)) {
      if (deleted || added) edits.push([at, deleted.length, added.length]);
      at += run.length - added.length;
    }
  }
  return edits;
}

/** Null if the line is gone. */
export function lineAfter(patch: string, line: number): number | null {
  const followed = followLine(editsIn(patch), line);
  return followed.fate === "gone" ? null : followed.line;
}

/** Leaves out those whose commit is gone. */
export async function followFindings(
  { git, has }: Source,
  { head, findings }: InspectionOrder,
): Promise<InspectionReport["findings"]> {
  const followed: InspectionReport["findings"] = [];
  for (const from of new Set(findings.map((finding) => finding.head))) {
    if (!(await has(from))) continue;
    const { files } = await changesBetween(git, from, head);
    const changes = new Map(files.map((file) => [file.former_path ?? file.path, file]));
    for (const { id, path, line } of findings.filter((finding) => finding.head === from)) {
      const change = changes.get(path);
      followed.push({ id, path: change?.path ?? path, line: line && lineAfter(change?.patch ?? "", line) });
    }
  }
  return followed;
}

const moveOf = ({ path, former_path, patch }: FileChange): FileMove => ({
  from: former_path ?? path,
  to: path,
  edits: patch === null ? null : editsIn(patch),
});

/** Leaves out a commit that is gone, or since which more files have changed than a diff lists. */
export async function movesTo({ git, has }: Source, { from, to, heads }: MovesWanted): Promise<Moves> {
  const moves: Moves = {};
  if (!(await has(to))) return moves;
  for (const start of from) {
    const [commit, other] = await commitsStarting(git, start, heads);
    if (!commit || other || !(await has(commit))) continue;
    const { files, total } = await changesBetween(git, commit, to);
    if (files.length === total.files) moves[start] = files.map(moveOf);
  }
  return moves;
}
