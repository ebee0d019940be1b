import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { join, resolve } from "node:path";
import type { Authorship, FileDiff, Files, GitBackend } from "./backend.js";

/** Keeps the user's own git settings out, so that the same story makes the same commits everywhere. */
export const GIT_ENV = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };

const UPDATE_HOOK = `#!/bin/sh
set -f
case "$1" in refs/pull/* | refs/forks/*) echo "deny updating a hidden ref" >&2; exit 1 ;; esac
case " $QUEUED_REFS " in *" $1 "*) echo "error: GH006: $1 is in a merge queue, and cannot be updated." >&2; exit 1 ;; esac
case " $PROTECTED_REFS " in *" $1 "*) echo "error: GH006: Protected branch update failed for $1." >&2; exit 1 ;; esac
for forward in $FORWARD_REFS; do
  case "$1" in $forward) ;; *) continue ;; esac
  git merge-base --is-ancestor "$2" "$3" 2>/dev/null
  [ $? != 1 ] || { echo "error: GH013: Cannot force-push to this branch" >&2; exit 1; }
done
for signed in $SIGNED_REFS; do
  case "$1" in $signed) ;; *) continue ;; esac
  for commit in $(git rev-list "$3" --not --branches 2>/dev/null); do
    git cat-file commit "$commit" | sed '/^$/q' | grep -q '^gpgsig ' && continue
    echo "error: GH013: Commits must have verified signatures: $commit" >&2; exit 1
  done
done
if [ "$WORKFLOWS" = time-out ]; then
  echo 'Unable to determine if workflow can be created or updated due to timeout; \`workflows\` scope may be required.' >&2; exit 1
fi
[ "$WORKFLOWS" = write ] || git ls-tree -r "$3" -- .github/workflows 2>/dev/null | while read -r _ _ blob path; do
  git for-each-ref --format="%(objectname):$path" refs/heads | git cat-file --batch-check | grep -q "^$blob " && continue
  printf 'refusing to allow a GitHub App to create or update workflow \`%s\` without \`workflows\` permission\\n' "$path" >&2
  exit 1
done
`;

const STATUSES: Record<string, FileDiff["status"]> = { A: "added", D: "removed" };

interface Invocation {
  input?: string | Uint8Array;
  env?: Record<string, string>;
}

/** Real bare repositories in one directory. */
export class BareGit implements GitBackend {
  private readonly diffs = new Map<string, FileDiff[]>();

  constructor(private readonly root: string) {}

  directory(repo: number): string {
    return resolve(this.root, `${repo}.git`);
  }

  create(repo: number, defaultBranch: string): void {
    mkdirSync(this.root, { recursive: true });
    mkdirSync(this.directory(repo));
    this.git(repo, ["init", "--bare", "--template=", `--initial-branch=${defaultBranch}`]);
    mkdirSync(join(this.directory(repo), "hooks"));
    writeFileSync(join(this.directory(repo), "hooks", "update"), UPDATE_HOOK, { mode: 0o755 });
  }

  refs(repo: number): Map<string, string> {
    const lines = this.git(repo, ["for-each-ref", "--format=%(refname) %(objectname)"]).split("\n");
    return new Map(lines.filter(Boolean).map((line) => line.split(" ") as [string, string]));
  }

  setRef(repo: number, ref: string, sha: string | null): void {
    this.git(repo, sha ? ["update-ref", ref, sha] : ["update-ref", "-d", ref]);
  }

  readFile(repo: number, sha: string, path: string): Buffer | null {
    const result = this.spawn(repo, ["cat-file", "blob", "--end-of-options", `${sha}:${path}`]);
    return result.status === 0 ? result.stdout : null;
  }

  listFolder(repo: number, sha: string, path: string): { name: string; type: "file" | "dir" }[] | null {
    const result = this.spawn(repo, ["ls-tree", "-z", "--end-of-options", `${sha}:${path}`]);
    if (result.status !== 0) return null;
    return [...result.stdout.toString().matchAll(/\d+ (\w+) \w+\t([^\0]+)/g)].map(([, kind, name = ""]) => ({
      name,
      type: kind === "tree" ? "dir" : "file",
    }));
  }

  diff(repo: number, from: string, to: string): FileDiff[] {
    const key = `${from}..${to}`;
    const files = this.diffs.get(key) ?? this.readDiff(repo, from, to);
    this.diffs.set(key, files);
    return files;
  }

  mergeBase(repo: number, one: string, other: string): string | null {
    return this.spawn(repo, ["merge-base", "--end-of-options", one, other]).stdout.toString().trim() || null;
  }

  messages(repo: number, base: string, head: string): string[] {
    return this.git(repo, ["log", "-z", "--format=%B", `${base}..${head}`])
      .split("\0")
      .filter(Boolean);
  }

  mergeable(repo: number, base: string, head: string): boolean {
    const { status, stderr } = this.spawn(repo, ["merge-tree", "--write-tree", base, head]);
    if (status !== 0 && status !== 1) throw new Error(`git merge-tree failed (it needs git 2.38): ${stderr}`);
    return status === 0;
  }

  merge(repo: number, base: string, head: string, by: Authorship): string {
    return this.commitTree(repo, this.git(repo, ["merge-tree", "--write-tree", base, head]), [base, head], by);
  }

  squash(repo: number, base: string, head: string, by: Authorship): string {
    return this.commitTree(repo, this.git(repo, ["merge-tree", "--write-tree", base, head]), [base], by);
  }

  rebase(repo: number, base: string, head: string, by: Authorship): string | null {
    const commits = this.git(repo, ["rev-list", "--reverse", "--topo-order", "--no-merges", `${base}..${head}`]);
    let tip = base;
    for (const commit of commits.split("\n").filter(Boolean)) {
      const before = this.git(repo, ["rev-parse", `${tip}^{tree}`]);
      // Git before 2.40 cannot be told the merge base.
      const onParent = this.commitTree(repo, before, [`${commit}^`], by);
      if (!this.mergeable(repo, onParent, commit)) return null;
      const tree = this.git(repo, ["merge-tree", "--write-tree", onParent, commit]);
      const message = this.git(repo, ["log", "-1", "--format=%B", commit]);
      if (tree !== before) tip = this.commitTree(repo, tree, [tip], { ...by, message });
    }
    return tip;
  }

  commit(repo: number, parent: string | null, files: Files, by: Authorship): string {
    rmSync(join(this.directory(repo), "index"), { force: true });
    if (parent) this.git(repo, ["read-tree", parent]);
    const entries = Object.entries(files).map(([path, input]) =>
      input === null
        ? `0 ${"0".repeat(40)}\t${path}\0`
        : typeof input === "string" || input instanceof Uint8Array
          ? `100644 ${this.git(repo, ["hash-object", "-w", "--stdin"], { input })}\t${path}\0`
          : `160000 ${input.commit}\t${path}\0`,
    );
    this.git(repo, ["update-index", "-z", "--index-info"], { input: entries.join("") });
    return this.commitTree(repo, this.git(repo, ["write-tree"]), parent ? [parent] : [], by);
  }

  writeCommit(repo: number, input: string, needs: string[]): string | null {
    if (this.git(repo, ["cat-file", "--batch-check"], { input: needs.join("\n") }).includes("missing")) return null;
    return this.git(repo, ["hash-object", "-t", "commit", "-w", "--stdin"], { input });
  }

  private readDiff(repo: number, from: string, to: string): FileDiff[] {
    const listing = this.git(repo, ["diff-tree", "-r", "-z", "--name-status", from, to]);
    return [...listing.matchAll(/(\w)\0([^\0]+)\0/g)].map(([, letter = "", path = ""]) => {
      const text = this.git(repo, ["--literal-pathspecs", "diff-tree", "-p", from, to, "--", path]);
      return { path, status: STATUSES[letter] ?? "modified", patch: /^@@ .*/ms.exec(text)?.[0] ?? "" };
    });
  }

  private commitTree(repo: number, tree: string, parents: string[], by: Authorship): string {
    const env: Record<string, string> = {};
    for (const who of ["AUTHOR", "COMMITTER"]) {
      env[`GIT_${who}_NAME`] = by.author;
      env[`GIT_${who}_EMAIL`] = `${by.author}@example.invalid`;
      env[`GIT_${who}_DATE`] = `@${Math.floor(by.at / 1000)} +0000`;
    }
    return this.git(repo, ["commit-tree", tree, ...parents.flatMap((sha) => ["-p", sha])], { input: by.message, env });
  }

  private git(repo: number, args: string[], invocation?: Invocation): string {
    const { status, stdout, stderr } = this.spawn(repo, args, invocation);
    if (status !== 0) throw new Error(`git ${args.join(" ")} failed: ${stderr}`);
    return stdout.toString().replace(/\n$/, "");
  }

  private spawn(repo: number, args: string[], { input, env }: Invocation = {}): SpawnSyncReturns<Buffer> {
    const result = spawnSync("git", args, {
      input,
      env: { ...GIT_ENV, ...env, GIT_DIR: this.directory(repo) },
      maxBuffer: Number.POSITIVE_INFINITY,
    });
    if (result.error) throw result.error;
    return result;
  }
}
