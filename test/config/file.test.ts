import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { z } from "zod";
import { ConfigError } from "../../src/config/error.js";
import { loadConfig, parseConfig, parseRepoSettings } from "../../src/config/file.js";
import { configSchema } from "../../src/config/schema.js";
import { folderWith } from "./scratch.js";

const MINIMAL = "profiles:\n  writer:\n    command: [agent]\n";
const load = (content) => loadConfig(join(folderWith({ "kanbounce.yml": content }), "kanbounce.yml"));
const withProfile = (keys) => parseConfig({ profiles: { writer: { command: ["agent"], ...keys } } }, "/etc/board");

test("one profile is enough, and is the author", () => {
  expect(load(`${MINIMAL}defaults:\n`)).toEqual({
    owners: null,
    profiles: new Map([
      [
        "writer",
        {
          agent: null,
          command: ["agent"],
          model: null,
          args: [],
          env: [],
          skills_dirs: [],
          mcp_servers: {},
          reads: [],
          repos: null,
          setup: null,
          verify: null,
          services: null,
          setup_env: [],
          timeout: 1_800_000,
          sandbox: "auto",
          network: [],
          runner: "local",
        },
      ],
    ]),
    defaults: {
      author: "writer",
      reviewer: null,
      ...{ screener: null, instructions: null, review_instructions: null },
      ...{ planner: null, stack: false, review_pulls: false, adopt_from: [], schedules: [] },
      max_review_rounds: 3,
      settle: "auto",
      feedback: "all",
      label: "kanbounce",
      skills: [],
      trusted_bots: [],
      dispatch_on: [],
      base: null,
      ignore_checks: [],
      draft: false,
      second_approval: false,
      hold_stranger_code: true,
      sign_off: false,
      sign_commits: false,
      setup: null,
      verify: null,
      services: null,
    },
    limits: { runs_per_day: 100, open_prs_per_repo: 20, usd_per_day: null, usd_per_card: null },
    concurrency: 2,
    actions_concurrency: 20,
    reconcile_every: 60_000,
    default_workdir: null,
  });
  expect(load("").profiles.size).toBe(0);
  expect(load(`${MINIMAL}  critic: {command: [agent]}`).defaults.author).toBeNull();
});

test.each([
  ["BOM and CRLF", `\uFEFF${MINIMAL.replaceAll("\n", "\r\n")}`],
  ["lone CRs", `# comment\n${MINIMAL}`.replaceAll("\n", "\r")],
  ["UTF-16", Buffer.from(`\uFEFF${MINIMAL}`, "utf16le")],
  ["a Latin-1 comment", Buffer.from(`# café\n${MINIMAL}`, "latin1")],
  ["JSON", JSON.stringify({ profiles: { writer: { command: ["agent"] } } }, null, "\t")],
  [
    "loose spelling",
    `${MINIMAL}    sandbox: " Auto "\n    env:\ndefaults: {feedback: ALL, settle: Auto}\nconcurrency: "2"`,
  ],
  ["a merge key", "profiles:\n  writer:\n    <<: {command: [agent]}"],
])("a file with %s reads like a clean one", (_, content) => {
  expect(load(content)).toEqual(load(MINIMAL));
});

test("paths resolve against the file's folder and the home folder", () => {
  const folder = folderWith({
    "k.yml": "profiles: {a: {command: [bin/a, ./x], skills_dirs: [s, ~/s]}}\ndefault_workdir: repo",
  });
  const config = loadConfig(join(folder, "k.yml"));
  expect(config.profiles.get("a")).toMatchObject({
    command: [join(folder, "bin/a"), "./x"],
    skills_dirs: [join(folder, "s"), join(homedir(), "s")],
  });
  expect(config.default_workdir).toBe("repo");
  expect(load("default_workdir: ~/repo").default_workdir).toBe(join(homedir(), "repo"));
});

test.each([
  ["1h 30m", 5_400_000],
  [" 1.5 Hours ", 5_400_000],
  ["250ms", 250],
])("%j is a duration", (timeout, ms) => {
  expect(withProfile({ timeout }).profiles.get("writer").timeout).toBe(ms);
});

test.each([30, "30", 0, "0s", "-5m", "about 5m", "5m!", "1h 2 bananas", "1,5h", "1h30", "", null, "25d"])(
  "a timeout of %j is refused",
  (timeout) => {
    expect(() => withProfile({ timeout })).toThrow(/^config: profiles\.writer\.timeout: [^\n]+$/);
  },
);

test.each(["PRIVATE_KEY", "PRIVATE_KEY_PATH", "WEBHOOK_SECRET", "KANBOUNCE_TOKEN", "GITHUB_TOKEN", " gh_token "])(
  "%j is not passed to an agent",
  (name) => {
    expect(() => withProfile({ env: [name] })).toThrow("never holds");
  },
);

test("a service is a command and a port, however they are written", () => {
  const services = [
    { run: " redis-server ", port: "6379" },
    { run: ["node", "api.js"], port: 8080 },
  ];
  expect(withProfile({ services }).profiles.get("writer").services).toEqual([
    { run: ["sh", "-c", "redis-server"], port: 6379 },
    { run: ["node", "api.js"], port: 8080 },
  ]);
});

test.each([
  [{ run: "a", port: 1 }, "a mapping is not a list of services"],
  [[{ run: "a" }], "port: is missing"],
  [[{ run: "a", port: "5432:5432" }], "is not a whole number"],
  [[{ run: "a", port: 65_536 }], "past the last port"],
  [[{ image: "postgres", port: 1 }], "the keys here are run, port"],
  [Array(2).fill({ run: "a", port: 1 }), "two services with one port"],
])("the services %j are refused", (services, cause) => {
  expect(() => withProfile({ services })).toThrow(cause);
});

test("every problem is named with its line and key", () => {
  const attempt = () =>
    load(`${MINIMAL}    timeout: 30 bananas\n    sandbx: none\ndefaults:\n  author: writr\n  label: a\n  label: b`);
  expect(attempt).toThrow(ConfigError);
  for (const line of [
    'kanbounce.yml:4: profiles.writer.timeout: "30 bananas" is not a duration such as 30m',
    "kanbounce.yml:5: profiles.writer.sandbx: unknown key; the keys here are agent, command,",
    'kanbounce.yml:7: defaults.author: "writr" is not a profile; the profiles are writer',
    "kanbounce.yml:9: defaults.label: duplicate key",
  ])
    expect(attempt).toThrow(line);
});

const bomb = [
  "a0: &a0 [x]",
  ...Array.from({ length: 9 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`),
].join("\n");

test.each([
  ["defaults:\n  reviewer: @teammate", ':2: YAML reserves @, so quote it: "@teammate"'],
  ["defaults:\n  reviewer: constructor", ':2: defaults.reviewer: "constructor" is not a profile'],
  ['defaults:\n  author: "@teammate"', ":2: defaults.author: "],
  ["profiles:\n  writer: {}", ":2: profiles.writer.agent: is missing"],
  [
    "profiles:\n  a:\n    command:\n    - sleep\n    - 1.10",
    ":5: profiles.a.command.1: 1.1 is not text; put it in quotes",
  ],
  ["profiles:\n\twriter: {}", ":2: is indented with a tab"],
  ["profiles:\n\twriter:\n\t\tagent: claude\ndefaults:\n\tauthor: writer", ":2: is indented with a tab"],
  ["profiles:\n  writer:\n  \tagent: claude\n  \tmodel: big", ":3: is indented with a tab"],
  ["defaults:\n  label:\u00a0a\n  settle: 0", "no-break space"],
  ['limits:\n  usd_per_day: "25,5"', ':2: limits.usd_per_day: "25,5" is not an amount'],
  ["defaults:\n  schedules:\n    - { name: a, cron: 0 6 * * 1 }", "schedules.0.title: is missing"],
  ["concurrency: 0", ":1: concurrency: 0 is not a whole number of 1 or more"],
  ["reconcile_every: 0", ":1: reconcile_every: must be above zero"],
  ["concurrency: 1\n---\nconcurrency: 2", ":2: a second YAML document"],
  ["defaults: {label: *x}", ":1: *x names no anchor"],
  ["- a", ":1: a list is not a mapping"],
  [Buffer.from("defaults: {label: café}", "latin1"), "save the file as UTF-8"],
  [bomb, "Excessive alias count"],
  ["#".repeat(2 ** 20 + 1), "past the limit of 1 MB"],
])("bad file %# is refused with its cause", (content, cause) => {
  expect(() => load(content)).toThrow(cause);
});

test("an amount may be in quotes, as a count may", () => {
  expect(load('limits:\n  usd_per_day: "25.5"').limits.usd_per_day).toBe(25.5);
});

test("a repository overrides only what it writes, and defines no profile", () => {
  expect(parseRepoSettings("# nothing yet")).toStrictEqual({});
  expect(parseRepoSettings("\uFEFFreviewer: null\r\nsettle: 0")).toStrictEqual({ reviewer: null, settle: 0 });
  expect(parseRepoSettings('reviewer: "@teammate"')).toStrictEqual({ reviewer: "@teammate" });
  expect(() => parseRepoSettings(MINIMAL)).toThrow(".github/kanbounce.yml:1: profiles: a repository can choose");
  expect(() => parseRepoSettings(`skills: [${Array(33).fill("a")}]`)).toThrow("limit of 32");
  expect(() => parseRepoSettings("é".repeat(2 ** 19 + 1))).toThrow("limit of 1 MB");
});

test("the schema converts to a JSON Schema that describes each key", () => {
  const { properties, required } = z.toJSONSchema(configSchema, { io: "input" });
  expect(required).toBeUndefined();
  expect(Object.values(properties).map((key) => typeof key.description)).toEqual(Array(8).fill("string"));
});

test("an MCP server's program resolves like the agent's", () => {
  const mcp_servers = { a: { command: ["bin/a", "./x"] }, b: { url: "https://mcp.example.com/mcp" } };
  const { profiles } = parseConfig({ profiles: { writer: { agent: "claude", mcp_servers } } }, "/srv");
  expect(profiles.get("writer").mcp_servers).toEqual({ ...mcp_servers, a: { command: ["/srv/bin/a", "./x"] } });
});

test.each([
  [{ agent: "acp" }, /command: is missing: give the program that speaks ACP/],
  [{ agent: "acp", command: ["a"], model: "big" }, /model: is only for a preset/],
  [{ command: ["a"], mcp_servers: { a: { command: ["a"] } } }, /mcp_servers: is only for a preset or acp/],
  [{ agent: "codex", mcp_servers: { "a.b": { command: ["a"] } } }, /a server's name starts with a letter/],
  [{ agent: "codex", mcp_servers: { a: {} } }, /either a command or a url/],
  [{ agent: "codex", mcp_servers: { a: { command: ["a"], url: "https://example.com" } } }, /either a command or a url/],
  [{ agent: "codex", mcp_servers: { a: { url: "file:///etc" } } }, /must be an address/],
  [{ agent: "codex", mcp_servers: { a: { url: "https://*.example.com" } } }, /must be an address/],
  [{ agent: "codex", mcp_servers: { a: { url: "https://me:word@example.com" } } }, /cannot have a user/],
])("the profile %j is refused", (writer, why) => {
  expect(() => parseConfig({ profiles: { writer } }, "/")).toThrow(why);
});

test("a repository cannot add an MCP server", () => {
  expect(() => parseRepoSettings("mcp_servers: {a: {command: [a]}}")).toThrow(/mcp_servers: unknown key/);
  expect(() => parseRepoSettings("profiles: {writer: {mcp_servers: {}}}")).toThrow(/never define one/);
});

test("a setting at the top of the server's file is told its place", () => {
  expect(() => parseConfig({ ignore_checks: ["lint"] }, "/")).toThrow("ignore_checks: this goes under defaults");
});
