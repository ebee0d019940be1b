/** A board whose agent is a real program, confined, against a scripted model. Install them with .ci/install-agents. */

import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { pino } from "pino";
import { expect, onTestFinished, vi } from "vitest";
import { parseConfig } from "../../../src/config/file.js";
import { FakeGitHub } from "../../../src/fake-github/index.js";
import { useNetworkSettings } from "../../../src/runner/network/upstream.js";
import { PROXY_VARIABLES } from "../../../src/runner/tools/environment.js";
import { startServer } from "../../../src/server/server.js";
import { WEBHOOK_PATH } from "../../../src/server/webhook-endpoint.js";
import { startCli } from "../../cli/world.js";
import { skippingClock } from "../../support/clock.js";
import { startModelServer } from "../../support/model-server.js";
import { needs } from "../../support/needs.js";
import { put } from "./bench.js";
import { outsideOf } from "./outside.js";
import { SHAPES } from "./shapes.js";

const PROGRAMS = fileURLToPath(new URL("../../../.ci/agents/node_modules/.bin", import.meta.url));
const CONFINER = process.platform === "darwin" ? "sandbox-exec" : "bwrap";
export const KEY = "dummy-key-for-the-scripted-model";
export const SKILL_DESCRIPTION = "How this house names its functions";
export const PATIENCE = { timeout: 90_000, interval: 100 };
export const SLOW = { timeout: 200_000 };

const opencodeConfig = (baseURL, apiKey) => ({
  model: "local/scripted",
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
    model: "local/scripted",
  }),
};

/**
 * With `acp`, the program is started with those arguments, as any that speaks ACP. With `own`, it has those variables
 * and no base URL, so it asks for its provider's real hosts. `isSealed` makes the issue a stranger's in a
 * private repository. `keys` are more of the profile's.
 */
export async function openBoard(agent, options = {}) {
  const {
    isSealed = false,
    login = null,
    acp = null,
    own = null,
    files = {},
    variables = {},
    limits,
    ...keys
  } = options;
  const root = mkdtempSync(join(tmpdir(), "kanbounce-real-"));
  const model = await startModelServer();
  const github = new FakeGitHub({ dir: join(root, "github") });
  const webUrl = await github.listen();
  const repo = github.createRepository("acme/blog", {
    roles: { maintainer: "maintain" },
    files: { "a.txt": "a\n", ...files },
  });
  const skill = `---\nname: house-style\ndescription: ${SKILL_DESCRIPTION}\n---\nUse plain names.\n`;
  put(join(root, "skills/house-style/SKILL.md"), skill);

  const setup = { ...SETUPS[agent](model.url, login ? undefined : KEY), ...(own && { own }) };
  const outside = await outsideOf(model);
  const authority = put(join(root, "authority.pem"), outside.authority);
  const trust = { NODE_EXTRA_CA_CERTS: authority, SSL_CERT_FILE: authority };
  const proxies = Object.fromEntries(
    PROXY_VARIABLES.map((name) => [name, /^no_/i.test(name) ? "127.0.0.1" : outside.url]),
  );
  // The board's proxy goes through these, so whatever else a program may reach ends at the scripted server.
  for (const [name, value] of Object.entries(proxies)) vi.stubEnv(name, value);
  useNetworkSettings({ ...proxies, ...trust }, () => root);
  const passed = { ...setup.passed, ...proxies, ...trust, ...variables };
  // Of this process's environment only PATH goes on, so no real key, login or provider is within reach.
  const env = { PATH: `${PROGRAMS}:${process.env.PATH}`, HOME: join(root, "operator"), ...setup.own, ...passed };
  if (login) put(join(env.HOME, SHAPES[agent].login), login);
  const writer = {
    agent,
    model: setup.model,
    // Where its network is open, the program has to be told of that proxy itself.
    env: Object.keys({ ...setup.passed, ...proxies, ...variables }),
    skills_dirs: ["skills"],
    timeout: "80s",
    ...(acp && {
      agent: "acp",
      command: [agent, ...acp],
      model: null,
      env: Object.keys({ ...setup.passed, ...setup.own, ...variables }),
      network: [new URL(model.url).host],
    }),
    ...keys,
  };
  const defaults = { author: "writer", settle: "100ms", hold_stranger_code: false, skills: ["house-style"] };
  const config = parseConfig({ profiles: { writer }, defaults, limits }, root);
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
    const issue = repo.openIssue(isSealed ? "stranger" : "maintainer", { title: "Keep notes", body: "Add notes.txt." });
    repo.label("maintainer", issue.number, config.defaults.label);
  }
  const endOfRun = (count) =>
    vi.waitFor(() => {
      const { runs, hold } = server.board.getCard(1);
      expect(runs[count - 1]?.ended_at, JSON.stringify(hold)).toBeTruthy();
      return runs[count - 1];
    }, PATIENCE);
  const logged = async (run, ...flags) => {
    const cli = startCli(["log", "1", "--run", String(run), ...flags], {
      env: { KANBOUNCE_URL: server.url, KANBOUNCE_TOKEN: settings.token },
      folder: root,
    });
    return (await cli.ended).out;
  };
  return {
    logged,
    board: server.board,
    model,
    repo,
    home,
    clock,
    labelIssue,
    endOfRun,
    card: () => server.board.getCard(1),
  };
}

/** A `test` that needs the program, and confinement. */
export const testWith = (agent) =>
  needs(
    existsSync(join(PROGRAMS, agent)) ? CONFINER : join(PROGRAMS, agent),
    "openssl",
    ...(agent === "opencode" ? ["rg"] : []),
  );
