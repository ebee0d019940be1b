import { randomUUID } from "node:crypto";
import { constants, createReadStream, existsSync, type ReadStream } from "node:fs";
import { mkdir, open, readFile, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { z } from "zod";
import { BoardError, invalid, messageOf } from "../../core/errors.js";
import { LIMITS, megabytes } from "../../core/limits.js";
import type { RunOutcome, Work } from "../../core/model.js";
import { surveyOf } from "../content/survey.js";
import { numbersIn, remove } from "../files.js";
import { differsFromBase } from "../git/history.js";
import { factsOf, restoreStart, saveStart } from "../git/start.js";
import { logPathOf } from "../log.js";
import { parseResult } from "../result.js";
import { withExtras } from "../run-folder.js";
import type { Branch, Job } from "../runner.js";
import { type Machine, secretsOf } from "../staged-run.js";
import type { Workspaces } from "../workspace.js";
import { admitWork, bundleStart } from "./bundles.js";
import { type Assignment, handInSchema } from "./protocol.js";
import { packSkills } from "./skills.js";

/** A log's start, its end, and the line between them. */
const LOG_BYTES = 2 * LIMITS.logEndBytes + 1024;

/** Returns where the next piece goes. One that would leave a gap is dropped, and one that is sent twice does no harm. */
async function writePiece(path: string, offset: number, piece: Uint8Array): Promise<number> {
  const file = await open(path, constants.O_WRONLY | constants.O_CREAT, 0o600);
  try {
    const { size } = await file.stat();
    if (offset > size) return size;
    return offset + (await file.write(piece, 0, piece.length, offset)).bytesWritten;
  } finally {
    await file.close();
  }
}

/** The server's files for runs on Actions: what each job is to get, and what it sends back. */
export class JobFiles {
  private readonly home: string;

  constructor(
    home: string,
    private readonly machine: Machine,
    private readonly workspaces: Workspaces,
  ) {
    this.home = resolve(home);
  }

  /** Decides where the run starts, and puts by all that its job will ask for. */
  async prepare(job: Job, branch: Branch, signal: AbortSignal): Promise<void> {
    const { runId, profile, setup, mergeBase } = job;
    const { origin: _, ...named } = branch;
    const fetching = job.images?.(signal);
    const skills = await packSkills(job.brief.skills);
    const mirror = await this.workspaces.mirrors.open(branch, signal);
    const planned = await this.workspaces.plan(job, mirror);
    await mkdir(this.pathOf(runId), { recursive: true, mode: 0o700 });
    const { conventions, lfs } = await surveyOf(mirror, planned.tips.base);
    const images = (await fetching) ?? [];
    const placeholders = skills.map(({ name }) => ({ name, path: randomUUID() }));
    const brief = withExtras({ ...job.brief, skills: placeholders }, { conventions, images }, randomUUID());
    const content = { submodules: [], emptySubmodules: [], lfs };
    const assignment: Assignment = {
      runId,
      brief,
      skills,
      images,
      setup,
      mergeBase,
      profile: { ...profile, skills_dirs: [], repos: null },
      prompt: job.prompt(brief, { ...factsOf(branch.name, planned), content }),
      branch: named,
      tips: planned.tips,
      start: saveStart(planned.start),
      hasStartBundle: await bundleStart(mirror, planned, job.kept, this.pathOf(runId, "start.bundle")),
    };
    await writeFile(this.pathOf(runId, "assignment.json"), JSON.stringify(assignment), { flush: true });
  }

  async assignment(runId: number): Promise<Assignment> {
    return JSON.parse(await readFile(this.pathOf(runId, "assignment.json"), "utf8"));
  }

  startBundle(runId: number): ReadStream {
    const path = this.pathOf(runId, "start.bundle");
    if (!existsSync(path)) throw new BoardError("not_found", "GitHub has all that this run starts from.");
    return createReadStream(path);
  }

  /** What lies past the cap is taken, and dropped. */
  async writeLog(runId: number, offset: number, piece: Uint8Array): Promise<number> {
    if (offset >= LOG_BYTES) return offset + piece.length;
    const path = logPathOf(this.home, runId);
    await mkdir(dirname(path), { recursive: true });
    return writePiece(path, offset, piece.subarray(0, LOG_BYTES - offset));
  }

  writeBundle(runId: number, offset: number, piece: Uint8Array): Promise<number> {
    if (offset + piece.length > LIMITS.bundleBytes) {
      throw invalid(`The run's commits are past the limit of ${megabytes(LIMITS.bundleBytes)}.`);
    }
    return writePiece(this.pathOf(runId, "work.bundle"), offset, piece);
  }

  /** What a job's last word comes to. Anything wrong with it, or with its bundle, makes a failed run. */
  async judge(runId: number, branch: Branch, body: unknown, signal: AbortSignal): Promise<RunOutcome> {
    const { data: handIn, error } = handInSchema.safeParse(body);
    if (error) return { kind: "failed", error: `The job's report is not valid. ${z.prettifyError(error)}` };
    const assignment = await this.assignment(runId);
    const secrets = secretsOf(this.machine, assignment);
    if (handIn.kind !== "finished") return { ...handIn, error: secrets.redact(handIn.error) };
    const { usage } = handIn;
    try {
      const result = secrets.redactAll(parseResult(JSON.stringify(handIn.result ?? {})));
      return { kind: "finished", result, work: await this.workOf(assignment, branch, handIn.commit, signal), usage };
    } catch (error) {
      signal.throwIfAborted();
      return { kind: "failed", error: secrets.redact(`The job's work was refused. ${messageOf(error)}`), usage };
    }
  }

  prepared(): Promise<number[]> {
    return numbersIn(join(this.home, "remote"));
  }

  /** Forgets all but the log. */
  release(runId: number): Promise<void> {
    return remove(this.pathOf(runId));
  }

  private async workOf(assignment: Assignment, branch: Branch, named: string, signal: AbortSignal): Promise<Work> {
    const { runId, brief, tips } = assignment;
    const start = restoreStart(assignment.start);
    const mirror = await this.workspaces.mirrors.open(branch, signal);
    const file = this.pathOf(runId, "work.bundle");
    const upload = { file, commit: named, cardId: brief.card.id, secrets: secretsOf(this.machine, assignment) };
    const commit = brief.role === "author" ? await admitWork(mirror, { tips, start }, upload) : start.commit;
    return { commit, onto: tips.head, changed: await differsFromBase(mirror.git, commit, tips.base) };
  }

  private pathOf(runId: number, name = ""): string {
    return join(this.home, "remote", String(runId), name);
  }
}
