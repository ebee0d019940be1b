/** The real server beside a stand-in GitHub and a scripted agent, in a folder of their own. It knows no story. */

import { randomBytes } from "node:crypto";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { pino } from "pino";
import { CALLBACK_PATH } from "../api/sign-in.js";
import { parseConfig } from "../config/file.js";
import type { Config } from "../core/model/settings.js";
import type { Clock } from "../core/tools/clock.js";
import { FakeGitHub, type StandInRepository } from "../fake-github/index.js";
import { type RunningServer, startServer } from "../server/server.js";
import { WEBHOOK_PATH } from "../server/webhook-endpoint.js";
import { visitorRoutes } from "./keep/visitor.js";
import { MAINTAINER, PROJECT_FILES, REPOSITORY, SKILL, SLUG_FILE } from "./project.js";

export interface Stage {
  server: RunningServer;
  /** The API's bearer token. */
  token: string;
  config: Config;
  github: FakeGitHub;
  repo: StandInRepository;
  /** Once it exists, the agents of a kept board take their time. */
  paceFile: string;
  /** Stops both servers and any agent, and removes the folder. */
  close(): Promise<void>;
}

const script = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

async function configure(root: string, command: string[], settings: object = {}): Promise<Config> {
  const skill = join(root, "skills", SKILL);
  await mkdir(skill, { recursive: true });
  await writeFile(join(skill, "SKILL.md"), "Write small functions with plain names.\n");
  const agent = { command: [process.execPath, ...command], sandbox: "none" };
  const profiles = { writer: { ...agent, skills_dirs: ["skills"] }, critic: agent };
  // Left at auto, a comment would wait a minute for others.
  const defaults = { author: "writer", reviewer: "critic", settle: "100ms", ...settings };
  return parseConfig({ profiles, defaults, limits: { runs_per_day: null } }, root);
}

/** With `keptClock`, the board runs on that clock and is fit for visitors. */
export async function openStage(keptClock?: Clock): Promise<Stage> {
  const log = pino({ level: "warn", base: null }, process.stderr);
  const root = await mkdtemp(join(tmpdir(), "kanbounce-demo-"));
  const github = new FakeGitHub({ dir: join(root, "github"), now: keptClock && (() => keptClock.now()) });
  let server: RunningServer | undefined;

  async function close(): Promise<void> {
    await server?.stop();
    await github.close();
    await rm(root, { recursive: true, force: true });
  }

  try {
    const webUrl = await github.listen();
    const repo = github.createRepository(REPOSITORY, {
      roles: { [MAINTAINER]: "maintain", reader: "read" },
      files: PROJECT_FILES,
    });
    const home = join(root, "home");
    await mkdir(home);
    const token = randomBytes(32).toString("hex");
    const paceFile = join(root, "pace");
    const config = keptClock
      ? await configure(root, [script("keep/agent.js"), paceFile], { stack: true })
      : await configure(root, [script("agent.js")], { verify: `node --check ${SLUG_FILE}` });
    const { id, privateKey, webhookSecret, clientId, clientSecret } = github.app;
    const app = { id, privateKey, webhookSecret, oauth: { clientId, clientSecret }, apiUrl: github.apiUrl, webUrl };
    // Only PATH is the user's, so no proxy, git setting or credential reaches git or the agent.
    const env = { PATH: process.env.PATH, HOME: root, TMPDIR: root };
    const visits = keptClock && { clock: keptClock, demo: visitorRoutes(github, () => started.board) };
    const settings = { home, host: "127.0.0.1", port: 0, token, config, app };
    const started: RunningServer = await startServer(settings, { env, log, ...visits });
    server = started;
    github.webhookUrl = `${server.url}${WEBHOOK_PATH}`;
    github.app.callbackUrls.push(`${server.url}${CALLBACK_PATH}`);
    return { server, token, config, github, repo, paceFile, close };
  } catch (error) {
    await close();
    throw error;
  }
}
