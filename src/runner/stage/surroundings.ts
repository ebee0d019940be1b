/** What a program of a run finds around it: its variables, and what is in its sight. */

import { lstatSync, mkdtempSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { isPreset, type Profile } from "../../core/model/settings.js";
import type { Clock } from "../../core/tools/clock.js";
import { mcpPrograms } from "../agent/mcp.js";
import { packageSettings } from "../network/package-managers.js";
import type { Connection } from "../network/run-network.js";
import { keyVariables } from "../presets/credentials.js";
import type { Launch, Stage } from "../process/launch.js";
import { confine } from "../sandbox/confine.js";
import { isWithin } from "../sandbox/view.js";
import { toolchainsOf } from "../toolchains/index.js";
import { realPathOf } from "../toolchains/paths.js";
import { type Environment, pickVariables, withHome } from "../tools/environment.js";
import { remove } from "../tools/files.js";
import { installationOf } from "../tools/programs.js";

const FIXED_VARIABLES = ["PATH", "HOME", "LANG", "LC_ALL", "TZ", "TMPDIR", "TERM", "USER"];
/** Tools write their home's path into links and scripts, so a copy of a home works only at the same path. */
const CONFINED_HOME = "/run-home";

export interface Machine {
  /** The server's environment, of which git and agents each get a few variables. */
  env: Environment;
  clock: Clock;
  /** Values to keep out of logs, results and commits. */
  secrets?: string[];
  /** Files and folders that a confined program never sees, besides the operator's home. */
  hidden?: string[];
}

/** Where the programs of a run work. */
export interface Place extends Pick<Stage, "checkout" | "home" | "notes"> {
  /** What the checkout depends on. */
  reads: string[];
}

interface Program {
  launch: Launch;
  place: Place;
  connection: Connection;
}

export interface Surroundings {
  env: Record<string, string>;
  /** The folders that the program may write to, which must exist before `command` is called. */
  writes: string[];
  command(): string[];
  /** Call it once the program has ended. */
  close(): Promise<void>;
}

export const isConfined = ({ sandbox }: Profile): boolean => sandbox !== "none";

/** The path at which a program finds the home folder that it is given. Where it reads `/`, no path can be added. */
export const seenHome = (profile: Profile, home: string): string =>
  isConfined(profile) && process.platform === "linux" && !profile.reads.includes("/") ? CONFINED_HOME : home;

/** The names in the profile's `env`, less those that only the setup or only the gateway may have. */
export function passedVariables(profile: Profile, env: Environment): string[] {
  const withheld = [
    ...profile.setup_env,
    ...(isPreset(profile.agent) ? keyVariables(profile, profile.agent, env) : []),
  ];
  return profile.env.filter((name) => !withheld.includes(name));
}

/** A repository names its own commands, and must not open a folder by pointing into it. */
function isOperators(program: string, { command, setup, verify, services }: Profile): boolean {
  const commands = [command, setup, verify, ...(services ?? []).map(({ run }) => run)];
  return !program.includes("/") || commands.some((each) => each?.[0] === program);
}

/**
 * A temporary folder for a sandbox that has no /tmp of its own. It is not in the board's home, since a socket's whole
 * path has 104 bytes.
 */
function privateTmp(): { folder: string; env: Record<string, string> } {
  const folder = realpathSync(mkdtempSync("/tmp/kanbounce-"));
  // On macOS, claude, zsh and Java each pass over TMPDIR.
  const others = {
    CLAUDE_CODE_TMPDIR: folder,
    TMPPREFIX: join(folder, "zsh"),
    JAVA_TOOL_OPTIONS: `-Djava.io.tmpdir=${folder}`,
  };
  return { folder, env: { TMPDIR: folder, ...others } };
}

/** `copies` is a folder that lasts as long as the program, and that it cannot write to. */
export function surroundingsOf(machine: Machine, profile: Profile, given: Program, copies: string): Surroundings {
  const { launch, place, connection } = given;
  const server = withHome(machine.env);
  const tmp = isConfined(profile) && process.platform !== "linux" ? privateTmp() : null;
  const own: Record<string, string> = isConfined(profile)
    ? { HOME: seenHome(profile, place.home), TMPDIR: "/tmp", ...tmp?.env }
    : {};
  const home = own.HOME ?? launch.env.HOME ?? server.HOME;
  const [toolchains, packages] = [toolchainsOf(server, home), packageSettings(server, connection.proxy, home)];
  const passed = pickVariables(machine.env, [...FIXED_VARIABLES, ...passedVariables(profile, machine.env)]);
  const env = { ...passed, ...toolchains.env, ...packages.env, ...launch.env, ...own };
  // JAVA_TOOL_OPTIONS is a list of options, and of two with one name the later counts.
  const java = [passed, launch.env, packages.env, own].flatMap((part) => part.JAVA_TOOL_OPTIONS ?? []);
  if (java.length > 0) env.JAVA_TOOL_OPTIONS = java.join(" ");
  const standIns = isConfined(profile) ? toolchains.standIns(copies) : new Map<string, string>();
  // A file that the operator names is meant to be read as it is.
  for (const path of profile.reads) standIns.delete(realPathOf(path) ?? path);
  // Git stops at a file of settings that it may not read.
  if (process.platform !== "linux" && [...standIns.keys()].some((file) => file.endsWith("/gitconfig")))
    env.GIT_CONFIG_NOSYSTEM = "1";
  const writes = [place.checkout, place.home, ...(launch.writes ?? []), ...(tmp ? [tmp.folder] : [])];

  function confined(): string[] {
    const [program = ""] = launch.command;
    const programs = [process.execPath, ...(isOperators(program, profile) ? [program] : []), ...mcpPrograms(profile)];
    const reads = [
      ...programs.flatMap((name) => installationOf(name, server.PATH, server.HOME)),
      ...[toolchains, packages, profile, place, launch].flatMap((part) => part.reads ?? []),
    ];
    // What lies in the program's own folders is in sight already, and may be a link of its making.
    const foreign = (path: string): boolean => !writes.some((folder) => isWithin(resolve(path), folder));
    const gitDir = join(place.checkout, ".git");
    const guardsGit = launch.leavesGitAlone && lstatSync(gitDir, { throwIfNoEntry: false })?.isDirectory();
    const view = {
      cwd: place.checkout,
      ports: connection.ports,
      ownPorts: connection.ownPorts,
      joins: connection.joins,
      alias: home === place.home ? undefined : { folder: place.home, at: home },
      reads: [...reads.filter(foreign), ...(guardsGit ? [gitDir] : [])],
      writes,
      standIns,
      hidden: [server.HOME, homedir(), ...(machine.hidden ?? [])],
    };
    return confine(connection.wrap(launch.command), view, server.PATH);
  }

  const close = async (): Promise<void> => void (tmp && (await remove(tmp.folder)));
  return { env, writes, command: isConfined(profile) ? confined : () => launch.command, close };
}
