/** One run of the repository's own check, on one commit. */

import { rename } from "node:fs/promises";
import type { Phase } from "../../core/model/runs.js";
import { paragraphs } from "../../core/text/plain.js";
import { startAt } from "../git/checkout/start.js";
import { Unfetchable } from "../git/content/sources.js";
import type { Mirror, Tips } from "../git/mirror/mirror.js";
import { NotReady } from "../ports/run-failure.js";
import type { Job } from "../ports/runner.js";
import { describeEnding, type Ending, NOT_FOUND } from "../stage/launcher.js";
import type { StagedRun } from "../stage/staged-run.js";
import { removeLarge } from "../tools/files.js";
import { withObjects } from "../workspace/checkouts.js";
import type { Workspaces } from "../workspace/workspace.js";

const NOT_EXECUTABLE = 126;
/** What starts another program may have an exit code of its own for one that is missing. */
const SAYS_MISSING = [
  /^bwrap: execvp /,
  /^g?make(\[\d+\])?: \*\*\* .* Error 12[67]$/,
  /^\S*python[\d.]*: No module named /,
  /^\S*sh: 0: (cannot|Can't) open /,
  /^npm (error|ERR!) Missing script: /,
  /^error: no such command: /,
];
/** Standard output and error arrive in any order, and further up it would be a test that speaks. */
const LAST_LINES = 12;

/** `unrunnable`: the check's program `isMissing`, or its setup or a service failed. */
export type Check =
  | { result: "passed" }
  | { result: "failed"; report: string }
  | { result: "unrunnable"; report: string; downloadHosts: string[]; isMissing?: boolean };

function checkOf({ failure, code, output }: Ending, deadServices: string[]): Check {
  if (!failure) return { result: "passed" };
  const report = paragraphs(...deadServices, describeEnding(failure, output));
  const lines = output.split(/\r?\n/).slice(-LAST_LINES);
  const isMissing =
    code === NOT_FOUND ||
    code === NOT_EXECUTABLE ||
    SAYS_MISSING.some((words) => lines.some((line) => words.test(line)));
  return isMissing || deadServices.length > 0
    ? { result: "unrunnable", report, downloadHosts: [], isMissing: deadServices.length === 0 }
    : { result: "failed", report };
}

export class Checker {
  constructor(
    readonly job: Job,
    readonly staged: StagedRun,
    private readonly workspaces: Workspaces,
    readonly mirror: Mirror,
    readonly tips: Tips,
  ) {}

  /**
   * Runs the check in a new checkout and a new home, which nothing uses afterwards. `base` is the commit's merge base,
   * unless it is the base.
   */
  run(phase: Phase, command: string[], commit: string, base: string | null): Promise<Check> {
    const { job, staged, workspaces, mirror, tips } = this;
    const folder = workspaces.folderOf(job.brief.card.id);
    const { retiredCheck } = staged.parts.record;
    return staged.checking(phase, async () => {
      for (const earlier of [folder.checks, retiredCheck]) await removeLarge(earlier);
      try {
        const place = folder.placeFor("verify");
        const order = { job, mirror, tips, start: startAt(commit), place, staged };
        const { unready, fetched } = await workspaces.checkouts.make(order);
        if (unready) throw unready;
        const env: Record<string, string> = base ? { KANBOUNCE_BASE: base } : {};
        return checkOf(...(await staged.verify(command, withObjects(place, mirror, fetched?.submodules), env)));
      } catch (error) {
        if (error instanceof Unfetchable) return { result: "unrunnable", report: error.message, downloadHosts: [] };
        if (!(error instanceof NotReady)) throw error;
        return { result: "unrunnable", report: error.report, downloadHosts: error.downloadHosts };
      } finally {
        // Deleting an installed checkout would hold up the push.
        await rename(folder.checks, retiredCheck).catch(() => removeLarge(folder.checks));
      }
    });
  }
}
