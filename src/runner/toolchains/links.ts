import { statSync } from "node:fs";
import { join } from "node:path";
import { entriesOf, realPathOf, targetOf } from "./paths.js";

const SYSTEM = /^\/(usr|bin|sbin|lib\w*|etc)\//;
/** A link's target in the same folder, or in Homebrew's own, to which there are thousands. */
const NEAR = /^([^/]*$|\.\.\/Cellar\/)/;

const known = new Map<string, { stamp: string; links: string[] }>();

const changeOf = (folder: string): bigint | undefined =>
  statSync(folder, { bigint: true, throwIfNoEntry: false })?.ctimeNs;

/** The links in a real folder that lead out of it, and not to the system's own files. */
export function linksOutOf(folder: string): string[] {
  const find = (): string[] =>
    entriesOf(folder)
      .filter((entry) => entry.isSymbolicLink())
      .map(({ name }) => join(folder, name))
      .filter((link) => !NEAR.test(targetOf(link)) && !SYSTEM.test(realPathOf(link) ?? ""));
  if (!SYSTEM.test(`${folder}/`)) return find();
  // Following the hundreds of links in /usr/bin would take longer than all the rest.
  const stamp = `${changeOf(folder)} ${changeOf("/etc/alternatives")}`;
  const last = known.get(folder);
  if (last?.stamp === stamp) return last.links;
  const links = find();
  known.set(folder, { stamp, links });
  return links;
}
