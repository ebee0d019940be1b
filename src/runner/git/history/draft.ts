/**
 * A draft is the state of a checkout as one commit, so that it can be stored and sent like any other. Its tree has the
 * files. Its message lists what its parents are.
 */

import { z } from "zod";
import { isBranchName } from "../../../core/rules/pulls/rules.js";
import type { Git } from "../commands/command.js";
import { commitsIn } from "./rewrite.js";

/** What is in a repository beside its work. */
export interface Aside {
  /** The other branches' tips, by name. */
  branches: Record<string, string>;
  /** The stashes, oldest first. */
  stashes: string[];
  /** The folders that are repositories of their own. Their files are in the tree as plain ones. */
  nested: string[];
}

export const NOTHING_ASIDE: Aside = { branches: {}, stashes: [], nested: [] };

export interface Snapshot extends Aside {
  head: string;
  /** The working files. */
  tree: string;
  /** The other sides of a merge that the board began, and the files in which it conflicted. */
  merging: string[];
  unresolved: string[];
}

const id = z.string().regex(/^[0-9a-f]{40}$/);
const path = z.string().refine((text) => text.split("/").every((part) => !/^\.{0,2}$|^\.git$|\0/i.test(part)));

/** A job on Actions writes drafts too, so nothing in one is trusted. */
const listing = z.object({
  head: id,
  merging: z.array(id),
  unresolved: z.array(path),
  branches: z.record(z.string().refine(isBranchName), id),
  stashes: z.array(id),
  nested: z.array(path),
});

export const commitsOf = ({ head, merging, branches, stashes }: Omit<Snapshot, "tree">): string[] => [
  ...new Set([head, ...merging, ...Object.values(branches), ...stashes]),
];

export function writeDraft(git: Git, snapshot: Snapshot): Promise<string> {
  const parents = commitsOf(snapshot).flatMap((parent) => ["-p", parent]);
  return git.run(["commit-tree", ...parents, snapshot.tree], { input: JSON.stringify(listing.parse(snapshot)) });
}

export async function readDraft(git: Git, commit: string): Promise<Snapshot> {
  const [draft] = await commitsIn(git, ["-1", commit]);
  const listed = listing.parse(JSON.parse(draft?.message ?? ""));
  if (!draft || commitsOf(listed).some((each) => !draft.parents.includes(each)))
    throw new Error(`${commit} is no draft.`);
  return { ...listed, tree: draft.tree };
}
