/** Finds the logins that were saved for the whole system, or inside an installation, where a run would see them. */

import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { Environment } from "../tools/environment.js";
import { writeWhole } from "../tools/files.js";
import { findProgram } from "../tools/programs.js";
import { pathsIn, realPathOf, textOf } from "./paths.js";
import { withoutLogins } from "./scrub.js";

// In these lists a folder stands for the files in it.
const IN_ETC = [
  ...["npmrc", "yarnrc", "pip.conf", "xdg/pip/pip.conf", "uv/uv.toml", "xdg/uv/uv.toml", "conda", "gemrc"],
  ...["maven/settings.xml", "gitconfig", "git-credentials", "netrc", "environment", "profile.d"],
  ...["auth.conf", "sources.list", "apt.conf"].flatMap((name) => [`apt/${name}`, `apt/${name}.d`]),
  ...["yum.conf", "yum.repos.d", "dnf/dnf.conf", "zypp/repos.d", "zypp/credentials.d", "apk/repositories"],
];
const IN_PREFIX = [
  ...["npmrc", "lib/node_modules/npm/npmrc", "pip.conf", "pipx_metadata.json", "uv-receipt.toml", ".condarc"],
  ...["conf/settings.xml", "libexec/conf/settings.xml", "init.d", "gradle.properties", "go.env"],
];
/** What lies at the path that a variable names. A container's image may have that under /usr. */
const BY_VARIABLE: [RegExp, string[]][] = [
  [/^(npm_config_(global|user)config|(PIP|UV)_CONFIG_FILE|GIT_CONFIG_(SYSTEM|GLOBAL)|GOENV|NETRC)$/i, [""]],
  [/^npm_config_prefix$/i, ["etc/npmrc"]],
  [/^CARGO_HOME$/, ["config", "config.toml", "credentials", "credentials.toml"]],
  [/^BUNDLE_(APP_CONFIG|USER_CONFIG|USER_HOME)$/, ["", "config"]],
  [/^GRADLE_USER_HOME$/, ["gradle.properties", "init.gradle", "init.gradle.kts", "init.d"]],
];
/** The link on PATH may lead to a prefix of its own, such as /usr/share/maven. */
const PROGRAMS = ["node", "npm", "git", "mvn", "gradle", "go"];

const inside = (folder: string, names: string[]): string[] =>
  existsSync(folder) ? names.map((name) => join(folder, name)) : [];

function settingsFiles(server: Environment, prefixes: string[]): string[] {
  const programs = [process.execPath, ...PROGRAMS.flatMap((name) => findProgram(name, server.PATH) ?? [])];
  const all = new Set(["/", ...prefixes, ...programs.map((file) => join(realPathOf(file) ?? file, "../.."))]);
  const named = Object.entries(server).flatMap(([name, path = ""]) =>
    BY_VARIABLE.flatMap(([pattern, names]) => (pattern.test(name) && isAbsolute(path) ? inside(path, names) : [])),
  );
  return [...all]
    .flatMap((prefix) => [...inside(prefix, IN_PREFIX), ...inside(join(prefix, "etc"), IN_ETC)])
    .concat(named)
    .flatMap((path) => realPathOf(path) ?? [])
    .flatMap((path) => [path, ...pathsIn(path).flatMap((file) => realPathOf(file) ?? [])]);
}

/** Writes a copy of each file that holds a login, without that, to `folder`. Gives the copies by the files' real paths. */
export function copiesWithoutLogins(server: Environment, prefixes: string[], folder: string): Map<string, string> {
  const copies = new Map<string, string>();
  for (const file of new Set(settingsFiles(server, prefixes))) {
    const text = withoutLogins(textOf(file));
    if (text === null) continue;
    // A copy is never written twice, since another program of the run may be mounting it.
    const copy = join(folder, hash("sha256", text));
    if (!existsSync(copy)) writeWhole(copy, text);
    copies.set(file, copy);
  }
  return copies;
}
