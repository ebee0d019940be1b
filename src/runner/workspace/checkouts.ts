/** Makes a checkout of a repository ready to be worked in: its files, its setup and its home. */

import { WarmCache } from "../cache/warm-cache.js";
import { Checkout } from "../git/checkout/checkout.js";
import type { Planned } from "../git/checkout/start.js";
import type { Submodules } from "../git/content/gitlinks.js";
import { ExtraContent, readsOf } from "../git/filling/extra-content.js";
import { isOnMainLine } from "../git/history/history.js";
import type { Mirror } from "../git/mirror/mirror.js";
import type { Mirrors } from "../git/mirror/mirrors.js";
import { NotReady, orNotReady } from "../ports/run-failure.js";
import type { Job } from "../ports/runner.js";
import { isConfined, type Place } from "../stage/surroundings.js";
import type { Environment } from "../tools/environment.js";
import { type Prepared, prepareWithSetup } from "./setup.js";
import { hasOwnVariables, onceName, SetupRun, type Stagehand } from "./setup-run.js";

interface Order extends Planned {
  job: Job;
  mirror: Mirror;
  place: Place;
  /** Without `staged`, no setup is run. */
  staged?: Stagehand | undefined;
}

interface Made extends Prepared {
  checkout: Checkout;
  fetched: ExtraContent["fetched"];
}

/** The place, with the objects that its checkout borrows. */
export const withObjects = (place: Place, mirror: Mirror | null, submodules?: Submodules): Place => ({
  ...place,
  reads: [...(mirror?.objectFolders ?? []), ...(submodules ? readsOf(submodules) : [])],
});

export class Checkouts {
  constructor(
    private readonly mirrors: Mirrors,
    private readonly env: Environment,
  ) {}

  /** Throws `NotReady` only for a setup that runs once. */
  async make({ job, mirror, tips, start, place, staged }: Order): Promise<Made> {
    const checkout = new Checkout(place.checkout, mirror, tips);
    const extraContent = new ExtraContent(checkout, this.mirrors);
    const cache = isConfined(job.profile) && !job.distrusted ? WarmCache.of(mirror, job.profile, this.env) : null;
    const setupRun = staged && new SetupRun(job, staged, cache);
    const once = onceName(job);
    // Where agents write to the base too, such a setup runs on the default branch.
    const isOnceTrusted = job.trustsBase === true || mirror.branch.trustedBase !== undefined;

    async function run(pristine: string | null): Promise<void> {
      const isTrusted = once
        ? isOnceTrusted
        : pristine !== null && job.trustsBase === true && (await isOnMainLine(mirror.git, pristine, tips.base));
      await setupRun?.run(withObjects(place, mirror, extraContent.submodules), isTrusted);
    }

    const setup = job.setup && setupRun ? { once, run } : null;
    if (!setup) await setupRun?.warm(place);
    else if (once && !hasOwnVariables(job) && (await checkout.keptSetup()) === once) {
      // With no registry in its reach, the agent needs what that setup had fetched.
      if (!isOnceTrusted || !(await setupRun?.warm(place))) await checkout.wipe();
    }

    const attempt = (): Promise<Prepared | NotReady> =>
      orNotReady(prepareWithSetup(checkout, start, setup, extraContent));
    let prepared = await attempt();
    const failure = prepared instanceof NotReady ? prepared : prepared.unready;
    if (setupRun?.wasWarm && failure?.failure.kind === "failed" && failure.downloadHosts.length === 0) {
      setupRun.goCold();
      prepared = await attempt();
      // An empty home may have made the setup fail earlier, for want of a download, and that would hide the cause.
      if (!(prepared instanceof NotReady) && prepared.unready?.downloadHosts.length) prepared.unready = failure;
    }
    if (prepared instanceof NotReady) throw prepared;
    return { ...prepared, checkout, fetched: extraContent.fetched };
  }
}
