/** Compares trees, and edits them through an index. */

import { fields, type Git, NO_OBJECT, nulSeparated, RAW } from "../commands/command.js";
import { withTempIndex } from "../commands/temp-index.js";

/** The paths at which two trees or commits differ. */
export const pathsBetween = async (git: Git, one: string, other: string, encoding?: typeof RAW): Promise<string[]> =>
  fields(await git.run(["diff-tree", "-r", "-z", "--name-only", one, other, "--"], encoding));

export async function updateIndex(git: Git, flags: string[], paths: string[], form = "--stdin"): Promise<void> {
  if (paths.length === 0) return;
  await git.run(["update-index", ...flags, "-z", form], {
    input: nulSeparated(paths),
    // These objects need no sync, since the mirror's copy is the durable one.
    config: { "core.fsync": "none" },
  });
}

/** `tree`, with `paths` as they are in `other`. */
export async function withPathsFrom(git: Git, tree: string, other: string, paths: string[]): Promise<string> {
  const wanted = new Set(paths);
  const theirs = fields(await git.run(["ls-tree", "-rz", other], RAW)).filter((entry) =>
    wanted.has(entry.slice(entry.indexOf("\t") + 1)),
  );
  return editTree(git, tree, paths, theirs);
}

/** `entries` are as `ls-tree` prints them. It uses the index that `git` has. */
export async function editTree(git: Git, tree: string, removed: string[], entries: string[]): Promise<string> {
  await git.run(["read-tree", tree]);
  const removals = removed.map((path) => `0 ${NO_OBJECT}\t${path}`);
  await updateIndex(git, ["--add", "--replace"], [...removals, ...entries], "--index-info");
  return git.run(["write-tree"]);
}

/** As `withPathsFrom`, for paths as a merge names them, with an index of its own in `folder`. */
export function withPaths(git: Git, folder: string, tree: string, other: string, paths: string[]): Promise<string> {
  const raw = paths.map((path) => Buffer.from(path).toString(RAW.encoding));
  return withTempIndex(git, folder, (indexed) => withPathsFrom(indexed, tree, other, raw));
}
