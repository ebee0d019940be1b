import { randomUUID } from "node:crypto";
import { constants, createReadStream, existsSync, type ReadStream } from "node:fs";
import { mkdir, open, readFile, writeFile } from "node:fs/promises";
import { isAbsolute, join, resolve } from "node:path";
import { z } from "zod";
import { ROLES } from "../../core/model/roles.js";
import type { RunOutcome } from "../../core/model/runs.js";
import { commandText } from "../../core/model/settings.js";
import { abridge } from "../../core/text/plain.js";
import { BoardError, invalid, isWorthRetrying, messageOf, Outage } from "../../core/tools/errors.js";
import { LIMITS, megabytes } from "../../core/tools/limits.js";
import { keepPictures } from "../agent/pictures.js";
import { parseResult } from "../agent/result.js";
import { withExtras } from "../agent/run-folder.js";
import { instructionsFor } from "../git/checkout/instructions.js";
import { factsOf, restoreStart, saveStart, unseenBy } from "../git/checkout/start.js";
import { type Collected, workAt } from "../git/collect/collect.js";
import { submodulePaths } from "../git/content/gitlinks.js";
import { surveyOf } from "../git/content/survey.js";
import { logPathOf, picturesBeside, RunLog } from "../log/log.js";
import { Secrets } from "../log/secrets.js";
import type { Branch, Job } from "../ports/runner.js";
import { secretsOf } from "../stage/staged-run.js";
import type { Machine } from "../stage/surroundings.js";
import { numbersIn, remove } from "../tools/files.js";
import type { Workspaces } from "../workspace/workspace.js";
import { admitWork, bundleStart } from "./bundles.js";
import { type Assignment, type HandIn, handInSchema } from "./protocol.js";
import { packSkills } from "./skills.js";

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
    const { runId, profile, setup, verify, services, mergeBase, sealed, trustsBase, checkOnly } = job;
    const { origin: _, ...named } = branch;
    const [fetching, gathering] = [job.images?.(signal), job.context?.(signal)];
    const skills = await packSkills(job.brief.skills.filter(({ path }) => isAbsolute(path)));
    const inRepo = job.brief.skills.filter(({ path }) => !isAbsolute(path));
    const mirror = await this.workspaces.mirrors.open(branch, signal);
    const planned = await mirror.mended(() => this.workspaces.plan(job, mirror, secretsOf(this.machine, job)));
    await mkdir(this.pathOf(runId), { recursive: true, mode: 0o700 });
    const { conventions, lfs } = await surveyOf(mirror, planned.tips.base);
    const images = (await fetching) ?? [];
    const files = secretsOf(this.machine, job).redactAll((await gathering) ?? []);
    const lessons = await this.workspaces.lessonsFor(mirror, planned.tips);
    const unseen = await unseenBy(job, mirror, planned.tips);
    const instructions = await instructionsFor(job.brief, mirror, planned);
    const placeholders = skills.map(({ name }) => ({ name, path: randomUUID() }));
    const brief = withExtras(
      { ...job.brief, skills: [...placeholders, ...inRepo] },
      { conventions, images, files, lessons, findings: job.findings?.() },
      randomUUID(),
      randomUUID(),
    );
    const content = {
      submodules: [...(await submodulePaths(mirror.git, planned.tips.base))],
      emptySubmodules: [],
      lfs,
    };
    const assignment: Assignment = {
      runId,
      brief,
      skills,
      images,
      files,
      setup,
      verify,
      proof: job.proof,
      mergeBase,
      services,
      sealed,
      trustsBase,
      checkOnly,
      budgetUsd: job.budgetUsd,
      profile: { ...profile, skills_dirs: [], repos: null },
      prompt: job.prompt(brief, { ...(await factsOf(mirror, planned, planned.kept)), content, unseen, instructions }),
      branch: named,
      tips: planned.tips,
      start: saveStart(planned.start),
      hasStartBundle: await bundleStart(mirror, planned, this.pathOf(runId, "start.bundle")),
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

  /** Like `writePiece`. The job has redacted its own secrets, and does not know the board's. */
  async writeLog(runId: number, offset: number, piece: Uint8Array): Promise<number> {
    const log = new RunLog(logPathOf(this.home, runId), LIMITS.logEndBytes);
    try {
      log.skipTo(offset);
      if (offset > log.size) return log.size;
      log.write(new Secrets(this.machine.secrets ?? []).mask(piece).subarray(log.size - offset));
      return offset + piece.length;
    } finally {
      log.close();
    }
  }

  writeBundle(runId: number, offset: number, piece: Uint8Array): Promise<number> {
    if (offset + piece.length > LIMITS.bundleBytes) {
      throw invalid(`The run's commits are past the limit of ${megabytes(LIMITS.bundleBytes)}.`);
    }
    return writePiece(this.pathOf(runId, "work.bundle"), offset, piece);
  }

  async writePicture(runId: number, number: number, offset: number, piece: Uint8Array): Promise<number> {
    if (number > LIMITS.pictures || offset + piece.length > LIMITS.pictureBytes)
      throw invalid(`A run has up to ${LIMITS.pictures} pictures of ${megabytes(LIMITS.pictureBytes)}.`);
    await mkdir(this.pathOf(runId, "pictures"), { recursive: true });
    return writePiece(join(this.pathOf(runId, "pictures"), String(number)), offset, piece);
  }

  /** Checks the uploads as an agent's own files are checked. */
  private async picturesOf(runId: number, names: string[] = []): Promise<string[] | undefined> {
    const kept = await keepPictures(this.pathOf(runId, "pictures"), picturesBeside(logPathOf(this.home, runId)));
    return kept.names.length > 0 ? kept.names.map((number) => names[Number(number) - 1] ?? number) : undefined;
  }

  /** What a job's last word comes to. Anything wrong with it, or with its bundle, makes a failed run. */
  async judge(runId: number, branch: Branch, body: unknown, signal: AbortSignal): Promise<RunOutcome> {
    const { data: handIn, error } = handInSchema.safeParse(body);
    if (error) return { kind: "failed", error: `The job's report is not valid. ${z.prettifyError(error)}` };
    return { ...(await this.outcomeOf(runId, branch, handIn, signal)), refusedHosts: handIn.refusedHosts };
  }

  private async outcomeOf(runId: number, branch: Branch, handIn: HandIn, signal: AbortSignal): Promise<RunOutcome> {
    const assignment = await this.assignment(runId);
    const secrets = secretsOf(this.machine, assignment);
    const { usage, notes = [] } = handIn;
    try {
      const admitted = await this.workOf(assignment, branch, handIn, signal);
      const { work } = admitted;
      if (handIn.kind !== "finished") {
        const words = secrets.redactAll({
          error: handIn.error,
          remedy: handIn.remedy,
          notes: [...notes, ...admitted.notes],
        });
        return { kind: handIn.kind, ...words, work, usage };
      }
      const { result, dropped } = parseResult(JSON.stringify(handIn.result ?? {}));
      const faults = [...(handIn.faults ?? []), ...admitted.faults];
      if (work?.draft && faults.length === 0)
        throw new Error("It is a draft, and nothing is said to be wrong with it.");
      const words = secrets.redactAll({
        result,
        faults,
        unchecked: handIn.unchecked,
        pictures: await this.picturesOf(runId, handIn.pictures),
        notes: [...notes, ...dropped, ...admitted.notes],
      });
      const said = secrets.redactAll({ flaky: handIn.flaky, outputs: handIn.outputs });
      const verified = assignment.verify &&
        handIn.verified && { command: commandText(assignment.verify), result: handIn.verified, ...said };
      const claim = result.proof ?? assignment.proof?.claim;
      const output = handIn.proofOutput && abridge(handIn.proofOutput, LIMITS.proofOutputCharacters);
      const proof = claim && output && secrets.redactAll({ ...claim, output });
      const brokenProof = handIn.breaksProof && assignment.proof?.claim.command;
      const checks = { ...(verified && { verified }), ...(proof && { proof }), ...(brokenProof && { brokenProof }) };
      return { kind: "finished", ...words, work: work && { ...work, ...checks }, usage };
    } catch (error) {
      signal.throwIfAborted();
      // After an outage the job hands its work in again.
      if (isWorthRetrying(error)) throw new Outage(secrets.redact(messageOf(error)));
      const refused = secrets.redact(`The job's work was refused. ${messageOf(error)}`);
      if (handIn.kind === "finished") return { kind: "failed", error: refused, usage };
      return { kind: handIn.kind, error: secrets.redact(handIn.error), notes: [refused], usage };
    }
  }

  prepared(): Promise<number[]> {
    return numbersIn(join(this.home, "remote"));
  }

  /** Forgets all but the log. */
  release(runId: number): Promise<void> {
    return remove(this.pathOf(runId));
  }

  private async workOf(
    assignment: Assignment,
    branch: Branch,
    { commit, draft }: HandIn,
    signal: AbortSignal,
  ): Promise<Collected> {
    const { runId, brief, tips } = assignment;
    if (commit === undefined) return { work: null, faults: [], notes: [] };
    const planned = { tips, start: restoreStart(assignment.start) };
    const mirror = await this.workspaces.mirrors.open(branch, signal);
    if (!ROLES[brief.role].writes)
      return { work: await workAt(mirror, planned, planned.start.commit), faults: [], notes: [] };
    const file = this.pathOf(runId, "work.bundle");
    const upload = { file, commit, isDraft: draft === true, secrets: secretsOf(this.machine, assignment) };
    const admitted = await mirror.mended(() => admitWork(mirror, planned, upload));
    if (admitted.work)
      this.workspaces.folderOf(brief.card.id).noteWork({ runId, branch: branch.name, work: admitted.work });
    return admitted;
  }

  private pathOf(runId: number, name = ""): string {
    return join(this.home, "remote", String(runId), name);
  }
}
