/** The first run: the operator registers an App on GitHub, and the running server takes it up. */
import { accessSync, constants } from "node:fs";
import { type Context, Hono } from "hono";
import { html } from "hono/html";
import { originOf, sessionByCookie, sessionOf } from "../api/cookies.js";
import { fields, mustBe, optional, text } from "../api/fields.js";
import { OneTimeCodes } from "../api/one-time-codes.js";
import { bodyOf, check } from "../api/requests.js";
import type { Sessions } from "../api/sessions.js";
import { CALLBACK_PATH } from "../api/sign-in.js";
import { type Registration, saveApp, variablesOf } from "../config/saved-app.js";
import { appFrom, type GitHubUrls, type ServerSettings } from "../config/server.js";
import type { Clock } from "../core/tools/clock.js";
import { BoardError, messageOf, Outage, refusal } from "../core/tools/errors.js";
import type { Log } from "../core/tools/log.js";
import { convertCode, manifestFor, registrationPage } from "../github/manifest.js";
import type { GitHubLink } from "./github-link.js";
import { pageHeaders } from "./page.js";
import { isPublicHttps } from "./public-url.js";
import { WEBHOOK_PATH } from "./webhook-endpoint.js";

interface ConnectParts {
  settings: ServerSettings;
  clock: Clock;
  sessions: Sessions;
  link: GitHubLink;
  log: Log;
}

interface ConnectAnswer {
  action: string;
  /** JSON, for the form's one field, `manifest`. */
  manifest: string;
}

/** As long as GitHub gives for the whole flow. */
const STATE_MS = 3_600_000;

const WISHES = fields({
  organization: optional(
    text.trim().regex(/^(@?[a-z\d][\w-]{0,38})?$/i, mustBe("an organisation's login, such as acme")),
  ),
  name: optional(text.trim().max(34, "is longer than GitHub's limit of 34 characters")),
});

const STALE = "This registration was not begun in this browser, or is finished, or is over an hour old.";

/** GitHub sends a browser here, so a failure is a page. */
function failurePage(context: Context, error: unknown): Response | Promise<Response> {
  const isWorthRetrying = error instanceof Outage;
  const advice = isWorthRetrying
    ? "Reload this page to try again."
    : "If GitHub made an App that this board does not use, delete it under Developer settings there.";
  const page = html`<!doctype html><html lang="en"><meta charset="utf-8"><title>Connect GitHub · kanbounce</title>
<meta name="viewport" content="width=device-width"><link rel="stylesheet" href="/app.css">
<main><h1>GitHub was not connected</h1><p>${messageOf(error)}</p><p>${advice}</p><p><a href="/connect">Back to the board</a></p></main></html>`;
  return context.html(page, isWorthRetrying ? 503 : error instanceof BoardError ? 409 : 500, pageHeaders(undefined));
}

export function connectRoutes({ settings, clock, sessions, link, log }: ConnectParts): Hono {
  const { home, publicUrl } = settings;
  const states = new OneTimeCodes(clock, STATE_MS);
  /** Kept until it is saved, so that a full disk does not cost the key. */
  let unsaved: { code: string; registration: Registration } | undefined;
  let turn: Promise<unknown> = Promise.resolve();

  function siteToConnect(): GitHubUrls {
    if (link.app) throw refusal("This board is already connected to a GitHub App.");
    if (!settings.site) throw refusal("This server was started with no GitHub to connect to.");
    return settings.site;
  }

  function save(registration: Registration): void {
    try {
      saveApp(home, registration);
    } catch (error) {
      throw new Outage(`The App's credentials could not be saved: ${messageOf(error)}`);
    }
  }

  /** Returns the installation page. */
  async function finish(session: string | undefined, state: string, code: string): Promise<string> {
    if (!session || !states.holds(state, session)) throw refusal(STALE);
    const site = siteToConnect();
    if (!/^[\w-]{1,200}$/.test(code)) throw refusal("GitHub's redirect has no code.");
    if (unsaved?.code !== code) unsaved = { code, registration: await convertCode(site, code) };
    const { registration } = unsaved;
    const app = appFrom(variablesOf(registration));
    save(registration);
    unsaved = undefined;
    states.spend(state, session);
    await link.connect(app);
    log.info({ app: app.id, github: app.webUrl }, "GitHub App connected");
    return registration.installUrl;
  }

  return new Hono()
    .post("/api/v1/connect", async (context) => {
      const { webUrl } = siteToConnect();
      const session = sessionOf(context, sessions);
      if (!session) throw refusal("Connect GitHub from a signed-in browser: `kanbounce signin` prints a link.");
      const { organization, name } = check(WISHES, await bodyOf(context.req));
      accessSync(home, constants.W_OK);
      const origin = originOf(context, publicUrl);
      const webhookUrl = publicUrl && isPublicHttps(publicUrl) ? `${publicUrl}${WEBHOOK_PATH}` : null;
      const manifest = manifestFor({
        name: name || undefined,
        homeUrl: publicUrl ?? origin,
        redirectUrl: `${origin}/connect/callback`,
        setupUrl: `${origin}/connect/installed`,
        callbackUrls: [...new Set([publicUrl ?? origin, origin])].map((url) => url + CALLBACK_PATH),
        webhookUrl,
      });
      const action = registrationPage(webUrl, organization?.replace("@", ""), states.issue(session.id));
      return context.json({ action, manifest: JSON.stringify(manifest) } satisfies ConnectAnswer);
    })
    .get("/connect/callback", async (context) => {
      const { state = "", code = "" } = context.req.query();
      // One at a time, or two tabs could each connect an App.
      const finished = turn.then(() => finish(sessionByCookie(context, sessions)?.id, state, code));
      turn = finished.catch(() => {});
      try {
        context.header("referrer-policy", "no-referrer");
        return context.redirect(await finished, 303);
      } catch (error) {
        log.warn({ reason: messageOf(error) }, "GitHub was not connected");
        return failurePage(context, error);
      }
    })
    .get("/connect/installed", (context) => {
      // Anyone can write the query, so the installations are read from GitHub.
      if (sessionByCookie(context, sessions)?.login === null) link.github?.reconcile();
      return context.redirect("/", 303);
    });
}
