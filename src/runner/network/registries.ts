/** Where packages come from. */

import { constants, existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { entriesOfUrl } from "../../core/hosts.js";
import type { Environment } from "../environment.js";
import { may } from "../programs.js";

export const REGISTRIES = {
  npm: ["registry.npmjs.org", "registry.yarnpkg.com", "repo.yarnpkg.com"],
  Python: ["pypi.org", "files.pythonhosted.org"],
  Rust: ["crates.io", "index.crates.io", "static.crates.io", "static.rust-lang.org"],
  Go: ["proxy.golang.org", "sum.golang.org"],
  Java: [
    "repo.maven.apache.org",
    "repo1.maven.org",
    "plugins.gradle.org",
    "plugins-artifacts.gradle.org",
    "services.gradle.org",
  ],
  Ruby: ["rubygems.org", "index.rubygems.org"],
  ".NET": ["api.nuget.org", "globalcdn.nuget.org"],
};

/** Where package managers are sent on to. Some take uploads from anyone, so only a trusted setup reaches them. */
export const DOWNLOAD_HOSTS = [
  "storage.googleapis.com",
  "github.com",
  "objects.githubusercontent.com",
  "release-assets.githubusercontent.com",
  "nodejs.org",
];

const MIRROR_VARIABLE =
  /^(npm_config_(@.+:)?registry|(YARN|COREPACK)_(NPM_)?REGISTRY(_SERVER)?|(PIP|UV)_(EXTRA_|DEFAULT_)?INDEX(_URL)?|CARGO_REGISTRIES_\w+_INDEX|RUSTUP_DIST_SERVER|GOPROXY|GOSUMDB|MVNW_REPOURL|BUNDLE_MIRROR__\w+|RESTORESOURCES)$/i;
const MIRROR_LINE = /^[ \t]*(?:(?:@[\w.-]+:)?registry|(?:extra-)?index-url)[ \t]*=(.*)$/gim;

const urlsIn = (text: string): string[] => text.match(/https?:\/\/[^\s,;|"']+/gi) ?? [];

const mirrorVariables = (env: Environment): [string, string][] =>
  Object.entries(env).flatMap(([name, value]) => (value && MIRROR_VARIABLE.test(name) ? [[name, value]] : []));

/** The server's variables that name a mirror. One with a login in it goes only where a profile lists it. */
export const publicMirrorVariables = (env: Environment): Record<string, string> =>
  Object.fromEntries(mirrorVariables(env).filter(([, value]) => !/[@?]/.test(value)));

/** Those that the server's variables name, and the settings of npm and pip on this machine. */
export function mirrorsOf(env: Environment): string[] {
  const home = env.HOME ?? homedir();
  const files = [
    ...[join(home, ".npmrc"), join(process.execPath, "../../etc/npmrc"), "/etc/npmrc"],
    ...[join(home, ".config/pip/pip.conf"), "/etc/pip.conf"],
  ];
  const lines = files.flatMap((file) => readable(file).match(MIRROR_LINE) ?? []);
  const settings = [...mirrorVariables(env).map(([, value]) => value), ...lines];
  return [...new Set(settings.flatMap(urlsIn).flatMap(entriesOfUrl))];
}

function readable(file: string): string {
  return existsSync(file) && may(file, constants.R_OK) ? readFileSync(file, "utf8") : "";
}
