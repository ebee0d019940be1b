/** What must not be pushed, and that an author can mend. The first line of a fault says what is wrong. */

import { LIMITS, megabytes } from "../../../core/tools/limits.js";
import type { Git } from "../commands/command.js";
import type { Submodules } from "../content/gitlinks.js";
import { isLostPin, submodulePaths } from "../content/gitlinks.js";
import type { Change } from "../history/history.js";
import { changesIn, sizesOf } from "../history/history.js";
import type { Leak } from "./leaks.js";
import { filesWithMarkers } from "./markers.js";

const MOST_NAMED = 10;
const DEPENDENCY_FOLDER =
  /^(?:.*?\/)??(?:node_modules|bower_components|site-packages|\.venv)(?=\/)|^.+(?=\/pyvenv\.cfg$)/;
const WORKFLOW = /^\.github\/workflows\//;

export interface Standards {
  published: string[];
  submodules?: Submodules;
  /** Large files are yet to be moved to LFS, by a server that checks their size then. */
  awaitsLfs?: boolean;
  mayPushWorkflows?: () => Promise<boolean>;
}

export function named(paths: string[]): string {
  const all = [...new Set(paths)];
  return all.slice(0, MOST_NAMED).join(", ") + (all.length > MOST_NAMED ? ` and ${all.length - MOST_NAMED} more` : "");
}

export const nestedFault = (folders: string[]): string =>
  `There is another git repository inside the checkout: ${named(folders)}.\n\nOnly an empty link to it would be pushed. If its files belong to the work, delete its .git. If not, delete the folder or add it to .gitignore.`;

export function leakFault(leaks: Leak[]): string {
  const where = named(leaks.map((leak) => leak.where));
  return leaks.some(({ isKnown }) => isKnown)
    ? `The work holds a real secret, in ${where}.\n\nIt has been replaced with [redacted], and your unpublished commits are now uncommitted edits. Read secrets from the environment, and never write one into the repository.`
    : `The work holds a secret, or text that is shaped like a GitHub token, in ${where}.\n\nTake it out. For a placeholder, use one that no scanner takes for a token, such as <your token>.`;
}

export const tooLarge = async (git: Git, changes: Change[]): Promise<Change[]> => {
  const files = changes.filter(({ mode }) => mode.startsWith("100"));
  const sizes = await sizesOf(
    git,
    files.map(({ blob }) => blob),
  );
  return files.filter(({ blob }) => (sizes.get(blob) ?? 0) > LIMITS.fileBytes);
};

/** A repository that commits such a folder on purpose has it already. */
async function dependencyFolders(git: Git, added: Change[], published: string[]): Promise<string[]> {
  const found: string[] = [];
  for (const folder of new Set(added.flatMap(({ path }) => DEPENDENCY_FOLDER.exec(path)?.[0] ?? []))) {
    const listings = await Promise.all(published.map((commit) => git.run(["ls-tree", commit, "--", folder])));
    if (listings.every((listing) => listing === "")) found.push(folder);
    if (found.length > MOST_NAMED) break;
  }
  return found;
}

/** Each published file that was deleted accounts for one new file with its content. */
function withoutMoves(created: Change[], changes: Change[]): Change[] {
  const isNew = new Set(created.map(({ path }) => path));
  const gone = new Map<string, number>();
  for (const { status, path, formerBlob } of changes)
    if (status.startsWith("D") && !isNew.has(path)) gone.set(formerBlob, (gone.get(formerBlob) ?? 0) + 1);
  return created.filter(({ blob }) => {
    const left = gone.get(blob) ?? 0;
    gone.set(blob, left - 1);
    return left <= 0;
  });
}

async function linkFaults(git: Git, commit: string, changes: Change[], { submodules }: Standards): Promise<string[]> {
  const links = changes.filter(({ mode }) => mode === "160000");
  if (links.length === 0) return [];
  const declared = await submodulePaths(git, commit);
  const stray = links
    .filter(({ path, status }) => !status.includes("M") && !declared.has(path))
    .map(({ path }) => path);
  const faults = stray.length > 0 ? [nestedFault(stray)] : [];
  for (const { path, blob } of links) {
    if (!submodules || !(await isLostPin(git, path, blob, submodules))) continue;
    faults.push(
      `The submodule ${path} was moved to ${blob}, which was not fetched from its repository.\n\nCommits made inside a submodule go nowhere. Move it back.`,
    );
  }
  return faults;
}

/** Looks at every commit that `commit` adds to the published ones, since a push takes them all. */
export async function findFaults(git: Git, commit: string, standards: Standards): Promise<string[]> {
  const { published, awaitsLfs, mayPushWorkflows } = standards;
  const range = [commit, "--not", ...published];
  const [changes, marked] = await Promise.all([changesIn(git, range), filesWithMarkers(git, range, published)]);
  const pathsOf = (some: Change[]): string[] => some.map(({ path }) => path);
  const created = changes.filter(({ status }) => /^A+$/.test(status));
  const added = withoutMoves(created, changes);

  const large = awaitsLfs ? [] : pathsOf(await tooLarge(git, changes));
  const folders = await dependencyFolders(git, created, published);
  const workflows = pathsOf(changes).filter((path) => WORKFLOW.test(path));
  const untrack =
    "Delete them, or add them to .gitignore. If you committed them, run `git rm -r --cached` on them too.";
  const faults = [
    marked.length > 0 &&
      `There are conflict markers in ${named(marked)}.\n\nResolve them. If one is meant, as in a test, write it so that no line starts with it.`,
    large.length > 0 &&
      `Files are larger than the limit of ${megabytes(LIMITS.fileBytes)}: ${named(large)}.\n\n${untrack}`,
    folders.length > 0 && `The work holds installed dependencies: ${named(folders)}.\n\n${untrack}`,
    folders.length === 0 &&
      added.length > LIMITS.newFiles &&
      `The work adds ${added.length} files, and the limit is ${LIMITS.newFiles}. They are in ${named(pathsOf(added).map((path) => path.split("/")[0] ?? path))}.\n\nLeave out those that are generated. ${untrack}`,
    workflows.length > 0 &&
      (await mayPushWorkflows?.()) === false &&
      `The App may not push workflow files, and the work changes ${named(workflows)}.\n\nPut those back as they were, and say in your summary what a maintainer should change there.`,
  ];
  return [...faults.filter((fault) => fault !== false), ...(await linkFaults(git, commit, changes, standards))];
}
