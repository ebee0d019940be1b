/** Which home a job's setup gets, how far it reaches, and what is kept of it. */

import { furnish } from "../cache/furnishing.js";
import type { WarmCache } from "../cache/warm-cache.js";
import type { Job } from "../ports/runner.js";
import type { StagedRun } from "../stage/staged-run.js";
import { isConfined, type Place } from "../stage/surroundings.js";
import { removeLarge } from "../tools/files.js";

/** The part of a staged run that a checkout needs. */
export type Stagehand = Pick<StagedRun, "setUp" | "notes">;

export const hasOwnVariables = ({ profile }: Job): boolean => profile.setup_env.length > 0;

/** Names a setup that must not meet an agent's code, and so runs only on the base. Null for any other. */
export const onceName = (job: Job): string | null =>
  hasOwnVariables(job) || job.sealed ? JSON.stringify([job.setup, job.profile.setup_env]) : null;

/** One checkout's setup, through all of its attempts. */
export class SetupRun {
  /** Whether the last attempt started from the warm cache. */
  wasWarm = false;
  #avoidsCache = false;

  constructor(
    private readonly job: Job,
    private readonly staged: Stagehand,
    private readonly cache: WarmCache | null,
  ) {}

  /** The next attempt starts in an empty home. */
  goCold(): void {
    this.#avoidsCache = true;
  }

  /** `isTrusted`: the checkout is new, and holds only what people have merged. Throws `NotReady`. */
  async run(place: Place, isTrusted: boolean): Promise<void> {
    const { job, staged, cache } = this;
    const runIn = async (home: string): Promise<void> => {
      this.wasWarm = !this.#avoidsCache && (await cache?.copyTo(home)) === true;
      await staged.setUp({ ...place, home }, isTrusted ? "downloads" : "registries");
      const fault = isTrusted && (await cache?.keep(home));
      if (fault) staged.notes.push(fault);
    };
    if (hasOwnVariables(job)) {
      // What the setup writes in its home may hold its token.
      const home = `${place.home}.setup`;
      await removeLarge(home);
      await runIn(home).finally(() => removeLarge(home));
    } else if (isConfined(job.profile)) await furnish(place.home, () => runIn(place.home));
    else await staged.setUp(place, "registries");
  }

  /** Copies the warm cache for a run in which no setup is due. Returns whether the home has got the cache. */
  async warm({ home }: Place): Promise<boolean> {
    const { cache } = this;
    if (hasOwnVariables(this.job) || !cache || !(await cache.exists())) return false;
    let isWarm = false;
    await furnish(home, async () => {
      isWarm = await cache.copyTo(home);
    });
    return isWarm;
  }
}
