/** Logins that were saved for the whole machine. A prefix on PATH stands for `/`, whose etc is searched the same way. */

import { realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { seatbeltArguments } from "../../src/runner/sandbox/seatbelt.js";
import { withoutLogins } from "../../src/runner/toolchains/scrub.js";
import { tempFolder } from "../support/board.js";
import { needs } from "../support/needs.js";
import { put } from "./presets/bench.js";
import { world } from "./world.js";

const VARIABLE = "$\u007bTOKEN}";

/** Each file, and what a run reads there. */
const FILES = {
  "etc/npmrc": [
    "registry=https://m.test/\n//m.test/:_authToken=SECRET\n; _password = SECRET SECRET\n_auth='SECRET'\nproxy=me:SECRET@p.test",
    `registry=https://m.test/\n//m.test/:_authToken=""\n; _password = ""\n_auth=''\nproxy=p.test`,
  ],
  "lib/node_modules/npm/npmrc": ['key="-----BEGIN PRIVATE KEY-----\\nSECRET\\n-----END PRIVATE KEY-----"', 'key=""'],
  "etc/yarnrc": ['"//m.test/:_authToken" SECRET', '"//m.test/:_authToken" ""'],
  "etc/pip.conf": [
    "[global]\nindex-url = https://me:SE@SECRET@m.test/simple?key=SECRET",
    "[global]\nindex-url = https://m.test/simple",
  ],
  "etc/uv/uv.toml": ['[[index]]\nurl = "https://SECRET@m.test"', '[[index]]\nurl = "https://m.test"'],
  "etc/gitconfig": [
    '[url "https://x:SECRET@m.test/"]\ninsteadOf = ssh://git@h.test/\n[http]\n\textraHeader = Authorization: Basic SECRET\n[credential]\nhelper = "!f() { echo password=SECRET; }; f"',
    '[url "https://m.test/"]\ninsteadOf = ssh://git@h.test/\n[http]\n\textraHeader = ""\n[credential]\nhelper = "!f() { echo password=; }; f"',
  ],
  "etc/apt/auth.conf.d/ours.conf": ["machine m.test\nlogin me\npassword SECRET", ""],
  "etc/apt/sources.list": ["deb https://me:SECRET@m.test stable main", "deb https://m.test stable main"],
  "etc/profile.d/ours.sh": ["export NPM_TOKEN=SECRET", "export NPM_TOKEN="],
  "conf/settings.xml": [
    "<settings><password>\nSECRET</password><repo.token><![CDATA[SECRET]]></repo.token><httpHeaders>SECRET</httpHeaders><url>https://m.test</url></settings>",
    "<settings><password></password><repo.token></repo.token><url>https://m.test</url></settings>",
  ],
  "init.d/ours.gradle": ["credentials { password 'SECRET' }", "credentials { password '' }"],
  "cargo/credentials.toml": ['[registry]\ntoken = "SECRET"', '[registry]\ntoken = ""'],
  "bundle/config": ['BUNDLE_M__TEST: "me:SECRET"', 'BUNDLE_M__TEST: ""'],
};

function machine() {
  const prefix = realpathSync(tempFolder());
  put(join(prefix, "bin/tool"), "");
  for (const [name, [text]] of Object.entries(FILES)) put(join(prefix, name), text);
  const variables = {
    PATH: `${prefix}/bin:${process.env.PATH}`,
    CARGO_HOME: `${prefix}/cargo`,
    BUNDLE_APP_CONFIG: `${prefix}/bundle`,
  };
  return { prefix, w: world({ profile: { sandbox: "auto", reads: [prefix] }, variables }) };
}

needs("bwrap")("a confined agent reads the machine's settings without their logins", async () => {
  const { prefix, w } = machine();
  await w.work(`cd "${prefix}"; for f in ${Object.keys(FILES).join(" ")}; do cat $f; echo; done
    git config --file etc/gitconfig url.https://m.test/.insteadOf`);
  const texts = Object.values(FILES).map(([, seen]) => `${seen}\n`);
  expect(w.log()).toBe(`${texts.join("")}ssh://git@h.test/\n`);
});

needs("bwrap")("a file that `reads` names is read as it is, and one out of sight stays so", async () => {
  const { prefix, w } = machine();
  await w.work(`cd "${prefix}"; grep -rl SECRET .; ls etc`, { profile: { reads: [`${prefix}/etc/npmrc`] } });
  expect(w.log()).toBe("./etc/npmrc\nnpmrc\n");
});

test.each([
  ["\uFEFF_auth = SECRET\r\nfund = false\r\n", '\uFEFF_auth = ""\r\nfund = false\r\n'],
  ["_auth =\u00A0SECRET", '_auth =\u00A0""'],
  ['"token" = "SECRET"', '"token" = ""'],
  ['token = """\nSECRET"""\nname = "ours"', 'token = ""\nname = "ours"'],
  ["//m.test/:_authToken SECRET\r\n", '//m.test/:_authToken ""\r\n'],
  ["setenv NPM_TOKEN SECRET", 'setenv NPM_TOKEN ""'],
  ['export NPM_TOKEN="$\u007bNPM_TOKEN:-SECRET}"', 'export NPM_TOKEN="$\u007bNPM_TOKEN:-}"'],
  ["export NEXUS_PASS=SECRET GITHUB_PAT=SECRET", "export NEXUS_PASS= GITHUB_PAT="],
  ["gpr.key=SECRET", 'gpr.key=""'],
  ['credentials { password("SECRET") }', 'credentials { password("") }'],
  ['BUNDLE_HTTPS://M__TEST/: "me:SECRET"', 'BUNDLE_HTTPS://M__TEST/: ""'],
  ["[http] extraHeader = Authorization: Bearer SECRET", '[http] extraHeader = ""'],
  ['<password xml:space="preserve">SECRET</password>', '<password xml:space="preserve"></password>'],
  ["Machine m.test\r\n# Ours\r\nLogin me\r\nPassword SECRET\r\n", ""],
  ["machine\nm.test\nlogin\nme\npassword\nSECRET", ""],
  ["password = true-SECRET", 'password = ""'],
  ["machine m.test port 443 login me password SECRET", ""],
])("%j loses its login, and keeps its form", (text, seen) => {
  expect(withoutLogins(text)).toBe(seen);
});

test.each([
  `"token" = "${VARIABLE}"`,
  "credentials {\n  password repoPassword\n}",
  "export PATH=/bin GIT_ASKPASS=/bin/ask",
  "<!--\n  Default password for the mirror: none\n-->",
  'BUNDLE_MIRROR__HTTPS://M__TEST/: "https://n.test"',
  "<password />\n<url>https://m.test</url>",
  `registry=https://m.test/\nalways-auth=true\n//m.test/:_authToken=${VARIABLE}`,
  `index-url = https://me:${VARIABLE}@m.test/simple`,
  `<!-- <password>example</password> --><password>${VARIABLE}</password>`,
  'credentials {\n  password = System.getenv("TOKEN")\n}',
  'export NPM_TOKEN="$OTHER"',
  'BUNDLE_MIRROR__ALL: "https://m.test"',
])("%j holds no login", (text) => {
  expect(withoutLogins(text)).toBeNull();
});

test("the profile for macOS hides such a file", () => {
  const { prefix } = machine();
  const file = join(prefix, "etc/npmrc");
  const view = { cwd: "/", reads: [prefix], writes: [], hidden: [], standIns: new Map([[file, "copy"]]), ports: [] };
  const [, text, ...rest] = seatbeltArguments(view);
  const [name] = rest.find((word) => word.endsWith(`=${file}`)).split("=");
  expect(text).toContain(`(deny file-read-data file-read-xattr file-write* (subpath (param "${name}")))`);
});
