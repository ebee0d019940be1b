import { rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { moveToLfs } from "../content/lfs-commits.js";
import { refuseLostPins, type Submodules } from "../content/submodules.js";
import { isRealFolder, readText } from "../files.js";
import type { Secrets } from "../secrets.js";
import type { Checkout } from "./checkout.js";
import type { Git } from "./command.js";
import { sanitiseGitDir, writeRefs } from "./git-dir.js";
import { commitTree, isAncestor, mergeBase, resolveCommit, sanitizeHistory, treeOf } from "./history.js";
import { refuseLeaks } from "./leaks.js";
import { type Leftover, untouched } from "./leftovers.js";
import { filesWithMarkers } from "./markers.js";
import { mergeTrees } from "./merge.js";
import { stageAll } from "./staging.js";
import type { Start } from "./start.js";

/** Where an agent left its repository. */
interface Left {
  head: string;
  branchTip: string | null;
  merging: string[];
}

interface Collecting {
  cardId: number;
  message: string;
  leftovers: Leftover[];
  secrets: Secrets;
  submodules: Submodules | undefined;
  /** Whether files are to be put in LFS. */
  lfs: boolean;
}

/** Turns what an author left into a commit in the mirror that descends from the start. Its processes must be gone. */
export async function collect(checkout: Checkout, start: Start, collecting: Collecting): Promise<string> {
  const { cardId, message, leftovers, secrets, submodules, lfs } = collecting;
  const { git, gitDir, mirror, tips } = checkout;
  if (!(await isRealFolder(checkout.path))) throw new Error("The agent removed or replaced its checkout.");
  await sanitiseGitDir(gitDir, mirror);
  await checkout.unlock();
  const left = await rememberLeft(checkout, start);
  await writeRefs(gitDir, mirror, tips, start.commit);

  const tree = await stageAll(checkout, left.head, await untouched(checkout, leftovers));
  const committed = await commitRest(checkout, start, left, tree, message);
  const marked = await filesWithMarkers(git, committed, start);
  if (marked.length > 0) throw new Error(`The agent left conflict markers in ${marked.join(", ")}.`);
  const merged = await finishMerges(git, committed, start, message);
  const published = [start.commit, tips.base, ...start.merging];
  const sanitized = await sanitizeHistory(git, merged, published);
  // Before the mirror has it, where other cards could read it.
  await refuseLeaks(git, sanitized, published, secrets);
  if (submodules) await refuseLostPins(git, sanitized, published, submodules);
  const commit = lfs ? await moveToLfs(mirror, git, sanitized, published) : sanitized;

  await mirror.receive(gitDir, commit, cardId);
  if (leftovers.length === 0 && (await treeOf(mirror.git, commit)) === tree) await checkout.markClean(commit);
  return commit;
}

/** Collecting replaces the agent's refs, and may have to start again after a crash. */
async function rememberLeft(checkout: Checkout, start: Start): Promise<Left> {
  const saved = await readText(checkout.leftPath);
  if (saved) return JSON.parse(saved);
  const left = await readLeft(checkout, start);
  await writeFile(`${checkout.leftPath}.new`, JSON.stringify(left));
  await rename(`${checkout.leftPath}.new`, checkout.leftPath);
  return left;
}

async function readLeft({ git, gitDir, mirror }: Checkout, start: Start): Promise<Left> {
  const branchTip = await resolveCommit(git, `refs/heads/${mirror.branch.name}`);
  const head = await resolveCommit(git, "HEAD");
  // With its repository gone, the agent's files still hold the merge that was open.
  if (!head && !branchTip) return { head: start.commit, branchTip, merging: start.merging };
  const merging = (await readText(join(gitDir, "MERGE_HEAD")))?.match(/^[0-9a-f]{40}$/gm) ?? [];
  return { head: head ?? branchTip ?? start.commit, branchTip, merging };
}

async function commitRest(
  checkout: Checkout,
  start: Start,
  left: Left,
  tree: string,
  message: string,
): Promise<string> {
  const { git, tips } = checkout;
  const { head, branchTip } = left;
  const allCommitted = left.merging.length === 0 && tree === (await treeOf(git, head));
  if (allCommitted && branchTip && branchTip !== head && branchTip !== start.commit) {
    // It committed on the card's branch, then went to look at the base or an older commit.
    if (head === tips.base || (await isAncestor(git, head, branchTip))) {
      return commitRest(checkout, start, { ...left, head: branchTip }, await treeOf(git, branchTip), message);
    }
  }

  // After an amend, reset or rebase, its history gives way to one commit, which keeps as much of the base as it had.
  const parent = (await isAncestor(git, start.commit, head)) ? head : start.commit;
  const fork = await mergeBase(git, head, tips.base);
  const others: string[] = [];
  for (const other of new Set(fork ? [...left.merging, fork] : left.merging)) {
    if (!(await isAncestor(git, other, parent))) others.push(other);
  }
  if (others.length > 0 || tree !== (await treeOf(git, parent))) {
    return commitTree(git, tree, [parent, ...others], message);
  }
  const mergedBase = fork !== null && !(await isAncestor(git, fork, start.commit));
  const changed = mergedBase || start.merging.length > 0 || tree !== (await treeOf(git, start.commit));
  return changed ? parent : start.commit;
}

/** Redoes a merge that the agent aborted. Only naming the parent would silently undo that side's changes. */
async function finishMerges(git: Git, tip: string, start: Start, message: string): Promise<string> {
  let commit = tip;
  for (const other of start.merging) {
    if (await isAncestor(git, other, commit)) continue;
    const { tree, conflicts } = await mergeTrees(git, commit, other);
    if (conflicts.size > 0) {
      throw new Error(`The agent abandoned the merge, which still conflicts in ${[...conflicts.keys()].join(", ")}.`);
    }
    commit = await commitTree(git, tree, [commit, other], message);
  }
  return commit;
}
