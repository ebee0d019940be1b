/** Only a submodule's commit is part of the work, so an edit of its files would be dropped. */

import { lstat, readdir } from "node:fs/promises";
import { join } from "node:path";
import { clip, paragraphs } from "../../../core/text/plain.js";
import type { Secrets } from "../../log/secrets.js";
import { unlessMissing } from "../../tools/files.js";
import { Checkout } from "../checkout/checkout.js";
import { findLeftovers } from "../checkout/leftovers.js";
import { type Git, readable } from "../commands/command.js";
import { withTempIndex } from "../commands/temp-index.js";
import { gitlinks, isLostPin, type Submodules } from "../content/gitlinks.js";
import { notesOn } from "../filling/submodules.js";
import { named } from "./faults.js";

const LONGEST_PATCH = 8000;

/** By submodule, a fingerprint for each path at which it differs from its commit. */
export type Differences = Record<string, Record<string, string | null>>;

const isThere = (top: Checkout, path: string): Promise<boolean> => top.isFolder(Buffer.from(path).toString("latin1"));

/** A submodule's git is the mirror's, with the server's index: the .git inside is the agent's. */
function open(top: Checkout, path: string, mirror: string): [Checkout, Git] {
  const [folder, notes] = [join(top.path, path), notesOn(top, path)];
  const git = top.mirror.gitIn(mirror).with({ GIT_WORK_TREE: folder, GIT_INDEX_FILE: `${notes}.index` }, folder);
  return [new Checkout(folder, top.mirror, top.tips, notes), git];
}

/** Running a submodule's code leaves files such as __pycache__ there, which only the outer repository may ignore. */
async function fingerprints(top: Checkout, inner: Checkout, git: Git): Promise<Differences[string]> {
  const ignores = join(top.path, ".gitignore");
  const isPlain = (await unlessMissing(lstat(ignores)))?.isFile();
  const found = await findLeftovers(inner, git, isPlain ? { "core.excludesFile": ignores } : {});
  return Object.fromEntries(found.map(({ path, fingerprint }) => [readable(path), fingerprint]));
}

/**
 * How the submodules differ from their commits. Call it before the agent starts too, since a setup and LFS leave files
 * there as well.
 */
export async function differencesIn(top: Checkout, { filled, empty }: Submodules): Promise<Differences> {
  const found: [string, Differences[string]][] = [];
  for (const [path, mirror] of Object.entries(filled))
    found.push([
      path,
      (await isThere(top, path)) ? await fingerprints(top, ...open(top, path, mirror)) : { "": "none" },
    ]);
  for (const path of empty) {
    const names = (await isThere(top, path)) ? await readdir(join(top.path, path)) : [];
    found.push([path, Object.fromEntries(names.map((name) => [name, null]))]);
  }
  return Object.fromEntries(found);
}

const changed = (before: Differences[string] = {}, now: Differences[string]): string[] =>
  Object.keys(now).filter((path) => before[path] !== now[path]);

interface Looking {
  submodules: Submodules;
  before: Differences;
  secrets: Secrets;
}

/** A fault for the files that the agent has edited in the submodules that `tree` still has. */
export async function submoduleFaults(top: Checkout, tree: string, looking: Looking): Promise<string[]> {
  const { submodules, before, secrets } = looking;
  const pins = await gitlinks(top.git, tree);
  const [edited, patches]: [string[], string[]] = [[], []];
  for (const [path, now] of Object.entries(await differencesIn(top, submodules))) {
    const [pin, mirror] = [pins.get(path), submodules.filled[path]];
    let files = changed(before[path], now);
    if (files.length === 0 || ![...pins.keys()].some((outer) => `${path}/`.startsWith(`${outer}/`))) continue;
    // A lost pin is reported as a fault of its own.
    if (pin && (await isLostPin(top.git, path, pin, submodules))) continue;
    if (mirror && (await isThere(top, path))) {
      const [inner, git] = open(top, path, mirror);
      if (pin) {
        // Files that came with a move to another of its commits are no edits.
        const atPin = await withTempIndex(git, top.gitDir, async (indexed) => {
          await indexed.run(["read-tree", pin]);
          return fingerprints(top, inner, indexed);
        });
        files = files.filter((file) => Object.hasOwn(atPin, file));
      }
      const prefixes = [`--src-prefix=a/${path}/`, `--dst-prefix=b/${path}/`];
      if (files.length > 0) patches.push(await git.run(["diff-files", "-p", "--ignore-submodules", ...prefixes]));
    }
    edited.push(...files.map((file) => join(path, file)));
  }
  if (edited.length === 0) return [];
  return [
    paragraphs(
      `Files inside a submodule were changed, and cannot be pushed: ${named(edited)}.`,
      "They belong to another repository, and are put back. Make the change outside the submodule if you can. If you cannot, leave them alone, and say in your summary what must change there. To move a submodule to another of its commits, commit that move.",
      clip(secrets.redact(patches.join("\n")), LONGEST_PATCH),
    ),
  ];
}
