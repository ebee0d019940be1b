import type { Files } from "../git/backend.js";
import { followLine } from "../git/patch.js";
import type { InlineComment, Pull } from "../model.js";
import { invalid } from "../refusal.js";
import { IssueActions } from "./issues.js";
import { branchRef } from "./state.js";

const NO_COMMIT = "0".repeat(40);

interface PushOptions {
  message?: string;
  /** Where a new or force-pushed branch starts; the default branch if left out. */
  from?: string;
  /** Drops the branch's own commits. */
  force?: boolean;
  /** Pushes to this owner's fork. */
  fork?: string;
}

/** Pushes, and what they do to open pull requests. */
export class BranchActions extends IssueActions {
  /** Each move of a ref, oldest first. */
  readonly activity: { ref: string; before: string; after: string; at: number; by?: string; forced?: boolean }[] = [];

  /** Commits files and returns the commit. Branch protection stops only pushes over HTTP. */
  push(by: string, branch: string, files: Files, options: PushOptions = {}): string {
    const { message = `Update ${Object.keys(files).join(", ")}`, from = this.defaultBranch, force, fork } = options;
    const tip = force ? undefined : this.branchHead(branch, fork);
    const parent = this.refs.size === 0 ? null : (tip ?? this.resolve(from));
    const sha = this.site.git.commit(this.id, parent, files, { author: by, message, at: this.site.now() });
    this.moveRef(by, branchRef(branch, fork), sha);
    return sha;
  }

  /**
   * Open pull requests into a merged branch move to the base that it was merged into, as after GitHub's button.
   * Without `retarget` they are closed, as after `git push --delete`.
   */
  deleteBranch(by: string, branch: string, { retarget = true }: { retarget?: boolean } = {}): void {
    if (branch === this.defaultBranch) invalid("Cannot delete the default branch");
    if (!this.branchHead(branch)) invalid("Reference does not exist");
    const to = this.pulls.findLast(({ merge, head, fork }) => merge && !fork && head === branch)?.base;
    const above = this.pulls.filter(({ state, base }) => state === "open" && base === branch);
    const moved = retarget && to && this.branchHead(to) ? above : [];
    const changes = { base: { ref: { from: branch }, sha: { from: this.branchHead(branch) } } };
    for (const pull of moved) pull.base = to ?? branch;
    this.moveRef(by, branchRef(branch), null);
    for (const pull of moved) this.announce(by, pull, "edited", { changes });
  }

  /** Open pull requests and protection follow. A closed pull request keeps the name that its base had. */
  renameBranch(by: string, from: string, to: string): void {
    this.site.git.setRef(this.id, branchRef(to), this.resolve(from));
    this.site.git.setRef(this.id, branchRef(from), null);
    this.renamedBranches.set(from, to);
    if (this.protectedBranches.delete(from)) this.protectedBranches.add(to);
    const retargeted = this.pulls.filter(({ state, base }) => state === "open" && base === from);
    for (const pull of retargeted) pull.base = to;
    if (from === this.defaultBranch) this.setDefaultBranch(by, to);
    this.refsMoved(by);
    for (const pull of retargeted)
      this.announce(by, pull, "edited", { changes: { base: { ref: { from }, sha: { from: pull.baseSha } } } });
  }

  setDefaultBranch(by: string, branch: string): void {
    const changes = { default_branch: { from: this.defaultBranch } };
    this.defaultBranch = branch;
    this.emit(by, "repository", { action: "edited", changes });
  }

  /** Notices what changed in the git backend, and announces it as `by`'s push. */
  refsMoved(by: string): void {
    const before = this.refs;
    this.refs = new Map(this.site.git.refs(this.id));
    for (const ref of new Set([...before.keys(), ...this.refs.keys()])) {
      const [from, to] = [before.get(ref), this.refs.get(ref)];
      if (from !== to && /^refs\/(heads|tags)\//.test(ref)) this.announcePush(by, ref, from, to);
    }
    for (const pull of this.pulls) {
      if (pull.state !== "open") continue;
      const [head, base] = [this.branchHead(pull.head, pull.fork), this.branchHead(pull.base)];
      const previous = pull.headSha;
      if (head && base) this.track(pull, head, base);
      else this.closeIssue(by, pull.number);
      if (pull.headSha !== previous) this.announce(by, pull, "synchronize", { before: previous, after: head });
    }
  }

  protected moveRef(by: string, ref: string, sha: string | null): void {
    this.site.git.setRef(this.id, ref, sha);
    this.refsMoved(by);
  }

  protected track(pull: Pull, headSha: string, baseSha: string): void {
    if (headSha !== pull.headSha || baseSha !== pull.baseSha) pull.reads = 0;
    pull.headSha = headSha;
    pull.baseSha = baseSha;
    const ref = `refs/pull/${pull.number}/head`;
    if (this.refs.get(ref) === headSha) return;
    this.site.git.setRef(this.id, ref, headSha);
    this.refs.set(ref, headSha);
    for (const comment of this.inlineComments) if (comment.number === pull.number) this.follow(comment, headSha);
  }

  /** Moves a comment with its lines, or outdates it if they changed. */
  protected follow(comment: InlineComment, sha: string): void {
    if (comment.line === null || comment.commitId === sha) return;
    const change = this.site.git.diff(this.id, comment.commitId, sha).find((file) => file.path === comment.path);
    const patch = comment.side === "RIGHT" ? (change?.patch ?? "") : "";
    const first = comment.startLine ?? comment.line;
    const lines = Array.from({ length: comment.line - first + 1 }, (_, index) => followLine(patch, first + index));
    if (lines.includes(null)) {
      comment.line = null;
      comment.startLine = null;
      return;
    }
    comment.line = lines.at(-1) ?? null;
    comment.startLine &&= lines[0] ?? null;
    comment.commitId = sha;
  }

  private announcePush(by: string, ref: string, before?: string, after?: string): void {
    this.pushedAt = this.site.time();
    const forced = Boolean(before && after && this.site.git.mergeBase(this.id, before, after) !== before);
    this.activity.push({
      ref,
      before: before ?? NO_COMMIT,
      after: after ?? NO_COMMIT,
      at: this.site.now(),
      by,
      forced,
    });
    this.emit(by, "push", {
      ref,
      before: before ?? NO_COMMIT,
      after: after ?? NO_COMMIT,
      created: !before,
      deleted: !after,
      forced,
      pusher: { name: by },
    });
  }
}
