import { fields, type Git } from "../commands/command.js";

export interface Commit {
  id: string;
  tree: string;
  parents: string[];
  author: { name: string; email: string };
  date: string;
  message: string;
}

/** The commits of `range`, parents first. */
export async function commitsIn(git: Git, range: string[]): Promise<Commit[]> {
  const format = "--format=%H%n%T%n%P%n%an%n%ae%n%ad%n%B";
  const log = await git.run([
    "log",
    "-z",
    "--reverse",
    "--topo-order",
    "--no-mailmap",
    "--date=raw",
    format,
    ...range,
    "--",
  ]);
  return fields(log).map((record) => {
    const [id = "", tree = "", parents = "", name = "", email = "", date = "", ...lines] = record.split("\n");
    return {
      id,
      tree,
      parents: parents.split(" ").filter(Boolean),
      author: { name, email },
      date,
      message: lines.join("\n"),
    };
  });
}

export function asAuthor(git: Git, { author, date }: Commit): Git {
  return git.with({ GIT_AUTHOR_NAME: author.name, GIT_AUTHOR_EMAIL: author.email, GIT_AUTHOR_DATE: `@${date}` });
}

/** Returns what stands for `tip`. `copy` gets each commit with its new parents, and whether any of those has `moved`. */
export async function rewrite(
  tip: string,
  commits: Commit[],
  copy: (commit: Commit, parents: string[], moved: boolean) => Promise<string>,
): Promise<string> {
  const copies = new Map<string, string>();
  for (const commit of commits) {
    const parents = commit.parents.map((parent) => copies.get(parent) ?? parent);
    copies.set(commit.id, await copy(commit, parents, parents.join() !== commit.parents.join()));
  }
  return copies.get(tip) ?? tip;
}

/** The commit with another tree or other parents. It keeps its author, and its message as that is. */
export function copyOf(git: Git, commit: Commit, tree: string, parents: string[]): Promise<string> {
  const args = ["commit-tree", ...parents.flatMap((parent) => ["-p", parent]), tree];
  return asAuthor(git, commit).run(args, { input: commit.message });
}
