/** What becomes of an author's work, by the repository's own check. */

import type { Problem } from "../../core/model/holds.js";
import type { Verification, Work } from "../../core/model/runs.js";
import { commandText } from "../../core/model/settings.js";
import { describeVerification } from "../../core/rules/runs/verification.js";
import { code } from "../../core/text/markdown.js";
import { clip, paragraphs } from "../../core/text/plain.js";
import { startAt } from "../git/checkout/start.js";
import { type Collected, workAt } from "../git/collect/collect.js";
import { named } from "../git/collect/faults.js";
import { commitTree, isAncestor, mergeBase } from "../git/history/history.js";
import { mergeTrees } from "../git/mirror/merge.js";
import { onceName } from "../workspace/setup-run.js";
import { checkBase, doubtFailure } from "./base-checks.js";
import type { Check, Checker } from "./checker.js";

const LONGEST_NOTE = 1000;
const ONLY_ON_BASE =
  "Here the setup runs only on the base, so a dependency that the work adds is not installed. If you need one, say that you are blocked until a person has added it to the base.";

export interface Verified extends Collected {
  /** Set if the check cannot be made, through no fault of the work. */
  unchecked?: Problem;
}

type Verdict = { verified: Verification; note?: string } | { fault: string } | { unchecked: Problem };

export const downloadProblem = (hosts: string[], report: string): Problem => ({
  detail: paragraphs(
    `The setup was refused ${hosts.map(code).join(", ")}, which only a setup on the default branch reaches.`,
    report,
  ),
  remedy: `Merge the change that needs that download first, so that it is in the cache. Or have the operator add ${hosts.join(", ")} to the profile's \`network\`.`,
});

/** The work may have undone what the card had mended. */
async function passesOnLastHead(
  checker: Checker,
  command: string[],
  { onto, commit }: Work,
  base: string,
): Promise<boolean> {
  if (onto === null || onto === base || onto === commit) return false;
  const fork = await mergeBase(checker.mirror.git, onto, checker.tips.base);
  const passes = async (): Promise<boolean> =>
    (await checker.run("verify_head", command, onto, fork)).result === "passed";
  return (await passes()) || passes();
}

async function judge(checker: Checker, verify: string[], work: Work): Promise<Verdict> {
  const [command, base] = [commandText(verify), work.base ?? checker.tips.base];
  const first = await checker.run("verify", verify, work.commit, base);
  if (first.result === "passed") return { verified: { command, result: "passed" } };
  // The base is checked before the second try, since the base's setup may fetch what the work's could not.
  let onBase: Check | null = first.result === "unrunnable" ? await checkBase(checker, verify, base, true) : null;
  const second = await checker.run("verify_again", verify, work.commit, base);
  if (second.result === "passed") {
    if (first.result === "unrunnable") return { verified: { command, result: "passed" } };
    return { verified: { command, result: "passed", flaky: true }, note: first.report };
  }
  const { report } = second;
  if (second.result === "unrunnable" && second.downloadHosts.length > 0)
    return { unchecked: downloadProblem(second.downloadHosts, report) };

  onBase ??= await checkBase(checker, verify, base, second.result === "unrunnable");
  const headline = `${code(command)} ${second.result === "failed" ? "fails" : "cannot run"} on the work`;
  const limit = checker.job.setup && onceName(checker.job) && ONLY_ON_BASE;
  const back = (unlike: string): Verdict => ({ fault: paragraphs(`${headline}, and ${unlike}.`, limit, report) });
  if (onBase.result === "passed") return back("passes on the base");
  if (await passesOnLastHead(checker, verify, work, base)) return back("passes on the branch as it was last pushed");
  if (second.result === "failed")
    return {
      verified: { command, result: "fails_on_base", outputs: { work: report, base: onBase.report } },
      note: report,
    };
  if (onBase.result === "failed") return back("can on the base");
  const detail = paragraphs(`${code(command)} cannot run, on the work or on the base, so nothing is pushed.`, report);
  const remedy =
    "Install what is missing, or mend `setup`, `services` or `verify`. `kanbounce doctor --repo` tries them.";
  return { unchecked: { detail, remedy } };
}

/** Whoever mends the check may do so on the base. Then the work can be checked only with that merged in. */
async function judgeOnNewBase(checker: Checker, verify: string[], work: Work): Promise<[Work, Verdict] | null> {
  const { mirror, tips } = checker;
  if (await isAncestor(mirror.git, tips.base, work.commit)) return null;
  if ((await checkBase(checker, verify, tips.base, true)).result === "unrunnable") return null;
  const { tree, conflicts } = await mergeTrees(mirror.git, work.commit, tips.base);
  if (conflicts.size > 0) {
    const advice = `Merge ${code(`origin/${tips.baseName}`)}, and resolve the conflicts in ${named([...conflicts.keys()])}.`;
    const headline = `${code(commandText(verify))} cannot run on the work, and can on the base as it is now.`;
    return [work, { fault: paragraphs(headline, advice) }];
  }
  const commit = await commitTree(mirror.git, tree, [work.commit, tips.base], "Merge the base branch");
  const merged = await workAt(mirror, { tips, start: startAt(commit) }, commit);
  return [merged, await judge(checker, verify, merged)];
}

export async function verifyWork(checker: Checker, collected: Collected): Promise<Verified> {
  const { work: given, faults, notes } = collected;
  const { verify, checkOnly } = checker.job;
  if (!verify || !given || faults.length > 0) return collected;
  const isNew = given.commit !== given.onto && (given.changed || given.onto !== null);
  if (!isNew && !checkOnly) return collected;
  const first = await judge(checker, verify, given);
  const [work, verdict] = ("unchecked" in first && (await judgeOnNewBase(checker, verify, given))) || [given, first];
  if ("fault" in verdict) return { work, faults: [verdict.fault], notes };
  if ("unchecked" in verdict) return { work, faults, notes, ...verdict };
  const { verified, note } = verdict;
  if (verified.result === "passed") await doubtFailure(checker, work.base ?? checker.tips.base);
  const told = note ? [clip(`${describeVerification(verified)} ${note}`, LONGEST_NOTE)] : [];
  return { work: { ...work, verified }, faults, notes: [...notes, ...told] };
}
