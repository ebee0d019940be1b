/** Each real package manager, confined, gets a package by way of the board's proxy and the company's, over TLS. */

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { rootCertificates } from "node:tls";
import { expect } from "vitest";
import { useNetworkSettings } from "../../src/runner/network/upstream.js";
import { put } from "../runner/presets/bench.js";
import { world } from "../runner/world.js";
import { company, MIRROR, PLAIN_MIRROR } from "./company.js";
import { crate, gem, goModule, gradleDistribution, jar, npmPackage, pomOf, wheel } from "./packages.js";
import { GRADLE, needsTools, PNPM, SLOW, TOOLCHAINS, UV, YARN_BERRY, YARN_CLASSIC } from "./tools.js";

const PASSWORD = "the-operators-password";
const WITH_LOGIN = MIRROR.replace("//", `//ann:${PASSWORD}@`);

/** Runs `script` as the agent of a project, on a server whose user has `settings`. Returns what it printed. */
async function fetches({ path, files, project, sites }, { settings = {}, variables = {}, own = {}, script, prepare }) {
  const { served, logins, operator } = await company({ files, sites });
  const HOME = operator({ ".gitconfig": "[user]\nname = ann\nemail = ann@example.com\n", ...settings });
  prepare?.(HOME);
  const given = Object.entries(variables).map(([name, value]) => [name, value.replace("$HOME", HOME)]);
  const w = world({
    profile: { sandbox: "auto", reads: [TOOLCHAINS], timeout: SLOW.timeout },
    variables: { PATH: process.env.PATH, HOME, ...Object.fromEntries(given) },
  });
  for (const [name, text] of Object.entries({ ...project, ...own })) put(join(w.repo, name), text);
  w.sh("git add .; git commit -qm project --allow-empty");
  const secrets = `! grep -rqs ${PASSWORD} "$HOME" '${HOME}' && ! env | grep -q ${PASSWORD}`;
  const outcome = await w.run(`${secrets} || exit 9; ${script}; git clean -qdff; git checkout -q .`);
  expect(outcome.kind, w.log()).toBe("finished");
  expect([served.includes(path), logins], w.log()).toEqual([true, []]);
  return w.log();
}

const NPMRC = { ".npmrc": `registry=${MIRROR}/\n//mirror.invalid/:_authToken=${PASSWORD}\ncafile=$HOME/ca.pem\n` };
const REQUIRE = `test "$(node -p 'String(require("twice")(21))')" = 42`;

needsTools("npm")("npm ci, with the authority in npm's file", SLOW, async () => {
  await fetches(npmPackage(MIRROR), { settings: NPMRC, script: `npm ci; ${REQUIRE}` });
});

needsTools("npm")("npm ci, with the authority in a variable, and not without it", SLOW, async () => {
  const log = await fetches(npmPackage(MIRROR), {
    variables: { npm_config_registry: WITH_LOGIN, NODE_EXTRA_CA_CERTS: "$HOME/ca.pem" },
    script: `NODE_EXTRA_CA_CERTS= npm ci --userconfig=/tmp/none --registry=${MIRROR} --fetch-retries=0 && exit 1; npm ci; ${REQUIRE}`,
  });
  expect(log).toContain("UNABLE_TO_VERIFY_LEAF_SIGNATURE");
});

needsTools("npm")("npm takes a scope's mirror from a variable, and a repository's own file wins", SLOW, async () => {
  await fetches(npmPackage(PLAIN_MIRROR, "@acme/twice"), {
    settings: { ".npmrc": `registry=${PLAIN_MIRROR}/servers/` },
    variables: { "npm_config_@acme:registry": PLAIN_MIRROR },
    own: { ".npmrc": `registry=${PLAIN_MIRROR}/own/` },
    script: `npm ci; test "$(npm config get registry)" = ${PLAIN_MIRROR}/own/`,
  });
});

for (const [name, program] of Object.entries({ npm: "npm", pnpm: PNPM, "Yarn 1": YARN_CLASSIC }))
  needsTools(program)(`${name} trusts NODE_EXTRA_CA_CERTS beside a cafile`, SLOW, async () => {
    await fetches(npmPackage(MIRROR), {
      settings: { ".npmrc": `registry=${MIRROR}\ncafile=~/usual.pem`, "usual.pem": rootCertificates[0] },
      variables: { NODE_EXTRA_CA_CERTS: "$HOME/ca.pem" },
      script: `'${program}' install; ${REQUIRE}`,
    });
  });

needsTools()("git, with the authorities that the board has gathered in its own home", SLOW, async () => {
  const head = "a".repeat(40);
  const files = { "/lib.git/info/refs": `${head}\trefs/heads/main\n`, "/lib.git/HEAD": "ref: refs/heads/main\n" };
  const { operator } = await company({ files });
  const w = world({ profile: { sandbox: "auto", network: ["mirror.invalid"] }, hidden: ["home"] });
  const given = { NODE_EXTRA_CA_CERTS: join(operator({}), "ca.pem") };
  Object.assign(
    w.options.env,
    useNetworkSettings(given, () => w.home),
  );
  await w.work(`git ls-remote ${MIRROR}/lib.git main`);
  expect(w.log()).toContain(head);
});

needsTools(PNPM)("pnpm, whose store is in the home", SLOW, async () => {
  const script = `'${PNPM}' install; ${REQUIRE}; grep -rq "2 \\* n" "$HOME/.local/share/pnpm/store"`;
  await fetches(npmPackage(MIRROR), { settings: NPMRC, script });
});

needsTools(YARN_CLASSIC)("Yarn 1", SLOW, async () => {
  const settings = { ".yarnrc": `# yarn lockfile v1\n\nregistry "${WITH_LOGIN}"\ncafile "$HOME/ca.pem"\n` };
  await fetches(npmPackage(MIRROR), { settings, script: `'${YARN_CLASSIC}' install; ${REQUIRE}` });
});

const BERRY = {
  own: { ".yarnrc.yml": "nodeLinker: node-modules\nenableTelemetry: false\n" },
  script: `'${YARN_BERRY}' install; ${REQUIRE}`,
};

needsTools(YARN_BERRY)("Yarn 4", SLOW, async () => {
  const yarnrc = `npmRegistryServer: ${MIRROR}\nnpmAuthToken: ${PASSWORD}\nhttpsCaFilePath: ca.pem\n`;
  await fetches(npmPackage(MIRROR), { ...BERRY, settings: { ".yarnrc.yml": yarnrc } });
});

needsTools(YARN_BERRY)("Yarn 4, from npm's mirror without TLS", SLOW, async () => {
  await fetches(npmPackage(PLAIN_MIRROR), { ...BERRY, settings: { ".npmrc": `registry=${PLAIN_MIRROR}` } });
});

const IMPORT = `.venv/bin/python -c 'import twice; assert twice.twice(21) == 42'`;

needsTools("python3")("pip", SLOW, async () => {
  await fetches(wheel(), {
    settings: { ".pip/pip.conf": `[global]\nindex-url = ${WITH_LOGIN}/simple\ncert = $HOME/ca.pem\n` },
    script: `python3 -m venv .venv; .venv/bin/pip install twice; ${IMPORT}`,
  });
});

needsTools(UV, "python3")("uv, whose cache is in the home", SLOW, async () => {
  await fetches(wheel(), {
    settings: { ".config/uv/uv.toml": `[[index]]\nurl = "${WITH_LOGIN}/simple"\ndefault = true\n` },
    variables: { SSL_CERT_FILE: "$HOME/ca.pem" },
    own: { "pyproject.toml": '[project]\nname = "sums"\nversion = "1"\ndependencies = ["twice"]\n' },
    script: `'${UV}' sync; ${IMPORT}; find "$HOME/.cache/uv" -name twice.py | grep -q .`,
  });
});

needsTools("cargo")("cargo", SLOW, async () => {
  const config = `[source.crates-io]\nreplace-with = "ours"\n[http]\ncainfo = "$HOME/ca.pem"
[registries.ours]\nindex = "sparse+${MIRROR}/index/"\ntoken = "${PASSWORD}"\n`;
  await fetches(crate(MIRROR), {
    settings: { ".cargo/config.toml": config },
    own: { "src/lib.rs": "" },
    script: "cargo fetch",
  });
});

needsTools("go")("go", SLOW, async () => {
  await fetches(goModule(), {
    settings: { ".config/go/env": `GOPROXY=${WITH_LOGIN},off\n` },
    variables: { SSL_CERT_FILE: "$HOME/ca.pem" },
    script: "go mod download",
  });
});

needsTools("bundle", "gem")("bundler", SLOW, async () => {
  const config = `---\nBUNDLE_MIRROR__HTTPS://RUBYGEMS__ORG/: "${MIRROR}"\nBUNDLE_MIRROR__INVALID: "ann:${PASSWORD}"\n`;
  await fetches(gem(), {
    settings: { ".bundle/config": config },
    variables: { SSL_CERT_FILE: "$HOME/ca.pem" },
    own: { Gemfile: 'source "https://rubygems.org"\ngem "twice"\n' },
    script: `bundle install; bundle exec ruby -e 'require "twice"; exit twice(21) == 42'`,
  });
});

const JAVA = {
  settings: {
    ".m2/settings.xml": `<settings><servers><server><id>ours</id><username>ann</username><password>${PASSWORD}</password>
      </server></servers><mirrors><mirror><id>ours</id><mirrorOf>*</mirrorOf><url>${MIRROR}</url></mirror></mirrors></settings>`,
  },
  variables: { MAVEN_OPTS: '-Djavax.net.ssl.trustStore="$HOME/trusted" -Djavax.net.ssl.trustStorePassword=changeit' },
  prepare: (cwd) =>
    execFileSync("keytool", "-importcert -noprompt -file ca.pem -keystore trusted -storepass changeit".split(" "), {
      cwd,
      stdio: "pipe",
    }),
};

needsTools("mvn", "javac")("Maven, though the project has options of its own", SLOW, async () => {
  const twice = jar();
  const pom = pomOf("sums", `<build><extensions><extension>${twice.coordinates}</extension></extensions></build>`);
  // Maven 3.8 adds this to an extension that has none.
  const utils = "/org/codehaus/plexus/plexus-utils/1.1/plexus-utils-1.1.jar";
  await fetches(
    { ...twice, files: { ...twice.files, [utils]: twice.files[twice.path] } },
    {
      ...JAVA,
      own: { "pom.xml": pom },
      script: `MAVEN_OPTS=-Xmx256m mvn -B validate; test -f "$HOME/.m2/repository${twice.path}"`,
    },
  );
});

const RESOLVING = `configurations { used }\ndependencies { used "example:twice:1.0" }
tasks.register("fetch") { def used = configurations.used; doLast { println used.singleFile } }\n`;

needsTools(GRADLE, "javac")("Gradle's wrapper and daemon, from Maven's mirror", SLOW, async () => {
  const sites = { "services.gradle.org": { "/gradle.zip": gradleDistribution(GRADLE) } };
  const wrap = `'${GRADLE}' wrapper --no-validate-url --gradle-distribution-url https://services.gradle.org/gradle.zip`;
  await fetches(
    { ...jar(), sites },
    {
      ...JAVA,
      own: { "settings.gradle": "", "build.gradle": `repositories { mavenCentral() }\n${RESOLVING}` },
      script: `${wrap}; ./gradlew --daemon fetch | grep "^$HOME/.gradle/.*twice-1.0.jar"`,
    },
  );
});

needsTools(GRADLE, "javac")(
  "Gradle, from those in the user's script, where a build allows no others",
  SLOW,
  async () => {
    const init = `allprojects { repositories {\n  maven { url "${PLAIN_MIRROR}/empty" }
  maven { credentials { password = "${PASSWORD}" }; url = uri("${PLAIN_MIRROR}") }\n} }`;
    const settings = `dependencyResolutionManagement {
  repositoriesMode = RepositoriesMode.FAIL_ON_PROJECT_REPOS\n  repositories { mavenCentral() }\n}`;
    await fetches(jar(), {
      settings: { ".gradle/init.d/mirror.gradle": init },
      own: { "settings.gradle": settings, "build.gradle": RESOLVING },
      script: `'${GRADLE}' --no-daemon fetch`,
    });
  },
);
