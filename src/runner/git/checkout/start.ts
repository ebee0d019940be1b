import type { CheckoutFacts } from "../../../core/model/brief.js";
import type { Work } from "../../../core/model/runs.js";
import type { Job } from "../../ports/runner.js";
import { fields, type Git } from "../commands/command.js";
import { type Aside, NOTHING_ASIDE, readDraft, type Snapshot } from "../history/draft.js";
import { blobAt, commitTree, isAncestor, mergeBase, treeOf } from "../history/history.js";
import { pathsBetween, withPaths } from "../history/trees.js";
import { standInForBase } from "../mirror/borrowed.js";
import { combine, mergeTrees, type OpenMerge } from "../mirror/merge.js";
import type { Mirror, Tips } from "../mirror/mirror.js";

/** What an agent finds: HEAD at `commit` and the files of `tree`, which is `commit` again if nothing is uncommitted. */
export interface Start extends OpenMerge, Aside {
  /** Commits of the base that kept work was built on, and that the base may have dropped since. */
  formerBases: string[];
  /** The start's unpublished commits are to be pushed as one. */
  squash: boolean;
  /** The commit that holds the work of the card's parents, and nothing of the card's own. */
  inherited?: string;
}

export const startAt = (commit: string): Start => ({
  commit,
  tree: commit,
  merging: [],
  conflicts: new Map(),
  ...NOTHING_ASIDE,
  formerBases: [],
  squash: false,
});

export interface Planned {
  tips: Tips;
  start: Start;
}

/** A start as plain data. */
export type SavedStart = Omit<Start, "conflicts"> & { conflicts: [string, string[]][] };

export const saveStart = (start: Start): SavedStart => ({ ...start, conflicts: [...start.conflicts] });
export const restoreStart = (saved: SavedStart): Start => ({
  ...startAt(saved.commit),
  ...saved,
  conflicts: new Map(saved.conflicts),
});

/** The commits that are other people's, or on the branch already. Nothing in their history is checked or rewritten. */
export const publishedIn = ({ tips, start }: Planned): string[] => [
  ...new Set([...start.formerBases, tips.base, ...(tips.head ? [tips.head] : [])]),
];

export async function factsOf(mirror: Mirror, planned: Planned, kept?: "here" | "lost"): Promise<CheckoutFacts> {
  const { tips, start } = planned;
  const facts = {
    branch: mirror.branch.name,
    base: tips.baseName,
    head: start.commit,
    conflicts: [...start.conflicts.keys()],
  };
  if (kept !== "here") return { ...facts, kept };
  const range = [start.commit, ...start.merging, "--not", ...publishedIn(planned), "--"];
  const commits = fields(await mirror.git.run(["log", "-z", "--format=%h %s", ...range]));
  const edits = await pathsBetween(mirror.git, start.commit, start.tree);
  return { ...facts, kept: { commits, edits, branches: Object.keys(start.branches), stashes: start.stashes.length } };
}

export async function unseenBy(
  { brief, lastSeen }: Job,
  { git, branch }: Mirror,
  { head, base }: Tips,
): Promise<string[]> {
  if (head === null || lastSeen === undefined || head === lastSeen) return [];
  const range = ["--ignore-missing", head, "--not", base, ...(lastSeen ? [lastSeen] : []), "--"];
  const commits = fields(await git.run(["log", "-z", "-200", "--format=%h %an: %s", ...range]));
  return brief.role === "author" ? commits.filter((line) => !line.includes(` ${branch.identity.name}: `)) : commits;
}

const opened = (from: string | OpenMerge): Start =>
  typeof from === "string" ? startAt(from) : { ...startAt(from.commit), ...from };

/** Whoever has finished the draft's merge on the branch meanwhile has decided its conflicts. */
async function asSettled({ git, path }: Mirror, draft: Snapshot, head: string): Promise<Snapshot> {
  if (draft.unresolved.length === 0 || draft.merging.length === 0) return draft;
  for (const side of draft.merging) if (!(await isAncestor(git, side, head))) return draft;
  return {
    ...draft,
    tree: await withPaths(git, path, draft.tree, head, draft.unresolved),
    merging: [],
    unresolved: [],
  };
}

/** Uncommitted edits stay so, unless they conflict with what was pushed meanwhile. */
async function resumeDraft(mirror: Mirror, { head }: Tips, work: Work): Promise<Start> {
  const { git } = mirror;
  const draft = await readDraft(git, work.commit);
  const moved = head !== null && head !== work.onto ? head : null;
  const { head: commit, tree, merging, unresolved, ...aside } = moved ? await asSettled(mirror, draft, moved) : draft;
  // The sides of each conflict go back into the index, for `git checkout --ours` and the like.
  const sides = merging[0] && unresolved.length > 0 ? (await mergeTrees(git, commit, merging[0])).conflicts : null;
  const conflicts = new Map(unresolved.map((path): [string, string[]] => [path, sides?.get(path) ?? []]));
  if (head === null || head === work.onto) return { ...startAt(commit), tree, merging, conflicts, ...aside };

  // A rewrite of what was published counts as an edit on top of it.
  const parent = work.onto === null || (await isAncestor(git, work.onto, commit)) ? commit : work.onto;
  const whole = await combine(mirror, head, {
    ...work,
    commit: await commitTree(git, tree, [parent, ...draft.merging], "Unfinished work"),
  });
  if (typeof whole !== "string")
    return { ...opened(whole), conflicts: new Map([...conflicts, ...whole.conflicts]), ...aside };
  const committed = await combine(mirror, head, { ...work, commit: parent });
  if (typeof committed !== "string") return { ...startAt(whole), ...aside };
  return { ...startAt(committed), tree: await treeOf(git, whole), merging, conflicts, ...aside };
}

async function resume(mirror: Mirror, tips: Tips, kept: NonNullable<Job["kept"]>): Promise<Start> {
  const start = kept.draft ? await resumeDraft(mirror, tips, kept) : opened(await combine(mirror, tips.head, kept));
  return { ...start, formerBases: kept.base ? [kept.base] : [], squash: kept.squash === true };
}

/** A first run starts with its parents' work. What merges cleanly is committed, since it is not the agent's to explain. */
async function firstStart(mirror: Mirror, base: string, branches: string[]): Promise<Start> {
  const { git } = mirror;
  let start = startAt(base);
  for (const name of branches) {
    const tip = await mirror.fetchTip(name);
    if (tip === null) continue;
    const isPlain = start.merging.length === 0;
    start = isPlain && (await isAncestor(git, start.commit, tip)) ? startAt(tip) : await withMerge(git, start, tip);
    if (start.merging.length > 0 && start.conflicts.size === 0)
      start = startAt(await commitTree(git, start.tree, [start.commit, ...start.merging], `Merge ${name}`));
  }
  return start.commit === base || start.merging.length > 0 ? start : { ...start, inherited: start.commit };
}

/** `job.kept` must be readable. */
export async function planStart(
  mirror: Mirror,
  tips: Tips,
  job: Pick<Job, "kept" | "mergeBase" | "stacking" | "startsWith">,
): Promise<Start> {
  const fresh = async (): Promise<Start> =>
    tips.head ? startAt(tips.head) : firstStart(mirror, tips.base, job.startsWith ?? []);
  const start = job.kept ? await resume(mirror, tips, job.kept) : await fresh();
  if (!job.mergeBase) return start;
  const standIn = await standInForBase(mirror, start.commit, tips.base, job.stacking);
  const merged = await withMerge(mirror.git, start, tips.base, standIn);
  return standIn === tips.base ? merged : withoutDroppedFiles(mirror, merged, tips.base);
}

/** Git keeps a file that one side has edited and the other removed. One that only a dropped commit had is to go. */
async function withoutDroppedFiles({ git, path: folder }: Mirror, start: Start, base: string): Promise<Start> {
  const fork = await mergeBase(git, start.commit, base);
  const gone: string[] = [];
  for (const [path, stages] of start.conflicts) {
    const isRemoved = stages.map((stage) => stage.at(-1)).join() === "1,2";
    if (isRemoved && !(fork && (await blobAt(git, fork, path)))) gone.push(path);
  }
  return gone.length === 0 ? start : { ...start, tree: await withPaths(git, folder, start.tree, base, gone) };
}

async function withMerge(git: Git, start: Start, other: string, standIn = other): Promise<Start> {
  const isCommitted = start.tree === start.commit;
  const ours = isCommitted
    ? start.commit
    : await commitTree(git, start.tree, [start.commit, ...start.merging], "Unresolved");
  if (start.merging.includes(other) || (await isAncestor(git, standIn, ours))) return start;
  const { tree, conflicts } = await mergeTrees(git, ours, standIn);
  return {
    ...start,
    tree,
    merging: [...start.merging, other],
    conflicts: new Map([...start.conflicts, ...conflicts]),
  };
}
