/** What a tree says of its submodules. */

import { fields, type Git } from "../commands/command.js";
import { unlessRefused } from "../commands/remote.js";
import { configIn } from "./sources.js";

export interface Submodules {
  /** By path from the top, the mirror that each reads its objects from. */
  filled: Record<string, string>;
  empty: string[];
}

/** By path, the commits that a tree pins. */
export async function gitlinks(git: Git, tree: string): Promise<Map<string, string>> {
  const entries = fields(await git.run(["ls-tree", "-rdz", tree])).map((entry) =>
    /^160000 commit (\w+)\t(.+)$/s.exec(entry),
  );
  return new Map(entries.flatMap((match) => (match?.[1] && match[2] ? [[match[2], match[1]] as const] : [])));
}

/** The paths that a tree's .gitmodules names. A file that cannot be read names none. */
export async function submodulePaths(git: Git, tree: string): Promise<Set<string>> {
  const config = await configIn(git, tree, ".gitmodules").catch(unlessRefused);
  return new Set(
    [...(config ?? [])].flatMap(([key, path]) =>
      /^submodule\..+\.path$/.test(key) && path ? path.replace(/\/+$/, "") : [],
    ),
  );
}

/** A commit made inside a submodule goes nowhere, and pinning it would break every later checkout. */
export async function isLostPin(git: Git, path: string, pinned: string, { filled }: Submodules): Promise<boolean> {
  const mirror = Object.hasOwn(filled, path) ? filled[path] : undefined;
  return (
    mirror !== undefined && (await git.attempt(["cat-file", "-e", pinned], { env: { GIT_DIR: mirror } })).code !== 0
  );
}
