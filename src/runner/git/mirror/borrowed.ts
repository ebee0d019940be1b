/** Tells a stacked branch's own commits from those that it has borrowed. */

import type { Stacking } from "../../../core/model/runs.js";
import type { Git } from "../commands/command.js";
import { changesIn, commitTree, isAncestor, mergeBase, resolveCommit } from "../history/history.js";
import { type Commit, commitsIn } from "../history/rewrite.js";
import type { Mirror } from "./mirror.js";

export type Fetcher = Pick<Mirror, "git" | "fetchTip" | "fetchObjects">;

interface Borrowed {
  /** The newest borrowed commits. The branch's own start from these. */
  starts: string[];
  /** What it has of the branches beside its base, and its base lacks. */
  beside: string[];
  /** The starts that no branch has any more, as after a squash or a force-push. */
  dropped: string[];
}

async function besideIn(mirror: Fetcher, head: string, base: string, names: string[]): Promise<string[]> {
  const forks: string[] = [];
  for (const name of names) {
    const tip = await mirror.fetchTip(name);
    const fork = tip && (await mergeBase(mirror.git, head, tip));
    if (fork && fork !== head && !(await isAncestor(mirror.git, fork, base))) forks.push(fork);
  }
  return forks;
}

/** What the merges in `range` say they took from a lower branch. Git and GitHub's "Update branch" both quote its name. */
async function mergedFrom(git: Git, range: string[], lowers: string[]): Promise<string[]> {
  const takesLower = ({ message }: Commit): boolean => {
    const [, name] = /^Merge (?:remote-tracking )?branch '([^']+)'/.exec(message) ?? [];
    return lowers.some((lower) => `/${name}`.endsWith(`/${lower}`));
  };
  return (await commitsIn(git, ["--merges", ...range])).filter(takesLower).flatMap(({ parents }) => parents[1] ?? []);
}

const stampOf = ({ author, date, message }: Commit): string => JSON.stringify([author, date, message]);

/**
 * The first commits of `range` that are copies of `borrowed` ones, as a plain rebase leaves them. A copy keeps its author,
 * date and message, and at least one of its files.
 */
async function copiesIn(git: Git, range: string[], borrowed: string[]): Promise<string[]> {
  const originals = new Map(
    (await commitsIn(git, ["--ignore-missing", ...borrowed])).map((each) => [stampOf(each), each.id]),
  );
  const filesOf = async (commit: string): Promise<string[]> =>
    (await changesIn(git, ["-1", commit])).map(({ path, blob }) => `${blob} ${path}`);
  const commits = originals.size > 0 ? await commitsIn(git, range) : [];
  const own = new Set(commits.map(({ id }) => id));
  for (const commit of commits) {
    const original = !commit.parents.some((parent) => own.has(parent)) && originals.get(stampOf(commit));
    const files = new Set(original ? await filesOf(original) : []);
    if (original && (await filesOf(commit.id)).some((file) => files.has(file))) own.delete(commit.id);
  }
  return commits.map(({ id }) => id).filter((id) => !own.has(id));
}

export async function borrowedBy(mirror: Fetcher, head: string, base: string, stacking: Stacking): Promise<Borrowed> {
  const { git } = mirror;
  const { merged } = stacking;
  if (merged && !(await resolveCommit(git, merged))) await mirror.fetchObjects(merged);
  const stoodOn = new Set(stacking.stoodOn);
  const beside = await besideIn(mirror, head, base, stacking.beside);
  const found = [
    await mergeBase(git, head, base),
    merged && (await mergeBase(git, head, merged)),
    ...(await git.run(["rev-list", head, "--not", base, "--"])).split("\n").filter((commit) => stoodOn.has(commit)),
    ...beside,
  ].flatMap((commit) => commit || []);
  if (!stacking.wasMergedBelow) {
    found.push(...(await mergedFrom(git, [head, "--not", base, ...found], stacking.lowers)));
    found.push(...(await copiesIn(git, [head, "--not", base, ...found], [...stoodOn, "--not", base])));
  }
  const starts = found.length > 0 ? (await git.run(["merge-base", "--independent", ...found])).split("\n") : [];
  const dropped: string[] = [];
  for (const start of starts) if (!beside.includes(start) && !(await isAncestor(git, start, base))) dropped.push(start);
  return { starts, beside, dropped };
}

/** What to merge in place of `base`, so that what the base has dropped does not pass for the branch's own change. */
export async function standInForBase(mirror: Mirror, head: string, base: string, stacking?: Stacking): Promise<string> {
  const dropped = stacking ? (await borrowedBy(mirror, head, base, stacking)).dropped : [];
  if (dropped.length === 0) return base;
  return commitTree(mirror.git, `${base}^{tree}`, [base, ...dropped], "Stand-in for the base");
}
