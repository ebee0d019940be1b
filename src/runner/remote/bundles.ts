/** Git objects between the server's mirror and a job's. */

import { existsSync } from "node:fs";
import { LIMITS, megabytes } from "../../core/limits.js";
import type { Work } from "../../core/model.js";
import { moveToLfs } from "../content/lfs-commits.js";
import { surveyOf } from "../content/survey.js";
import { remove } from "../files.js";
import type { Git } from "../git/command.js";
import { createGitDir } from "../git/git-dir.js";
import { commitTree, isAncestor, objectsIn, resolveCommit, sanitizeHistory, treeOf } from "../git/history.js";
import { refuseLeaks } from "../git/leaks.js";
import { filesWithMarkers } from "../git/markers.js";
import type { Mirror } from "../git/mirror.js";
import type { Planned } from "../git/start.js";
import type { Secrets } from "../secrets.js";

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
    return await use(mirror.git.with({ GIT_DIR: gitDir }), gitDir);
  } finally {
    await remove(gitDir);
  }
}

/** What both sides have before the agent starts. */
const sharedBy = ({ tips, start }: Planned): string[] => [start.commit, tips.base, ...start.merging];

/** Bundles what GitHub lacks of the start: kept work and an open merge. False if it lacks nothing. */
export async function bundleStart(mirror: Mirror, planned: Planned, kept: Work | null, file: string): Promise<boolean> {
  const { tips, start } = planned;
  const published = tips.head ? [tips.base, tips.head] : [tips.base];
  if (published.includes(start.tree)) return false;
  const parents = new Set([
    start.commit,
    ...start.merging,
    ...(kept && (await resolveCommit(mirror.git, kept.commit)) ? [kept.commit] : []),
  ]);
  const carrier = await commitTree(mirror.git, await treeOf(mirror.git, start.tree), [...parents], "Start");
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
  /** It does not exist if the job made no commit. */
  file: string;
  commit: string;
  cardId: number;
  secrets: Secrets;
}

/** Checks a job's commits apart from the mirror, trusting nothing, and takes them in. Returns the commit to push. */
export function admitWork(mirror: Mirror, planned: Planned, upload: Upload): Promise<string> {
  const { file, commit, cardId, secrets } = upload;
  const { start } = planned;
  const shared = sharedBy(planned);
  return beside(mirror, planned, file, start.commit, async (unlimited, gitDir) => {
    const git = unlimited.with(MEMORY_LIMIT);
    if (existsSync(file)) await unbundle(git, file, commit);
    if ((await resolveCommit(git, commit)) !== commit) throw new Error(`It does not have the commit ${commit}.`);
    for (const ancestor of [start.commit, ...start.merging]) {
      if (await isAncestor(git, ancestor, commit)) continue;
      throw new Error(`It does not descend from ${ancestor}, where the run started.`);
    }
    await refuseBulk(git, commit, shared);
    const marked = await filesWithMarkers(git, commit, start);
    if (marked.length > 0) throw new Error(`The agent left conflict markers in ${marked.join(", ")}.`);
    const sanitized = await sanitizeHistory(git, commit, shared);
    await refuseLeaks(git, sanitized, shared, secrets);
    const { lfs } = await surveyOf(mirror, planned.tips.base);
    const admitted = lfs ? await moveToLfs(mirror, git, sanitized, shared) : sanitized;
    // This is where every object is checked, since git 2.39 does not check those of a bundle.
    await mirror.receive(gitDir, admitted, cardId);
    return admitted;
  });
}
