/** The repository's own check, on exactly the tree that an author has handed in. */

import { describeVerification } from "../core/runs/verification.js";
import { commandText } from "../core/settings.js";
import { clip, paragraphs } from "../core/text.js";
import { code } from "../core/words/markdown.js";
import { Unfetchable } from "./content/sources.js";
import type { Collected } from "./git/collect.js";
import type { Mirror, Tips } from "./git/mirror.js";
import type { Job } from "./runner.js";
import { RunFailure, type StagedRun } from "./staged-run.js";
import type { Workspaces } from "./workspace.js";

const LONGEST_NOTE = 1000;

interface Checker {
  job: Job;
  staged: StagedRun;
  workspaces: Workspaces;
  mirror: Mirror;
  tips: Tips;
}

/** Null if it passed. Otherwise how it failed, with the end of its output. A failure of the setup counts too. */
async function verifyCommit(
  { job, staged, workspaces, mirror, tips }: Checker,
  commit: string,
  anew = false,
): Promise<string | null> {
  staged.beginCheck();
  try {
    await staged.verify(await workspaces.prepareCheck(job, mirror, tips, commit, (place) => staged.setUp(place), anew));
    return null;
  } catch (error) {
    if (error instanceof Unfetchable) return error.message;
    if (!(error instanceof RunFailure) || error.failure.kind === "interrupted") throw error;
    const [ending] = error.message.split("\n");
    return paragraphs(ending, staged.output || error.message.slice(ending?.length));
  }
}

/** Work that fails goes back to its author, unless the base that it was built on fails too. */
export async function verifyWork(checker: Checker, collected: Collected): Promise<Collected> {
  const { work, faults, notes } = collected;
  const { verify } = checker.job;
  if (!verify || !work || faults.length > 0 || work.commit === work.onto || (!work.changed && work.onto === null))
    return collected;
  const command = commandText(verify);
  const failure = await verifyCommit(checker, work.commit);
  if (failure === null) return { ...collected, work: { ...work, verified: { command, result: "passed" } } };
  if ((await verifyCommit(checker, work.base ?? checker.tips.base, true)) === null) {
    return { ...collected, faults: [`${code(command)} fails on the work, and passes on the base.\n\n${failure}`] };
  }
  const verified = { command, result: "fails_on_base" } as const;
  return {
    work: { ...work, verified },
    faults,
    notes: [...notes, clip(`${describeVerification(verified)} ${failure}`, LONGEST_NOTE)],
  };
}
