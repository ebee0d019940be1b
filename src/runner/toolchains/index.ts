import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { writeInHome } from "../agent/home.js";
import { isWithin } from "../sandbox/view.js";
import { pickVariables } from "../tools/environment.js";
import { findProgram, installationOf } from "../tools/programs.js";
import { linksOutOf } from "./links.js";
import { copiesWithoutLogins } from "./logins.js";
import { foldersOn, realPathOf } from "./paths.js";
import { isUnderOpt, readsAround } from "./prefixes.js";
import { MANAGERS, type Needs, type Server } from "./table.js";

// Most agents and setup commands want these tools, wherever they are installed.
const COMMON_TOOLS = ["node", "git"];

/** The folders on PATH, and the links in them, with where each really is. */
type Places = Map<string, string>;

const unique = (paths: string[]): string[] => [...new Set(paths)];
const isAmong = (path: string, folders: string[]): boolean => folders.some((folder) => isWithin(path, folder));

function resolved(paths: string[]): Places {
  const places: Places = new Map();
  for (const path of new Set(paths)) {
    const real = realPathOf(path);
    if (real) places.set(path, real);
  }
  return places;
}

function survey(server: Server): { folders: Places; links: Places; needs: Needs[] } {
  const folders = resolved(foldersOn(server.PATH));
  const links = resolved(unique([...folders.values()]).flatMap(linksOutOf));
  const real = unique([...folders.values(), ...[...links.values()].map((file) => dirname(file))]);
  return { folders, links, needs: Object.values(MANAGERS).flatMap((manager) => manager(server, real) ?? []) };
}

/** The real folders of programs whose prefix is shown. */
function prefixFolders(folders: Places, links: Places): string[] {
  const onPath = [...folders.values()];
  const linked = [...links].flatMap(([link, file]) => {
    // A package's dependencies lie beside it, in the prefix's lib.
    const folder = dirname(file).replace(/\/lib\/node_modules\/.*/, "/bin");
    const prefix = dirname(dirname(link));
    return isUnderOpt(folder) || (dirname(prefix) !== "/" && isWithin(folder, prefix)) ? [folder] : [];
  });
  return unique([...onPath, ...linked]).filter((folder) => !isWithin(folder, "/usr"));
}

function readsOf(server: Server, folders: Places, links: Places, needs: Needs[]): string[] {
  const named = [server.HOME, homedir(), server.KANBOUNCE_HOME ?? ""].filter((path) => isAbsolute(path));
  const homes = [...resolved(named).values()].filter((home) => home !== "/");
  const holdsHome = (path: string): boolean => homes.some((home) => isWithin(home, path));

  const installs = needs.flatMap((need) => need.installs ?? []);
  const linked = [...resolved(installs)].filter(([path, real]) => path !== real);
  const managed = resolved(needs.flatMap((need) => need.reads ?? []));
  const outside = prefixFolders(folders, links).filter((folder) => !isAmong(folder, homes) && !holdsHome(folder));
  const parts = [...resolved(outside.flatMap(readsAround))].filter(([, real]) => !isAmong(real, homes));
  const shown = new Map([...managed, ...linked, ...parts].filter(([, real]) => !holdsHome(real)));

  const targets = unique([...shown.values()]);
  const common = COMMON_TOOLS.filter(
    (name) => !isAmong(realPathOf(findProgram(name, server.PATH) ?? "") ?? "", targets),
  ).flatMap((name) => installationOf(name, server.PATH, server.HOME));
  const reads = [...shown.keys(), ...common];
  // The way to what is shown may lead through what is not, such as ~/.local/bin.
  for (const [link, real] of links) if (isAmong(real, targets)) reads.push(link);
  for (const [folder, real] of folders) {
    if (folder === real) continue;
    const inner = reads.find((path) => dirname(path) === real);
    if (isAmong(real, targets)) reads.push(folder);
    else if (inner) reads.push(join(folder, basename(inner)));
  }
  return unique(reads);
}

function variablesOf(server: Server, home: string, needs: Needs[]): Record<string, string> {
  const matching = (pattern?: RegExp): Record<string, string> =>
    pattern
      ? pickVariables(
          server,
          Object.keys(server).filter((name) => pattern.test(name)),
        )
      : {};
  const env: Record<string, string> = {};
  for (const { passes } of needs) Object.assign(env, matching(passes));
  if (home === server.HOME) return Object.assign(env, ...needs.map(({ keeps }) => matching(keeps)));
  for (const { sets, own = {} } of needs) {
    Object.assign(env, sets);
    for (const [name, folder] of Object.entries(own)) env[name] = join(home, folder);
  }
  // These folders come last on PATH, so that nothing that a run installs takes the place of the server's.
  const bins = needs.flatMap(({ bin }) => (bin ? [join(home, bin)] : []));
  return server.PATH && bins.length > 0 ? { ...env, PATH: [server.PATH, ...bins].join(delimiter) } : env;
}

interface Toolchains {
  reads: string[];
  env: Record<string, string>;
  /** Makes what a confined program sees in place of the settings that hold a login, in `folder`. */
  standIns(folder: string): Map<string, string>;
}

/** What lets a run use the programs on the server's PATH. `home` is the run's HOME, as its programs see it. */
export function toolchainsOf(server: Server, home: string): Toolchains {
  const { folders, links, needs } = survey(server);
  const prefixes = [...folders.values(), ...prefixFolders(folders, links)].map((folder) => dirname(folder));
  const installs = needs.flatMap((need) => need.installs ?? []);
  return {
    reads: readsOf(server, folders, links, needs),
    env: variablesOf(server, home, needs),
    standIns: (folder) => copiesWithoutLogins(server, [...prefixes, ...installs], folder),
  };
}

/** Writes the default versions that no variable can carry into a run's own home. No program of the run is live meanwhile. */
export async function writeToolchainFiles(server: Server, folder: string): Promise<void> {
  const files = survey(server).needs.flatMap((need) => Object.entries(need.files?.() ?? {}));
  for (const [path, text] of files) if (text) await writeInHome(folder, path, text);
}
