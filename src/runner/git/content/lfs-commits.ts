/** Keeps the content of LFS files out of commits, and gets it to the origin before them. */

import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { EMPTY_BLOB, type Git, nulSeparated } from "../commands/command.js";
import { withTempIndex } from "../commands/temp-index.js";
import { commitTree, objectsIn } from "../history/history.js";
import { asAuthor, commitsIn, rewrite } from "../history/rewrite.js";
import { lfsEntries, pointersAmong, pointerText } from "../lfs/pointers.js";
import { LfsStore } from "../lfs/store.js";
import type { Mirror } from "../mirror/mirror.js";
import { uploadObjects } from "./lfs-transfer.js";

/** Rewrites the commits that `tip` adds, so that each new file that belongs in LFS is a pointer. Returns the new tip. */
export async function moveToLfs(mirror: Mirror, repository: Git, tip: string, published: string[]): Promise<string> {
  const store = new LfsStore(mirror.path);
  await mkdir(store.folder, { recursive: true });
  return withTempIndex(repository, store.folder, (git) => convert(store, git, tip, published));
}

async function convert(store: LfsStore, git: Git, tip: string, published: string[]): Promise<string> {
  const range = [tip, "--not", ...published];
  const added = new Set(await objectsIn(git, range));
  const converted = new Map<string, string>();

  async function pointerFor(blob: string): Promise<string> {
    const pointer = await store.add((onOutput) => git.run(["cat-file", "blob", blob], { onOutput }));
    return git.run(["hash-object", "-w", "--no-filters", "--stdin"], { input: pointerText(pointer) });
  }

  async function cleaned(tree: string): Promise<string> {
    await git.run(["read-tree", tree]);
    const entries = (await lfsEntries(git)).filter(({ blob }) => added.has(blob) && blob !== EMPTY_BLOB);
    const pointers = await pointersAmong(
      git,
      entries.map(({ blob }) => blob),
    );
    const lines: string[] = [];
    for (const { mode, blob, path } of entries.filter((entry) => !pointers.has(entry.blob))) {
      if (!converted.has(blob)) converted.set(blob, await pointerFor(blob));
      lines.push(`${mode} ${converted.get(blob)}\t${path}`);
    }
    if (lines.length === 0) return tree;
    await git.run(["update-index", "-z", "--index-info"], { input: nulSeparated(lines) });
    return git.run(["write-tree"]);
  }

  return rewrite(tip, await commitsIn(git, range), async (commit, parents, moved) => {
    const tree = await cleaned(commit.tree);
    return tree === commit.tree && !moved
      ? commit.id
      : commitTree(asAuthor(git, commit), tree, parents, commit.message);
  });
}

/** Uploads the LFS files of `range`. It starts no git for a mirror that has never met LFS. */
export async function uploadLfs(mirror: Mirror, range: string[]): Promise<void> {
  if (!existsSync(new LfsStore(mirror.path).folder)) return;
  const pointers = await pointersAmong(mirror.git, await objectsIn(mirror.git, range));
  await uploadObjects(mirror, [...pointers.values()]);
}
