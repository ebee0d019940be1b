import { isPull, type Pull } from "../model.js";
import { userJson } from "../payloads.js";
import { invalid, Refusal } from "../refusal.js";
import { BranchActions } from "./branches.js";
import type { Wording } from "./issues.js";
import { outsideCode, references } from "./keywords.js";
import { branchRef } from "./state.js";

interface NewPull extends Wording {
  title: string;
  /** A branch, or `owner:branch` for one in a fork. */
  head: string;
  base?: string;
  draft?: boolean;
}

/** A pull request's life, from opening to merge. */
export class PullActions extends BranchActions {
  openPull(by: string, { head: label, base = this.defaultBranch, draft = false, ...wording }: NewPull): Pull {
    const [head = "", owner = this.owner] = label.split(":").reverse();
    const fork = owner.toLowerCase() === this.owner.toLowerCase() ? null : owner;
    const [headSha, baseSha] = this.comparable({ head, fork, base });
    if (draft && !this.hasDrafts) invalid("Draft pull requests are not supported in this repository.");
    const pull: Pull = {
      ...this.newIssue(by, wording),
      head,
      headSha,
      fork,
      base,
      baseSha,
      draft,
      merge: null,
      requestedReviewers: [],
      autoMergeBy: null,
      mergeGroup: null,
      reads: 0,
    };
    this.track(pull, headSha, baseSha);
    this.publish(by, pull);
    return pull;
  }

  editPull(by: string, number: number, { base, ...wording }: Wording & { base?: string }): void {
    const pull = this.pull(number);
    if (base === undefined || base === pull.base) {
      this.editIssue(by, number, wording);
      return;
    }
    if (pull.state !== "open") invalid("Cannot change the base branch of a closed pull request.");
    const shas = this.comparable({ ...pull, base });
    const from = { ref: { from: pull.base }, sha: { from: pull.baseSha } };
    const changes = { ...this.reword(by, pull, wording), base: from };
    pull.base = base;
    this.track(pull, ...shas);
    this.announce(by, pull, "edited", { changes });
  }

  setDraft(by: string, number: number, draft: boolean): void {
    const pull = this.pull(number);
    if (pull.draft === draft) return;
    pull.draft = draft;
    this.announce(by, pull, draft ? "converted_to_draft" : "ready_for_review");
  }

  requestReview(by: string, number: number, logins: string[]): void {
    const pull = this.pull(number);
    if (logins.includes(pull.author)) invalid("Review cannot be requested from pull request author.");
    if (!logins.every((login) => this.roleOf(login))) invalid("Reviews may only be requested from collaborators.");
    for (const login of logins) {
      if (pull.requestedReviewers.includes(login)) continue;
      pull.requestedReviewers.push(login);
      this.announce(by, pull, "review_requested", { requested_reviewer: userJson(this.site, login) });
    }
  }

  closePull(by: string, number: number): void {
    this.closeIssue(by, this.pull(number).number);
  }

  reopenPull(by: string, number: number): void {
    const pull = this.pull(number);
    if (pull.state === "open") return;
    if (pull.merge) invalid("A merged pull request cannot be reopened");
    this.track(pull, ...this.comparable(pull));
    this.reopenIssue(by, number);
  }

  /** Returns the base's new head, and closes the issues named by closing keywords. */
  merge(by: string, number: number, { method = "merge" }: { method?: "merge" | "squash" | "rebase" } = {}): string {
    const pull = this.pull(number);
    const { git } = this.site;
    if (pull.state !== "open" || pull.draft || !git.mergeable(this.id, pull.baseSha, pull.headSha)) {
      throw new Refusal(405, "Pull Request is not mergeable");
    }
    const texts = [outsideCode(pull.body ?? ""), ...git.messages(this.id, pull.baseSha, pull.headSha)];
    const message =
      method === "merge" ? `Merge pull request #${number} from ${pull.head}` : `${pull.title} (#${number})`;
    const sha = git[method]?.(this.id, pull.baseSha, pull.headSha, { author: by, message, at: this.site.now() });
    if (!sha) throw new Refusal(405, `This branch cannot be merged by ${method}`);
    pull.merge = { by, sha, at: this.site.time() };
    this.record(by, pull, { event: "merged" });
    this.closeIssue(by, number);
    this.moveRef(by, branchRef(pull.base), sha);
    if (pull.base !== this.defaultBranch) return sha;
    for (const named of texts.flatMap((text) => references(this, text))) {
      if (named.closes && !isPull(this.issue(named.number))) this.closeIssue(by, named.number);
    }
    return sha;
  }

  /** The head and base commits, if an open pull request may join them. */
  private comparable({ head, fork, base }: Pick<Pull, "head" | "fork" | "base">): [string, string] {
    const headSha = this.branchHead(head, fork) ?? invalid(`The head branch ${head} does not exist`);
    const baseSha = this.branchHead(base) ?? invalid(`The base branch ${base} does not exist`);
    const open = this.pulls.filter((pull) => pull.state === "open");
    if (open.some((pull) => pull.head === head && pull.fork === fork && pull.base === base)) {
      invalid(`A pull request already exists for ${fork ?? this.owner}:${head}.`);
    }
    const common = this.site.git.mergeBase(this.id, baseSha, headSha);
    if (!common) invalid(`The ${head} branch has no history in common with ${base}`);
    if (common === headSha) invalid(`No commits between ${base} and ${head}`);
    return [headSha, baseSha];
  }
}
