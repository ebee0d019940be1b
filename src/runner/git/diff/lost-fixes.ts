/** Tells a force-push or a revert that has taken a fix away from one that has only moved it, as a rebase does. */

import type { Fix, InspectionOrder, InspectionReport, RunChange } from "../../../core/model/inspection.js";
import type { Git } from "../commands/command.js";
import { blobAt, isAncestor } from "../history/history.js";
import { pathsBetween } from "../history/trees.js";
import { carryOver } from "../mirror/merge.js";
import type { Source } from "./compare.js";

/** The files in which `head` plainly lacks the fix, and those in which it has something else in its place. */
async function standingOf(git: Git, { from, to }: Fix, head: string): Promise<Record<"lacking" | "other", string[]>> {
  const { tree, conflicts } = await carryOver(git, from, to, head);
  const lacking = (await pathsBetween(git, head, tree)).filter((path) => !conflicts.has(path));
  return { lacking, other: [...conflicts.keys()] };
}

/** How often the file has each line. */
async function linesAt(git: Git, commit: string, path: string): Promise<Map<string, number>> {
  const blob = await blobAt(git, commit, path);
  const text = blob ? await git.run(["cat-file", "blob", blob]) : "";
  const counts = new Map<string, number>();
  for (const line of text.split("\n").flatMap((each) => each.trim() || []))
    counts.set(line, (counts.get(line) ?? 0) + 1);
  return counts;
}

/**
 * Where lines have changed around it, a fix is gone if none is left of those that it added and `before` still had.
 * One that only deleted lines is gone if one of them is back.
 */
async function hasLostLines(git: Git, { from, to }: Fix, before: string, head: string, path: string): Promise<boolean> {
  const [old, fixed, then, now] = await Promise.all([
    linesAt(git, from, path),
    linesAt(git, to, path),
    linesAt(git, before, path),
    linesAt(git, head, path),
  ]);
  const gain = (counts: Map<string, number>, line: string): number => (counts.get(line) ?? 0) - (old.get(line) ?? 0);
  const added = [...fixed.keys()].filter((line) => gain(fixed, line) > 0 && gain(then, line) > 0);
  if (added.length > 0) return added.every((line) => gain(now, line) <= 0);
  return [...old.keys()].some((line) => gain(fixed, line) < 0 && gain(then, line) < 0 && gain(now, line) >= 0);
}

/** The files of the fix that `before` had and `head` has not. A later run may have undone it on purpose. */
async function lostFiles(git: Git, fix: Fix, before: string, head: string): Promise<string[]> {
  const { lacking, other } = await standingOf(git, fix, head);
  if (lacking.length + other.length === 0) return [];
  const undone = before === fix.to ? [] : (await standingOf(git, fix, before)).lacking;
  const lost = lacking.filter((path) => !undone.includes(path));
  for (const path of other) if (await hasLostLines(git, fix, before, head, path)) lost.push(path);
  return lost;
}

/** The files in which `commit` has nothing of the fix, so that to revert it there would change nothing. */
async function revertedFiles(git: Git, { from, to }: Fix, touched: string[], commit: string): Promise<string[]> {
  const { tree, conflicts } = await carryOver(git, to, from, commit);
  const left = [...(await pathsBetween(git, commit, tree)), ...conflicts.keys()];
  // A rename has taken some of it to another file.
  return left.some((path) => !touched.includes(path)) ? [] : touched.filter((path) => !left.includes(path));
}

/** The items whose fix was reverted by commits that were added to `before`. */
async function revertedItems(
  { git, has }: Source,
  { head, lastChange }: InspectionOrder,
  fix: Fix,
  touched: string[],
  before: string,
): Promise<Fix["items"]> {
  async function goneAt(commit: string): Promise<Fix["items"]> {
    const paths = await revertedFiles(git, fix, touched, commit);
    // Commits are added all the time, so an item on none of the fix's files counts only once all of the fix is gone.
    return fix.items.filter(({ path }) =>
      path !== null && touched.includes(path) ? paths.includes(path) : paths.length === touched.length,
    );
  }
  async function goneBetween({ from, to }: RunChange): Promise<Fix["items"]> {
    const changed = await pathsBetween(git, from, to);
    const gone = touched.some((path) => changed.includes(path)) ? await goneAt(to) : [];
    const goneAlready = gone.length > 0 ? await goneAt(from) : [];
    return gone.filter((item) => !goneAlready.includes(item));
  }
  const reverted = await goneBetween({ from: before, to: head });
  const mayBeOwn = reverted.length > 0 && lastChange && (await has(lastChange.from)) && (await has(lastChange.to));
  const own = mayBeOwn ? await goneBetween(lastChange) : [];
  return reverted.filter((item) => !item.isRemoved && !(item.mayBeTakenBack && own.includes(item)));
}

/** `isForcedOut`: it took a force-push to remove some of them. */
export async function followFixes(
  source: Source,
  order: InspectionOrder,
): Promise<Pick<InspectionReport, "removed" | "restored"> & { isForcedOut: boolean }> {
  const [{ git, has }, { head, previous, fixes, lastChange }] = [source, order];
  const found = { removed: [] as number[], restored: [] as number[], isForcedOut: false };
  const last = previous !== null && fixes.length > 0 && (await has(previous)) ? previous : null;
  const isAddedTo = last !== null && (await isAncestor(git, last, head));
  const isOwnPush = isAddedTo && lastChange?.from === last && lastChange.to === head;
  for (const fix of fixes) {
    const [gone, kept] = [
      fix.items.filter(({ isRemoved }) => isRemoved),
      fix.items.filter(({ isRemoved }) => !isRemoved),
    ];
    const isSafe = fix.to === head || (isOwnPush && kept.every(({ mayBeTakenBack }) => mayBeTakenBack));
    if ((gone.length === 0 && isSafe) || !(await has(fix.to)) || !(await has(fix.from))) continue;
    const before = last === null || (await isAncestor(git, last, fix.to)) ? fix.to : last;
    const isRewritten = !(before === last ? isAddedTo : await isAncestor(git, before, head));
    const touched = await pathsBetween(git, fix.from, fix.to);
    // An item that points at one of the fix's files goes by that file. Of any other, nobody can tell which part was its fix.
    const concerns = (paths: string[], path: string | null): boolean =>
      path !== null && touched.includes(path) ? paths.includes(path) : paths.length > 0;
    const lost = isRewritten && kept.length > 0 ? await lostFiles(git, fix, before, head) : [];
    const removed = isRewritten
      ? kept.filter(({ path }) => concerns(lost, path))
      : await revertedItems(source, order, fix, touched, before);
    found.removed.push(...removed.map(({ id }) => id));
    found.isForcedOut ||= isRewritten && removed.length > 0;
    const missing = gone.length > 0 ? Object.values(await standingOf(git, fix, head)).flat() : [];
    found.restored.push(...gone.filter(({ path }) => !concerns(missing, path)).map(({ id }) => id));
  }
  return found;
}
