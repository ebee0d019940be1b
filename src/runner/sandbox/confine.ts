import { spawnSync } from "node:child_process";
import type { Problem } from "../../core/model/holds.js";
import { findProgram } from "../tools/programs.js";
import { bubblewrapArguments } from "./bubblewrap.js";
import { seatbeltArguments } from "./seatbelt.js";
import type { View } from "./view.js";

const WAY_OUT = "`sandbox: none` on the profile runs it unconfined.";
const PROBE_MS = 5000;
const IN_DOCKER = "--security-opt seccomp=unconfined --security-opt apparmor=unconfined";

/** Why confinement fails, by what bwrap says. */
const CAUSES: [RegExp, string, string][] = [
  [
    /loopback|RTM_NEW/,
    "bubblewrap may not set up a network of its own for the agent",
    "On Ubuntu 24.04, load AppArmor's bwrap-userns-restrict profile. Or give the profile `network: open`.",
  ],
  [
    /mount proc/i,
    "the container masks parts of /proc, so bubblewrap cannot mount its own",
    "Start the container with --security-opt systempaths=unconfined (Podman: --security-opt unmask=ALL).",
  ],
  [
    /uid map|gid map|make \/ slave/i,
    "AppArmor or a like policy keeps bubblewrap from using a user namespace",
    "On Ubuntu 24.04, install apparmor-profiles and run `apparmor_parser -r " +
      "/usr/share/apparmor/extra-profiles/bwrap-userns-restrict`, or set the sysctl " +
      `kernel.apparmor_restrict_unprivileged_userns=0. A Docker container needs that sysctl on its host, and ${IN_DOCKER}.`,
  ],
  [
    /namespace|pivot_root/i,
    "user namespaces are not allowed here",
    "Set the sysctls user.max_user_namespaces above 0 and, on Debian, kernel.unprivileged_userns_clone=1. " +
      `Start a Docker container with ${IN_DOCKER}.`,
  ],
];

const proven = new Set<string>();

/** The command that runs `command` with no more than `view` in sight. `path` is the server's PATH. */
export function confine(command: string[], view: View, path: string | undefined): string[] {
  const options = (process.platform === "darwin" ? seatbeltArguments : bubblewrapArguments)(view);
  return [...(view.joins ?? []), confiner(path), ...options, ...command];
}

/** The program that confines others here. */
export function confiner(path: string | undefined): string {
  const tool = findTool(path);
  if (typeof tool !== "string") throw new Error(`The agent cannot be confined: ${tool.detail} ${tool.remedy}`);
  return tool;
}

/** Whether a confined program that is given `reads` can see the file. */
export function isInSight(file: string, reads: string[], path: string | undefined): boolean {
  const view = { cwd: "/", reads, writes: [], hidden: [], ports: null };
  const [tool = "", ...args] = confine(["/bin/sh", "-c", 'test -e "$0"', file], view, path);
  return spawnSync(tool, args, { cwd: "/", env: {}, timeout: PROBE_MS }).status === 0;
}

/** Tries confinement out, until it has worked once. */
export function confinementProblem(path: string | undefined, ownNetwork = true): Problem | null {
  const tool = findTool(path);
  if (typeof tool !== "string") return tool;
  const trial = `${tool} ${ownNetwork}`;
  if (proven.has(trial)) return null;
  const view = { cwd: "/", reads: [], writes: [], hidden: [], ports: ownNetwork ? [] : null };
  const [, ...args] = confine(["/bin/sh", "-c", ":"], view, path);
  const probe = spawnSync(tool, args, { cwd: "/", env: {}, encoding: "utf8", timeout: PROBE_MS });
  if (probe.status === 0) {
    proven.add(trial);
    return null;
  }
  const words = probe.error?.message ?? (probe.stderr.trim() || `exit status ${probe.status ?? probe.signal}`);
  const [, cause = `${tool} does not work here`, fix = "Fix what it reports."] =
    CAUSES.find(([sign]) => sign.test(words)) ?? [];
  return { detail: `${cause} (${words}).`, remedy: `${fix} ${WAY_OUT}` };
}

function findTool(path: string | undefined): string | Problem {
  if (process.platform === "darwin") return "/usr/bin/sandbox-exec";
  if (process.platform !== "linux") {
    return { detail: `there is no confinement on ${process.platform}.`, remedy: `Use Linux or macOS. ${WAY_OUT}` };
  }
  return (
    findProgram("bwrap", path) ?? {
      detail: "bubblewrap (bwrap), which confines agents, is not on PATH.",
      remedy: `Install it, as with \`apt install bubblewrap\` or \`dnf install bubblewrap\`. ${WAY_OUT}`,
    }
  );
}
