/** The real server and the built page, in the chromium on PATH. */

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished, vi } from "vitest";

import { parseConfig } from "../../src/config/file.js";
import { FakeGitHub } from "../../src/fake-github/index.js";
import { findProgram } from "../../src/runner/tools/programs.js";
import { startServer } from "../../src/server/server.js";
import { WEBHOOK_PATH } from "../../src/server/webhook-endpoint.js";
import { tempFolder, testBoard } from "../support/board.js";

const AGENT = fileURLToPath(new URL("agent.mjs", import.meta.url));
const WAIT_MS = 30_000;

vi.setConfig({ testTimeout: 180_000 });

export const eventually = (check) => vi.waitFor(check, { timeout: WAIT_MS, interval: 50 });

let browser = null;
afterAll(() => browser?.close());

/** A test fails on any error in the page, and any breach of the content policy. */
export async function openPage(options = {}) {
  browser ??= await chromium.launch({ executablePath: findProgram("chromium", process.env.PATH) });
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
  context.setDefaultTimeout(WAIT_MS);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return page;
}

export async function signedIn(server, options) {
  const page = await openPage(options);
  await page.goto(server.signInLink());
  await page.getByText("Live", { exact: true }).waitFor();
  return page;
}

export const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true };

/** Signs in at `url`: with the stand-in GitHub, or as the operator with a link. */
export async function visit(server, login, url = server.url, options = {}) {
  const page = await openPage(options);
  await page.goto(url);
  await page.getByText("Sign in to the board").waitFor();
  if (login === "operator") await page.goto(server.signInLink());
  else for (const name of ["Sign in with GitHub", `Be ${login}`]) await button(page, name).click();
  await page.getByText("Live", { exact: true }).waitFor();
  return page;
}

export const column = (page, name) => page.getByRole("region", { name, exact: true });
const ON_THE_DESK = {
  Acceptance: "acceptance",
  "To review": "to_review",
  Blocked: "blocked",
  Triage: "triage",
  Held: "held",
};
/** A card's row, if its lane is one that needs a person, and else its tile. */
export const tile = (page, name, id) =>
  name in ON_THE_DESK
    ? page.locator(`.desk-row[data-lane="${ON_THE_DESK[name]}"][data-card="${id}"]:not(.gone)`)
    : column(page, name).locator(`[data-card="${id}"]`);
export const button = (within, name) => within.getByRole("button", { name, exact: true });

/** In light and in dark. */
export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const { violations, passes } = await page.evaluate(() => window.axe.run({ preload: false }));
    expect(passes.length).toBeGreaterThan(0);
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  }
}

async function serve(settings, root, clock) {
  const log = { info() {}, warn() {}, error() {} };
  const options = { env: { PATH: process.env.PATH, HOME: root }, log, clock };
  const server = await startServer({ host: "127.0.0.1", port: 0, token: "the-token", app: null, ...settings }, options);
  let stopping = null;
  const stop = () => (stopping ??= server.stop());
  onTestFinished(stop);
  return { ...server, stop };
}

/** With the stand-in GitHub, real git and scripted agents. */
export async function liveSite({ connected = true, settings = {} } = {}) {
  const root = tempFolder();
  const github = new FakeGitHub({ dir: join(root, "github") });
  const webUrl = await github.listen();
  onTestFinished(() => github.close());
  const repo = github.createRepository("acme/widgets", { roles: { maintainer: "admin" }, installed: connected });
  const [home, brake] = [join(root, "home"), join(root, "brake")];
  mkdirSync(home);
  const agent = { command: [process.execPath, AGENT, brake], sandbox: "none" };
  const defaults = { author: "writer", reviewer: "critic", settle: "0s", ...settings };
  const config = parseConfig({ profiles: { writer: agent, critic: agent }, defaults }, root);
  const site = { apiUrl: github.apiUrl, webUrl };
  const { id, privateKey, webhookSecret } = github.app;
  const server = await serve(
    { home, config, site, app: connected ? { id, privateKey, webhookSecret, ...site } : null },
    root,
  );
  if (connected) github.webhookUrl = `${server.url}${WEBHOOK_PATH}`;
  return {
    ...{ server, github, repo, home },
    holdAuthors: () => writeFileSync(brake, ""),
    releaseAuthors: () => rmSync(brake),
  };
}

/** Over a `testBoard` whose clock stands still, so that no agent starts. `start` may be called again after a stop. */
export function paperSite() {
  const t = testBoard({ onDisk: true });
  return { t, start: (port = 0) => serve({ home: t.root, config: t.context.config, port }, t.root, t.clock) };
}
