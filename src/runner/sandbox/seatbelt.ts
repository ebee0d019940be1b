import { type Rule, rulesFor, type View } from "./view.js";

const SYSTEM = [
  ...["/usr", "/bin", "/sbin", "/etc", "/nix/store", "/opt/homebrew", "/opt/local", "/Applications/Xcode.app"],
  ...["/System/Library", "/System/Cryptexes", "/System/Volumes/Preboot/Cryptexes"],
  ...["/Library/Apple", "/Library/Developer", "/Library/Frameworks", "/Library/Preferences"],
  ...["/var/db/timezone", "/var/db/dyld", "/var/db/mds", "/var/select", "/var/run/resolv.conf"],
];
const SYSTEM_SECRETS = ["/etc/master.passwd", "/etc/ssh", "/etc/sudoers", "/etc/krb5.keytab"];
const SERVICES = [
  ...["system.opendirectoryd.libinfo", "system.opendirectoryd.membership", "system.logger", "logd"],
  ...["system.notification_center", "bsd.dirhelper", "trustd", "trustd.agent", "ocspd", "networkd"],
  ...["SystemConfiguration.configd", "SystemConfiguration.DNSConfiguration"],
];

const BASE = `(version 1)
(deny default)
(allow process-fork process-exec sysctl-read file-read-metadata ipc-posix-sem pseudo-tty system-socket)
(allow signal process-info* (target same-sandbox))
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(allow mach-lookup ${SERVICES.map((name) => `(global-name "com.apple.${name}")`).join(" ")})
(allow network-bind network-inbound (local ip))
(allow file-read* (literal "/") (literal "/dev/random") (literal "/dev/urandom"))
(allow file-read* file-write* file-ioctl (literal "/dev/null") (literal "/dev/zero") (subpath "/dev/fd"))`;

const OPEN_NETWORK = [
  '(allow network-outbound (remote ip) (literal "/private/var/run/mDNSResponder"))',
  '(allow mach-lookup (global-name "com.apple.dnssd.service"))',
];

// Not the metadata, which is needed to reach what is allowed inside a hidden folder.
const READ = "file-read-data file-read-xattr";
const VERDICTS: Record<Rule["access"], string[]> = {
  read: [`allow ${READ}`, "deny file-write*"],
  write: [`allow ${READ} file-write*`],
  none: [`deny ${READ} file-write*`],
};

/** The arguments of sandbox-exec, up to the command. Paths are parameters, so that none is read as a rule. */
export function seatbeltArguments(view: View): string[] {
  const rules = rulesFor({ ...view, hidden: [...view.hidden, ...SYSTEM_SECRETS] }, SYSTEM);
  const lines = rules.flatMap(({ access }, index) =>
    VERDICTS[access].map((verdict) => `(${verdict} (subpath (param "P${index}")))`),
  );
  const network = view.ports?.map((port) => `(allow network-outbound (remote ip "localhost:${port}"))`) ?? OPEN_NETWORK;
  return [
    "-p",
    [BASE, ...network, ...lines].join("\n"),
    ...rules.flatMap(({ path }, index) => ["-D", `P${index}=${path}`]),
    "--",
  ];
}
