import type { CheckRun, CommitStatus, Json, WorkflowRun } from "../model.js";
import { checkRunJson, statusJson } from "../payloads.js";
import { invalid } from "../refusal.js";
import { MergeActions } from "./merging.js";
import { byId } from "./state.js";

export type CheckReport = Partial<Omit<CheckRun, "id" | "sha" | "app" | "startedAt" | "completedAt">>;
type StatusReport = Pick<CommitStatus, "context" | "state"> & Partial<Pick<CommitStatus, "description" | "targetUrl">>;

const ending = (conclusion: string, message: string): CheckReport => ({
  conclusion,
  annotations: [{ path: ".github", start_line: 1, end_line: 1, annotation_level: "failure", message }],
});

/** The ends of an Actions job that only an annotation tells from a plain failure or cancellation. */
export const JOB_ENDS = {
  timeLimit: ending("cancelled", "The job has exceeded the maximum execution time of 10m0s"),
  replaced: ending("cancelled", "Canceling since a higher priority waiting request for CI exists"),
  billing: ending(
    "failure",
    "The job was not started because recent account payments have failed or your spending limit needs to be increased.",
  ),
  noRunner: ending("cancelled", "The job has exceeded the maximum execution time while awaiting a runner for 24h0m0s"),
  notAcquired: ending("cancelled", "The job was not acquired by Runner of type hosted even after multiple attempts"),
};

/** A repository with all that can happen to it. This last layer adds CI and renaming. */
export class StandInRepository extends MergeActions {
  /** Reports a check on a commit or branch, as GitHub Actions unless `app` says otherwise. */
  checkRun(ref: string, { app = "github-actions", ...report }: CheckReport & { name: string; app?: string }): CheckRun {
    const sha = this.resolve(ref);
    const run: CheckRun = {
      id: this.site.nextId(),
      app,
      suiteId: this.site.idOf(`suite of ${app}`, sha),
      name: report.name,
      sha,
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
    const { sha, name, app, suiteId } = byId(this.checkRuns, id);
    return this.checkRun(sha, { ...report, name, app, suiteId });
  }

  /** Triggers a workflow. Each trigger makes a new suite, which hides nothing of an older one. */
  runWorkflow(
    ref: string,
    jobs: (CheckReport & { name: string })[],
    {
      name = "CI",
      event = "pull_request",
      conclusion = null,
    }: Partial<Pick<WorkflowRun, "name" | "event" | "conclusion">> = {},
  ): CheckRun[] {
    const [id, suiteId, sha] = [this.site.nextId(), this.site.nextId(), this.resolve(ref)];
    this.workflowRuns.push({ id, suiteId, name, event, sha, conclusion, createdAt: this.site.time() });
    return jobs.map((job) => this.checkRun(sha, { ...job, suiteId }));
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

  moveTo(owner: string): void {
    this.formerNames.push(this.fullName);
    this.owner = owner;
  }

  announceTransfer(by: string): void {
    this.emit(by, "repository", { action: "transferred" });
  }

  setArchived(by: string, archived: boolean): void {
    this.archived = archived;
    this.emit(by, "repository", { action: archived ? "archived" : "unarchived" });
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
