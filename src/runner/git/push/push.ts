import type { PushOutcome, Stacking, Work } from "../../../core/model/runs.js";
import { messageOf } from "../../../core/tools/errors.js";
import type { Branch } from "../../ports/runner.js";
import { callOrigin, Refusal, unlessRefused } from "../commands/remote.js";
import { uploadLfs } from "../content/lfs-commits.js";
import { commitTree, isAncestor, resolveCommit, treeOf } from "../history/history.js";
import { combine, mergeTrees } from "../mirror/merge.js";
import { type Mirror, unpublished } from "../mirror/mirror.js";
import type { Mirrors } from "../mirror/mirrors.js";
import { replayOnto } from "./replay.js";
import { endorse } from "./signing.js";

const ATTEMPTS = 5;
const REF_IS_BUSY = /Unable to create '.*\.lock': File exists/;

export const isLastingRefusal = (error: unknown): error is Refusal =>
  error instanceof Refusal && !REF_IS_BUSY.test(error.message);

/** GitHub's words for a file that is too large, a secret, and a path that a push rule forbids. */
const MENDABLE =
  /\bGH00[19]\b|file size limit|pack exceeds maximum|cannot contain secrets|push protection|File (?:path|extension|size)s? .{0,20}(?:restricted|exceed)/i;
const WORKFLOW_REFUSAL = /to create or update workflow [`"']?((?<=`)[^`\n]+|[^`"'\s]+)/;

const NEEDS_PERMISSION = "The operator can give the App the permission `workflows: write`.";

/** GitHub also refuses an old version of a workflow that the base has changed since, which is not the author's doing. */
async function isAuthors({ git }: Mirror, work: Work, workflow: string): Promise<boolean> {
  const log = ["log", "-c", "--full-history", "--name-only", "--format="];
  return (await git.run([...log, ...unpublished(work.commit, work), "--", workflow])) !== "";
}

async function outcomeOf(mirror: Mirror, work: Work, reason: string): Promise<PushOutcome> {
  const workflow = WORKFLOW_REFUSAL.exec(reason)?.[1];
  if (workflow === undefined) return { kind: MENDABLE.test(reason) ? "returned" : "refused", reason };
  if (await isAuthors(mirror, work, workflow)) return { kind: "returned", reason };
  return { kind: "refused", reason: `${reason}\n\n${NEEDS_PERMISSION}` };
}

/** Merging the base replaces a workflow file that is refused only for being old. */
async function publishOnNewBase(mirror: Mirror, work: Work, error: unknown): Promise<PushOutcome> {
  const { git } = mirror;
  const workflow = error instanceof Refusal ? WORKFLOW_REFUSAL.exec(error.message)?.[1] : undefined;
  if (workflow === undefined || (await isAuthors(mirror, work, workflow))) throw error;
  const { base, baseName } = await mirror.fetch();
  if (await isAncestor(git, base, work.commit)) throw error;
  const { tree, conflicts } = await mergeTrees(git, work.commit, base);
  if (conflicts.size > 0) {
    const advice = `The base has changed that file since. Merge origin/${baseName} into your branch, and resolve the conflicts.`;
    return { kind: "returned", reason: messageOf(error), advice };
  }
  const commit = await commitTree(git, tree, [work.commit, base], `Merge ${baseName}`);
  const outcome = await publish(mirror, { ...work, commit });
  if (outcome.kind === "pushed") mirror.recordReplay(work.commit, outcome.head);
  return outcome;
}

async function attempt(
  mirrors: Mirrors,
  branch: Branch,
  work: Work,
  push: (mirror: Mirror) => Promise<PushOutcome>,
): Promise<PushOutcome> {
  const mirror = await mirrors.open(branch);
  try {
    return await mirror.mended(() => push(mirror));
  } catch (error) {
    if (!isLastingRefusal(error)) throw error;
    return outcomeOf(mirror, work, error.message);
  }
}

export const pushWork = (mirrors: Mirrors, branch: Branch, work: Work, stacking?: Stacking): Promise<PushOutcome> =>
  attempt(mirrors, branch, work, async (mirror) => {
    const { git } = mirror;
    const push = await publish(mirror, work, stacking).catch((error: unknown) => publishOnNewBase(mirror, work, error));
    if (push.kind !== "pushed" || push.head === work.commit) return push;
    return (await treeOf(git, push.head)) === (await treeOf(git, work.commit)) ? push : { ...push, isAltered: true };
  });

export function showWork(mirrors: Mirrors, branch: Branch, work: Work, ref: string): Promise<PushOutcome> {
  return attempt(mirrors, branch, work, async (mirror) => {
    await uploadLfs(mirror, unpublished(work.commit, work));
    await callOrigin(mirror.git, branch.origin, ["push", "--quiet"], [`+${work.commit}:${ref}`]);
    return { kind: "pushed", head: work.commit };
  });
}

/** A ref that the origin will not delete does no harm. */
export async function unshowWork(mirrors: Mirrors, branch: Branch, ref: string): Promise<void> {
  const { git } = await mirrors.open({ ...branch, cardId: undefined });
  await callOrigin(git, branch.origin, ["push", "--quiet"], [`:${ref}`]).catch(unlessRefused);
}

/** Moves the branch to `next`, and only from `head`. */
export async function pushWithLease({ git, branch }: Mirror, head: string | null, next: string): Promise<void> {
  const ref = `refs/heads/${branch.name}`;
  await callOrigin(
    git,
    branch.origin,
    ["push", "--quiet", `--force-with-lease=${ref}:${head ?? ""}`],
    [`${next}:${ref}`],
  );
}

/** Moves the branch forward. After a rewind, a push with no lease would bring dropped commits back. */
async function advance(mirror: Mirror, head: string | null, next: string): Promise<void> {
  // The lease turns off git's own check for a fast-forward.
  if (head && !(await isAncestor(mirror.git, head, next))) throw new Refusal(`${next} does not descend from ${head}.`);
  await pushWithLease(mirror, head, next);
}

/**
 * A stacked card's push must not bring in what was taken out below while its author worked. So a first push is replayed
 * beforehand, and so is work that has merged the base, which thereby becomes one commit.
 */
async function replayedFirst(
  mirror: Mirror,
  work: Work,
  { head, joined }: { head: string | null; joined: string },
  stacking: Stacking,
): Promise<string | PushOutcome> {
  const { onto, base: builtOn } = work;
  const hasMergedBase = onto !== null && builtOn !== undefined && !(await isAncestor(mirror.git, builtOn, onto));
  if (head !== null && (!hasMergedBase || stacking.isFrozen)) return joined;
  const { base } = await mirror.fetch();
  const replay = await replayOnto(
    mirror,
    { head: joined, base },
    { ...stacking, onlyToDrop: stacking.onlyToDrop || head === null },
  );
  if (replay.kind === "conflict") return { kind: "conflict", files: replay.files, withBase: true };
  return replay.kind === "replayed" ? replay.copy : joined;
}

/** Does all that must come before a push of `joined`, which holds the work. Returns the commit to push. */
async function readyToPush(mirror: Mirror, work: Work, joined: string, hasCopies: boolean): Promise<string> {
  const range = unpublished(joined, work);
  await uploadLfs(mirror, range);
  const endorsed = await endorse(mirror, joined, range, hasCopies ? mirror.branch.identity.name : undefined);
  // The copy is recorded before the push, so that a repeat after a crash knows the copy for what it is.
  if (endorsed !== work.commit) mirror.recordReplay(work.commit, endorsed);
  return endorsed;
}

async function publish(mirror: Mirror, work: Work, stacking?: Stacking): Promise<PushOutcome> {
  const { git, branch } = mirror;
  let head = await mirror.fetchHead();
  if (!(await resolveCommit(git, work.commit)))
    throw new Refusal(`The commit ${work.commit} is no longer on this machine.`);
  for (let tries = 0; tries < ATTEMPTS; tries++) {
    const joined = await combine(mirror, head, work);
    if (typeof joined !== "string") return { kind: "conflict", files: [...joined.conflicts.keys()] };
    const copy = stacking && joined !== head ? await replayedFirst(mirror, work, { head, joined }, stacking) : joined;
    if (typeof copy !== "string") return copy;
    const rewrites = head !== null && copy !== joined;
    const next = copy === head ? copy : await readyToPush(mirror, work, copy, rewrites);
    try {
      if (next !== head) await (rewrites ? pushWithLease : advance)(mirror, head, next);
      // The next run starts sooner if the mirror has the new head. After a first push, the fetch would hold up the pull
      // request.
      if (next !== head && head !== null) await mirror.fetchHead().catch(() => {});
      return { kind: "pushed", head: next };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // Servers word a lost race in many ways; that the branch has moved is the sure sign.
      const before = head;
      head = await mirror.fetchHead();
      // Where GitHub takes no force-push, the work goes on top, and the board then says why it cannot be replayed.
      if (head === before && rewrites) return publish(mirror, work);
      if (head === before) throw error;
    }
  }
  throw new Error(`${branch.name} moved during each of ${ATTEMPTS} attempts to push to it.`);
}
