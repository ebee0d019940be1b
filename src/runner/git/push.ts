import type { PushOutcome, Work } from "../../core/model.js";
import { uploadLfs } from "../content/lfs-commits.js";
import type { Branch } from "../runner.js";
import { isAncestor, resolveCommit } from "./history.js";
import { combine } from "./merge.js";
import { type Mirror, type Mirrors, unpublished } from "./mirror.js";
import { callOrigin, Refusal } from "./remote.js";
import { endorse } from "./signing.js";

const ATTEMPTS = 5;
const REF_IS_BUSY = /Unable to create '.*\.lock': File exists/;

async function unlessRefused(push: Promise<PushOutcome>): Promise<PushOutcome> {
  try {
    return await push;
  } catch (error) {
    if (error instanceof Refusal && !REF_IS_BUSY.test(error.message)) return { kind: "refused", reason: error.message };
    throw error;
  }
}

export function pushWork(mirrors: Mirrors, branch: Branch, work: Work): Promise<PushOutcome> {
  return unlessRefused(mirrors.open(branch).then((mirror) => publish(mirror, work)));
}

export function showWork(mirrors: Mirrors, branch: Branch, work: Work, ref: string): Promise<PushOutcome> {
  return unlessRefused(
    mirrors.open(branch).then(async (mirror) => {
      await uploadLfs(mirror, unpublished(work.commit, work.onto));
      await callOrigin(mirror.git, branch.origin, ["push", "--quiet"], [`+${work.commit}:${ref}`]);
      return { kind: "pushed", head: work.commit };
    }),
  );
}

/** Moves the branch forward, and only from `head`: after a rewind a plain push would bring dropped commits back. */
async function advance({ git, branch }: Mirror, head: string | null, next: string): Promise<void> {
  // The lease turns off git's own check of this.
  if (head && !(await isAncestor(git, head, next))) throw new Refusal(`${next} does not descend from ${head}.`);
  const ref = `refs/heads/${branch.name}`;
  await callOrigin(
    git,
    branch.origin,
    ["push", "--quiet", `--force-with-lease=${ref}:${head ?? ""}`],
    [`${next}:${ref}`],
  );
}

/** Does all that must come before a push of `joined`, which holds the work. Returns the commit to push. */
async function readyToPush(mirror: Mirror, work: Work, joined: string): Promise<string> {
  const range = unpublished(joined, work.onto);
  await uploadLfs(mirror, range);
  const endorsed = await endorse(mirror, joined, range);
  // Before the push, so that a repeat after a crash knows the copy for what it is.
  if (endorsed !== joined) await mirror.recordReplay(work.commit, endorsed);
  return endorsed;
}

async function publish(mirror: Mirror, work: Work): Promise<PushOutcome> {
  const { git, branch } = mirror;
  let head = await mirror.fetchHead();
  if (!(await resolveCommit(git, work.commit)))
    throw new Refusal(`Commit ${work.commit} is no longer on this machine.`);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const joined = await combine(mirror, head, work);
    if (typeof joined !== "string") return { kind: "conflict", files: [...joined.conflicts.keys()] };
    const next = joined === head ? joined : await readyToPush(mirror, work, joined);
    try {
      if (next !== head) await advance(mirror, head, next);
      return { kind: "pushed", head: next };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // Servers word a lost race in many ways; that the branch has moved is the sure sign.
      const before = head;
      head = await mirror.fetchHead();
      if (head === before) throw error;
    }
  }
  throw new Error(`${branch.name} moved during each of ${ATTEMPTS} attempts to push to it.`);
}
