import type { Pull } from "../model.js";
import { invalid } from "../refusal.js";
import { ReviewActions } from "./reviews.js";
import { branchRef } from "./state.js";

const PASSING = ["success", "neutral", "skipped"];
const QUEUE_BOT = "github-merge-queue[bot]";

/** The merges that GitHub makes by itself. Required checks are their only condition, and a merge group holds one pull request. */
export class MergeActions extends ReviewActions {
  /** It stays on through a push by anyone with write access, the App included. */
  setAutoMerge(by: string, number: number, on: boolean): void {
    const pull = this.pull(number);
    if (on && (pull.draft || this.hasPassed(pull, pull.headSha))) invalid("Auto-merge needs a pull request that waits");
    pull.autoMergeBy = on ? by : null;
    this.announce(by, pull, on ? "auto_merge_enabled" : "auto_merge_disabled");
  }

  /** Returns the merge group's commit. */
  enqueue(by: string, number: number): string {
    const pull = this.pull(number);
    if (pull.draft || !this.hasPassed(pull, pull.headSha)) invalid("Required status checks have not passed");
    const authorship = { author: by, message: `Merge pull request #${number}`, at: this.site.now() };
    const sha = this.site.git.merge(this.id, pull.baseSha, pull.headSha, authorship);
    const ref = branchRef(`gh-readonly-queue/${pull.base}/pr-${number}-${pull.baseSha}`);
    pull.mergeGroup = { by, ref, sha };
    this.announce(by, pull, "enqueued");
    this.moveRef(QUEUE_BOT, ref, sha);
    const group = { head_sha: sha, head_ref: ref, base_sha: pull.baseSha, base_ref: branchRef(pull.base) };
    this.emit(by, "merge_group", { action: "checks_requested", merge_group: group });
    return sha;
  }

  dequeue(by: string, number: number, reason = "MANUAL"): void {
    const pull = this.pull(number);
    const { ref } = pull.mergeGroup ?? invalid("The pull request is not in the merge queue");
    pull.mergeGroup = null;
    this.moveRef(QUEUE_BOT, ref, null);
    this.announce(by, pull, "dequeued", { reason });
  }

  protected mergeWhatHasPassed(): void {
    for (const pull of this.pulls) {
      const by = pull.mergeGroup?.by ?? pull.autoMergeBy;
      if (!by || pull.state !== "open" || !this.hasPassed(pull, pull.mergeGroup?.sha ?? pull.headSha)) continue;
      pull.autoMergeBy = null;
      if (!pull.mergeGroup && this.rulesOn(pull.base).some(({ type }) => type === "merge_queue")) {
        this.enqueue(by, pull.number);
        continue;
      }
      this.merge(by, pull.number);
      if (pull.mergeGroup) this.dequeue(QUEUE_BOT, pull.number, "MERGE");
    }
  }

  private hasPassed({ base }: Pull, sha: string): boolean {
    const ruled = this.rulesOn(base).flatMap(({ parameters }) => parameters?.required_status_checks ?? []);
    return [...ruled.map(({ context }) => context), ...(this.protectedByChecks.get(base) ?? [])].every((name) => {
      const run = this.checkRuns.findLast((each) => each.sha === sha && each.name === name);
      const status = this.statuses.findLast((each) => each.sha === sha && each.context === name);
      return PASSING.includes(run?.conclusion ?? status?.state ?? "");
    });
  }
}
