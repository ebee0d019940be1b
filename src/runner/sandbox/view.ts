import { existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

/** What a confined program is to see. Paths that do not exist are passed over. */
export interface View {
  cwd: string;
  reads: string[];
  writes: string[];
  /** Paths that are out of sight even inside a folder that the program reads, except for what is named deeper still. */
  hidden: string[];
  /** Files by their real paths, each with the file that is read in its place. macOS can only hide them. */
  standIns?: Map<string, string>;
  /** The loopback ports that are the program's only way out. Null where the network is open. */
  ports: number[] | null;
  /** The ports on which the program may listen as well, or "all" for every port both ways. Only macOS needs it. */
  ownPorts?: number[] | "all";
  /** The command that enters a network which the program shares with others, in place of a new one. Only Linux has it. */
  joins?: string[];
  /** One of `writes`, and a second path at which it is seen. Only Linux has it. */
  alias?: { folder: string; at: string };
}

export interface Rule {
  /** The real path, free of links. */
  path: string;
  access: "read" | "write" | "none";
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder === "/" ? folder : `${folder}/`);
}

/** The last of the rules that cover `path` decides. */
export function accessTo(path: string, rules: Rule[]): Rule["access"] {
  return rules.filter((rule) => isWithin(path, rule.path)).at(-1)?.access ?? "none";
}

/** The fewest rules that give the view, outer paths first. `fixed` rules are always among them. */
export function rulesFor(view: View, system: string[], fixed: Rule[] = []): Rule[] {
  const real = (paths: string[]): string[] => paths.filter(existsSync).map((path) => realpathSync.native(path));
  const folders = real(system);
  const wanted = new Map<string, Rule>();
  for (const path of [...folders, ...real(view.reads)]) wanted.set(path, { path, access: "read" });
  for (const path of real(view.writes)) wanted.set(path, { path, access: "write" });
  // A service account's home may be /bin or /usr/sbin.
  const hidden = real(view.hidden).filter((path) => !folders.includes(path) && !/^\/usr\/s?bin$/.test(path));
  for (const path of hidden) wanted.set(path, { path, access: "none" });
  for (const rule of fixed) wanted.set(rule.path, rule);

  const rules: Rule[] = [];
  for (const rule of [...wanted.values()].sort((one, other) => one.path.length - other.path.length)) {
    if (fixed.includes(rule) || accessTo(rule.path, rules) !== rule.access) rules.push(rule);
  }
  return rules;
}

/** Each link that is followed on the way to an existing `path`, and where it leads in the end. */
export function linksTo(path: string): [link: string, target: string][] {
  if (dirname(path) === path || !existsSync(path)) return [];
  const folder = realpathSync.native(dirname(path));
  const entry = join(folder, path.slice(dirname(path).length));
  const above = linksTo(dirname(path));
  if (!lstatSync(entry).isSymbolicLink()) return above;
  return [...above, [entry, realpathSync.native(entry)], ...linksTo(resolve(folder, readlinkSync(entry)))];
}
