/** Compares the programs that the server's user has on PATH with those that a confined run gets. */

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname } from "node:path";
import { homeOf } from "../../config/environment.js";
import { privateFiles } from "../../config/private.js";
import type { Profile } from "../../core/model/settings.js";
import { mcpPrograms } from "../../runner/agent/mcp.js";
import { confine, confinementProblem } from "../../runner/sandbox/confine.js";
import { isWithin } from "../../runner/sandbox/view.js";
import { toolchainsOf } from "../../runner/toolchains/index.js";
import { foldersOn, pathsIn, realPathOf } from "../../runner/toolchains/paths.js";
import { partsOf, type Server } from "../../runner/toolchains/table.js";
import { withHome } from "../../runner/tools/environment.js";
import { installationOf, interpreterOf, isExecutable } from "../../runner/tools/programs.js";
import { type Check, type Finding, ok, orElse, warn } from "./findings.js";

const PROBE_MS = 30_000;
const NAMES_SHOWN = 3;
const PRINT_UNSEEN = 'while IFS= read -r file; do test -e "$file" || printf "%s\\n" "$file"; done';

/** A program that a confined run lacks, and the one of that name that it gets in its place. */
interface Gap {
  file: string;
  substitute: string | null;
}

/** By name, in the order of PATH. */
function programsOn({ PATH }: Server): Map<string, string[]> {
  const programs = new Map<string, string[]>();
  for (const file of foldersOn(PATH).flatMap(pathsIn).filter(isExecutable))
    programs.set(basename(file), [...(programs.get(basename(file)) ?? []), file]);
  return programs;
}

/** Asks the sandbox itself. */
function unseenAmong(files: string[], reads: string[], server: Server): Set<string> {
  const hidden = [server.HOME, homedir(), homeOf(server), ...privateFiles(server)];
  const view = { cwd: "/", reads, writes: [], hidden, ports: null };
  const [tool = "", ...args] = confine(["/bin/sh", "-c", PRINT_UNSEEN], view, server.PATH);
  const input = files.map((file) => `${file}\n`).join("");
  const { stdout } = spawnSync(tool, args, { cwd: "/", env: {}, input, encoding: "utf8", timeout: PROBE_MS });
  return new Set(stdout?.split("\n"));
}

function readsOf(server: Server, profile: Profile): string[] {
  const programs = [process.execPath, ...profile.command.slice(0, 1), ...mcpPrograms(profile)];
  const own = programs.flatMap((name) => installationOf(name, server.PATH, server.HOME));
  return [...own, ...profile.reads, ...toolchainsOf(server, server.HOME).reads];
}

function gapsIn(programs: string[][], reads: string[], server: Server): Gap[] {
  const interpreters = new Map<string, string>();
  for (const [file = ""] of programs) {
    const interpreter = interpreterOf(file);
    if (interpreter?.startsWith("/") && existsSync(interpreter)) interpreters.set(file, interpreter);
  }
  const unseen = unseenAmong([...programs.flat(), ...new Set(interpreters.values())], reads, server);
  return programs.flatMap(([file = "", ...others]): Gap[] => {
    if (!unseen.has(file)) return unseen.has(interpreters.get(file) ?? file) ? [{ file, substitute: null }] : [];
    const substitute = others.find((other) => !unseen.has(other)) ?? null;
    return substitute && realPathOf(substitute) === realPathOf(file) ? [] : [{ file, substitute }];
  });
}

/** The fewest paths that let these programs of one folder run. */
function readsLine(files: string[], reads: string[], server: Server): string {
  const wanted = files.flatMap((file) => {
    const folder = dirname(file);
    // Shims need the versions beside them.
    if (basename(folder) === "shims" && dirname(folder) !== server.HOME) return [dirname(folder)];
    const parts = installationOf(file, server.PATH, server.HOME);
    const prefixes = parts.filter((part) => basename(part) === "libexec").map((part) => dirname(part));
    return [basename(folder) === "bin" ? folder : file, ...parts, ...prefixes.flatMap(partsOf)];
  });
  const existing = [...new Set(wanted)].filter((path) => existsSync(path));
  // A link is in sight if its folder is, but what it leads to is not.
  const outermost = existing.filter((path) => {
    const others = existing.filter((other) => other !== path);
    return ![path, realPathOf(path) ?? path].every((each) => others.some((other) => isWithin(each, other)));
  });
  const unseen = unseenAmong(outermost.flatMap(sampleOf), reads, server);
  const lacking = outermost.filter((path) => sampleOf(path).some((each) => unseen.has(each)));
  return `reads: [${lacking.map((path) => (/^[\w./@+-]+$/.test(path) ? path : JSON.stringify(path))).join(", ")}]`;
}

/** A folder may be there only as the way to something inside it. */
const sampleOf = (path: string): string[] => [path, ...pathsIn(path).filter((entry) => existsSync(entry))];

function namesOf(files: string[]): string {
  const names = files.slice(0, NAMES_SHOWN).map((file) => basename(file));
  return names.join(", ") + (files.length > NAMES_SHOWN ? ` and ${files.length - NAMES_SHOWN} more` : "");
}

function gapFindings(subject: string, gaps: Gap[], reads: string[], server: Server): Finding[] {
  const findings: Finding[] = [];
  const lacking: string[] = [];
  for (const folder of new Set(gaps.map(({ file }) => dirname(file)))) {
    const here = gaps.filter(({ file }) => dirname(file) === folder);
    const [first, ...more] = here.filter(({ substitute }) => substitute);
    const missing = here.filter(({ substitute }) => !substitute).map(({ file }) => file);
    if (missing.length > 0) lacking.push(`${namesOf(missing)} in ${folder}: \`${readsLine(missing, reads, server)}\``);
    if (!first) continue;
    const others = more.map(({ file }) => file);
    const alike = others.length > 0 ? ` So it is with ${namesOf(others)}.` : "";
    const detail = `A confined run gets another version, ${first.substitute}, in place of ${first.file}.${alike}`;
    const line = readsLine([first.file, ...others], reads, server);
    findings.push(warn(subject, detail, `If a project needs this one, add to the profile \`${line}\`.`));
  }
  // No warning, since most users have programs that no project needs.
  const advice = "A confined run lacks these programs. If a project needs one, add its line to the profile.";
  return [...findings, ...(lacking.length > 0 ? [ok(subject, [advice, ...lacking].join("\n"))] : [])];
}

/** A lack of confinement has its own finding, and a job on Actions has its own programs. */
export const checkToolchains: Check = ({ env, settings }) => {
  const all = [...(settings?.config.profiles ?? [])];
  const profiles = all.filter(([, { sandbox, runner }]) => sandbox !== "none" && runner === "local");
  if (profiles.length === 0 || confinementProblem(env.PATH, false)) return [];
  const server = withHome(env);
  const programs = [...programsOn(server).values()];
  // Each profile sees its own agent, and needs no other's.
  const agents = all.map(([, { command }]) => basename(command[0] ?? ""));
  const groups = new Map<string, { names: string[]; gaps: Gap[]; reads: string[] }>();
  for (const [name, profile] of profiles) {
    const reads = readsOf(server, profile);
    const gaps = gapsIn(programs, reads, server).filter(({ file }) => !agents.includes(basename(file)));
    const key = JSON.stringify(gaps);
    groups.set(key, { names: [...(groups.get(key)?.names ?? []), name], gaps, reads });
  }
  const findings = [...groups.values()].flatMap(({ names, gaps, reads }) =>
    gapFindings(groups.size > 1 ? `toolchains of ${names.join(", ")}` : "toolchains", gaps, reads, server),
  );
  return orElse(findings, ok("toolchains", "A confined run gets every program on PATH."));
};
