/** The way from a repository that an agent has written in to the card's own objects. A job's uploads take it too. */

import type { Secrets } from "../../log/secrets.js";
import { type Git, RAW, readable } from "../commands/command.js";
import { withTempIndex } from "../commands/temp-index.js";
import { moveToLfs } from "../content/lfs-commits.js";
import { NOTHING_ASIDE, type Snapshot, writeDraft } from "../history/draft.js";
import { changesIn, commitTree, footingOf, parseRaw, sanitizeHistory, treeOf } from "../history/history.js";
import { commitsIn } from "../history/rewrite.js";
import { editTree } from "../history/trees.js";
import type { Mirror } from "../mirror/mirror.js";
import { findFaults, leakFault, named, type Standards, tooLarge } from "./faults.js";
import { findLeaks, type Leak } from "./leaks.js";

export interface Vetting extends Standards {
  mirror: Mirror;
  /** A sanitised repository that has the commits. */
  git: Git;
  gitDir: string;
  secrets: Secrets;
  /** Whether files are to be put in LFS. */
  lfs: boolean;
  squash: boolean;
}

interface Vetted {
  /** The vetted commit is in the card's objects, unless there are faults. */
  commit: string;
  faults: string[];
  notes: string[];
}

async function check(commit: string, vetting: Vetting): Promise<Vetted> {
  const { mirror, git, published, secrets, lfs } = vetting;
  const sanitized = await sanitizeHistory(git, commit, published);
  const leaks = await findLeaks(git, sanitized, published, secrets);
  // Files move to LFS after the search for leaks, since a pointer would hide a secret.
  const converted = lfs && leaks.length === 0 ? await moveToLfs(mirror, git, sanitized, published) : sanitized;
  const faults = await findFaults(git, converted, {
    ...vetting,
    awaitsLfs: vetting.awaitsLfs || (lfs && leaks.length > 0),
  });
  return { commit: converted, faults: [...(leaks.length > 0 ? [leakFault(leaks)] : []), ...faults], notes: [] };
}

async function squashed({ git, published, secrets }: Vetting, commit: string): Promise<string> {
  const commits = await commitsIn(git, [commit, "--not", ...published]);
  const [tree, footing] = [await treeOf(git, commit), await footingOf(git, commit, published)];
  const [only] = footing;
  if (only && footing.length === 1 && tree === (await treeOf(git, only))) return only;
  const messages = new Set(commits.map(({ message }) => message.trim()));
  return commitTree(git, tree, footing, secrets.redact([...messages].join("\n\n")) || "No message");
}

/** Checks finished work. Where only its history has a fault, one commit takes the place of that history. */
export async function vet(commit: string, vetting: Vetting): Promise<Vetted> {
  const { mirror, git, published, squash } = vetting;
  if (published.includes(commit)) return { commit, faults: [], notes: [] };
  const whole = squash ? null : await check(commit, vetting);
  const vetted = whole?.faults.length === 0 ? whole : await check(await squashed(vetting, commit), vetting);
  if (vetted.faults.length > 0) return vetted;
  await mirror.receive(git, vetted.commit, published);
  const cause = whole?.faults[0]?.split("\n")[0];
  return {
    ...vetted,
    notes: cause ? [`Its commits were made one, since an earlier one could not be pushed. ${cause}`] : [],
  };
}

async function redactedCopy(git: Git, blob: string, secrets: Secrets): Promise<string> {
  const chunks: Buffer[] = [];
  const sink = secrets.stream((chunk) => chunks.push(chunk));
  await git.run(["cat-file", "blob", blob], { onOutput: sink.write });
  sink.end();
  return git.run(["hash-object", "-w", "--no-filters", "--stdin"], { input: Buffer.concat(chunks) });
}

/** The snapshot's files as uncommitted edits on what is published, with the `leaks` redacted and `omitted` blobs left out. */
async function flattened(vetting: Vetting, snapshot: Snapshot, leaks: Leak[], omitted: Set<string>): Promise<Snapshot> {
  const { git, gitDir, published, secrets } = vetting;
  const all = await commitTree(git, snapshot.tree, [snapshot.head, ...snapshot.merging], "Work so far");
  const [head = published[0] ?? snapshot.head, ...merging] = await footingOf(git, all, published);
  const leaking = new Set(leaks.map(({ object }) => object));
  const changes = parseRaw(await git.run(["diff-tree", "-r", "-z", "--no-renames", head, snapshot.tree], RAW));
  const removed: string[] = [];
  const entries: string[] = [];
  for (const { path, mode, blob } of changes.filter(({ status }) => status !== "D")) {
    const name = readable(path);
    const safePath = secrets.redact(name) === name ? path : Buffer.from(secrets.redact(name)).toString(RAW.encoding);
    if (safePath !== path || omitted.has(blob)) removed.push(path);
    if (omitted.has(blob) || (safePath === path && !leaking.has(blob))) continue;
    entries.push(`${mode} ${leaking.has(blob) ? await redactedCopy(git, blob, secrets) : blob}\t${safePath}`);
  }
  const tree = await withTempIndex(git, gitDir, (indexed) => editTree(indexed, snapshot.tree, removed, entries));
  const isSafe = (path: string): boolean => secrets.redact(path) === path;
  return {
    ...NOTHING_ASIDE,
    head,
    tree,
    merging,
    unresolved: snapshot.unresolved.filter(isSafe),
    nested: snapshot.nested.filter(isSafe),
  };
}

/**
 * Stores work that is not to be pushed as it is. A secret of this run is taken out now, as a later run may not know it.
 * With `mustTravel`, so are files that no bundle could carry.
 */
export async function storeDraft(
  snapshot: Snapshot,
  vetting: Vetting,
  mustTravel = false,
): Promise<Omit<Vetted, "faults">> {
  const { mirror, git, published, secrets } = vetting;
  const whole = await writeDraft(git, snapshot);
  const leaks = (await findLeaks(git, whole, published, secrets)).filter(({ isKnown }) => isKnown);
  const large = mustTravel ? await tooLarge(git, await changesIn(git, [whole, "--not", ...published])) : [];
  const notes = [
    ...(leaks.length > 0
      ? [
          `A secret in ${named(leaks.map(({ where }) => where))} was redacted, and its commits became uncommitted edits.`,
        ]
      : []),
    ...(large.length > 0
      ? [`Too large to keep: ${named(large.map(({ path }) => path))}. Its commits became uncommitted edits.`]
      : []),
  ];
  const omitted = new Set(large.map(({ blob }) => blob));
  const commit = notes.length === 0 ? whole : await writeDraft(git, await flattened(vetting, snapshot, leaks, omitted));
  await mirror.receive(git, commit, published);
  return { commit, notes };
}
