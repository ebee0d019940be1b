/** The profile for macOS's sandbox-exec. Of two rules for one operation, the later decides. */

import { dirname } from "node:path";
import { accessTo, type Rule, rulesFor, type View } from "./view.js";

const SYSTEM = [
  ...["/usr", "/bin", "/sbin", "/etc", "/nix/store", "/opt/homebrew", "/opt/local", "/Applications/Xcode.app"],
  ...["/System/Library", "/System/Cryptexes", "/System/Volumes/Preboot/Cryptexes"],
  ...["/Library/Apple", "/Library/Developer", "/Library/Frameworks", "/Library/Java", "/Library/Preferences"],
  ...["/var/db/timezone", "/var/db/dyld", "/var/db/mds", "/var/select", "/var/run/resolv.conf"],
];
const SYSTEM_SECRETS = ["/etc/master.passwd", "/etc/ssh", "/etc/sudoers", "/etc/krb5.keytab"];

/**
 * The system services that a run may use. Not SecurityServer, which hands out the keychain, nor Launch Services, which
 * starts programs outside.
 */
const SERVICES = [
  ...["system.opendirectoryd.libinfo", "system.opendirectoryd.membership", "system.logger", "logd"],
  ...["system.notification_center", "bsd.dirhelper", "PowerManagement.control", "fonts", "FontObjectsServer"],
  // Go, pip and others have the system check a certificate, and ask it for its proxy.
  ...["trustd", "trustd.agent", "ocspd", "SystemConfiguration.configd", "SystemConfiguration.DNSConfiguration"],
];

const each = (filter: string, values: string[]): string => values.map((value) => `(${filter} "${value}")`).join(" ");

const PROCESSES = [
  "(allow process-fork process-exec)",
  "(allow signal process-info* mach-priv-task-port (target same-sandbox))",
  // Python's multiprocessing needs both.
  "(allow ipc-posix-sem ipc-posix-shm)",
];

const MACHINE = [
  "(allow sysctl-read)",
  // kern.procargs would show the server's variables.
  '(deny sysctl-read (sysctl-name-prefix "kern.procargs"))',
  // V8 sets the first for its threads, and Java asks about the processor with the second.
  `(allow sysctl-write ${each("sysctl-name", ["kern.tcsm_enable", "kern.grade_cputype"])})`,
  "(allow iokit-get-properties)",
  '(allow iokit-open (iokit-registry-entry-class "RootDomainUserClient"))',
  '(allow user-preference-read (preference-domain "kCFPreferencesAnyApplication"))',
  `(allow mach-lookup ${each(
    "global-name",
    SERVICES.map((name) => `com.apple.${name}`),
  )})`,
  "(allow system-socket (socket-domain AF_UNIX))",
  "(allow system-socket (require-all (socket-domain AF_SYSTEM) (socket-protocol 2)))",
];

const DEVICES = [
  "(allow file-read-metadata)",
  '(allow file-read* (literal "/"))',
  `(allow file-read* file-ioctl ${each("literal", ["/dev/random", "/dev/urandom", "/dev/dtracehelper"])})`,
  `(allow file-read* file-write* file-ioctl ${each("literal", ["/dev/null", "/dev/zero"])} (subpath "/dev/fd"))`,
];

/** A run has a session of its own, so /dev/tty is never the operator's. */
const TERMINALS = [
  "(allow pseudo-tty)",
  `(allow file-read* file-write* file-ioctl ${each("literal", ["/dev/ptmx", "/dev/tty"])})`,
  // The extension marks the terminals that were made in this sandbox.
  '(allow file-read* file-write* (require-all (regex #"^/dev/ttys[0-9]+$") (extension "com.apple.sandbox.pty")))',
  '(allow file-ioctl (regex #"^/dev/ttys[0-9]+$"))',
];

/** Java binds 127.0.0.1 as ::ffff:127.0.0.1, which `localhost` does not match, and the only other host is `*`. */
const listening = (port: number | "*"): string => `(allow network-bind network-inbound (local ip "*:${port}"))`;
/** The rule goes by the far end, since a socket that is not yet bound matches any near end. */
const dialling = (port: number | "*"): string => `(allow network-outbound (remote ip "localhost:${port}"))`;

const OPEN_NETWORK = [
  listening("*"),
  '(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))',
  `(allow mach-lookup ${each("global-name", ["com.apple.dnssd.service", "com.apple.networkd"])})`,
];

function networkLines({ ports, ownPorts = [] }: View): string[] {
  if (!ports) return OPEN_NETWORK;
  if (ownPorts === "all") return [listening("*"), dialling("*")];
  return [...ownPorts.map(listening), ...ports.map(dialling)];
}

// Reading leaves out the metadata, which is needed to reach what is allowed inside a hidden folder.
const READ = "file-read-data file-read-xattr";
const VERDICTS: Record<Rule["access"], (within: string) => string[]> = {
  read: (within) => [`(allow ${READ} ${within})`, `(deny file-write* ${within})`],
  write: (within) => [
    `(allow ${READ} file-write* ${within})`,
    `(allow network-bind network-inbound (local unix-socket ${within}))`,
    `(allow network-outbound (remote unix-socket ${within}))`,
  ],
  none: (within) => [`(deny ${READ} file-write* ${within})`],
};

/** Rules go by path, so moving a folder would take what lies in it out from under its rule. */
function foldersToPin(rules: Rule[]): string[] {
  const withParents = (path: string): string[] => (path === "/" ? [] : [path, ...withParents(dirname(path))]);
  return [...new Set(rules.flatMap(({ path }) => withParents(path)))].filter(
    (path) => accessTo(path, rules) === "write",
  );
}

/** The arguments of sandbox-exec, up to the command. Paths are parameters, so that none is read as a rule. */
export function seatbeltArguments(view: View): string[] {
  const hidden = [...view.hidden, ...SYSTEM_SECRETS, ...(view.standIns?.keys() ?? [])];
  const rules = rulesFor({ ...view, hidden }, SYSTEM);
  const pinned = foldersToPin(rules);
  const paths = [...new Set([...rules.map(({ path }) => path), ...pinned])];
  const parameter = (path: string): string => `(param "P${paths.indexOf(path)}")`;
  const lines = [
    ...["(version 1)", "(deny default)", ...PROCESSES, ...MACHINE, ...DEVICES, ...TERMINALS, ...networkLines(view)],
    ...rules.flatMap(({ path, access }) => VERDICTS[access](`(subpath ${parameter(path)})`)),
    ...pinned.map((path) => `(deny file-write-unlink (literal ${parameter(path)}))`),
  ];
  return ["-p", lines.join("\n"), ...paths.flatMap((path, index) => ["-D", `P${index}=${path}`]), "--"];
}
