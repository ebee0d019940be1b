import type { ExtraContent } from "../content/extra-content.js";
import type { Checkout } from "./checkout.js";
import { findLeftovers, type Leftover, untrackedPatterns } from "./leftovers.js";
import { type Start, startAt } from "./start.js";

export interface Setup {
  /** Names a command that has variables of its own, and so runs once. Null for one that runs every time. */
  once: string | null;
  run(): Promise<void>;
}

/** Brings a checkout to `start`, runs the setup command if it is due, and lists what that and LFS have left. */
export async function prepareWithSetup(
  checkout: Checkout,
  start: Start,
  setup: Setup | null,
  extraContent: ExtraContent,
): Promise<Leftover[]> {
  const once = setup?.once ?? null;
  if ((await checkout.keptSetup()) === once) await checkout.prepare(start);
  else if (!once) await checkout.wipe().then(() => checkout.prepare(start));
  // Asked again, since a checkout beyond repair is made anew.
  if (setup && once && (await checkout.keptSetup()) !== once) {
    const { base } = checkout.tips;
    const pristine = startAt(base);
    await checkout.wipe();
    await checkout.prepare(pristine);
    await extraContent.fill(base);
    await setup.run();
    await checkout.renewGitDir(pristine);
    await checkout.keepSetup(once, await untrackedPatterns(checkout));
    await checkout.prepare(start);
  }
  await extraContent.fill(start.tree);
  if (!setup && extraContent.lfsPaths.length === 0) return [];

  if (setup && !once) {
    await setup.run();
    await checkout.renewGitDir(start);
    await extraContent.renew();
  }
  const leftovers = await findLeftovers(checkout);
  await checkout.excludeSetup(await untrackedPatterns(checkout));
  return leftovers;
}
