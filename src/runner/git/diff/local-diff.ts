import { Git } from "../commands/command.js";
import { gitDirAround, repositoryAround } from "../commands/remote.js";

/** The diff between two commits of a repository on this machine. Empty if the repository no longer has them. */
export async function diffInRepository(anchor: string, from: string, to: string): Promise<string> {
  const top = await repositoryAround(anchor);
  const git = Git.bare(top, process.env).with({ GIT_DIR: await gitDirAround(top) });
  return (await git.attempt(["diff-tree", "-p", "--no-ext-diff", "--no-textconv", from, to, "--"])).stdout;
}
