import { createHmac } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { appOf } from "../../src/config/server.js";
import { examine } from "../../src/server/doctor/examine.js";
import { isPublicHttps } from "../../src/server/public-url.js";
import { HOUR, ManualClock } from "../support/clock.js";
import { browserOf, browserScene } from "./browser.js";
import { eventually } from "./real-server.js";

const submit = (url, form) => fetch(url, { method: "POST", body: new URLSearchParams(form), redirect: "manual" });

/** Clicks through GitHub's page, as far as its redirect. */
async function register({ browser, github }, wishes = {}) {
  const answer = await (await browser.post("/api/v1/connect", wishes)).json();
  const page = await (await submit(answer.action, { manifest: answer.manifest })).text();
  const created = await submit(new URL(/action="(.*?)"/.exec(page)[1], github.url), {});
  return { ...answer, manifest: JSON.parse(answer.manifest), callback: created.headers.get("location") };
}

async function signedIn(options) {
  const scene = await browserScene(options);
  await scene.browser.signIn();
  return Object.assign(scene, { saved: join(scene.home, "github-app.env") });
}

test("with no public URL: from no App to a pull request by polling, with no restart", async () => {
  const scene = await signedIn({ agent: 'echo hi > hi.txt; grep WEBHOOK_SECRET "$0/github-app.env"' });
  const { browser, github, saved, env } = scene;
  const repo = github.createRepository("acme/widgets", { roles: { maintainer: "admin" }, installed: false });

  const { action, manifest, callback } = await register(scene, {
    organization: " @acme ",
    name: "Acme board",
  });
  expect(action).toContain(`${github.url}/organizations/acme/settings/apps/new?state=`);
  expect(manifest).toMatchObject({ public: false, name: "Acme board" });
  expect(manifest).not.toHaveProperty("hook_attributes");

  const installUrl = (await browser.send(callback)).headers.get("location");
  expect(await browser.session()).toMatchObject({ github: "connected", install_url: installUrl, repos: [] });
  expect(statSync(saved).mode & 0o777).toBe(0o600);
  const { webhookSecret } = appOf(env);
  expect(webhookSecret).toMatch(/^[\da-f]{64}$/);

  expect(await (await fetch(installUrl)).text()).toContain("acme/widgets");
  const setup = (await submit(installUrl, { repo: "acme/widgets" })).headers.get("location");
  repo.openIssue("maintainer", { title: "Greet", labels: ["kanbounce"] });
  expect((await browser.send(setup)).headers.get("location")).toBe("/");
  await eventually(() => expect(repo.pulls).toHaveLength(1));
  expect((await browser.session()).repos).toEqual(["acme/widgets"]);
  const { text } = await (await browser.send("/api/v1/cards/1/log")).json();
  expect(text).toContain("WEBHOOK_SECRET=");
  expect(text).not.toContain(webhookSecret);

  expect((await browser.post("/api/v1/connect")).status).toBe(409);
  expect((await browser.send(callback)).status).toBe(409);
  await scene.start();
  expect(await browser.session()).toMatchObject({ github: "connected", install_url: installUrl });
  const findings = await examine(env, env.KANBOUNCE_CONFIG);
  expect(findings).toContainEqual(expect.objectContaining({ subject: "App permissions", status: "ok" }));
});

test("with a public URL the App gets a webhook, and the server takes webhooks and jobs at once", async () => {
  const scene = await signedIn({ variables: { KANBOUNCE_URL: "https://board.example.com" } });
  const { browser, github } = scene;
  const headers = {
    ...{ "x-github-delivery": "1", "x-github-event": "issues" },
    "x-hub-signature-256": `sha256=${createHmac("sha256", github.app.webhookSecret).update("{}").digest("hex")}`,
  };
  const statuses = async () => [
    (await browser.post("/api/github/webhooks", {}, headers)).status,
    (await browser.post("/api/actions/commands")).status,
  ];
  expect(await statuses()).toEqual([404, 409]);
  const { action, manifest, callback } = await register(scene);
  expect(action).toContain(`${github.url}/settings/apps/new?state=`);
  expect(manifest.hook_attributes).toEqual({ url: "https://board.example.com/api/github/webhooks", active: true });
  expect(manifest.default_events).toContain("pull_request_review");
  await browser.send(callback);
  expect(await statuses()).toEqual([202, 401]);
});

test("only the browser that began can finish, and only within the hour", async () => {
  const clock = new ManualClock();
  const scene = await signedIn({ clock });
  const { browser, github, saved } = scene;
  const other = browserOf(scene);
  expect((await other.post("/api/v1/connect")).status).toBe(401);
  expect((await browser.post("/api/v1/connect", { organization: "../x" })).status).toBe(400);
  const { callback } = await register(scene);
  expect((await other.send(callback)).status).toBe(409);
  await other.signIn();
  expect((await other.send(callback)).status).toBe(409);
  expect((await browser.send(callback.replace("state=", "state=0"))).status).toBe(409);
  clock.advance(HOUR);
  expect(await (await browser.send(callback)).text()).toContain("over an hour old");
  expect(github.requests.filter(({ path }) => path.endsWith("/conversions"))).toEqual([]);
  expect(existsSync(saved)).toBe(false);
});

test("after an outage or a failed write, a reload finishes; of two tabs, one does", async () => {
  const scene = await signedIn();
  const { browser, github, saved } = scene;
  const [first, second] = [await register(scene), await register(scene)];
  github.fault = () => ({ status: 502, message: "<b>down</b>" });
  expect(await (await browser.send(first.callback)).text()).toMatch(/&lt;b&gt;down.*Reload/);
  github.fault = undefined;
  mkdirSync(saved);
  expect(await (await browser.send(first.callback)).text()).toMatch(/could not be saved.*Reload/);
  rmSync(saved, { recursive: true });
  expect((await browser.send(first.callback)).status).toBe(303);
  expect(await (await browser.send(second.callback)).text()).toContain("already connected");
});

test("the environment wins over what was saved, and another App's ID sets it all aside", async () => {
  const scene = await signedIn();
  const { env, saved, github } = scene;
  await scene.browser.send((await register(scene)).callback);
  const { id, privateKey } = github.app;
  expect(appOf({ KANBOUNCE_HOME: scene.home })).toMatchObject({ id, privateKey, apiUrl: github.apiUrl });
  expect(appOf({ ...env, WEBHOOK_SECRET: "newer" })).toMatchObject({ id, privateKey, webhookSecret: "newer" });
  expect(() => appOf({ ...env, PRIVATE_KEY_PATH: "missing.pem" })).toThrow("missing.pem does not exist");
  expect(() => appOf({ ...env, APP_ID: "7" })).toThrow("lack PRIVATE_KEY");
  writeFileSync(saved, readFileSync(saved, "utf8").replace("BEGIN", ""));
  expect(() => appOf(env)).toThrow(saved);
});

test("only an https URL that is not plainly private gets a webhook", () => {
  const hosts = [
    "localhost:3000",
    "127.0.0.1",
    "[::1]",
    "10.1.2.3",
    "192.168.1.5",
    "[fd00::1]",
    "board",
    "board.local.",
  ];
  expect(hosts.filter((host) => isPublicHttps(`https://${host}`))).toEqual([]);
  expect(isPublicHttps("http://board.example.com")).toBe(false);
  expect(isPublicHttps("https://board.example.com:8443")).toBe(true);
});
