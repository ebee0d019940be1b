/** Where submodules and LFS objects may come from. */

import { fields, type Git } from "../commands/command.js";
import { Refusal } from "../commands/remote.js";
import { blobAt } from "../history/history.js";

/** The checkout needs something that cannot be had. Trying again would not help, so the card blocks at once. */
export class Unfetchable extends Error {}

/** Gives a refusal by the other side its context. */
export async function orUnfetchable<T>(what: string, fetching: Promise<T>): Promise<T> {
  try {
    return await fetching;
  } catch (error) {
    throw error instanceof Refusal ? new Unfetchable(`${what} cannot be fetched. ${error.message}`) : error;
  }
}

const SCP_STYLE = /^(?:[\w.-]+@)?([\w.-]+):(?!\/\/)\/?(.*)$/;
const FULL_NAME = /^\/([\w-]+\/(?!\.)[\w.-]+?|[\w-]+\/\.[\w-][\w.-]*?)(?:\.git)?\/*$/;

/** The OWNER/NAME that `address` has on the host of `originUrl`. Null if it is anywhere else. */
export function nameOnHost(originUrl: string, address: string): string | null {
  const home = new URL(originUrl);
  const written = /^\.\.?\//.test(address)
    ? new URL(address, `${originUrl}/`).href
    : address.replace(SCP_STYLE, "ssh://$1/$2");
  if (!URL.canParse(written)) return null;
  const { protocol, host, hostname, pathname } = new URL(written);
  const isHome = /^https?:$/.test(protocol)
    ? host === home.host
    : /^(ssh|git|git\+ssh):$/.test(protocol) && hostname.toLowerCase() === home.hostname;
  return isHome ? (FULL_NAME.exec(pathname)?.[1] ?? null) : null;
}

/** An address that is fit to show, since people do commit passwords in them. */
export const withoutLogin = (address: string): string => address.replace(/\/\/[^/]*@/, "//");

/** The entries of a file in git's configuration format. Includes are not followed. Empty if there is no such file. */
export async function configIn(git: Git, commit: string, file: string): Promise<Map<string, string>> {
  const blob = await blobAt(git, commit, file);
  if (!blob) return new Map();
  const input = (await git.run(["cat-file", "blob", blob])).trim();
  const exit = await git.attempt(["config", "--no-includes", "-z", "--list", "--file", "-"], { input });
  if (exit.code === null) throw new Error(`git was stopped while it read ${file}.`);
  if (exit.code !== 0) throw new Refusal(`${file} cannot be read: ${exit.stderr}`);
  return new Map(fields(exit.stdout).map((entry) => entry.split("\n", 2) as [string, string]));
}
