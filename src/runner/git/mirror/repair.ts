/** A damaged mirror is set aside and fetched anew. Then it takes over what can still be read of the old one's refs. */

import { existsSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { join } from "node:path";
import { messageOf, Outage } from "../../../core/tools/errors.js";
import { remove, unlessMissing } from "../../tools/files.js";
import type { Git } from "../commands/command.js";
import { quoted } from "../commands/command.js";

const DAMAGE = /corrupt|bad object|inflate|is empty|unable to (?:read|unpack)|invalid object|did not send all/i;

export const initialise = (git: Git): Promise<string> => git.run(["init", "--quiet", "--bare", "--template="]);

/** A check of the whole mirror is slow, so it is not made where the origin has said what is wrong. */
export function maySpeakOfDamage(error: unknown): boolean {
  const words = messageOf(error);
  if (!/^git \S+ failed/.test(words) || /No space left/.test(words)) return false;
  return DAMAGE.test(words) || !(error instanceof Outage || /^remote: |\[remote rejected\]|\[rejected\]/m.test(words));
}

/** Returns whether the mirror was damaged. An empty repository, with the files of LFS, has taken its place then. */
export async function setAsideIfDamaged(git: Git, path: string): Promise<boolean> {
  const { code } = await git.attempt(["fsck", "--no-dangling", "--no-progress"]);
  if (code === 0 || code === null) return false;
  const old = `${path}.damaged`;
  await remove(old);
  await rename(path, old);
  await mkdir(path);
  await unlessMissing(rename(join(old, "lfs"), join(path, "lfs")));
  await initialise(git);
  return true;
}

/**
 * Takes over the old mirror's readable refs. Call it after a fetch. What unpushed work was built on may be gone from
 * the origin, and be only here.
 */
export async function takeOverReadable(git: Git, path: string): Promise<void> {
  const old = `${path}.damaged`;
  if (!existsSync(old)) return;
  const damaged = git.with({ GIT_DIR: old });
  for (const name of ["config", "HEAD"]) await remove(join(old, name));
  await damaged.attempt(["init", "--quiet", "--bare", "--template="]);
  const { stdout } = await damaged.attempt(["for-each-ref", "--format=%(objectname) %(refname)", "refs/kanbounce/"]);
  const pack = join(old, "readable");
  for (const [, commit = "", ref = ""] of stdout.matchAll(/^(\w+) (.+)$/gm)) {
    const isWhole = async (): Promise<boolean> =>
      (await git.attempt(["rev-list", "--quiet", "--objects", commit, "--not", "--all"])).code === 0;
    if (!(await isWhole())) {
      // Git reads the new mirror's objects first, so that only what the origin lacks must be readable in the old.
      const both = git.with({ GIT_ALTERNATE_OBJECT_DIRECTORIES: quoted(join(old, "objects")) });
      const input = `${commit}\n--not\n${await git.run(["for-each-ref", "--format=%(objectname)"])}\n`;
      const packed = await both.attempt(["pack-objects", "--quiet", "--revs", pack], { input });
      if (packed.code === 0)
        await git.attempt(["index-pack", "--stdin"], { inputFile: `${pack}-${packed.stdout.trim()}.pack` });
    }
    if (await isWhole()) await git.run(["update-ref", ref, commit]);
  }
  await remove(old);
}
