/** What a run gets of the server's settings for package managers. test/projects has the real managers use them. */

import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { packageSettings, writePackageFiles } from "../../src/runner/network/package-managers.js";
import { mirrorsOf } from "../../src/runner/network/registries.js";
import { checkNetwork } from "../../src/server/doctor/network.js";
import { tempFolder } from "../support/board.js";
import { put } from "./presets/bench.js";

const PROXY = { host: "127.0.0.1", port: 61_080 };
const CERTIFICATE = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n";
const KEY = "-----BEGIN EC PRIVATE KEY-----\nAAAA\n-----END EC PRIVATE KEY-----\n";

function serverWith(files = {}, variables = {}) {
  const [HOME, home] = [tempFolder(), tempFolder()];
  for (const [path, text] of Object.entries(files)) put(join(HOME, path), text);
  const env = { HOME, PATH: "", ...variables };
  const read = (path) => readFileSync(join(home, path), "utf8");
  const everything = () =>
    readdirSync(home, { recursive: true })
      .flatMap((path) => (lstatSync(join(home, path)).isFile() ? read(path) : []))
      .join("\n") + JSON.stringify(packageSettings(env, PROXY, home));
  // The machine's own files may name more.
  const mirrors = () => mirrorsOf(env).filter((entry) => /\.test\b|github/.test(entry));
  return { env, HOME, home, read, everything, mirrors, write: () => writePackageFiles(env, home) };
}

const GO = process.platform === "darwin" ? "Library/Application Support/go/env" : ".config/go/env";
const URL_WITH_LOGIN = "https://SECRET:SECRET@m.test/all/?key=SECRET";

/** The server's file, its text, and the run's file where that is another. */
const FILES = [
  [".npmrc", `; registry=https://old.test\nregistry = "${URL_WITH_LOGIN}"\n//m.test/:_authToken=SECRET\n_auth=SECRET`],
  [".npmrc", `@acme:registry=${URL_WITH_LOGIN}\nkey="SECRET"`, ".yarnrc.yml"],
  [".yarnrc", `"@acme:registry" "${URL_WITH_LOGIN}"\n"//m.test/:_authToken" SECRET`],
  [".yarnrc.yml", `npmScopes:\n  acme:\n    npmRegistryServer: "${URL_WITH_LOGIN}"\n    npmAuthToken: SECRET`],
  [".config/pip/pip.conf", `[install]\nextra_index_url:\n  # https://old.test\n  ${URL_WITH_LOGIN}\nproxy = SECRET`],
  [".config/uv/uv.toml", `publish-url = "https://old.test"\n[[index]]\nname = "ours"\nurl = "${URL_WITH_LOGIN}"`],
  [".cargo/config", `[registries.ours]\nindex = "sparse+${URL_WITH_LOGIN}"\ntoken = "SECRET"`, ".cargo/config.toml"],
  [GO, `GOPROXY=${URL_WITH_LOGIN}|direct\nGOAUTH=SECRET`],
  [".bundle/config", `---\nBUNDLE_MIRROR__ALL: "${URL_WITH_LOGIN}"\nBUNDLE_M__TEST: "SECRET"`],
  [
    ".m2/settings.xml",
    `<?xml version="1.0"?>\n<settings xmlns="http://maven.apache.org/SETTINGS/1.0.0">
      <servers><server><password>SECRET</password></server></servers>
      <mirrors><!-- <mirror><url>https://old.test</url></mirror> -->
        <mirror><id>no</id><url>http://old.test/</url><blocked>true</blocked></mirror></mirrors>
      <profiles>
        <profile><id>off</id><repositories><repository><url>https://old.test</url></repository></repositories></profile>
        <profile><id>on</id><properties><token>SECRET</token></properties>
          <repositories><repository><id>central</id><url>${URL_WITH_LOGIN}</url></repository></repositories></profile>
      </profiles><activeProfiles><activeProfile>on</activeProfile></activeProfiles></settings>`,
  ],
  [
    ".gradle/init.gradle.kts",
    `val ours = "${URL_WITH_LOGIN}"\n// maven("https://old.test")\nbuildCache { remote { url = uri("https://old.test") } }
    allprojects { repositories { maven { setUrl(ours); credentials { password = "SECRET" } } } }`,
    ".gradle/init.d/kanbounce.gradle",
  ],
];

describe("a mirror", () => {
  test.each(FILES.map(([path, text, written = path]) => [path, written, text]))(
    "in %s is reached, and is in %s without a credential",
    async (path, written, text) => {
      const server = serverWith({ [path]: `\uFEFF${text.replaceAll("\n", "\r\n")}\r\n` });
      await server.write();
      expect(server.mirrors()).toEqual(["m.test"]);
      expect(server.read(written)).toContain("https://m.test/all/");
      expect(server.everything()).not.toMatch(/SECRET|old\.test|\r/);
    },
  );

  test.each([
    ["NPM_CONFIG_REGISTRY", ".npmrc"],
    ["YARN_REGISTRY", ".yarnrc"],
    ["YARN_NPM_REGISTRY_SERVER", ".yarnrc.yml"],
    ["PIP_INDEX_URL", ".config/pip/pip.conf"],
    ["UV_DEFAULT_INDEX", ".config/uv/uv.toml"],
    ["CARGO_REGISTRIES_OURS_INDEX", ".cargo/config.toml"],
    ["GOPROXY", GO],
    ["BUNDLE_MIRROR__RUBYGEMS__ORG", ".bundle/config"],
  ])("with a login in %s is in %s without it", async (name, written) => {
    const server = serverWith({}, { [name]: URL_WITH_LOGIN });
    await server.write();
    expect([server.mirrors(), server.read(written)]).toEqual([
      ["m.test"],
      expect.stringContaining("https://m.test/all/"),
    ]);
    expect(server.everything()).not.toContain("SECRET");
  });

  test.each([
    ["npm_config_userconfig", "x", "x", "registry=https://m.test"],
    ["PIP_CONFIG_FILE", "x", "x", "[global]\nindex-url=https://m.test"],
    ["XDG_CONFIG_HOME", "x", "x/uv/uv.toml", 'index-url = "https://m.test"'],
    ["XDG_CONFIG_HOME", "x", "x/pnpm/rc", "registry=https://m.test"],
    ["CARGO_HOME", "x", "x/config.toml", '[source.ours]\nregistry = "https://m.test"'],
    ["GOENV", "x", "x", "GOPROXY=m.test"],
  ])("is found where %s says", (name, value, path, text) => {
    const { env, HOME, mirrors } = serverWith({ [path]: text });
    env[name] = join(HOME, value);
    expect(mirrors()).toEqual(["m.test"]);
  });

  test("may have a variable for its host, and none in its path", async () => {
    const npmrc = `registry=https://\${HOST}/npm/\n@acme:registry=https://other.test/\${TOKEN}/\n`;
    const server = serverWith({ ".npmrc": npmrc }, { HOST: "m.test", TOKEN: "SECRET" });
    await server.write();
    expect([server.mirrors(), server.read(".npmrc")]).toEqual([["m.test"], expect.stringContaining("//m.test/npm/")]);
    expect(server.everything()).not.toMatch(/SECRET|other\.test/);
  });

  test("on GitHub does not open it", () => {
    const config = '[source.crates-io]\nregistry = "https://github.com/rust-lang/crates.io-index"';
    expect(serverWith({ ".cargo/config.toml": config }).mirrors()).toEqual([]);
  });

  test("that is a folder of the server's leaves cargo with its own registry", async () => {
    const config = '[source.crates-io]\nreplace-with = "kept"\n[source.kept]\ndirectory = "/vendor"';
    const server = serverWith({ ".cargo/config.toml": config });
    await server.write();
    expect(existsSync(join(server.home, ".cargo/config.toml"))).toBe(false);
  });

  test.each(['\0{[<"\n', "[]", "index = 1\nsource = 2", "<settings><mirrors>x</mirrors></settings>", "npmScopes: [1]"])(
    "is found beside files that hold %j",
    async (broken) => {
      const files = Object.fromEntries(FILES.map(([path]) => [path, broken]));
      const server = serverWith({ ...files, ".pip/pip.conf": "[global]\nindex-url=https://m.test" });
      mkdirSync(join(server.HOME, ".cargo/config.toml"));
      await server.write();
      expect([server.mirrors(), server.read(".config/pip/pip.conf")]).toEqual([
        ["m.test"],
        expect.stringContaining("m.test"),
      ]);
    },
  );
});

describe("a file in the run's home", () => {
  const maven = (url) =>
    `<settings><mirrors><mirror><mirrorOf>*</mirrorOf><url>${url}</url></mirror></mirrors></settings>`;
  const settings = (url) => ({ ".npmrc": `registry=${url}\n`, ".m2/settings.xml": maven(url) });
  const change = (server, url) => {
    for (const [path, text] of Object.entries(settings(url))) put(join(server.HOME, path), text);
    return server.write();
  };

  test("follows the server's settings, and never names the proxy", async () => {
    const server = serverWith(settings("https://old.test"));
    await server.write();
    await change(server, "https://m.test");
    for (const path of [".npmrc", ".yarnrc.yml", ".m2/settings.xml", ".gradle/init.d/kanbounce.gradle"]) {
      expect(server.read(path)).toContain("m.test");
      expect(server.read(path)).not.toMatch(/old\.test|61080/);
    }
    for (const path of Object.keys(settings(""))) rmSync(join(server.HOME, path));
    await server.write();
    expect(server.everything()).not.toContain(".test");
    expect(existsSync(join(server.home, ".m2/settings.xml"))).toBe(false);
  });

  test("keeps what a setup added, when the mirror changes", async () => {
    const server = serverWith(settings("https://old.test"));
    await server.write();
    put(join(server.home, ".npmrc"), `${server.read(".npmrc")}fund=false\n`);
    await change(server, "https://m.test");
    expect(server.read(".npmrc").split("\n")).toEqual(
      expect.arrayContaining(["registry=https://m.test", "fund=false"]),
    );
  });

  test("stays as a setup wrote it, with its own mirror", async () => {
    const server = serverWith(settings("https://old.test"));
    await server.write();
    const own = { ".npmrc": "# Ours\nregistry = https://own.test\n", ".m2/settings.xml": maven("https://own.test") };
    for (const [path, text] of Object.entries(own)) put(join(server.home, path), text);
    await server.write();
    await change(server, "https://m.test");
    expect(Object.keys(own).map(server.read)).toEqual(Object.values(own));
  });

  test("is written through no link, and in spite of a damaged record", async () => {
    const server = serverWith(settings("https://m.test"));
    const outside = tempFolder();
    symlinkSync(put(join(outside, "file"), "mine"), join(server.home, ".npmrc"));
    symlinkSync(outside, join(server.home, ".m2"));
    put(join(server.home, ".config/kanbounce/package-settings.json"), '{".npmrc": [');
    await server.write();
    expect([readdirSync(outside), readFileSync(join(outside, "file"), "utf8")]).toEqual([["file"], "mine"]);
    for (const path of Object.keys(settings(""))) expect(server.read(path)).toContain("m.test");
  });
});

describe("certificates", () => {
  test("are in sight, and the keys beside them are not", () => {
    const files = { "ca.pem": CERTIFICATE, "certs/a.0": CERTIFICATE, "certs/a.key": KEY, "npm.pem": CERTIFICATE };
    const { env, HOME, home } = serverWith({ ...files, ".npmrc": "cafile=~/npm.pem" });
    const variables = { PIP_CERT: join(HOME, "ca.pem"), SSL_CERT_DIR: join(HOME, "certs") };
    const given = packageSettings({ ...env, ...variables, CURL_CA_BUNDLE: join(HOME, "gone") }, null, home);
    expect(given.env).toMatchObject(variables);
    expect(given.env).not.toHaveProperty("CURL_CA_BUNDLE");
    expect(given.reads.filter((path) => path.startsWith(HOME)).sort()).toEqual(
      ["ca.pem", "certs/a.0", "npm.pem"].map((path) => join(HOME, path)),
    );
  });

  test("in one file with a key are withheld, and doctor says so", async () => {
    const server = serverWith({ "both.pem": KEY + CERTIFICATE, ".npmrc": "cafile=~/both.pem" });
    server.env.SSL_CERT_FILE = join(server.HOME, "both.pem");
    await server.write();
    expect(server.everything()).not.toContain("both.pem");
    expect(checkNetwork({ env: server.env, settings: null })).toMatchObject([
      { status: "warn", subject: "SSL_CERT_FILE" },
    ]);
  });
});

test("a program with the server's own home and network is told of neither", () => {
  const { env, HOME } = serverWith();
  expect(packageSettings(env, null, HOME).env).toEqual({});
});
