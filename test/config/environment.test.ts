import { generateKeyPairSync } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { clientSettings, homeOf, readEnvironment } from "../../src/config/environment.js";
import { serverSettings } from "../../src/config/server.js";
import { folderWith } from "./scratch.js";

const pem = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ type: "pkcs1", format: "pem" });
const APP = { APP_ID: "7", PRIVATE_KEY: pem, WEBHOOK_SECRET: "secret" };

function board(env = {}) {
  const folder = folderWith({ "k.yml": "" });
  return { KANBOUNCE_HOME: join(folder, "home"), KANBOUNCE_CONFIG: join(folder, "k.yml"), ...env };
}

test(".env as Windows saves it lies under the real environment, and blank is unset", () => {
  const folder = folderWith({ ".env": `\uFEFFA=file\nB=file\nC=\nKEY="${pem}"\n`.replaceAll("\n", "\r\n") });
  expect(readEnvironment(folder, { A: " ", B: "real" })).toStrictEqual({ A: "file", B: "real", KEY: pem });
});

test("the example .env sets nothing, nor does a folder of that name", () => {
  expect(readEnvironment(folderWith({ ".env": readFileSync(".env.example") }), {})).toEqual({});
  const folder = folderWith();
  mkdirSync(join(folder, ".env"));
  expect(readEnvironment(folder, {})).toEqual({});
  expect(homeOf({})).toBe(join(homedir(), ".kanbounce"));
});

test("the first start makes a private token, which the CLI and later starts find", () => {
  const env = board();
  expect(() => clientSettings(env, env)).toThrow("kanbounce serve");
  const { token, home, ...rest } = serverSettings(env);
  expect(rest).toMatchObject({ host: "127.0.0.1", port: 3000, app: null });
  expect([home, join(home, "token")].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  expect(clientSettings(env, env)).toEqual({ url: "http://127.0.0.1:3000", token });
  expect(serverSettings({ ...env, PORT: "0" })).toMatchObject({ token, port: 0 });
  expect(serverSettings({ ...env, KANBOUNCE_TOKEN: "given" }).token).toBe("given");
});

test.each([
  [{ HOST: "0.0.0.0", PORT: "81" }, "http://127.0.0.1:81"],
  [{ HOST: "::" }, "http://[::1]:3000"],
  [{ KANBOUNCE_URL: " https://Board.example/k/ " }, "https://board.example/k"],
])("the CLI finds the server from %j", (env, url) => {
  expect(clientSettings({ ...env, KANBOUNCE_TOKEN: "t" }, env).url).toBe(url);
});

function clientIn(dotEnv, real = {}) {
  const processEnv = { KANBOUNCE_HOME: folderWith({ token: "saved" }), ...real };
  return clientSettings(readEnvironment(folderWith({ ".env": dotEnv }), processEnv), processEnv);
}

test.each([
  ["KANBOUNCE_URL=https://board.example", {}],
  ["KANBOUNCE_URL=http://127.0.0.1.board.example", {}],
  ["KANBOUNCE_URL=http://localhost.board.example", { HOST: "127.0.0.1", KANBOUNCE_URL: " " }],
  ["KANBOUNCE_URL=https://board.example\nKANBOUNCE_TOKEN=file", { KANBOUNCE_TOKEN: "real" }],
  ["HOST=board.example", {}],
])("a .env with %j does not get the user's token", (dotEnv, real) => {
  expect(() => clientIn(dotEnv, real)).toThrow(`${dotEnv.split("=")[0]} in ./.env points to`);
});

test.each([
  ["HOST=0.0.0.0\nPORT=81", {}, "http://127.0.0.1:81", "saved"],
  ["HOST=::", {}, "http://[::1]:3000", "saved"],
  ["KANBOUNCE_URL=http://LocalHost:81", {}, "http://localhost:81", "saved"],
  ["KANBOUNCE_URL=https://other.example", { KANBOUNCE_URL: "https://board.example" }, "https://board.example", "saved"],
  ["KANBOUNCE_URL=https://board.example\nKANBOUNCE_TOKEN=file", {}, "https://board.example", "file"],
])("a .env with %j under %j is followed", (dotEnv, real, url, token) => {
  expect(clientIn(dotEnv, real)).toEqual({ url, token });
});

test("the CLI reaches its own machine's server on loopback, though .env has that server's public address", () => {
  const real = board();
  const env = { ...real, KANBOUNCE_URL: "https://Board.example/", PORT: "81" };
  const { token } = serverSettings(env);
  expect(clientSettings(env, real)).toEqual({ url: "http://127.0.0.1:81", token });
  expect(() => clientSettings({ ...env, KANBOUNCE_URL: "https://other.example" }, real)).toThrow("was not sent");
  expect(() => clientSettings({ ...env, HOST: "other.example" }, real)).toThrow("HOST in ./.env");
  serverSettings(real);
  expect(() => clientSettings(env, real)).toThrow("was not sent");
});

test("with no configuration file, the error shows one", () => {
  const before = process.cwd();
  process.chdir(folderWith());
  onTestFinished(() => process.chdir(before));
  expect(() => serverSettings(board({ KANBOUNCE_CONFIG: "" }))).toThrow("kanbounce init");
});

test("the key is taken in each form that Probot takes", () => {
  const forms = [pem, pem.replaceAll("\n", "\\n"), pem.replaceAll("\n", " "), btoa(pem)].map((PRIVATE_KEY) => ({
    PRIVATE_KEY,
  }));
  const file = { PRIVATE_KEY: "", PRIVATE_KEY_PATH: join(folderWith({ "a.pem": pem }), "a.pem") };
  for (const form of [...forms, file]) {
    expect(serverSettings(board({ ...APP, ...form })).app).toMatchObject({
      id: 7,
      privateKey: pem,
      webhookSecret: "secret",
    });
  }
});

test.each([
  [{}, "https://api.github.com", "https://github.com"],
  [{ GHE_HOST: "Acme.ghe.com" }, "https://api.acme.ghe.com", "https://acme.ghe.com"],
  [{ GHE_HOST: "127.0.0.1:81", GHE_PROTOCOL: "http" }, "http://127.0.0.1:81/api/v3", "http://127.0.0.1:81"],
])("GitHub's addresses follow %j", (env, apiUrl, webUrl) => {
  expect(serverSettings(board({ ...APP, ...env })).app).toMatchObject({ apiUrl, webUrl });
});

test.each([
  [{ WEBHOOK_SECRET: " " }, "lack WEBHOOK_SECRET."],
  [{ WEBHOOK_SECRET: "development" }, "public default"],
  [{ APP_ID: "", PRIVATE_KEY: "" }, "lack APP_ID, and PRIVATE_KEY or PRIVATE_KEY_PATH."],
  [{ APP_ID: "Iv1.abc" }, "APP_ID: "],
  [{ PRIVATE_KEY: "-----BEGIN RSA PRIVATE KEY-----\nAAAA\n-----END RSA PRIVATE KEY-----" }, "not a private key"],
  [{ PRIVATE_KEY: "", PRIVATE_KEY_PATH: "absent.pem" }, "absent.pem does not exist"],
  [{ GHE_HOST: "https://github.example.com" }, "GHE_HOST: "],
  [{ PORT: "65536" }, "PORT: "],
  [{ HOST: "localhost:3000" }, "HOST: "],
  [{ KANBOUNCE_TOKEN: "two words" }, "KANBOUNCE_TOKEN: "],
  [{ KANBOUNCE_CONFIG: "absent.yml" }, "KANBOUNCE_CONFIG: "],
])("%j refuses the start, and makes no home", (wrong, cause) => {
  const env = board({ ...APP, ...wrong });
  expect(() => serverSettings(env)).toThrow(cause);
  expect(existsSync(env.KANBOUNCE_HOME)).toBe(false);
});
