/** Takes the change out, and watches the author's test fail. */

import { posix } from "node:path";
import type { Proof, ProofClaim, ProofOrder } from "../../core/model/evidence.js";
import type { Work } from "../../core/model/runs.js";
import { code } from "../../core/text/markdown.js";
import { isTestFile } from "../../core/text/noteworthy.js";
import { abridge, clip, paragraphs } from "../../core/text/plain.js";
import { LIMITS } from "../../core/tools/limits.js";
import { named } from "../git/collect/faults.js";
import { fields, type Git } from "../git/commands/command.js";
import { commitTree } from "../git/history/history.js";
import { withPaths } from "../git/history/trees.js";
import type { Checker } from "./checker.js";
import type { Verified } from "./verdict.js";

const LONGEST_QUOTE = 200;
const ADVICE = "Mend the proof, or leave it out of your result.";
/** What npm, pnpm, Yarn and make say of a script or target that is not there. */
const LACKS_SCRIPT =
  /Missing script: |Couldn't find a script named|error Command ".*" not found|No rule to make target [`'][^']*'\. {2}Stop/;

/** What Node, Python, Ruby, Perl and PHP say when the file that they are to run is not there. */
const LACKS_PROGRAM =
  /requireStack: \[\]|: can't open file |ruby: No such file or directory -- |Can't open perl script |Could not open input file: /;

/** The first line says why it does not hold. */
class Unproven extends Error {}
/** The work lacks its tests, or fails them. */
class Broken extends Unproven {}

/** Only paths of the commit are ever used, so a path can lead nowhere else. A folder stands for its files. */
async function filesOf(git: Git, commit: string, tests: string[]): Promise<string[]> {
  const files = new Set<string>();
  for (const given of tests) {
    const path = posix.normalize(given.trim()).replace(/\/$/, "");
    const isInside = !posix.isAbsolute(path) && path.split("/")[0] !== ".." && path !== "";
    const entries = isInside ? fields(await git.run(["ls-tree", "-rz", commit, "--", path])) : [];
    const quoted = code(clip(given, LONGEST_QUOTE));
    if (entries.length === 0)
      throw new Broken(`${quoted} is no file of the work. Give paths from the top of the checkout.`);
    if (entries.some((entry) => !entry.startsWith("100")))
      throw new Unproven(`${quoted} is, or holds, a link or a submodule.`);
    for (const entry of entries) files.add(entry.slice(entry.indexOf("\t") + 1));
  }
  return [...files];
}

/** A module goes without its extension. Python's has dots for slashes, and a class may follow it. */
function namesTestModule(word: string, path: string): boolean {
  const stem = path.replace(/\.\w+$/, "");
  const isDotted = path.endsWith(".py") && `${word}.`.startsWith(`${stem.replaceAll("/", ".")}.`);
  return isTestFile(path) && (word === stem || isDotted);
}

/** The files that the command names in any way, and that only the work has. Without them it fails whatever the change does. */
async function unlisted(git: Git, command: string, without: string, commit: string): Promise<string[]> {
  const words = command.split(/[\s"'=;&|<>():]+/).map((word) => word.replace(/^\.\/|\/$/g, ""));
  const newIn = async (...options: string[]): Promise<string[]> =>
    fields(await git.run(["diff-tree", "-r", "-z", "--name-only", "--diff-filter=A", ...options, without, commit]));
  const [files, withFolders] = [await newIn(), new Set(await newIn("-t"))];
  const isNamed = (path: string, word: string): boolean =>
    `/${path}`.endsWith(`/${word}`) ||
    namesTestModule(word, path) ||
    (withFolders.has(word) && path.startsWith(`${word}/`)) ||
    (word.includes("*") &&
      path.startsWith(word.slice(0, word.indexOf("*"))) &&
      path.endsWith(word.split("*").at(-1) ?? ""));
  return files.filter(
    (path) => (/\s/.test(path) && command.includes(path)) || words.some((word) => isNamed(path, word)),
  );
}

async function prove(checker: Checker, { command, tests }: ProofClaim, work: Work): Promise<Proof> {
  const { git, path: folder } = checker.mirror;
  if (command.length > LIMITS.proofCharacters || tests.length > LIMITS.proofTests)
    throw new Unproven(
      `a command has up to ${LIMITS.proofCharacters} characters, and up to ${LIMITS.proofTests} tests.`,
    );
  const base = work.base ?? checker.tips.base;
  const tree = await withPaths(git, folder, base, work.commit, await filesOf(git, work.commit, tests));
  // A commit of its own is on no branch, so its setup is not trusted as the base's is.
  const without = await commitTree(git, tree, [base], "The base, with the tests");
  const [shell, quoted] = [["sh", "-c", command], code(clip(command, LONGEST_QUOTE))];

  const onWork = await checker.run("proof", shell, work.commit, base);
  if (onWork.result !== "passed") throw new Broken(paragraphs(`${quoted} does not pass on the work.`, onWork.report));
  const onBase = await checker.run("proof_base", shell, without, base);
  if (onBase.result === "passed") throw new Unproven(`${quoted} passes without the change too.`);
  const isMissing = onBase.result === "unrunnable";
  if (isMissing && !onBase.isMissing)
    throw new Unproven(
      paragraphs("the setup or a service fails on the base, so the command was not tried there.", onBase.report),
    );
  const ranNothing = isMissing || LACKS_PROGRAM.test(onBase.report);
  const forgotten = (await unlisted(git, command, without, work.commit)).filter(
    (path) => ranNothing || isTestFile(path),
  );
  if (forgotten.length > 0)
    throw new Unproven(`it fails on the base for want of ${named(forgotten)}, which \`tests\` does not list.`);
  if (LACKS_SCRIPT.test(onBase.report) || (ranNothing && tests.length === 0))
    throw new Unproven(paragraphs(`${quoted} runs no test on the base, which lacks what it calls.`, onBase.report));
  return { command, tests, output: abridge(onBase.report, LIMITS.proofOutputCharacters) };
}

/** `claim` is what this run's agent has said. A proof of earlier work is dropped if it no longer holds. */
export async function proveWork(checker: Checker, checked: Verified, claim: ProofClaim | undefined): Promise<Verified> {
  const { work, faults, unchecked, notes } = checked;
  const order: ProofOrder | null | undefined = claim ? { claim, isNew: true, heldOn: null } : checker.job.proof;
  if (!order || !work?.changed || faults.length > 0 || unchecked || order.heldOn === work.commit) return checked;
  try {
    return { ...checked, work: { ...work, proof: await prove(checker, order.claim, work) } };
  } catch (error) {
    if (!(error instanceof Unproven)) throw error;
    if (order.isNew) return { ...checked, faults: [paragraphs(`Its proof does not hold: ${error.message}`, ADVICE)] };
    return {
      ...checked,
      work: error instanceof Broken ? { ...work, brokenProof: order.claim.command } : work,
      notes: [...notes, `The earlier proof is dropped: ${error.message.split("\n")[0]}`],
    };
  }
}
