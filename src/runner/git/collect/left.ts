/** Where an agent left its repository. Collecting replaces its refs, and may have to start again, so this is noted first. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { isBranchName } from "../../../core/rules/pulls/rules.js";
import { readText, writeWhole } from "../../tools/files.js";
import type { Checkout } from "../checkout/checkout.js";
import type { Start } from "../checkout/start.js";
import { fields } from "../commands/command.js";
import { resolveCommit } from "../history/history.js";

const MOST_ASIDE = 50;
const ID = /^[0-9a-f]{40}$/gm;
const REFLOG_ID = /(?<=^[0-9a-f]{40} )[0-9a-f]{40}/gm;

export interface Left {
  head: string;
  /** Null if the card's branch was deleted or renamed. */
  branchTip: string | null;
  merging: string[];
  /** An operation that the agent began itself, and did not finish. */
  halfDone?: "rebase" | "merge" | "cherry-pick" | "revert" | "stash pop";
  /** Where HEAD was before that rebase. */
  rebasedFrom?: string;
  branches?: Record<string, string>;
  stashes?: string[];
}

export async function rememberLeft(checkout: Checkout, start: Start): Promise<Left> {
  const saved = await readText(checkout.leftPath);
  if (saved) return JSON.parse(saved);
  const left = await readLeft(checkout, start);
  writeWhole(checkout.leftPath, JSON.stringify(left));
  return left;
}

/** The paths that are unmerged in the agent's index. A missing or broken one has none. */
async function unmerged({ withAgentIndex }: Checkout): Promise<string[]> {
  const { stdout } = await withAgentIndex.attempt(["ls-files", "-uz"]);
  return fields(stdout).map((line) => line.replace(/^[^\t]*\t/, ""));
}

/**
 * A merge of the agent's own with every conflict resolved and added lacks only the commit, which the agent need not
 * make.
 */
async function halfDoneIn(checkout: Checkout, start: Start, merging: string[]): Promise<Left["halfDone"]> {
  const has = (name: string): boolean => existsSync(join(checkout.gitDir, name));
  if (has("rebase-merge") || has("rebase-apply")) return "rebase";
  const isBoards = merging.length > 0 && merging.every((side) => start.merging.includes(side));
  if (isBoards || (await unmerged(checkout)).every((path) => merging.length === 0 && start.conflicts.has(path))) return;
  if (has("CHERRY_PICK_HEAD")) return "cherry-pick";
  return has("REVERT_HEAD") ? "revert" : merging.length > 0 ? "merge" : "stash pop";
}

async function readLeft(checkout: Checkout, start: Start): Promise<Left> {
  const { git, gitDir, mirror, tips } = checkout;
  async function commitsNamedIn(pattern: RegExp, ...files: string[]): Promise<string[]> {
    const texts = await Promise.all(files.map((file) => readText(join(gitDir, file))));
    const named = texts.join("\n").match(pattern)?.slice(-MOST_ASIDE) ?? [];
    return (await Promise.all(named.map((each) => resolveCommit(git, each)))).filter((each) => each !== null);
  }
  const ofRebase = (name: string): Promise<string[]> =>
    commitsNamedIn(ID, `rebase-merge/${name}`, `rebase-apply/${name}`);

  const { stdout } = await git.attempt([
    "for-each-ref",
    "--format=%(objecttype) %(objectname) %(refname:lstrip=2)",
    "refs/heads/",
  ]);
  const branches = new Map(
    [...stdout.matchAll(/^commit (\w+) (.+)$/gm)].map(([, commit = "", name = ""]) => [name, commit]),
  );
  const branchTip = branches.get(mirror.branch.name) ?? null;
  const head = (await resolveCommit(git, "HEAD")) ?? branchTip;
  // With its repository gone, the agent's files still hold the merge that was open.
  if (!head) return { head: start.commit, branchTip, merging: start.merging };
  const merging = await commitsNamedIn(ID, "MERGE_HEAD");
  const others = [...branches].filter(
    ([name, commit]) =>
      name !== mirror.branch.name && isBranchName(name) && !(name === tips.baseName && commit === tips.base),
  );
  return {
    head,
    branchTip,
    merging,
    halfDone: await halfDoneIn(checkout, start, merging),
    rebasedFrom: (await ofRebase("orig-head"))[0],
    branches: Object.fromEntries(others.slice(0, MOST_ASIDE)),
    stashes: [...(await commitsNamedIn(REFLOG_ID, "logs/refs/stash")), ...(await ofRebase("autostash"))],
  };
}
