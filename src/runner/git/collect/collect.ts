/** Turns what an author left into work in the card's own objects: a commit to push, or a draft to go on from. */

import type { Work } from "../../../core/model/runs.js";
import { oneLine } from "../../../core/text/plain.js";
import type { Checkout } from "../checkout/checkout.js";
import type { Leftover } from "../checkout/leftovers.js";
import { type Planned, publishedIn, type Start } from "../checkout/start.js";
import { readable } from "../commands/command.js";
import { hasLfs } from "../filling/extra-content.js";
import { commitsOf, type Snapshot } from "../history/draft.js";
import { commitTree, differsFromFork, isAncestor, mergeBase, treeOf } from "../history/history.js";
import type { Mirror } from "../mirror/mirror.js";
import { named } from "./faults.js";
import { floorOf, type Taken, takeSnapshot } from "./snapshot.js";
import { type Differences, submoduleFaults } from "./submodule-edits.js";
import { storeDraft, type Vetting, vet } from "./vetting.js";

interface Collecting extends Pick<Vetting, "secrets" | "submodules"> {
  leftovers: Leftover[];
  /** What the submodules had in them before the agent started. */
  inSubmodules?: Differences;
  /** The agent's home folder. */
  home: string;
  /** The work goes to a server, which puts its files in LFS. */
  relayed: boolean;
}

export interface Collected {
  /** Null if the run has left nothing that its start did not have. */
  work: Work | null;
  faults: string[];
  notes: string[];
}

export async function workAt(
  { git }: Mirror,
  { tips, start }: Planned,
  commit: string,
  isDraft = false,
): Promise<Work> {
  const { formerBases } = start;
  const fork = await mergeBase(git, commit, tips.base);
  const base = (formerBases.length > 0 ? await mergeBase(git, commit, tips.base, ...formerBases) : fork) ?? undefined;
  if (isDraft) return { commit, onto: tips.head, changed: true, base, draft: true };
  const changed = commit !== start.inherited && (await differsFromFork(git, commit, fork));
  const from = tips.head ?? base;
  const second =
    from && from !== commit && (await git.run(["rev-list", "--skip=1", "-1", commit, "--not", from, tips.base, "--"]));
  return { commit, onto: tips.head, changed, base, ...(second && { hasSeveral: true }) };
}

async function vettingOf(checkout: Checkout, start: Start, collecting: Collecting): Promise<Vetting> {
  const { git, gitDir, mirror, tips } = checkout;
  const lfs = await hasLfs(checkout);
  const { relayed } = collecting;
  return {
    ...collecting,
    ...{ mirror, git, gitDir, squash: start.squash, published: publishedIn({ tips, start }) },
    ...{ lfs: lfs && !relayed, awaitsLfs: lfs && relayed, mayPushWorkflows: mirror.branch.origin.mayPushWorkflows },
  };
}

/** Commits the loose edits. Published commits are never rewritten: after an amend, reset or rebase, one commit stands for it all. */
async function commitAll({ git, tips }: Checkout, start: Start, snapshot: Snapshot, message: string): Promise<string> {
  const { head, tree, merging } = snapshot;
  const floor = await floorOf(git, { tips, start });
  const parent = (await isAncestor(git, floor, head)) ? head : floor;
  const fork = await mergeBase(git, head, tips.base);
  const others: string[] = [];
  for (const other of new Set(fork ? [...merging, fork] : merging)) {
    if (!(await isAncestor(git, other, parent))) others.push(other);
  }
  if (others.length > 0 || tree !== (await treeOf(git, parent)))
    return commitTree(git, tree, [parent, ...others], message);
  // Commits that add up to no change are not worth a push.
  const mergedBase = fork !== null && !(await isAncestor(git, fork, floor));
  return mergedBase || start.merging.length > 0 || tree !== (await treeOf(git, floor)) ? parent : floor;
}

async function asDraft(checkout: Checkout, start: Start, collecting: Collecting, taken: Taken): Promise<Collected> {
  const { commit, notes } = await storeDraft(
    taken.snapshot,
    await vettingOf(checkout, start, collecting),
    collecting.relayed,
  );
  const work = await workAt(checkout.mirror, { tips: checkout.tips, start }, commit, true);
  return { work, faults: taken.faults, notes: [...taken.notes, ...notes] };
}

async function take(checkout: Checkout, start: Start, collecting: Collecting): Promise<Taken> {
  const { leftovers, home, submodules, inSubmodules: before = {}, secrets } = collecting;
  const taken = await takeSnapshot(checkout, start, leftovers, home);
  const inside = submodules
    ? await submoduleFaults(checkout, taken.snapshot.tree, { submodules, before, secrets })
    : [];
  const ofServices = leftovers.flatMap(({ path, fingerprint }) => (fingerprint === null ? readable(path) : []));
  const leftOut = ofServices.length > 0 ? [`What a service made is not in its work: ${named(ofServices)}.`] : [];
  return { ...taken, faults: [...taken.faults, ...inside], notes: [...taken.notes, ...leftOut] };
}

/** Collects the work of a run that did not finish. */
export async function collectDraft(checkout: Checkout, start: Start, collecting: Collecting): Promise<Collected> {
  const { git } = checkout;
  const taken = await take(checkout, start, collecting);
  const { snapshot, faults, notes } = taken;
  const before = commitsOf({ ...start, head: start.commit, unresolved: [] });
  const isAsBefore =
    String(commitsOf(snapshot)) === String(before) && snapshot.tree === (await treeOf(git, start.tree));
  if (isAsBefore) return { work: null, faults: [], notes: faults.map(oneLine) };
  return asDraft(checkout, start, collecting, { ...taken, faults: [], notes: [...notes, ...faults.map(oneLine)] });
}

/** Collects the work of a run that finished. With faults, that work is a draft. */
export async function collect(
  checkout: Checkout,
  start: Start,
  collecting: Collecting,
  message: string,
): Promise<Collected> {
  const { mirror, tips } = checkout;
  const taken = await take(checkout, start, collecting);
  const { snapshot } = taken;
  const committed = await commitAll(checkout, start, snapshot, message);
  const vetted = await vet(committed, await vettingOf(checkout, start, collecting));
  const faults = [...taken.faults, ...vetted.faults];
  const floor = await floorOf(checkout.git, { tips, start });
  const strays = taken.strays.join(", ");
  if (faults.length === 0 && strays && committed === floor) {
    const advice = `Only the branch ${mirror.branch.name} is pushed, and it is checked out now. Bring over what belongs to your work. If nothing does, just finish again.`;
    faults.push(`It handed in no change, but left work in ${strays}.\n\n${advice}`);
  }
  if (faults.length > 0) return asDraft(checkout, start, collecting, { ...taken, faults });

  const notes = [...taken.notes, ...vetted.notes];
  if (strays) notes.push(`What it left in ${strays} is not in its work.`);
  if (!(await isAncestor(checkout.git, floor, snapshot.head)))
    notes.push("It rewrote or undid published commits. They stay, and one new commit has its files.");
  const isClean =
    collecting.leftovers.length === 0 && taken.isAsLeft && (await treeOf(mirror.git, vetted.commit)) === snapshot.tree;
  if (isClean) await checkout.markClean(vetted.commit);
  return { work: await workAt(mirror, { tips, start }, vetted.commit), faults, notes };
}
