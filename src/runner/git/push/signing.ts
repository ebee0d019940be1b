/** Signs off and signs commits just before their push, which is when the server's own merges exist too. */

import type { Signer } from "../../ports/runner.js";
import type { Git } from "../commands/command.js";
import { callOrigin, Refusal } from "../commands/remote.js";
import { commitTree, treeOf } from "../history/history.js";
import { asAuthor, type Commit, commitsIn, copyOf, rewrite } from "../history/rewrite.js";
import { hashedName, type Mirror } from "../mirror/mirror.js";

/** Each signed commit costs a write, of which GitHub allows few in a minute. */
const MOST_SIGNED = 30;
const TRAILERS = /\n\n(?:[\w-]+: .*\n(?:[ \t].*\n)*)+$/;

type Person = Commit["author"];

const trailerOf = ({ name, email }: Person): string => `Signed-off-by: ${name} <${email}>`;

function without(message: string, ...people: Person[]): string {
  const trailers = people.map((person) => trailerOf(person).toLowerCase());
  const lines = message.split("\n").filter((line) => !trailers.includes(line.trim().toLowerCase()));
  return `${
    lines
      .join("\n")
      .replace(/\n{3,}/g, "\n\n")
      .trim() || "No message"
  }\n`;
}

/** The message with one trailer for `author`, and none for who was the author before. */
function signedOff({ message, author: before }: Commit, author: Person): string {
  const rest = without(message, before, author);
  return `${rest}${TRAILERS.test(rest) ? "" : "\n"}${trailerOf(author)}\n`;
}

/** One commit in place of many, on the published commits that they stood on. */
async function squashed(git: Git, commits: Commit[], tip: Commit): Promise<Commit> {
  const own = new Set(commits.map(({ id }) => id));
  const outside = [...new Set(commits.flatMap(({ parents }) => parents).filter((parent) => !own.has(parent)))];
  const needed = await git.run(["merge-base", "--independent", ...outside]);
  const message = commits.map((commit) => without(commit.message, commit.author)).join("\n");
  return { ...tip, parents: outside.filter((parent) => needed.includes(parent)), message };
}

async function signAll(mirror: Mirror, signer: Signer, tip: Commit, commits: Commit[]): Promise<string> {
  const { git, branch } = mirror;
  // The ref is the same for every attempt, so that a repeat replaces what a crash left.
  const ref = `refs/kanbounce/signing/${hashedName(branch.name)}`;
  const push = (refspec: string): Promise<string> => callOrigin(git, branch.origin, ["push", "--quiet"], [refspec]);
  // Only GitHub's answer says under which address it files the App.
  let author = branch.identity;

  async function sign(commit: Commit, parents: string[], mayRepeat = true): Promise<string> {
    const signsOff = branch.signOff || commit.message.includes(trailerOf(commit.author));
    const message = signsOff ? signedOff(commit, author) : without(commit.message);
    const made = await signer.create({ message, tree: commit.tree, parents });
    if ("refused" in made) throw new Refusal(made.refused);
    const misnamed = signsOff && trailerOf(made.author) !== trailerOf(author);
    author = made.author;
    return misnamed && mayRepeat ? sign(commit, parents, false) : made.id;
  }

  await push(`+${tip.id}:${ref}`);
  try {
    const chosen = commits.length > MOST_SIGNED ? [await squashed(git, commits, tip)] : commits;
    const signed = await rewrite(tip.id, chosen, (commit, parents) => sign(commit, parents));
    const refusal = await signer.point(ref, signed);
    if (refusal) throw new Refusal(refusal.refused);
    await mirror.fetchObjects(ref);
    if ((await treeOf(git, signed)) !== tip.tree)
      throw new Refusal(`GitHub's signed copy of ${tip.id} has other files.`);
    return signed;
  } finally {
    // A ref that stays does no harm, and the next push replaces it.
    await push(`:${ref}`).catch(() => {});
  }
}

/**
 * What to push in place of `tip`. Only the commits in `range` are rewritten. With `onlyFor`, no other author's are
 * signed off, since people must do that themselves.
 */
export async function endorse(mirror: Mirror, tip: string, range: string[], onlyFor?: string): Promise<string> {
  const { git, branch } = mirror;
  const { signer } = branch.origin;
  if (!signer && !branch.signOff) return tip;
  const commits = await commitsIn(git, range);
  const last = commits.at(-1);
  if (signer && last) return signAll(mirror, signer, last, commits);
  return rewrite(tip, commits, async (commit, parents, moved) => {
    const isOwn = onlyFor === undefined || commit.author.name === onlyFor;
    const message = isOwn ? signedOff(commit, commit.author) : commit.message;
    if (message === commit.message && !moved) return commit.id;
    return isOwn
      ? commitTree(asAuthor(git, commit), commit.tree, parents, message)
      : copyOf(git, commit, commit.tree, parents);
  });
}
