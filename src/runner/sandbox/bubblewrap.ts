import { lstatSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { hasCode } from "../tools/files.js";
import { accessTo, linksTo, type Rule, rulesFor, type View } from "./view.js";

const SYSTEM = [
  ...["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/etc", "/nix/store"],
  ...["/sys/devices/system/cpu", "/var/lib/ca-certificates"],
  // These paths may be links that lead out of /etc.
  ...["/etc/resolv.conf", "/etc/hosts", "/etc/localtime", "/etc/ssl/certs"],
];
const SYSTEM_SECRETS = ["/etc/shadow", "/etc/gshadow", "/etc/ssh", "/etc/ssl/private", "/etc/pki/tls/private"];
const OWN_MOUNTS = new Map([
  ["/proc", "--proc"],
  ["/dev", "--dev"],
  ["/tmp", "--tmpfs"],
  ["/var/tmp", "--tmpfs"],
]);
// The kernel lets root write these paths even without capabilities.
const KERNEL_SETTINGS = ["/proc/sys", "/proc/sysrq-trigger", "/proc/irq", "/proc/bus", "/proc/fs", "/proc/acpi"];
const NOBODY = "65534";
const OTHERS_MAY_READ = 0o004;

let privateInEtc: string[] | undefined;

/** The arguments of bwrap, up to the command. */
export function bubblewrapArguments(view: View): string[] {
  // Another uid inside is only a name: a server that is root still owns root's files.
  privateInEtc ??= privateUnder("/etc");
  const hidden = [...view.hidden, ...SYSTEM_SECRETS, ...privateInEtc];
  const own = [...OWN_MOUNTS.keys()].map((path): Rule => ({ path, access: "none" }));
  const rules = rulesFor({ ...view, hidden }, SYSTEM, own);
  const links = new Map([...SYSTEM, ...view.reads, ...view.writes].flatMap((path) => linksTo(resolve(path))));
  const standIns = [...(view.standIns ?? [])].filter(([file]) => accessTo(file, rules) === "read");
  const asRoot = process.getuid?.() === 0;
  return [
    ...["--unshare-user", "--unshare-pid", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"],
    ...(view.ports && !view.joins ? ["--unshare-net"] : []),
    ...["--new-session", "--die-with-parent", "--cap-drop", "ALL"],
    ...(asRoot ? ["--uid", NOBODY, "--gid", NOBODY] : []),
    ...rules.flatMap(mount),
    ...standIns.flatMap(([file, copy]) => ["--ro-bind", copy, file]),
    ...(view.alias ? ["--bind", view.alias.folder, view.alias.at] : []),
    ...(asRoot ? KERNEL_SETTINGS.flatMap((path) => ["--ro-bind-try", path, path]) : []),
    ...[...links].flatMap(([link, target]) => (accessTo(link, rules) === "none" ? ["--symlink", target, link] : [])),
    ...["--chdir", view.cwd, "--"],
  ];
}

function mount({ path, access }: Rule): string[] {
  const own = OWN_MOUNTS.get(path);
  if (own) return [own, path];
  if (access !== "none") return [access === "read" ? "--ro-bind" : "--bind", path, path];
  return statSync(path).isDirectory() ? ["--tmpfs", path] : ["--ro-bind", "/dev/null", path];
}

function privateUnder(path: string): string[] {
  try {
    const entry = lstatSync(path);
    if (!(entry.mode & OTHERS_MAY_READ)) return [path];
    return entry.isDirectory() ? readdirSync(path).flatMap((name) => privateUnder(join(path, name))) : [];
  } catch (error) {
    if (hasCode(error, "ENOENT", "EACCES")) return [];
    throw error;
  }
}
