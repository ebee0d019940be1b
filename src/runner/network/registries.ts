/** Where packages come from. */

import { entriesOfUrl } from "../../core/tools/hosts.js";
import { type Environment, pickVariables } from "../tools/environment.js";
import { carriedSettings } from "./managers/index.js";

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
    "downloads.gradle.org",
  ],
  Ruby: ["rubygems.org", "index.rubygems.org"],
  ".NET": ["api.nuget.org", "globalcdn.nuget.org"],
};

/** Where package managers are sent on to. Some take uploads from anyone, so only a trusted setup reaches them. */
export const DOWNLOAD_HOSTS = [
  // Large Go modules, and the Chrome of Puppeteer and Playwright.
  "storage.googleapis.com",
  // Gradle's distributions, prebuilt addons and uv's Pythons.
  "github.com",
  "objects.githubusercontent.com",
  "release-assets.githubusercontent.com",
  // A dependency that names a commit.
  "codeload.github.com",
  // The headers for node-gyp.
  "nodejs.org",
  "releases.astral.sh",
  "cdn.playwright.dev",
  "playwright.download.prss.microsoft.com",
  "download.cypress.io",
  "cdn.cypress.io",
];

const MIRROR_VARIABLE =
  /^(p?npm_config_(@.+:)?registry|(YARN|COREPACK)_(NPM_)?REGISTRY(_SERVER)?|(PIP|UV)_(EXTRA_|DEFAULT_)?INDEX(_URL)?|CARGO_REGISTRIES_\w+_INDEX|RUSTUP_DIST_SERVER|GOPROXY|GOSUMDB|MVNW_REPOURL|BUNDLE_MIRROR__\w+|RESTORESOURCES)$/i;
/** Without these variables, a manager may refuse the mirror that another variable names. */
const TRUST_VARIABLES = ["UV_NATIVE_TLS", "UV_SYSTEM_CERTS", "UV_INSECURE_HOST", "YARN_UNSAFE_HTTP_WHITELIST"];

const urlsIn = (text: string): string[] => text.match(/https?:\/\/[^\s,;|"']+/gi) ?? [];

const mirrorVariables = (env: Environment): [string, string][] =>
  Object.entries(env).flatMap(([name, value]) => (value && MIRROR_VARIABLE.test(name) ? [[name, value]] : []));

/** The server's variables that name a mirror. One with a login in it goes only where a profile lists it. */
export const publicMirrorVariables = (env: Environment): Record<string, string> => ({
  ...pickVariables(env, TRUST_VARIABLES),
  ...Object.fromEntries(mirrorVariables(env).filter(([, value]) => !/[@?]/.test(value))),
});

/** The mirrors that the server's variables name, and its package managers' files. */
export function mirrorsOf(env: Environment): string[] {
  const urls = [...mirrorVariables(env).flatMap(([, value]) => urlsIn(value)), ...carriedSettings(env).urls];
  // An index that is kept on GitHub must not open all of GitHub to an agent.
  return [...new Set(urls.flatMap(entriesOfUrl))].filter((entry) => !DOWNLOAD_HOSTS.includes(entry));
}
