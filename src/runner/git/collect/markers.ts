import type { Git } from "../commands/command.js";
import { changesIn } from "../history/history.js";

const MARKER = "^(<{7,}|>{7,})( |\r?$)";

/** The files in which a commit of `range` has a marker line that no `published` version of that file has. */
export async function filesWithMarkers(git: Git, range: string[], published: string[]): Promise<string[]> {
  const marked = new Set<string>();
  for (const { blob, path, formerPath } of await changesIn(git, range, ["-M", `-G${MARKER}`])) {
    // A file may be about conflicts, and hold markers by right.
    const known = new Set<string>();
    for (const commit of published)
      for (const line of await markerLines(git, `${commit}:${formerPath}`)) known.add(line);
    if ((await markerLines(git, blob)).some((line) => !known.has(line))) marked.add(path);
  }
  return [...marked];
}

/** A file's lines that are conflict markers. Empty if there is no such file. */
async function markerLines(git: Git, blob: string): Promise<string[]> {
  const { stdout } = await git.attempt(["cat-file", "blob", blob]);
  return stdout.match(/^(<{7,}|>{7,})( .*)?$/gm) ?? [];
}
