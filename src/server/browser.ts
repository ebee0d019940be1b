import { setMaxListeners } from "node:events";
import type { Hono } from "hono";
import type { BrowserAccess } from "../api/app.js";
import { eventRoutes } from "../api/events.js";
import { newRoutes } from "../api/openapi.js";
import { Sessions } from "../api/sessions.js";
import { requireViewer, type SessionFacts, type SignIn, signInRoutes } from "../api/sign-in.js";
import { Viewers } from "../api/viewers.js";
import { reachable } from "../config/environment.js";
import type { ServerSettings } from "../config/server.js";
import type { Context } from "../core/ports/context.js";
import type { People } from "../core/ports/people.js";
import type { Viewer } from "../core/rules/repos/rights.js";
import type { Log } from "../core/tools/log.js";
import { boardFacts } from "../core/views/board-facts.js";
import { connectRoutes } from "./connect.js";
import type { GitHubLink } from "./github-link.js";
import { pageRoutes } from "./page.js";

interface BrowserParts {
  settings: ServerSettings;
  context: Context;
  link: GitHubLink;
  log: Log;
  /** Where the server listens. It is asked only once it does. */
  ownUrl(): string;
  demo: Hono | undefined;
}

interface BrowserSide extends BrowserAccess {
  signInLink(): string;
  endStreams(): void;
}

/** All that the server does for a browser: the page, sign-in, live events and the first run. */
export function browserSide({ settings, context, link, log, ownUrl, demo }: BrowserParts): BrowserSide {
  const { token, publicUrl } = settings;
  const sessions = new Sessions(context, token);
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);

  const people = (): People | null => link.people;
  const facts = (viewer: Viewer): SessionFacts => ({
    ...boardFacts(context, viewer),
    github: link.app ? "connected" : "none",
    install_url: link.app?.installUrl,
    demo: demo !== undefined,
  });
  // In the fragment, the code reaches no proxy's log, and no link preview spends it.
  const signInLink = (): string => `${publicUrl ?? reachable(ownUrl())}/signin#${sessions.newCode()}`;
  const signIn: SignIn = {
    sessions,
    viewers: new Viewers(context, sessions, people),
    token,
    publicUrl,
    people,
    link: signInLink,
    facts,
  };

  const routes = newRoutes()
    .route("/", signInRoutes(signIn))
    .route("/", eventRoutes(context, signIn, stopping.signal))
    .route("/", connectRoutes({ settings, clock: context.clock, sessions, link, log }))
    .route("/", pageRoutes((settings.app ?? settings.site)?.webUrl));
  if (demo) routes.route("/api/v1/demo", demo);
  return { guard: requireViewer(signIn), routes, signInLink, endStreams: () => stopping.abort() };
}
