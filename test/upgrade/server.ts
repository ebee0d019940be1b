/** The whole server on a world's home, clock and GitHub, for what only its API and its own runner show. */

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { pino } from "pino";
import { onTestFinished, vi } from "vitest";
import { serverSettings } from "../../src/config/server.js";
import { PROTOCOL } from "../../src/runner/remote/protocol.js";
import { startServer } from "../../src/server/server.js";
import { SHAPES } from "../runner/presets/shapes.js";
import { appEnvironment } from "../support/app-environment.js";
import { jobClaims, StandInIssuer } from "../support/issuer.js";

const FAKE_PROGRAM = fileURLToPath(new URL("../runner/presets/fake-program.mjs", import.meta.url));
const TOKEN = "t".repeat(64);
const AUDIENCE = "https://board.invalid";

/** The world must be stopped. Its profile `talker` is played by a script. */
export async function serve(world) {
  const { home, github, repo, clock, config } = world;
  const issuer = new StandInIssuer(() => clock.now());
  const env = {
    ...appEnvironment(home, github.app),
    GHE_HOST: new URL(github.url).host,
    GHE_PROTOCOL: "http",
    KANBOUNCE_TOKEN: TOKEN,
    KANBOUNCE_URL: AUDIENCE,
    KANBOUNCE_OIDC_ISSUER: await issuer.listen(),
  };
  const script = join(home, "script.json");
  const talker = { ...config.profiles.talker, command: [process.execPath, FAKE_PROGRAM, script] };
  writeFileSync(env.KANBOUNCE_CONFIG, JSON.stringify({ ...config, profiles: { ...config.profiles, talker } }));
  const agentEnv = { PATH: process.env.PATH, HOME: home, ANTHROPIC_API_KEY: "dummy-key-for-a-script" };
  const server = await startServer(serverSettings(env), { env: agentEnv, clock, log: pino({ level: "silent" }) });
  onTestFinished(() => Promise.all([server.stop(), issuer.close()]));
  github.transport = ({ headers, body }) =>
    fetch(`${server.url}/api/github/webhooks`, { method: "POST", headers, body });

  async function call(method, path, { body, bearer = TOKEN } = {}) {
    const headers = { authorization: `Bearer ${bearer}`, "content-type": "application/json" };
    const response = await fetch(`${server.url}${path}`, { method, headers, body: JSON.stringify(body) });
    return { status: response.status, body: await response.json().catch(() => null) };
  }

  /** A job's OIDC token. `claims` replace those of a workflow that a maintainer started. */
  const jobToken = (claims) => issuer.sign({ aud: AUDIENCE, ...jobClaims(repo, "maintainer", claims) });

  return {
    url: server.url,
    board: server.board,
    signInLink: server.signInLink,
    call,
    jobToken,
    /** Claims a run as the job that the App's dispatch started. */
    async claim(ticket, key) {
      const workflow_ref = `${repo.fullName}/.github/workflows/kanbounce-agent.yml@refs/heads/main`;
      const bearer = await jobToken({ actor: github.app.botLogin, event_name: "repository_dispatch", workflow_ref });
      return call("POST", `/api/actions/runs/${ticket}/claim`, { bearer, body: { protocol: PROTOCOL, key } });
    },
    /** Sets what `talker` does in its next run. */
    nextScene(conversation, round, shell) {
      const events = [...SHAPES.claude.start(conversation), ...SHAPES.claude.finish("Done.", round)];
      writeFileSync(script, JSON.stringify({ scenes: [{ events, shell }], starts: [] }));
    },
    /** The arguments and input of its last run. */
    lastStart: () => JSON.parse(readFileSync(script, "utf8")).starts.at(-1),
    /** Lets what is due go on until `check` passes. Each try moves time on by `stepMs`. */
    until: (check, stepMs = 0) =>
      vi.waitFor(
        () => {
          clock.advance(stepMs);
          return check();
        },
        { timeout: 30_000, interval: 10 },
      ),
  };
}
