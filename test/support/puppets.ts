import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inspect } from "../../src/runner/git/diff/inspect.js";
import { editFile } from "../../src/runner/git/push/edit-file.js";
import { pushWork, showWork, unshowWork } from "../../src/runner/git/push/push.js";
import { isLostFrom, replaceBranch, replayBranch } from "../../src/runner/git/push/restack.js";
import { takeRef } from "../../src/runner/git/push/take-ref.js";
import { Workspaces } from "../../src/runner/workspace/workspace.js";

const INTERRUPTED = { kind: "interrupted", error: "The run was stopped." };

/** The local runner's git code, with the test in the agent's place. A checkout is made when the test takes the run. */
export class PuppetRunner {
  /** Runs that have started, and that the test has not taken. */
  waiting = [];
  /** Pushes under way. */
  pushes = new Set();

  constructor(home, rest) {
    this.workspaces = new Workspaces(home, { PATH: process.env.PATH, HOME: home });
    this.mirrors = this.workspaces.mirrors;
    this.rest = rest;
  }

  run(job, signal) {
    if (signal.aborted) return Promise.resolve(INTERRUPTED);
    return new Promise((end) => {
      const started = { job, signal, end };
      this.waiting.push(started);
      signal.addEventListener("abort", () => {
        this.waiting = this.waiting.filter((other) => other !== started);
        end(INTERRUPTED);
      });
    });
  }

  recover = async () => INTERRUPTED;
  unreleased = async () => [];
  release = async () => {};

  discard(cardId, isDone) {
    return this.workspaces.discard(cardId, isDone);
  }

  push = (branch, work, stacking) => this.#track(pushWork(this.mirrors, branch, work, stacking));
  show = (branch, work, ref) => this.#track(showWork(this.mirrors, branch, work, ref));
  unshow = (branch, ref) => this.#track(unshowWork(this.mirrors, branch, ref));

  replay = (branch, stacking) => this.#track(replayBranch(this.mirrors, branch, stacking));
  replace = (branch, head, copy) => this.#track(replaceBranch(this.mirrors, branch, head, copy));
  isLost = (branch, commits, stacking) => this.#track(isLostFrom(this.mirrors, branch, commits, stacking));
  inspect = (branch, order) => this.#track(inspect(this.mirrors, branch, order));
  takeRef = (branch, ref) => this.#track(takeRef(this.mirrors, branch, ref));
  editFile = (branch, edit) => this.#track(editFile(this.mirrors, branch, edit));

  #track(started) {
    const push = started.finally(() => this.pushes.delete(push));
    this.pushes.add(push);
    return push;
  }

  async take(started) {
    this.waiting = this.waiting.filter((other) => other !== started);
    const { job, signal, end } = started;
    const workspace = await this.workspaces.prepare(job, signal);
    const files = (await job.context?.(signal)) ?? [];
    const brief = { ...job.brief, findings: job.findings(), lessons: workspace.lessons };
    const endWith = (outcome) => {
      end(outcome);
      return this.rest();
    };
    return {
      id: job.runId,
      brief,
      feedback: job.brief.feedback,
      prompt: job.prompt(brief, workspace.facts),
      /** Its context folder, by file name. */
      files: Object.fromEntries(files.map(({ name, text }) => [name, text])),
      path: workspace.place.checkout,
      signal,
      read: (path) => readFileSync(join(workspace.place.checkout, path), "utf8"),
      /** A reply to every item, for a result. */
      replies: (outcome, body = "Done.") => job.brief.feedback.map(({ id }) => ({ feedback: id, outcome, body })),
      fail: (kind = "failed", error = "The agent exited with code 1.") => endWith({ kind, error }),
      /** Exits with 0. A file given as null is deleted. */
      async finish({ files = {}, result = {} } = {}) {
        for (const [name, text] of Object.entries(files)) {
          const path = join(workspace.place.checkout, name);
          mkdirSync(dirname(path), { recursive: true });
          if (text === null) rmSync(path);
          else writeFileSync(path, text);
        }
        const outcome = await workspace.collect(result).then(
          (collected) => ({ kind: "finished", result, ...collected }),
          (error) => ({ kind: "failed", error: error.message }),
        );
        await endWith(outcome);
      },
    };
  }
}
