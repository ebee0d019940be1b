/** Git objects between the server's mirror and a job's. */

import { existsSync } from "node:fs";
import { LIMITS, megabytes } from "../../core/tools/limits.js";
import { createGitDir } from "../git/checkout/git-dir.js";
import type { Planned } from "../git/checkout/start.js";
import { publishedIn } from "../git/checkout/start.js";
import type { Collected } from "../git/collect/collect.js";
import { workAt } from "../git/collect/collect.js";
import { floorOf } from "../git/collect/snapshot.js";
import { storeDraft, vet } from "../git/collect/vetting.js";
import type { Git } from "../git/commands/command.js";
import { surveyOf, usesLfs } from "../git/content/survey.js";
import { commitsOf, NOTHING_ASIDE, readDraft } from "../git/history/draft.js";
import { commitTree, isAncestor, objectsIn, resolveCommit, treeOf } from "../git/history/history.js";
import type { Mirror } from "../git/mirror/mirror.js";
import type { Secrets } from "../log/secrets.js";
import { remove } from "../tools/files.js";

/** A small delta can ask for any amount of memory. */
const MEMORY_LIMIT = { GIT_ALLOC_LIMIT: "512m" };

/** Lends a repository that reads the mirror's objects, keeps new ones to itself, and has HEAD at `commit`. */
async function beside<T>(
  mirror: Mirror,
  { tips }: Planned,
  bundle: string,
  commit: string,
  use: (git: Git, gitDir: string) => Promise<T>,
): Promise<T> {
  const gitDir = `${bundle}.git`;
  await createGitDir(gitDir, mirror, tips, commit);
  try {
    return await use(mirror.gitIn(gitDir), gitDir);
  } finally {
    await remove(gitDir);
  }
}

/** What both sides have before the agent starts. */
const sharedBy = ({ tips, start }: Planned): string[] => [
  ...commitsOf({ ...start, head: start.commit, unresolved: [] }),
  tips.base,
];

/** Bundles what GitHub lacks of the start: kept work and an open merge. False if it lacks nothing. */
export async function bundleStart(mirror: Mirror, planned: Planned, file: string): Promise<boolean> {
  const { tips, start } = planned;
  const published = tips.head ? [tips.base, tips.head] : [tips.base];
  // The sides of a conflict are in the index, and may be in no commit that the start has.
  const sides = [...start.conflicts.values()].flat().map((stage) => stage.split(" ").slice(0, 2).join(" blob "));
  const parents = [...new Set([...sharedBy(planned), ...start.formerBases])];
  if ([start.tree, ...parents].every((each) => published.includes(each))) return false;
  const entries = [
    `040000 tree ${await treeOf(mirror.git, start.tree)}`,
    ...sides.filter((side) => !side.startsWith("160000")),
  ];
  const tree = await mirror.git.run(["mktree"], { input: entries.map((entry, at) => `${entry}\t${at}\n`).join("") });
  const carrier = await commitTree(mirror.git, tree, parents, "Start");
  await beside(mirror, planned, file, carrier, (git) =>
    git.run(["bundle", "create", "--quiet", file, "HEAD", "--not", ...published, "--"]),
  );
  return true;
}

/** Bundles the commits that the run has made. False if there are none. */
export async function bundleWork(mirror: Mirror, planned: Planned, commit: string, file: string): Promise<boolean> {
  const not = ["--not", ...sharedBy(planned)];
  if (commit === planned.start.commit || !(await mirror.git.run(["rev-list", "-1", commit, ...not, "--"])))
    return false;
  await beside(mirror, planned, file, commit, (git) =>
    git.run(["bundle", "create", "--quiet", file, "HEAD", ...not, "--"]),
  );
  return true;
}

async function unbundle(git: Git, file: string, commit: string): Promise<void> {
  const heads = (await git.run(["bundle", "list-heads", file])).split("\n");
  if (heads.length !== 1 || heads[0] !== `${commit} HEAD`) {
    throw new Error("It must have one ref, HEAD, at the commit that the job named.");
  }
  await git.run(["bundle", "unbundle", file]);
}

async function refuseBulk(git: Git, commit: string, shared: string[]): Promise<void> {
  const input = (await objectsIn(git, [commit, "--not", ...shared])).join("\n");
  if (!input) return;
  const objects = (await git.run(["cat-file", "--batch-check=%(objectsize) %(objecttype)"], { input })).split("\n");
  if (objects.filter((line) => line.endsWith(" commit")).length > LIMITS.bundleCommits) {
    throw new Error(`It has more than the limit of ${LIMITS.bundleCommits} commits.`);
  }
  if (objects.reduce((sum, line) => sum + Number.parseInt(line, 10), 0) > LIMITS.unpackedBytes) {
    throw new Error(`It unpacks to more than the limit of ${megabytes(LIMITS.unpackedBytes)}.`);
  }
}

interface Upload {
  /** The bundle does not exist if the job made no commit. */
  file: string;
  commit: string;
  isDraft: boolean;
  secrets: Secrets;
}

async function refuseRewrite(git: Git, planned: Planned, commit: string): Promise<void> {
  const owed = [await floorOf(git, planned), ...planned.start.merging.filter((side) => side === planned.tips.base)];
  for (const ancestor of owed) {
    if (!(await isAncestor(git, ancestor, commit)))
      throw new Error(`It does not descend from ${ancestor}, where the run started.`);
  }
}

/** Checks a job's commits apart from the card's objects, trusting nothing, and takes them in. */
export function admitWork(mirror: Mirror, planned: Planned, upload: Upload): Promise<Collected> {
  const { file, commit, isDraft, secrets } = upload;
  const { tips, start } = planned;
  return beside(mirror, planned, file, start.commit, async (unlimited, gitDir) => {
    const git = unlimited.with(MEMORY_LIMIT);
    if (existsSync(file)) await unbundle(git, file, commit);
    if ((await resolveCommit(git, commit)) !== commit) throw new Error(`It does not have the commit ${commit}.`);
    await refuseBulk(git, commit, sharedBy(planned));
    if (!isDraft) await refuseRewrite(git, planned, commit);
    const lfs = (await surveyOf(mirror, tips.base)).lfs || (await usesLfs(git, commit));
    const { mayPushWorkflows } = mirror.branch.origin;
    // Every object is checked as it is received, since git 2.39 does not check those of a bundle.
    const vetting = {
      mirror,
      git,
      gitDir,
      secrets,
      lfs,
      mayPushWorkflows,
      published: publishedIn(planned),
      squash: false,
    };
    const { commit: vetted, faults, notes } = isDraft ? { commit, faults: [], notes: [] } : await vet(commit, vetting);
    if (!isDraft && faults.length === 0) return { work: await workAt(mirror, planned, vetted), faults, notes };

    const asCommitted = {
      ...NOTHING_ASIDE,
      head: commit,
      tree: await treeOf(git, commit),
      merging: [],
      unresolved: [],
    };
    const stored = await storeDraft(isDraft ? await readDraft(git, commit) : asCommitted, vetting);
    return { work: await workAt(mirror, planned, stored.commit, true), faults, notes: stored.notes };
  });
}
