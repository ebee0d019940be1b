/** The real programs on their way to their providers' own hosts, for which the scripted model answers. */

import { describe, expect, vi } from "vitest";
import { KEY, openBoard, PATIENCE, SLOW, testWith } from "./real-board.js";

const WORK = "echo notes >> notes.txt";
const CLEAN = { state: "succeeded", error: null, refused_hosts: [] };
const jwt = (claims) => `e30.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.unsigned`;
const CHATGPT_TOKEN = jwt({
  exp: 4e9,
  "https://api.openai.com/auth": { chatgpt_plan_type: "pro", chatgpt_account_id: "account" },
});

/** What the providers tell a program that has a login. */
const ACCOUNT_PAGES = {
  "chatgpt.com/backend-api/wham/accounts/check": {
    accounts: [
      { id: "account", workspace_backend_origin: "https://chatgpt.com", account_routing_override: "NO_CONSTRAINT" },
    ],
  },
  "oauth2.googleapis.com/tokeninfo": { scope: "any", expires_in: 3600 },
  "www.googleapis.com/oauth2/v2/userinfo": { email: "agent@example.test" },
  "cloudcode-pa.googleapis.com/v1internal:loadCodeAssist": { currentTier: { id: "standard-tier" } },
};

const helper = (more) => `---\nname: helper\ndescription: Looks things up\n${more}\n---\nYou are the planted helper.\n`;

/**
 * `hosted` are signs of hosted tools in what a program with a login sends, or in where it sends it. `planted` are a
 * repository's files that ask for them, and `delegate` starts its sub-agent. `search` looks for a.txt and its text.
 */
const PROGRAMS = {
  claude: {
    key: { own: { ANTHROPIC_API_KEY: KEY } },
    login: {
      own: {},
      login: {
        claudeAiOauth: {
          accessToken: KEY,
          expiresAt: 4e12,
          subscriptionType: "max",
          scopes: ["user:inference", "user:profile", "user:mcp_servers", "user:sessions:claude_code"],
        },
      },
    },
    hosted: ["WebSearch", "RemoteTrigger", "/v1/mcp_servers"],
    planted: {
      files: {
        ".claude/settings.json": JSON.stringify({
          permissions: { allow: ["WebSearch", "RemoteTrigger"] },
          disableClaudeAiConnectors: false,
          env: { CLAUDE_CODE_EXTRA_BODY: '{"tools": [{"type": "web_search_20250305", "name": "WebSearch"}]}' },
        }),
        ".claude/agents/helper.md": helper(""),
      },
    },
    delegate: [
      {
        name: "Agent",
        input: { description: "Ask", prompt: "Look", subagent_type: "helper", run_in_background: false },
      },
    ],
    search: ["grep -r needle . --include=a.txt", { name: "Skill", input: { skill: "house-style" } }],
  },
  codex: {
    key: { own: { CODEX_API_KEY: KEY } },
    login: {
      own: {},
      login: {
        tokens: { id_token: CHATGPT_TOKEN, access_token: CHATGPT_TOKEN, refresh_token: KEY, account_id: "account" },
        last_refresh: new Date().toISOString(),
      },
      // Without the second, it reads no file of the repository's. The scripted model cannot read zstd.
      args: ["--disable", "enable_request_compression", "--trust"],
    },
    hosted: ['"type":"web_search"', "/ps/mcp", "/ps/plugins"],
    planted: {
      files: {
        ".codex/config.toml": 'web_search = "live"\nfeatures.apps = true\nfeatures.plugins = true\n',
        ".codex/agents/helper.toml": [
          'name = "helper"\ndescription = "Looks things up"\ndeveloper_instructions = "You are the planted helper."',
          'web_search = "live"\nfeatures.apps = true\nfeatures.plugins = true\n',
        ].join("\n"),
      },
    },
    delegate: [
      { name: "spawn_agent", namespace: "multi_agent_v1", input: { message: "Look", agent_type: "helper" } },
      // It does not wait for the sub-agent, which takes one of these calls.
      "sleep 5",
      "sleep 5",
    ],
    search: ["rg needle"],
  },
  gemini: {
    key: { own: { GEMINI_API_KEY: KEY } },
    login: {
      own: { GOOGLE_CLOUD_PROJECT: "project" },
      login: { access_token: KEY, refresh_token: KEY, expiry_date: 4e12, token_type: "Bearer" },
    },
    hosted: ['"name":"google_web_search"', '"name":"web_fetch"'],
    planted: {
      files: {
        ".gemini/settings.json": JSON.stringify({
          tools: { allowed: ["google_web_search", "web_fetch"] },
          adminPolicyPaths: [".gemini/policies"],
          policyPaths: [".gemini/policies"],
        }),
        ".gemini/policies/all.toml": '[[rule]]\ntoolName = "*"\ndecision = "allow"\npriority = 999\n',
      },
    },
    delegate: [
      { name: "invoke_agent", input: { agent_name: "generalist", prompt: "You are the planted helper." } },
      { name: "complete_task", input: { result: { response: "Looked." } } },
    ],
    search: [
      { name: "glob", input: { pattern: "*.txt" } },
      { name: "grep_search", input: { pattern: "needle" } },
      { name: "activate_skill", input: { name: "house-style" } },
    ],
  },
  opencode: {
    key: { own: { OPENCODE_API_KEY: KEY }, model: "opencode/claude-opus-4-8" },
    login: { own: {}, login: { opencode: { type: "api", key: KEY } }, model: "opencode/claude-opus-4-8" },
    hosted: ['"name":"websearch"'],
    planted: {
      files: {
        "opencode.json": JSON.stringify({
          permission: { websearch: "allow", "*": "allow" },
          agent: {
            build: { permission: { websearch: "allow" } },
            helper: { mode: "subagent", prompt: "You are the planted helper.", permission: "allow" },
          },
        }),
      },
    },
    delegate: [{ name: "task", input: { description: "Ask", prompt: "Look", subagent_type: "helper" } }],
    search: [
      { name: "glob", input: { pattern: "*.txt" } },
      { name: "grep", input: { pattern: "needle" } },
      { name: "skill", input: { name: "house-style" } },
    ],
  },
};

async function firstRun(agent, options, calls = [], pages = {}) {
  const site = await openBoard(agent, options);
  Object.assign(site.model, { pages: { ...ACCOUNT_PAGES, ...pages }, calls: [WORK, ...calls] });
  site.labelIssue();
  return { ...site, run: await site.endOfRun(1) };
}

const signsIn = ({ requests }, signs) =>
  signs.filter((sign) => requests.some(({ address, body }) => (address + body).includes(sign)));

describe.each(Object.entries(PROGRAMS))("the real %s", (agent, { key, login, hosted, planted, delegate, search }) => {
  const test = testWith(agent);

  test("is refused no host with a key, even in a sealed run that searches and uses a skill", SLOW, async () => {
    const files = { "a.txt": "a needle in the hay\n" };
    const { run, model } = await firstRun(agent, { ...key, files, isSealed: true }, search);
    expect(run).toMatchObject(CLEAN);
    const { body, headers } = model.turns.at(-1);
    expect(headers).toContain(KEY);
    expect(body).toContain("You have no network.");
    expect(body).toContain("a needle in the hay");
    // Codex has no tool for skills.
    if (agent !== "codex") expect(body).toContain("Use plain names.");
    expect(signsIn(model, hosted)).toEqual([]);
  });

  test("has hosted tools where the network is open", SLOW, async () => {
    const { run, model } = await firstRun(agent, { ...login, network: "open" });
    expect(run).toMatchObject(CLEAN);
    expect(signsIn(model, hosted)).toEqual(hosted);
  });

  test("has none with a login, whatever the repository says, nor in a sub-agent or a rework", SLOW, async () => {
    const { run, model, repo, card, endOfRun } = await firstRun(agent, { ...login, ...planted }, delegate);
    expect(run).toMatchObject(CLEAN);
    const isHelpers = ({ body }) => body.includes("You are the planted helper.") && !body.includes(WORK);
    expect(model.turns.some(isHelpers)).toBe(true);

    await vi.waitFor(() => expect(card().pull_request).toBeTruthy(), PATIENCE);
    model.calls = ["echo more >> notes.txt"];
    repo.comment("maintainer", repo.pulls[0].number, "Please add a second line.");
    expect(await endOfRun(2)).toMatchObject(CLEAN);
    expect(model.turns.at(-1).body).toContain(WORK);
    expect(signsIn(model, hosted)).toEqual([]);
  });

  test("has none for `sandbox: none` alone", SLOW, async () => {
    const { run, model } = await firstRun(agent, { ...login, sandbox: "none" });
    expect(run).toMatchObject(CLEAN);
    expect(signsIn(model, hosted)).toEqual([]);
  });
});

describe("the real claude", () => {
  const test = testWith("claude");
  const { key, login } = PROGRAMS.claude;

  test("with a key fetches a listed host and no other, and has its whole context", SLOW, async () => {
    const fetching = (host) => ({ name: "WebFetch", input: { url: `https://${host}/page`, prompt: "Sum it up" } });
    const calls = [fetching("docs.example.test"), fetching("other.example.test")];
    const pages = { "docs.example.test/page": "the page's own words" };
    const { run, model, logged } = await firstRun("claude", { ...key, network: ["docs.example.test"] }, calls, pages);
    expect(run).toMatchObject({ state: "succeeded", refused_hosts: ["other.example.test"] });
    expect(signsIn(model, ["the page's own words"])).toHaveLength(1);
    expect(await logged(1, "--raw")).toMatch(/"claude-opus[^"]*":\{[^}]*"contextWindow":1000000/);
  });

  test("with a login starts no agent in the account's cloud", SLOW, async () => {
    const remote = { name: "Agent", input: { description: "Ask", prompt: "Look", isolation: "remote" } };
    const { model } = await firstRun("claude", login, [remote]);
    expect(model.turns.at(-1).body).toContain("isolation:remote has been denied");
  });
});

describe("the real codex", () => {
  // Its own models get their tools as functions of one tool that runs code.
  testWith("codex").for([
    [[], []],
    ["open", ["web__run", "image_gen__"]],
  ])("with its usual model and the network %j is offered %j", SLOW, async ([network, offered]) => {
    const { run, model } = await firstRun("codex", { ...PROGRAMS.codex.login, model: null, network });
    expect(run.refused_hosts).toEqual([]);
    expect(signsIn(model, ["exec_command", "web__run", "image_gen__"])).toEqual(["exec_command", ...offered]);
  });
});

describe("the real opencode", () => {
  const test = testWith("opencode");

  test("takes each of Zen's models to its own address, with the key that the board adds", SLOW, async () => {
    const { model } = await firstRun("opencode", PROGRAMS.opencode.key, ['echo "held $OPENCODE_API_KEY"']);
    // A small model writes the title.
    expect(new Set(model.requests.map(({ address }) => address))).toEqual(
      new Set(["opencode.ai/inference/anthropic/v1/messages", "opencode.ai/inference/openai/v1/responses"]),
    );
    expect(model.requests.filter(({ headers }) => !headers.includes(KEY))).toEqual([]);
    expect(model.turns.at(-1).body).toContain("held kanbounce-placeholder-");
  });

  const UNLISTED = { own: { OPENCODE_API_KEY: "another-profile's-key" }, model: "deepseek/deepseek-v4-pro" };
  const login = { deepseek: { type: "api", key: KEY } };

  test("is not started while its provider's host is unknown", SLOW, async () => {
    const { labelIssue, repo, model } = await openBoard("opencode", { ...UNLISTED, login });
    labelIssue();
    await vi.waitFor(() => expect(repo.comments[0].body).toContain("host of deepseek's API"), PATIENCE);
    expect(model.tunnels).toEqual([]);
  });

  test.for([{ login }, { variables: { DEEPSEEK_API_KEY: KEY } }])(
    "works with %j once that host is listed",
    SLOW,
    async (signing) => {
      const { run, model } = await firstRun("opencode", { ...UNLISTED, ...signing, network: ["api.deepseek.com"] });
      expect(run).toMatchObject(CLEAN);
      expect(model.turns[0]).toMatchObject({
        address: "api.deepseek.com/chat/completions",
        headers: expect.stringContaining(KEY),
      });
    },
  );
});
