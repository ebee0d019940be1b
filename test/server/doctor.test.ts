import { generateKeyPairSync } from "node:crypto";
import { chmodSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { parseConfig } from "../../src/config/file.js";
import { FakeGitHub } from "../../src/fake-github/index.js";
import { findProgram } from "../../src/runner/tools/programs.js";
import { checkConfinement, checkProfiles } from "../../src/server/doctor/profiles.js";
import { checkSqlite } from "../../src/server/doctor/sqlite.js";
import { startCli } from "../cli/world.js";
import { folderWith } from "../config/scratch.js";
import { needs } from "../support/needs.js";

vi.setConfig({ testTimeout: 30_000 });

const WRITER = { command: ["true"], sandbox: "none" };

function machine(writer = {}, rest = {}) {
  const folder = folderWith({
    "kanbounce.yml": JSON.stringify({ profiles: { writer: { ...WRITER, ...writer } }, ...rest }),
  });
  const env = { PATH: process.env.PATH, KANBOUNCE_HOME: join(folder, "state", "home") };
  const run = (...args) => startCli(["doctor", ...args], { folder, env }).ended;
  function put(path, content, mode) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { mode });
  }
  /** Findings with this status, but for those on confinement, which depend on the machine. */
  async function found(wanted = "fail") {
    const { code, out } = await run("--json");
    const { ok, findings } = JSON.parse(out);
    expect([ok, code]).toEqual(findings.some(({ status }) => status === "fail") ? [false, 1] : [true, 0]);
    for (const { status, fix } of findings) expect(Boolean(fix)).toBe(status !== "ok");
    const chosen = findings.filter(({ status, subject }) => status === wanted && subject !== "confinement");
    return chosen.map(({ subject, detail }) => `${subject}: ${detail}`);
  }
  return { folder, env, run, put, found };
}

const saying = (...texts) => texts.map((text) => expect.stringContaining(text));

test("a sound setup passes, and nothing is written", { tags: "main" }, async () => {
  const { run, folder } = machine();
  expect(await run()).toEqual({ code: 0, err: "", out: expect.stringMatching(/ok +git: .*Fix: .*0 failures/s) });
  expect(readdirSync(folder)).toEqual(["kanbounce.yml"]);
});

test.each([
  ["KANBOUNCE_URL", "board.example.com"],
  ["KANBOUNCE_OIDC_ISSUER", "issuer.example"],
  ["GHE_HOST", "https://git.example"],
])("a %s that the server would not start with fails", async (name, value) => {
  const { env, found } = machine();
  env[name] = value;
  expect(await found()).toEqual(saying(`config: ${name}: must be`));
});

test("an SQLite addon that does not load fails, and one that Node 24 aborts on is warned of", async () => {
  const { out } = await machine().run();
  expect(out).toMatch(/(ok|warn) +SQLite: Its addon/);
  const statusOf = (load, node) => checkSqlite(load, node)[0].status;
  const prebuilt = () => Buffer.from("\0_ZN4node25AddEnvironmentCleanupHookE\0");
  const compiled = () => Buffer.from("\0_ZN4node28RemoveEnvironmentCleanupHookE\0");
  const missing = () => {
    throw new Error("Could not locate the bindings file.");
  };
  expect(statusOf(prebuilt, "24.21.0")).toBe("ok");
  expect(statusOf(compiled, "24.21.0")).toBe("warn");
  expect(statusOf(compiled, "26.4.0")).toBe("ok");
  expect(statusOf(missing, "24.21.0")).toBe("fail");
});

test("an ACP profile's program is greeted, and an MCP server's program must be there", async () => {
  const command = [process.execPath, fileURLToPath(new URL("../runner/acp-agent.mjs", import.meta.url))];
  const speaking = machine({ agent: "acp", command, args: ['{"capabilities": {"loadSession": true}}'] });
  speaking.env.HOME = speaking.folder;
  expect(await speaking.found("ok")).toContain("ACP of writer: It answers, and can resume a session.");
  expect(await machine({ agent: "acp" }).found()).toEqual(saying("does not seem to speak the Agent Client Protocol"));
  const mcp_servers = { docs: { command: ["no-such-server"] } };
  expect(await machine({ agent: "acp", mcp_servers }).found()).toEqual(saying("no-such-server was not found"));
});

test("schedules show their next times, and a planner or screener must be a profile", async () => {
  const schedules = [
    { name: "weekly", cron: "0 6 * * 1", title: "Tidy" },
    { name: "once", cron: "2001-01-01T00:00:00", title: "Tidy" },
  ];
  const { found } = machine({}, { defaults: { schedules, planner: "architect", screener: "sorter" } });
  expect(await found("ok")).toContainEqual(expect.stringMatching(/^schedule weekly: .* at( \S+T06:00Z[,.]){3}$/));
  expect(await found("warn")).toEqual(
    expect.arrayContaining(saying('planner "architect" is not', 'screener "sorter" is not', "never due again")),
  );
});

test("a broken or missing file fails, and the machine is still checked", async () => {
  const { found, folder, run } = machine({ timeout: "soon" });
  expect(await found()).toEqual(saying("profiles.writer.timeout"));
  expect(await found("ok")).toEqual(saying("git", "SQLite", "home"));
  rmSync(join(folder, "kanbounce.yml"));
  expect((await run()).out).toContain("Fix: Run `kanbounce init`");
});

test.each([
  ["2.9.5", ["too old"]],
  ["2.37.7 (Apple Git-137)", ["too old"]],
  ["2.38.0", []],
  ["2.100.1.windows.1", []],
  [null, ["No working git"]],
])("git %s", async (version, failures) => {
  const { found, put, env, folder } = machine({ command: ["/bin/sh"] });
  if (version) put("bin/git", `#!/bin/sh\necho "git version ${version}"\n`, 0o755);
  env.PATH = join(folder, "bin");
  expect(await found()).toEqual(saying(...failures));
});

test("a home under a file fails, and one open to others warns", async () => {
  const { found, put, env, folder } = machine();
  put("state", "");
  expect(await found()).toEqual(saying("state is not a folder"));
  env.KANBOUNCE_HOME = folder;
  chmodSync(folder, 0o755);
  expect(await found("warn")).toEqual(saying("Other users"));
});

test("an agent's script with Windows line endings fails", async () => {
  const { found, put } = machine({ command: ["./agent"] });
  put("agent", "#!/bin/sh\r\nexit 0\r\n", 0o755);
  expect(await found()).toEqual(saying("agent has Windows line endings"));
});

needs("bwrap")("a script that a confined agent cannot see warns", async () => {
  const tools = folderWith({ "agent.sh": "" });
  const profile = { command: ["sh", join(tools, "agent.sh")], sandbox: "auto" };
  expect(await machine(profile).found("warn")).toEqual(saying("cannot see"));
  expect(await machine({ ...profile, reads: [tools] }).found("warn")).toEqual([]);
});

test("all that a profile and the defaults lack is named at once", async () => {
  const { found, put } = machine(
    { skills_dirs: ["skills"], reads: ["tools"], env: ["SET", "UNSET"], setup_env: ["NPM_TOKEN"] },
    { defaults: { skills: ["tone"] }, default_workdir: "repo" },
  );
  put(".env", "SET=1\n");
  expect(await found()).toEqual(
    saying(
      "skills does not exist",
      "tools does not exist",
      "UNSET is",
      "NPM_TOKEN is",
      'no skill "tone"',
      "default_workdir",
    ),
  );
});

test("missing confinement fails once, and hides no other problem of a profile", () => {
  const host = {
    profileProblem: ({ sandbox, agent }) =>
      (sandbox === "auto" && { detail: "no bwrap", remedy: "Install it." }) ||
      (agent && { detail: "no key", remedy: "Log in." }),
  };
  const setup = { env: {}, host, settings: { config: parseConfig({ profiles: { writer: { agent: "codex" } } }, "/") } };
  expect([...checkConfinement(setup), ...checkProfiles(setup)]).toEqual([
    { status: "fail", subject: "confinement", detail: "no bwrap", fix: "Install it." },
    { status: "fail", subject: "profile writer", detail: "no key", fix: "Log in." },
  ]);
});

test.each([
  ["---\nname: tone\ndescription: Be brief.\n---\n# Tone\n\nUse: this: [\n", null],
  ["\uFEFF--- \r\nname: tone \r\ndescription: >\r\n  Be brief.\r\n---  \r\nText", null],
  ["---\nname: tone\ndescription: Be brief.\n---", null],
  ["Be brief.", "no front matter"],
  ["", "no front matter"],
  ["---\nname: tone\ndescription: Be brief.\n", "no --- after"],
  ["---\nname: tone\ndescription: Use when: writing\n---\n", "not YAML"],
  ["---\nname: voice\ndescription: Be brief.\n---\n", "folder's name"],
  ["---\nname: tone\n---\n", "no `description`"],
])("the SKILL.md %j", async (text, fault) => {
  const { found, put } = machine({ skills_dirs: ["skills"] }, { defaults: { skills: ["tone"] } });
  put("skills/tone/SKILL.md", text);
  put("skills/spare/SKILL.md", "Plain.");
  put("skills/README.md", "Not a skill.");
  expect(await found()).toEqual(fault ? saying(fault) : []);
  expect(await found("warn")).toEqual(saying("spare"));
});

async function withApp() {
  const github = new FakeGitHub({ dir: folderWith() });
  const { host } = new URL(await github.listen());
  onTestFinished(() => github.close());
  const { id, privateKey, webhookSecret, clientId, clientSecret } = github.app;
  const local = machine();
  const credentials = { APP_ID: String(id), PRIVATE_KEY: privateKey, WEBHOOK_SECRET: webhookSecret };
  Object.assign(credentials, { GITHUB_CLIENT_ID: clientId, GITHUB_CLIENT_SECRET: clientSecret });
  Object.assign(local.env, credentials, { GHE_HOST: host, GHE_PROTOCOL: "http" });
  return { ...local, github };
}

test("an App made from app.yml passes once it is installed, and is only read", async () => {
  const { found, github } = await withApp();
  expect(await found("warn")).toEqual(saying("installed nowhere"));
  github.createRepository("acme/widgets");
  expect([await found(), await found("warn")]).toEqual([[], []]);
  github.suspendInstallation("maintainer", "acme");
  expect(await found("warn")).toEqual(["installation acme: It is suspended."]);
  expect(new Set(github.requests.map(({ method }) => method))).toEqual(new Set(["GET"]));
});

test("permissions and events are compared with app.yml", async () => {
  const { found, github } = await withApp();
  github.createRepository("acme/widgets");
  Object.assign(github.app.permissions, { contents: "read", checks: undefined, actions: "write" });
  github.app.events = github.app.events.filter((event) => event !== "push");
  expect(await found()).toEqual([
    "App permissions: It lacks checks: write, contents: write.",
    "App events: It does not subscribe to push.",
    "installation acme: It has not accepted checks: write, contents: write.",
  ]);
  github.app.events = [];
  expect(await found("warn")).toEqual(saying("more than it needs: actions: write", "subscribes to none"));
});

test("a refused id or key is told apart from an outage", async () => {
  const { found, github, env } = await withApp();
  github.fault = () => ({ status: 503 });
  expect(await found()).toEqual(saying("could not be asked"));
  expect(await found("warn")).toEqual(saying("but with a 503", "but with a 503"));
  github.fault = undefined;
  env.APP_ID = "7";
  expect(await found()).toEqual(saying("refuses this key for App 7"));
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  Object.assign(env, {
    APP_ID: String(github.app.id),
    PRIVATE_KEY: privateKey.export({ type: "pkcs1", format: "pem" }),
  });
  expect(await found()).toEqual(saying("refuses this key"));
});

test("an App without a client secret is told what to add, and another App's client ID fails", async () => {
  const { found, github, env } = await withApp();
  github.createRepository("acme/widgets");
  env.GITHUB_CLIENT_ID = "Iv1.other";
  expect(await found()).toEqual(saying("GITHUB_CLIENT_ID is not this App's"));
  delete env.GITHUB_CLIENT_SECRET;
  expect([await found(), await found("warn")]).toEqual([[], saying("Only the operator can sign in")]);
});

/** A machine with stand-ins for these programs, and nothing else of an agent's. */
function withPreset(writer, programs, variables = {}) {
  const local = machine({ command: undefined, ...writer });
  for (const program of programs) local.put(`bin/${program}`, "#!/bin/sh\n", 0o755);
  for (const program of ["git", "bwrap"]) {
    const found = findProgram(program, process.env.PATH);
    if (found) symlinkSync(found, join(local.folder, "bin", program));
  }
  Object.assign(local.env, { PATH: join(local.folder, "bin"), HOME: join(local.folder, "me"), ...variables });
  const about = async (status) => (await local.found(status)).filter((line) => /^[^:]* writer:/.test(line));
  return { ...local, about };
}

test("opencode is told to get ripgrep, until it has it", async () => {
  const { about, put, run } = withPreset({ agent: "opencode" }, ["opencode"], { OPENCODE_API_KEY: "k" });
  expect(await about("warn")).toEqual(saying("rg is not on the server's PATH"));
  expect((await run()).out).toContain("apt install ripgrep");
  put("bin/rg", "#!/bin/sh\n", 0o755);
  expect(await about("warn")).toEqual([]);
});

const OWN_ADDRESS = JSON.stringify({ provider: { groq: { options: { baseURL: "https://llm.example/v1" } } } });

needs("bwrap").for([
  [{ model: "groq/big" }, {}, ['provider "groq"'], ['provider "groq"']],
  [{ model: "groq/big", network: ["api.groq.com"] }, {}, [], ["unless it is among api.groq.com"]],
  [{ model: "groq/big" }, { OPENCODE_CONFIG_CONTENT: OWN_ADDRESS }, [], []],
  [{ model: "groq/big", sandbox: "none" }, {}, [], []],
  [{ model: "anthropic/big" }, {}, [], []],
  [{}, {}, [], ["signed in to groq, anthropic"]],
])("opencode with a login, %j and %j fails for %j", async ([keys, variables, failures, warnings]) => {
  const { about, put } = withPreset({ agent: "opencode", sandbox: "auto", ...keys }, ["opencode", "rg"], variables);
  put("me/.local/share/opencode/auth.json", JSON.stringify({ groq: {}, anthropic: {}, opencode: {} }));
  expect([await about("fail"), await about("warn")]).toEqual([saying(...failures), saying(...warnings)]);
});

test.each([
  [{}, {}, ["counts as personal"], []],
  [{ hd: "acme.example" }, { GOOGLE_CLOUD_PROJECT: " " }, ["has no project"], []],
  [{}, { GOOGLE_CLOUD_PROJECT: "p" }, [], ["is a personal one"]],
  [{ hd: "acme.example" }, { GOOGLE_CLOUD_PROJECT: "p" }, [], []],
  [{ hd: "acme.example" }, { GOOGLE_CLOUD_PROJECT_ID: "p" }, [], []],
  [{}, { GEMINI_API_KEY: "k" }, [], []],
  [{}, { GOOGLE_GENAI_USE_VERTEXAI: "true" }, [], []],
])("gemini with the login of %j and %j fails for %j", async (claims, variables, failures, warnings) => {
  const { about, put } = withPreset({ agent: "gemini" }, ["gemini"], variables);
  const id_token = `e30.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.unsigned`;
  put("me/.gemini/oauth_creds.json", JSON.stringify({ id_token }));
  expect([await about("fail"), await about("warn")]).toEqual([saying(...failures), saying(...warnings)]);
});
