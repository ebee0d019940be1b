/** Checks submodules out. Only a trusted commit's .gitmodules says where they come from. */

import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { isAbsolute, join } from "node:path";
import type { Origin } from "../../ports/runner.js";
import { ensureRealFolder } from "../../tools/files.js";
import { Checkout } from "../checkout/checkout.js";
import { startAt } from "../checkout/start.js";
import type { Git } from "../commands/command.js";
import { Refusal, repositoryAround } from "../commands/remote.js";
import type { Submodules } from "../content/gitlinks.js";
import { gitlinks } from "../content/gitlinks.js";
import { configIn, nameOnHost, orUnfetchable, withoutLogin } from "../content/sources.js";
import { usesLfs } from "../content/survey.js";
import { hashedName, type Mirror } from "../mirror/mirror.js";
import { fillLfs } from "./lfs-checkout.js";

const MOST_DEPTH = 4;
const MOST_SUBMODULES = 100;

interface Parent {
  checkout: Checkout;
  /** What is checked out. */
  tree: string;
  /** A commit that no agent chose. */
  trusted: string;
  open(origin: Origin): Promise<Mirror>;
}

const notesFolderOf = ({ path }: Checkout): string => `${path}.modules`;

/** The start of the names of the server's own files for the submodule at `path`. */
export const notesOn = (top: Checkout, path: string): string => join(notesFolderOf(top), hashedName(path));

/** By path, the addresses of the submodules that are to be checked out. */
async function declared(git: Git, commit: string): Promise<Map<string, string>> {
  const config = await configIn(git, commit, ".gitmodules");
  const addresses = new Map<string, string>();
  for (const [key, path] of config) {
    const section = /^(submodule\..+)\.path$/.exec(key)?.[1];
    if (!section || !path || config.get(`${section}.update`) === "none") continue;
    addresses.set(path.replace(/\/+$/, ""), config.get(`${section}.url`) ?? "");
  }
  return addresses;
}

async function originOf(parent: Origin, path: string, address: string): Promise<Origin> {
  if (isAbsolute(parent.url)) {
    const url = join(await repositoryAround(parent.url), path);
    if (existsSync(join(url, ".git"))) return { key: `module-${hashedName(url)}`, url };
    throw new Refusal(
      `It is taken from ${url}, where it is not checked out. Run \`git submodule update --init --recursive\`.`,
    );
  }
  const name = nameOnHost(parent.url, address);
  const { host, origin } = new URL(parent.url);
  if (!name) {
    const remedy = "Move it there, or give it `update = none` in .gitmodules.";
    throw new Refusal(`${JSON.stringify(withoutLogin(address))} is not a repository on ${host}. ${remedy}`);
  }
  const access = parent.reach ? await parent.reach(name) : { token: parent.token };
  if ("refused" in access) throw new Refusal(access.refused);
  const url = `${origin}/${name}.git`;
  return { key: `module-${hashedName(url.toLowerCase())}`, url, reach: parent.reach, ...access };
}

/** Checks the submodules out. Call it on a checkout that git has just reset, which has vetted its paths. */
export async function fillSubmodules(top: Parent): Promise<Submodules> {
  const found: Submodules = { filled: {}, empty: [] };
  await mkdir(notesFolderOf(top.checkout), { recursive: true });

  async function fillOne(parent: Checkout, path: string, shown: string, pin: Pin, depth: number): Promise<void> {
    if (depth > MOST_DEPTH || Object.keys(found.filled).length >= MOST_SUBMODULES) {
      throw new Refusal(`The limit is ${MOST_SUBMODULES} submodules, nested ${MOST_DEPTH} deep.`);
    }
    const { commit, trusted, address } = pin;
    const mirror = await top.open(await originOf(parent.mirror.branch.origin, path, address));
    let folder = parent.path;
    for (const part of path.split("/")) {
      folder = join(folder, part);
      await ensureRealFolder(folder);
    }
    const tips = { baseName: "pinned", base: trusted, head: null };
    const checkout = new Checkout(folder, mirror, tips, notesOn(top.checkout, shown));
    await mirror.mended(async () => {
      for (const wanted of new Set([trusted, commit])) await mirror.fetchCommit(wanted);
      await checkout.prepare(startAt(commit));
    });
    found.filled[shown] = mirror.path;
    if (await usesLfs(mirror.git, commit)) await fillLfs(checkout, trusted);
    if (await checkout.holdsFile(".gitmodules")) await fillAll(checkout, commit, trusted, `${shown}/`, depth + 1);
  }

  async function fillAll(
    parent: Checkout,
    tree: string,
    trusted: string,
    prefix: string,
    depth: number,
  ): Promise<void> {
    const { git } = parent.mirror;
    const addresses = await orUnfetchable("The submodules", declared(git, trusted));
    const pinned = await gitlinks(git, trusted);
    for (const [path, commit] of await gitlinks(git, tree)) {
      const [address, trustedCommit, shown] = [addresses.get(path), pinned.get(path), prefix + path];
      if (address === undefined || !trustedCommit) found.empty.push(shown);
      else {
        const pin = { commit, trusted: trustedCommit, address };
        await orUnfetchable(`The submodule ${shown}`, fillOne(parent, path, shown, pin, depth));
      }
    }
  }

  await fillAll(top.checkout, top.tree, top.trusted, "", 1);
  return found;
}

interface Pin {
  commit: string;
  /** The trusted commit's pin. Its .gitmodules decides on nested submodules, wherever the branch has moved the pin. */
  trusted: string;
  address: string;
}
