/** Follows lines from one commit to another. */

import { parsePatch } from "diff";
import type { InspectionOrder, InspectionReport } from "../../../core/model/inspection.js";
import { changesBetween } from "./changes.js";
import type { Source } from "./compare.js";

/** A line that was replaced is the one at its place among the new ones. Null if there is none. */
export function lineAfter(patch: string, line: number): number | null {
  let shift = 0;
  for (const { oldStart, lines } of parsePatch(patch).flatMap(({ hunks }) => hunks)) {
    let at = oldStart;
    const signs = lines.map((each) => each.charAt(0).replace("\\", "")).join("");
    for (const [run, deleted = "", added = ""] of signs.matchAll(/ +|(?=[-+])(-*)(\+*)/g)) {
      const length = run.startsWith(" ") ? run.length : deleted.length;
      if (line < at) return line + shift;
      if (line < at + length) return deleted && line - at >= added.length ? null : line + shift;
      at += length;
      shift += added.length - deleted.length;
    }
  }
  return line + shift;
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
