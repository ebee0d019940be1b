/** Where the real tools are. Install them with .ci/install-toolchains. */

import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { needs } from "../support/needs.js";

export const TOOLCHAINS = fileURLToPath(new URL("../../.ci/toolchains", import.meta.url));
export const [PNPM, YARN_CLASSIC, YARN_BERRY, UV, GRADLE] = [
  "node_modules/pnpm/bin/pnpm.cjs",
  "node_modules/yarn/bin/yarn.js",
  "node_modules/@yarnpkg/cli-dist/bin/yarn.js",
  "conda/uv/bin/uv",
  "conda/gradle/bin/gradle",
].map((path) => join(TOOLCHAINS, path));

/** The tests give the server another home, which must lead to this user's toolchains. */
export function linkToolchains(home) {
  const { RUSTUP_HOME, CARGO_HOME, PYENV_ROOT } = process.env;
  const named = { ".rustup": RUSTUP_HOME, ".cargo/bin": CARGO_HOME && join(CARGO_HOME, "bin"), ".pyenv": PYENV_ROOT };
  mkdirSync(join(home, ".cargo"), { recursive: true });
  for (const [path, folder] of Object.entries(named)) symlinkSync(folder ?? join(homedir(), path), join(home, path));
}

const newestIn = (folder) =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .sort((one, other) => one.localeCompare(other, "en", { numeric: true }))
    .at(-1);

/** Debian keeps the server's programs off PATH. */
export const POSTGRES = `/usr/lib/postgresql/${newestIn("/usr/lib/postgresql")}/bin`;

/** Debian's builds of Maven's plugins, laid out as a registry. */
export const MAVEN_PLUGINS = "/usr/share/maven-repo";
export const pluginVersion = (name) => newestIn(`${MAVEN_PLUGINS}/org/apache/maven/plugins/maven-${name}-plugin`);

export const needsTools = (...programs) => needs("bwrap", "openssl", "zip", ...programs);
export const SLOW = { timeout: 240_000 };
