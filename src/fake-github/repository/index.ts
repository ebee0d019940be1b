import type { CheckRun, CommitStatus, Json } from "../model.js";
import { checkRunJson, statusJson } from "../payloads.js";
import { invalid } from "../refusal.js";
import { MergeActions } from "./merging.js";
import { byId } from "./state.js";

export type CheckReport = Partial<Omit<CheckRun, "id" | "sha" | "app" | "startedAt" | "completedAt">>;
type StatusReport = Pick<CommitStatus, "context" | "state"> & Partial<Pick<CommitStatus, "description" | "targetUrl">>;

/** A repository with all that can happen to it. This last layer adds CI and renaming. */
export class StandInRepository extends MergeActions {
  /** Reports a check on a commit or branch, as GitHub Actions unless `app` says otherwise. */
  checkRun(ref: string, { app = "github-actions", ...report }: CheckReport & { name: string; app?: string }): CheckRun {
    const run: CheckRun = {
      id: this.site.nextId(),
      app,
      name: report.name,
      sha: this.resolve(ref),
      status: "queued",
      conclusion: null,
      title: null,
      summary: null,
      text: null,
      externalId: "",
      detailsUrl: null,
      annotations: [],
      log: null,
      startedAt: this.site.time(),
      completedAt: null,
    };
    this.applyReport(run, report);
    this.checkRuns.push(run);
    this.announceCheck(run, "created");
    if (run.conclusion) this.announceCheck(run, "completed");
    return run;
  }

  updateCheckRun(id: number, report: CheckReport): CheckRun {
    const run = byId(this.checkRuns, id);
    // GitHub takes an update that would reopen a completed run, and ignores it.
    if (run.status === "completed" && !report.conclusion) return run;
    this.applyReport(run, report);
    if (report.conclusion) this.announceCheck(run, "completed");
    return run;
  }

  /** Runs a check again: a new run of the same name, which hides the old one from `filter=latest`. */
  rerun(id: number, report: CheckReport = {}): CheckRun {
    const { sha, name, app } = byId(this.checkRuns, id);
    return this.checkRun(sha, { ...report, name, app });
  }

  commitStatus(by: string, ref: string, report: StatusReport): CommitStatus {
    const status = {
      ...this.site.writtenBy(by),
      sha: this.resolve(ref),
      description: null,
      targetUrl: null,
      ...report,
    };
    this.statuses.push(status);
    this.emit(by, "status", { ...statusJson(status), sha: status.sha, name: this.fullName });
    this.mergeWhatHasPassed();
    return status;
  }

  /** A `repository_dispatch` that someone other than the App sends. */
  dispatch(by: string, eventType: string, payload: Json): void {
    this.emit(by, "repository_dispatch", { action: eventType, branch: this.defaultBranch, client_payload: payload });
  }

  /** Takes the new name without its owner. */
  rename(by: string, name: string): void {
    const changes = { repository: { name: { from: this.name } } };
    this.formerNames.push(this.fullName);
    this.name = name;
    this.emit(by, "repository", { action: "renamed", changes });
  }

  private applyReport(run: CheckRun, { annotations = [], conclusion, status, ...rest }: CheckReport): void {
    if (status === "completed" && !conclusion && !run.conclusion) invalid("A completed check needs a conclusion");
    Object.assign(run, Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== undefined)));
    run.annotations.push(...annotations);
    run.status = conclusion ? "completed" : (status ?? run.status);
    run.conclusion = run.status === "completed" ? (conclusion ?? run.conclusion) : null;
    run.completedAt = run.status === "completed" ? (run.completedAt ?? this.site.time()) : null;
  }

  private announceCheck(run: CheckRun, action: string): void {
    this.emit(`${run.app}[bot]`, "check_run", { action, check_run: checkRunJson(this, run) });
    if (action === "completed") this.mergeWhatHasPassed();
  }
}
