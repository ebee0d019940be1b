/** The agents' real programs, confined, against a scripted model. Install them with .ci/install-agents. */

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { pino } from "pino";
import { describe, expect, onTestFinished, vi } from "vitest";
import { parseConfig } from "../../../src/config/file.js";
import { AGENTS } from "../../../src/core/settings.js";
import { FakeGitHub } from "../../../src/fake-github/index.js";
import { startServer } from "../../../src/server/server.js";
import { WEBHOOK_PATH } from "../../../src/server/webhook-endpoint.js";
import { skippingClock } from "../../support/clock.js";
import { FINAL_MESSAGE, startModelServer, TOKENS } from "../../support/model-server.js";
import { needs } from "../../support/needs.js";
import { put } from "./bench.js";
import { SHAPES } from "./shapes.js";

const PROGRAMS = fileURLToPath(new URL("../../../.ci/agents/node_modules/.bin", import.meta.url));
const CONFINER = process.platform === "darwin" ? "sandbox-exec" : "bwrap";
const KEY = "dummy-key-for-the-scripted-model";
const SKILL_DESCRIPTION = "How this house names its functions";
const PATIENCE = { timeout: 90_000, interval: 100 };
const SLOW = { timeout: 200_000 };

const opencodeConfig = (baseURL, apiKey) => ({
  provider: {
    local: {
      npm: "@ai-sdk/openai-compatible",
      options: { baseURL, apiKey },
      models: { scripted: { cost: { input: 1, output: 2 } } },
    },
  },
});

/** `own` is what the preset picks up by itself, and `passed` is what the profile's `env` names. */
const SETUPS = {
  claude: (url, key) => ({
    own: { ANTHROPIC_API_KEY: key, ANTHROPIC_BASE_URL: url },
    passed: { CLAUDE_CODE_MAX_RETRIES: "1" },
  }),
  codex: (url, key) => ({ own: { CODEX_API_KEY: key, OPENAI_BASE_URL: `${url}/v1` }, model: "scripted" }),
  gemini: (url, key) => ({ own: { GEMINI_API_KEY: key, GOOGLE_GEMINI_BASE_URL: url }, model: "scripted" }),
  opencode: (url, key) => ({
    own: { OPENCODE_CONFIG_CONTENT: JSON.stringify(opencodeConfig(`${url}/v1`, key)) },
    passed: { OPENCODE_DISABLE_MODELS_FETCH: "true", OPENCODE_DISABLE_LSP_DOWNLOAD: "true" },
    model: "local/scripted",
  }),
};

/** Logins that these programs accept for a server other than their maker's. */
const LOGINS = {
  claude: { claudeAiOauth: { accessToken: KEY, expiresAt: 4e12, scopes: ["user:inference"] } },
  codex: { OPENAI_API_KEY: KEY },
  opencode: { local: { type: "api", key: KEY } },
};

async function openBoard(agent, { login = null, sandbox = "auto" } = {}) {
  const root = mkdtempSync(join(tmpdir(), "kanbounce-real-"));
  const model = await startModelServer();
  const github = new FakeGitHub({ dir: join(root, "github") });
  const webUrl = await github.listen();
  const repo = github.createRepository("acme/blog", { roles: { maintainer: "maintain" }, files: { "a.txt": "a\n" } });
  const skill = `---\nname: house-style\ndescription: ${SKILL_DESCRIPTION}\n---\nUse plain names.\n`;
  put(join(root, "skills/house-style/SKILL.md"), skill);

  const setup = SETUPS[agent](model.url, login ? undefined : KEY);
  const proxies = { https_proxy: model.url, http_proxy: model.url, no_proxy: "127.0.0.1" };
  // The board's proxy goes through these, so whatever else a program may reach ends at the scripted server.
  for (const [name, value] of Object.entries(proxies)) vi.stubEnv(name, value);
  const passed = { ...setup.passed, ...proxies };
  // Of this process's environment only PATH goes on, so no real key, login or provider is within reach.
  const env = { PATH: `${PROGRAMS}:${process.env.PATH}`, HOME: join(root, "operator"), ...setup.own, ...passed };
  if (login) put(join(env.HOME, SHAPES[agent].login), login);
  const writer = {
    agent,
    sandbox,
    model: setup.model,
    env: Object.keys(passed),
    skills_dirs: ["skills"],
    timeout: "80s",
  };
  const defaults = { author: "writer", settle: "100ms", skills: ["house-style"] };
  const config = parseConfig({ profiles: { writer }, defaults }, root);
  const home = join(root, "board");
  mkdirSync(home);
  const { id, privateKey, webhookSecret } = github.app;
  const app = { id, privateKey, webhookSecret, apiUrl: github.apiUrl, webUrl };
  const settings = { home, host: "127.0.0.1", port: 0, token: "t".repeat(64), config, app };
  const clock = skippingClock();
  const server = await startServer(settings, { env, clock, log: pino({ level: "silent" }) });
  github.webhookUrl = `${server.url}${WEBHOOK_PATH}`;
  onTestFinished(async () => {
    await server.stop();
    await github.close();
    model.close();
    rmSync(root, { recursive: true, force: true });
  });

  function labelIssue() {
    const issue = repo.openIssue("maintainer", { title: "Keep notes", body: "Add notes.txt." });
    repo.label("maintainer", issue.number, config.defaults.label);
  }
  const endOfRun = (count) =>
    vi.waitFor(() => {
      const { runs, hold } = server.board.getCard(1);
      expect(runs[count - 1]?.ended_at, JSON.stringify(hold)).toBeTruthy();
      return runs[count - 1];
    }, PATIENCE);
  return { model, repo, home, clock, labelIssue, endOfRun, card: () => server.board.getCard(1) };
}

describe.each(AGENTS)("the real %s", (agent) => {
  const test = needs(existsSync(join(PROGRAMS, agent)) ? CONFINER : join(PROGRAMS, agent));

  test("takes a card through a pull request and a rework", SLOW, async () => {
    const { model, repo, labelIssue, endOfRun, card } = await openBoard(agent);
    const head = () => repo.resolve(repo.pulls[0].head);
    const notes = () => repo.site.git.readFile(repo.id, head(), "notes.txt")?.toString();
    const round = { state: "succeeded", error: null, input_tokens: 2 * TOKENS.input, output_tokens: 2 * TOKENS.output };

    model.command = `echo first-round > notes.txt && echo '{"summary": "Added notes."}' > "$KANBOUNCE_RESULT"`;
    labelIssue();
    const first = await endOfRun(1);
    expect(first).toMatchObject({ ...round, summary: "Added notes." });
    expect(first.cost_usd > 0).toBe(SHAPES[agent].roundCost !== null);
    await vi.waitFor(() => expect(card().pull_request).toBeTruthy(), PATIENCE);
    expect(notes()).toBe("first-round\n");
    expect(model.turns[0].headers).toContain(KEY);
    // Neither text is in the prompt, so this is the program's own list. Codex's has no descriptions.
    expect(model.turns[0].body).toContain(agent === "codex" ? "- house-style: (file:" : SKILL_DESCRIPTION);

    // The pattern does not match itself, as it stands in the conversation's files.
    const search = `grep -rlsa 'dummy-key-fo[r]' /proc/[0-9]*/environ /proc/[0-9]*/cmdline "$HOME"`;
    model.command = `echo second-round >> notes.txt; ${search} >> notes.txt; true`;
    repo.comment("maintainer", repo.pulls[0].number, "Please add a second line.");
    expect(await endOfRun(2)).toMatchObject({ ...round, summary: FINAL_MESSAGE, cost_usd: first.cost_usd });
    await vi.waitFor(() => expect(notes()).toBe("first-round\nsecond-round\n"), PATIENCE);
    expect(model.turns[2].body).toContain("Please add a second line.");
    // Only the earlier conversation holds the first round's command.
    expect(model.turns[2].body).toContain("echo first-round");
    expect(card().spending).toMatchObject({ runs: 2, input_tokens: 4 * TOKENS.input });
    const listing = ["--git-dir", repo.site.git.directory(repo.id), "ls-tree", "-r", "--name-only", head()];
    expect(execFileSync("git", listing, { encoding: "utf8" })).toBe("a.txt\nnotes.txt\n");
  });

  test("is timed out in mid-edit, and then finishes the same work", SLOW, async () => {
    const { model, repo, home, clock, labelIssue, endOfRun, card } = await openBoard(agent);
    model.command = "echo first-half > notes.txt && sleep 300";
    labelIssue();
    await vi.waitFor(() => expect(existsSync(join(home, "cards/1/author/notes.txt"))).toBe(true), PATIENCE);
    model.command = "echo second-half >> notes.txt";
    clock.skip(80_000);
    expect(await endOfRun(1)).toMatchObject({ state: "timed_out" });
    expect(await endOfRun(2)).toMatchObject({ state: "succeeded" });
    expect(repo.readFile("notes.txt", card().head)).toBe("first-half\nsecond-half\n");
    expect(model.turns.at(-1).body).toContain("It ran out of time");
  });

  test("is held, and not failed, by a 429", SLOW, async () => {
    const { model, labelIssue, endOfRun, card } = await openBoard(agent);
    model.isLimited = () => true;
    labelIssue();
    expect(await endOfRun(1)).toMatchObject({ state: "rate_limited" });
    expect(card().failures).toBe(0);
  });

  if (agent === "claude") {
    test("works unconfined, where root needs other flags", SLOW, async () => {
      const { model, labelIssue, endOfRun } = await openBoard(agent, { sandbox: "none" });
      model.command = `echo notes > notes.txt && echo '{"summary": "Added notes."}' > "$KANBOUNCE_RESULT"`;
      labelIssue();
      expect(await endOfRun(1)).toMatchObject({ state: "succeeded", summary: "Added notes." });
    });
  }

  if (agent in LOGINS) {
    test("signs in with the operator's login, and gets over one 429", SLOW, async () => {
      const { model, labelIssue, endOfRun } = await openBoard(agent, { login: LOGINS[agent] });
      model.command = "echo notes > notes.txt";
      model.isLimited = (turn) => turn === 0;
      labelIssue();
      expect(await endOfRun(1)).toMatchObject({ state: "succeeded", error: null });
      expect(model.turns[0].headers).toContain(KEY);
    });
  }
});
