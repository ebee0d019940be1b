/** What a checkout needs beyond its own objects. For a repository that needs nothing, this starts no git. */

import { lstat, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Content } from "../../../core/model/brief.js";
import { LIMITS } from "../../../core/tools/limits.js";
import { unlessMissing } from "../../tools/files.js";
import type { Checkout } from "../checkout/checkout.js";
import type { Submodules } from "../content/gitlinks.js";
import { orUnfetchable } from "../content/sources.js";
import { LFS_ATTRIBUTE, surveyOf } from "../content/survey.js";
import type { Mirrors } from "../mirror/mirrors.js";
import { fillLfs, passOver } from "./lfs-checkout.js";
import { fillSubmodules } from "./submodules.js";

/** Whether LFS is in use, going by the base or by the top .gitattributes as it is now. */
export async function hasLfs({ path, mirror, tips }: Checkout): Promise<boolean> {
  if ((await surveyOf(mirror, tips.base)).lfs) return true;
  const file = join(path, ".gitattributes");
  const entry = await unlessMissing(lstat(file));
  if (!entry?.isFile() || entry.size > LIMITS.configBytes) return false;
  return new RegExp(LFS_ATTRIBUTE, "m").test(await readFile(file, "latin1"));
}

export function contentOf({ filled, empty }: Submodules, lfs: boolean): Content {
  return { submodules: Object.keys(filled), emptySubmodules: empty, lfs };
}

export const readsOf = ({ filled }: Submodules): string[] => Object.values(filled).map((path) => join(path, "objects"));

export class ExtraContent {
  submodules: Submodules = { filled: {}, empty: [] };
  lfsPaths: string[] = [];

  constructor(
    private readonly checkout: Checkout,
    private readonly mirrors: Mirrors,
  ) {}

  /** Fills in submodules and LFS files. Call it each time that the checkout has been reset to `tree`. */
  async fill(tree: string): Promise<void> {
    const { checkout, mirrors } = this;
    const { branch, git } = checkout.mirror;
    this.submodules = { filled: {}, empty: [] };
    this.lfsPaths = [];
    if (await checkout.holdsFile(".gitmodules")) {
      this.submodules = await fillSubmodules({
        checkout,
        tree,
        trusted: await this.trustedCommit(),
        open: (origin) => mirrors.open({ origin, name: "checkout", base: null, identity: branch.identity }, git.signal),
      });
    }
    if (await hasLfs(checkout)) {
      this.lfsPaths = await orUnfetchable("The files in LFS", fillLfs(checkout, checkout.tips.base));
    }
  }

  /** Undefined if there was nothing to fetch. */
  get fetched(): { submodules: Submodules; lfs: boolean } | undefined {
    const { submodules } = this;
    const lfs = this.lfsPaths.length > 0;
    return lfs || submodules.empty.length + Object.keys(submodules.filled).length > 0 ? { submodules, lfs } : undefined;
  }

  /** Call it when .git has been made anew. */
  renew(): Promise<void> {
    return passOver(this.checkout, this.lfsPaths);
  }

  /** The base, or the default branch where agents write to the base too. */
  async trustedCommit(): Promise<string> {
    const { mirror, tips } = this.checkout;
    const base = mirror.branch.trustedBase;
    return base ? this.mirrors.fetchBase(mirror, base) : tips.base;
  }
}
