import { mkdir, statfs } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import type { Profile } from "../../core/model/settings.js";
import { messageOf } from "../../core/tools/errors.js";
import { LIMITS, megabytes } from "../../core/tools/limits.js";
import { KeyedMutex } from "../../core/tools/mutex.js";
import { hashedName, type Mirror } from "../git/mirror/mirror.js";
import { passedVariables } from "../stage/surroundings.js";
import type { Environment } from "../tools/environment.js";
import { readText, remove, removeLarge, unlessMissing, writeWhole } from "../tools/files.js";
import { surveyFolder } from "./survey.js";

const inUse = new KeyedMutex<string>();

/** Names what a profile gives its setup. What one setup has fetched with a token is not for a profile that lacks it. */
export const variablesOfSetup = (profile: Profile, env: Environment): string[][] =>
  [passedVariables(profile, env), profile.setup_env].map((names) => [...new Set(names)].sort());

/**
 * What a trusted setup has left in its home, kept in the repository's mirror, where no run can see it. It is only ever
 * copied, and `cp` makes a reflink where the file system can. No fault of its own fails a run: it is then not used.
 */
export class WarmCache {
  private readonly files: string;
  /** The seal is written last, and the files count only while they match it. */
  private readonly seal: string;

  private constructor(
    private readonly folder: string,
    private readonly signal: AbortSignal | undefined,
  ) {
    this.files = join(folder, "home");
    this.seal = join(folder, "seal");
  }

  static of({ path, git }: Mirror, profile: Profile, env: Environment): WarmCache {
    return new WarmCache(join(path, "caches", hashedName(JSON.stringify(variablesOfSetup(profile, env)))), git.signal);
  }

  async exists(): Promise<boolean> {
    return (await this.readSeal()) !== null;
  }

  /** `home` must not exist. Returns whether it is now a whole copy of the cache; otherwise it still does not exist. */
  copyTo(home: string): Promise<boolean> {
    return inUse.run(this.folder, async () => {
      const seal = await this.readSeal();
      if (seal === null) return false;
      const [copied, found] = await Promise.allSettled([this.copy(this.files, home), surveyFolder(this.files)]);
      const isWhole = found.status === "fulfilled" && found.value.digest === seal;
      if (isWhole && copied.status === "fulfilled") return true;
      await removeLarge(home);
      if (!isWhole) await this.drop();
      return false;
    });
  }

  /** Keeps `home` as the cache, or says why it could not. Call it once the setup's processes are gone. */
  keep(home: string): Promise<string | null> {
    return inUse.run(this.folder, async () => {
      try {
        const { digest, bytes } = await surveyFolder(home);
        if (digest === (await this.readSeal())) return null;
        await this.drop();
        if (bytes > LIMITS.cacheBytes) throw new Error(`It is past the limit of ${megabytes(LIMITS.cacheBytes)}.`);
        const { bavail, bsize } = await statfs(home);
        // A full disk would end every live run, and the next of them needs a copy too.
        if (bavail * bsize < 2 * bytes) throw new Error("The disk has too little room.");
        await mkdir(this.folder, { recursive: true, mode: 0o700 });
        await this.copy(home, this.files);
        writeWhole(this.seal, digest);
        return null;
      } catch (error) {
        await this.drop().catch(() => {});
        return `What the setup left in its home was not kept as a cache. ${messageOf(error)}`;
      }
    });
  }

  private readSeal(): Promise<string | null> {
    return readText(this.seal).catch(() => null);
  }

  private async drop(): Promise<void> {
    await unlessMissing(remove(this.seal));
    await removeLarge(this.folder);
  }

  private async copy(from: string, to: string): Promise<void> {
    await execa("/bin/cp", ["-a", "--", from, to], { cancelSignal: this.signal });
  }
}
