import type { Git } from "./command.js";
import type { Start } from "./start.js";

/** The conflicted files in which `commit` has a marker line that neither side of the merge had. */
export async function filesWithMarkers(git: Git, commit: string, start: Start): Promise<string[]> {
  const marked: string[] = [];
  for (const [path, stages] of start.conflicts) {
    const left = await markerLines(git, `${commit}:${path}`);
    if (left.length === 0) continue;
    // A file may be about conflicts, and hold markers by right.
    const sides = [start.commit, ...start.merging].map((side) => `${side}:${path}`);
    const incoming = start.merging.length > 0 ? [] : stages.map((stage) => stage.split(" ")[1] ?? "");
    const known = new Set<string>();
    for (const blob of [...sides, ...incoming]) for (const line of await markerLines(git, blob)) known.add(line);
    if (left.some((line) => !known.has(line))) marked.push(path);
  }
  return marked;
}

/** Empty too if there is no such file. */
async function markerLines(git: Git, blob: string): Promise<string[]> {
  const { stdout } = await git.attempt(["cat-file", "blob", blob]);
  return stdout.match(/^(<{7,}|>{7,})( .*)?$/gm) ?? [];
}
