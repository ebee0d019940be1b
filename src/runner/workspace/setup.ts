import type { Checkout } from "../git/checkout/checkout.js";
import { findLeftovers, type Leftover, untrackedPatterns } from "../git/checkout/leftovers.js";
import { type Start, startAt } from "../git/checkout/start.js";
import type { ExtraContent } from "../git/filling/extra-content.js";
import { type NotReady, orNotReady } from "../ports/run-failure.js";

export interface Setup {
  /** Names a command that runs once, on the base. Null for one that runs every time. */
  once: string | null;
  /** `pristine` is the commit, if the checkout is new and has nothing else. Throws `NotReady`. */
  run(pristine: string | null): Promise<void>;
}

export interface Prepared {
  /** What the setup and LFS have left. */
  leftovers: Leftover[];
  /** Set if the setup failed on `start`. The checkout can be worked in all the same. */
  unready?: NotReady;
}

const isPlain = ({ commit, tree, branches, stashes }: Start): boolean =>
  tree === commit && stashes.length + Object.keys(branches).length === 0;

async function setUpOnce(checkout: Checkout, once: string, setup: Setup, extraContent: ExtraContent): Promise<void> {
  const base = await extraContent.trustedCommit();
  const pristine = startAt(base);
  await checkout.wipe();
  await checkout.prepare(pristine);
  await extraContent.fill(base);
  await setup.run(base);
  await checkout.renewGitDir(pristine);
  await checkout.keepSetup(once, await untrackedPatterns(checkout));
}

/** Brings a checkout to `start`, and runs the setup command if it is due. */
export async function prepareWithSetup(
  checkout: Checkout,
  start: Start,
  setup: Setup | null,
  extraContent: ExtraContent,
): Promise<Prepared> {
  const once = setup?.once ?? null;
  const isNew = setup !== null && !once && (await checkout.renewUnlessUsed());
  if ((await checkout.keptSetup()) === once) await checkout.prepare(start);
  else if (!once) await checkout.wipe().then(() => checkout.prepare(start));
  // The kept setup is looked up again, since a checkout beyond repair is made anew.
  if (setup && once && (await checkout.keptSetup()) !== once) {
    await setUpOnce(checkout, once, setup, extraContent);
    await checkout.prepare(start);
  }
  await extraContent.fill(start.tree);

  let unready: NotReady | undefined;
  if (setup && !once) {
    unready = (await orNotReady(setup.run(isNew && isPlain(start) ? start.commit : null))) ?? undefined;
    await checkout.renewGitDir(start);
    await extraContent.renew();
  }
  if (!unready) await checkout.markUsed();
  if (!setup && extraContent.lfsPaths.length === 0) return { leftovers: [] };
  const leftovers = await findLeftovers(checkout);
  await checkout.excludeSetup(await untrackedPatterns(checkout));
  return { leftovers, unready };
}
