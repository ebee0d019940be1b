/** File contents, or the commit of a submodule, by path; null deletes the file. */
export type Files = Record<string, string | Uint8Array | { commit: string } | null>;

export interface Authorship {
  author: string;
  message: string;
  at: number;
}

export interface FileDiff {
  path: string;
  status: "added" | "removed" | "modified";
  /** Unified hunks with three lines of context, from the first `@@` on. */
  patch: string;
}

/**
 * Where commits live. Repositories are named by id, refs in full (`refs/heads/main`) and commits by SHA.
 * It is synchronous so that each thing a person does is atomic.
 */
export interface GitBackend {
  create(repo: number, defaultBranch: string): void;
  refs(repo: number): Map<string, string>;
  /** Moves a ref, or deletes it given null. */
  setRef(repo: number, ref: string, sha: string | null): void;
  readFile(repo: number, sha: string, path: string): Buffer | null;
  /** What a folder holds. Null if the path is no folder. */
  listFolder?(repo: number, sha: string, path: string): { name: string; type: "file" | "dir" }[] | null;
  diff(repo: number, from: string, to: string): FileDiff[];
  mergeBase(repo: number, one: string, other: string): string | null;
  /** The messages of the commits that `head` has and `base` lacks. */
  messages(repo: number, base: string, head: string): string[];
  mergeable(repo: number, base: string, head: string): boolean;
  /** Makes a merge commit, and moves no ref. */
  merge(repo: number, base: string, head: string, by: Authorship): string;
  /** Makes one commit on `base` with all that a merge would bring, and moves no ref. */
  squash?(repo: number, base: string, head: string, by: Authorship): string;
  /** Copies each commit that is no merge onto `base`, and moves no ref. Null if one conflicts. */
  rebase?(repo: number, base: string, head: string, by: Authorship): string | null;
  /** Makes a commit, and moves no ref. */
  commit(repo: number, parent: string | null, files: Files, by: Authorship): string;
  /** Stores a commit as it is written. Null if one of the objects that it `needs` is missing. */
  writeCommit?(repo: number, text: string, needs: string[]): string | null;
  /** The bare repository to serve over HTTP, if there is one. */
  directory?(repo: number): string;
}
