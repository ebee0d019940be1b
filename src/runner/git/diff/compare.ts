/** Finds the two ends of a card's diff. It works in the mirror, which has none of the repository's configuration. */
import { existsSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import type { Changes } from "../../../core/text/diff.js";
import { shortSha } from "../../../core/text/plain.js";
import { BoardError, invalid, Outage } from "../../../core/tools/errors.js";
import type { Comparison, News, OwnChange, Unavailable, WholeChange } from "../../../core/views/comparison.js";
import type { Branch } from "../../ports/runner.js";
import { remove } from "../../tools/files.js";
import { type Git, quoted } from "../commands/command.js";
import { callOrigin, unlessRefused } from "../commands/remote.js";
import { commitsStarting, commitTree, isAncestor, mergeBase, resolveCommit } from "../history/history.js";
import { borrowedBy, type Fetcher } from "../mirror/borrowed.js";
import { carryOver, mergeTrees } from "../mirror/merge.js";
import { FETCH } from "../mirror/mirror.js";
import type { Mirrors } from "../mirror/mirrors.js";
import { changesBetween } from "./changes.js";

/** This wait is shorter than the command line waits for an answer. */
const PATIENCE_MS = 50_000;

export interface Source {
  git: Git;
  branch: Branch;
  /** Fetches the base's tip. Null if there is no such branch. */
  baseTip(): Promise<string | null>;
  /** Whether the commit is here, or could be fetched. */
  has(commit: string): Promise<boolean>;
  fetching: Omit<Fetcher, "git">;
}

/** `tree` is compared. It differs from the commit `from` if something was merged in. */
type Start = Pick<Changes, "from" | "notes"> & { tree: string };

const gone = (commit: string): Unavailable => ({
  unavailable: `The commit ${shortSha(commit)} is no longer on this machine or in the repository, so this change cannot be shown.`,
});

/** Where `commit` forked from the line of `tip`, going by the merge that brought it back. Null after a fast-forward. */
async function forkBeforeMerge(git: Git, commit: string, tip: string): Promise<string | null> {
  const later = await git.run(["rev-list", "--first-parent", "--ancestry-path", `${commit}..${tip}`, "--"]);
  const fork = later && (await mergeBase(git, commit, `${later.split("\n").at(-1)}^`));
  return fork && fork !== commit ? fork : null;
}

export async function startOfWhole(source: Source, whole: WholeChange): Promise<Start | Unavailable> {
  const { git, branch, baseTip, has } = source;
  const { commit, lastBase, stacking } = whole;
  const notes: string[] = [];
  const tip = await baseTip().catch((error: unknown) => {
    if (!(error instanceof Outage) || !lastBase) throw error;
    notes.push("The repository cannot be reached, so this is against the base as the last run had it.");
    return null;
  });
  if (!(await has(commit))) return gone(commit);
  if (tip && stacking && !(await isAncestor(git, commit, tip))) {
    const { starts } = await borrowedBy({ ...source.fetching, git }, commit, tip, stacking);
    const own = starts.filter((start) => start !== commit);
    if (own.length > 0) return startOfOwn(source, { kind: "own", commit, starts: own, kept: null, inherited: [] });
  }
  // With no base named, the tip is that of whatever a local repository has checked out just now.
  const bases = tip ? [tip] : [];
  if (branch.base === null && lastBase && (await has(lastBase))) bases.push(lastBase);
  const fork = tip && (await mergeBase(git, commit, ...bases));
  const found = tip && fork === commit ? await forkBeforeMerge(git, commit, tip) : fork;
  const from = found ?? (lastBase && (await has(lastBase)) ? await mergeBase(git, commit, lastBase) : null);
  if (from) return { from, tree: from, notes };
  return {
    unavailable: `Where ${shortSha(commit)} left its base can no longer be told, so its change cannot be shown.`,
  };
}

/** What the work started from: its starts merged, so that a merge of the base shows only as what it resolved. */
async function startOfOwn({ git, has }: Source, own: OwnChange): Promise<Start | Unavailable> {
  const { commit, kept, inherited } = own;
  for (const each of [commit, ...own.starts]) if (!(await has(each))) return gone(each);
  const starts = [...own.starts];
  const notes: string[] = [];
  if (kept && (await has(kept))) starts.unshift(kept);
  else if (kept) notes.push("This includes what an earlier run left unpushed, which can no longer be told apart.");
  for (const head of inherited)
    if ((await resolveCommit(git, head)) && (await isAncestor(git, head, commit))) starts.push(head);

  let [from] = starts;
  if (!from) return { unavailable: `What ${shortSha(commit)} was built on is not known.` };
  let tree = from;
  for (const other of starts.slice(1)) {
    if (await isAncestor(git, other, tree)) continue;
    if (await isAncestor(git, tree, other)) from = tree = other;
    else tree = await commitTree(git, (await mergeTrees(git, tree, other)).tree, [tree, other], "Start");
  }
  if (tree !== from) notes.push("What was merged in is left out, but for how its conflicts were resolved.");
  return { from, tree, notes };
}

/** The mirror has unpushed work and other cards' too. Those get the same answer as a commit that does not exist. */
async function commitNamed(git: Git, { since, heads }: News): Promise<string> {
  const [found, other] = await commitsStarting(git, since, heads);
  if (!found) throw new BoardError("not_found", `The card's branch has not had a commit ${since}.`, "since");
  if (other) throw invalid(`Several of the card's commits start with ${since}. Give more of its digits.`, "since");
  return found;
}

/** Where a commit that the branch no longer has left its base. Null if that is in the history that the branch kept. */
async function droppedFork(source: Source, news: News, since: string): Promise<string | null> {
  const then = await startOfWhole(source, { ...news, kind: "whole", commit: since });
  return "tree" in then && !(await isAncestor(source.git, then.tree, news.commit)) ? then.tree : null;
}

/** The change as it was, made once more on the base as it is, so that what the base brought is no news. */
async function startOfNews(source: Source, news: News): Promise<Start | Unavailable> {
  const { git, has } = source;
  const now = await startOfWhole(source, { ...news, kind: "whole" });
  if ("unavailable" in now) return now;
  const from = await commitNamed(git, news);
  if (from === news.commit) return { from, tree: from, notes: [`Nothing is new since ${shortSha(from)}.`] };
  if (!(await has(from))) return gone(from);
  const isKept = await isAncestor(git, from, news.commit);
  const notes = isKept ? now.notes : [...now.notes, `The branch has been rewritten since ${shortSha(from)}.`];
  const fork = (isKept ? null : await droppedFork(source, news, from)) ?? (await mergeBase(git, from, now.tree));
  if (fork === null || fork === now.tree) return { from, tree: from, notes };
  const { tree } = await carryOver(git, fork, from, now.tree);
  return { from, tree, notes: [...notes, "What the base brought is left out, but for how conflicts were resolved."] };
}

function startOf(source: Source, wanted: Comparison): Promise<Start | Unavailable> {
  if (wanted.kind === "news") return startOfNews(source, wanted);
  return wanted.kind === "whole" ? startOfWhole(source, wanted) : startOfOwn(source, wanted);
}

async function sourceFor(mirrors: Mirrors, branch: Branch, scratch: string, signal?: AbortSignal): Promise<Source> {
  // The mirror is opened for no card, so that nothing is left on disk for one that is finished.
  const cardless = { ...branch, cardId: undefined, commit: undefined };
  const mirror = await mirrors.open(cardless, signal);
  const own = branch.cardId === undefined ? [] : [mirrors.objectsOf(branch.cardId)].filter(existsSync);
  const git = mirror.git.with({
    GIT_OBJECT_DIRECTORY: scratch,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: [...mirror.objectFolders, ...own].map(quoted).join(delimiter),
  });
  let tip: Promise<string | null> | undefined;
  // The fetch has no time limit, or a large repository's first fetch would start again at each try.
  const fetchBase = async (): Promise<string> => (await (await mirrors.open(cardless)).fetch()).base;
  const baseTip = (): Promise<string | null> => (tip ??= fetchBase().catch(unlessRefused));
  async function has(commit: string): Promise<boolean> {
    if (await resolveCommit(git, commit)) return true;
    // The base's history goes into the mirror, and stays. The commit may never have been published, so it stays out.
    await baseTip();
    return (await callOrigin(git, branch.origin, [...FETCH], [commit]).catch(unlessRefused)) !== null;
  }
  const fetching = { fetchTip: mirror.fetchTip.bind(mirror), fetchObjects: mirror.fetchObjects.bind(mirror) };
  return { git, branch, baseTip, has, fetching };
}

/** What is fetched or made for `read` is gone afterwards. */
export async function withSource<T>(
  mirrors: Mirrors,
  branch: Branch,
  signal: AbortSignal | undefined,
  read: (source: Source) => Promise<T>,
): Promise<T> {
  const scratch = await mkdtemp(join(tmpdir(), "kanbounce-diff-"));
  try {
    return await read(await sourceFor(mirrors, branch, scratch, signal));
  } finally {
    await remove(scratch);
  }
}

/** As `withSource`, for someone who waits for the answer. */
export function inTime<T>(mirrors: Mirrors, branch: Branch, read: (source: Source) => Promise<T>): Promise<T> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const hasOwnObjects = (): boolean => branch.cardId !== undefined && existsSync(mirrors.objectsOf(branch.cardId));
  const hadOwnObjects = hasOwnObjects();
  return withSource(mirrors, branch, signal, read).catch((error: unknown) => {
    // A card that has just finished loses its own objects, but the repository has its commits.
    if (hadOwnObjects && !hasOwnObjects() && !signal.aborted) return inTime(mirrors, branch, read);
    throw signal.aborted ? new Outage("The diff took too long to make. Try again, or read it with git.") : error;
  });
}

export function compare(mirrors: Mirrors, branch: Branch, wanted: Comparison): Promise<Changes | Unavailable> {
  return inTime(mirrors, branch, async (source) => {
    const start = await startOf(source, wanted);
    if ("unavailable" in start) return start;
    return { from: start.from, notes: start.notes, ...(await changesBetween(source.git, start.tree, wanted.commit)) };
  });
}
