/** Keeps a mirror from growing for ever. */

import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { HOUR_MS } from "../../../core/tools/clock.js";
import { readText, remove, writeWhole } from "../../tools/files.js";
import type { Git } from "../commands/command.js";
import { objectsIn } from "../history/history.js";
import { pointersAmong } from "../lfs/pointers.js";
import { LfsStore } from "../lfs/store.js";

/** Packing costs as much as the mirror is large, so it waits for this much growth. */
const GROWTH = 1.1;

interface Packed {
  kilobytes: number;
  /** Whether that packing left nothing unreachable. */
  thorough: boolean;
}

async function kilobytesOf(git: Git): Promise<number> {
  const sizes = (await git.run(["count-objects", "-v"])).matchAll(/^size(?:-pack)?: (\d+)/gm);
  return [...sizes].reduce((sum, [, size]) => sum + Number(size), 0);
}

/** A live checkout leaves out any object that the mirror has, reachable or not, so those get two weeks while in use. */
async function packIfGrown(git: Git, path: string, isInUse: boolean): Promise<void> {
  const notePath = join(path, "packed.json");
  const last: Packed | null = JSON.parse((await readText(notePath)) ?? "null");
  const hasGrown = (await kilobytesOf(git)) > GROWTH * (last?.kilobytes ?? 0);
  if (!hasGrown && (isInUse || last?.thorough)) return;
  await git.run(["gc", "--quiet", "--cruft", `--prune=${isInUse ? "2.weeks.ago" : "now"}`]);
  writeWhole(notePath, JSON.stringify({ kilobytes: await kilobytesOf(git), thorough: !isInUse } satisfies Packed));
}

/** Keeps the files of the commits that cards stand on, and of their unpushed work. All others can be fetched again. */
async function pruneLfs(git: Git, path: string, ownFolders: string[]): Promise<void> {
  const folder = join(new LfsStore(path).folder, "objects");
  if (!existsSync(folder)) return;
  const pinned = ["--glob=refs/kanbounce/*", "--glob=refs/pinned/*"];
  const trees = await objectsIn(git, ["--no-walk", "--glob=refs/last/*", ...pinned]);
  const pointers = [
    ...(
      await pointersAmong(git, [...trees, ...(await objectsIn(git, [...pinned, "--not", "--glob=refs/last/*"]))])
    ).values(),
  ];
  for (const own of ownFolders.filter((each) => existsSync(each))) {
    const card = git.with({ GIT_OBJECT_DIRECTORY: own });
    const objects = await card.run(["cat-file", "--batch-all-objects", "--batch-check=%(objectname)"]);
    pointers.push(...(await pointersAmong(card, objects.split("\n").filter(Boolean))).values());
  }
  const needed = new Set(pointers.map(({ oid }) => oid));
  // A run that is ending may have stored a file, and not yet the commit that points to it.
  const before = ownFolders.length > 0 ? Date.now() - HOUR_MS : Infinity;
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const file = join(entry.parentPath, entry.name);
    if (entry.isFile() && !needed.has(entry.name) && (await stat(file)).mtimeMs < before) await remove(file);
  }
}

/** `ownFolders` hold the unpushed work of the other cards that use the mirror. Each of those has pinned what it needs. */
export async function prune(git: Git, path: string, cardId: number, ownFolders: string[]): Promise<void> {
  const isInUse = ownFolders.length > 0;
  const unneeded = isInUse ? [`refs/kanbounce/${cardId}/`] : ["refs/kanbounce/", "refs/replayed/"];
  const deletions = await git.run(["for-each-ref", "--format=delete %(refname)", "refs/fetched/", ...unneeded]);
  if (deletions) await git.run(["update-ref", "--stdin"], { input: `${deletions}\n` });
  await packIfGrown(git, path, isInUse);
  await pruneLfs(git, path, ownFolders);
}
